"""Sheets and their pictures. Each takes seconds to make, in a process of its own, so the latest are kept."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from assistant.jobs import apart
from assistant.sheets import mending, troupe
from assistant.sheets.sheet import Sheet

_KEPT = 12


@dataclass(frozen=True)
class _Page:
    """A sheet, equal to any other of its edition."""

    sheet: Sheet = field(compare=False)
    edition: str


def read(file: str, folder: Path) -> Sheet:
    """Raises UserError if nobody could be seated with it."""
    if ready := next((sheet for sheet in troupe.characters().values() if sheet.source == file), None):
        return ready
    path = folder / file
    sheet = _read(path, path.stat().st_mtime_ns if path.exists() else 0)
    sheet.check_seatable()
    return sheet


def strips(sheet: Sheet) -> dict[str, Any]:
    """The five staffs, each with a box round all that can be burnt."""
    return {"edition": _edition(sheet), "strips": _strips(_Page(sheet, _edition(sheet)))}


def summary(sheet: Sheet) -> dict[str, Any]:
    """Which strips a phone should have, and for a picture, the boxes as they have been mended since."""
    read = [mending.boxes(sheet.staffs[at]) for at in sheet.chosen] if sheet.from_picture else None
    return {"edition": _edition(sheet), "read": read}


def _edition(sheet: Sheet) -> str:
    """The same for sheets that look the same. Mending changes no picture."""
    courses = (seen.course for at in sheet.chosen if (seen := sheet.staffs[at].seen))
    return str(hash((sheet.source, *courses) if sheet.from_picture else sheet))


@lru_cache(_KEPT)
def pictures(sheet: Sheet) -> list[str]:
    """The five staffs as they are printed."""
    return list(apart("assistant.sheets.reader:pictures", sheet))


@lru_cache(_KEPT)
def _strips(page: _Page) -> list[dict[str, Any]]:
    return list(apart("assistant.sheets.reader:staff_pictures", page.sheet))


@lru_cache(_KEPT)
def _read(path: Path, _changed: int) -> Sheet:
    sheet: Sheet = apart("assistant.sheets.reader:read", path)
    return sheet
