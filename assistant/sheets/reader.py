"""A file in, a sheet out. The libraries are slow to import, so each is imported when its kind of file arrives."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from assistant.sheets import abc_notation, musicxml
from assistant.sheets.files import ScoreFile, open_score
from assistant.sheets.layout import partwise
from assistant.sheets.printed import Printed, plain
from assistant.sheets.sheet import Sheet, SheetError
from assistant.sheets.strip import Strip
from assistant.sheets.troupe import locate


def read(path: Path) -> Sheet:
    with blaming(path):
        file, source = open_score(path), str(path.absolute())
        if printed := _printed(file):
            return replace(printed, title=printed.title or plain(path.stem)).sheet(source)
        from assistant.sheets.picture import reading

        return reading.read(file, plain(path.stem), source)


def pictures(sheet: Sheet) -> list[str]:
    """The chosen staffs, each as wide as a page, as data URLs."""
    if sheet.from_picture:
        return [strip.src for strip in strips(sheet, sheet.chosen)]
    with blaming(path := locate(sheet.source)):
        staffs = _as_before(sheet, path).staffs
        return [staffs[at].picture() for at in sheet.chosen]


def staff_pictures(sheet: Sheet) -> list[dict[str, Any]]:
    """Each chosen staff as one strip, with a box for every note and mark: `Strip.public`."""
    return [strip.public() for strip in strips(sheet, sheet.chosen)]


def strips(sheet: Sheet, indexes: Sequence[int]) -> list[Strip]:
    with blaming(path := locate(sheet.source)):
        if sheet.from_picture:
            from assistant.sheets.picture import reading

            return reading.strips(open_score(path), [sheet.staffs[at] for at in indexes])
        printed = _as_before(sheet, path)
        return [printed.strip(at) for at in indexes]


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Whatever goes wrong becomes one message that names the file."""
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except SheetError as error:
        raise SheetError(f"Cannot read {path.name}: {str(error).rstrip('.')}.") from error
    except Exception as error:  # on a damaged file the libraries raise anything at all
        cause = plain(str(error)) or type(error).__name__
        raise SheetError(f"Cannot read {path.name}: it is cut off or damaged ({cause}).") from error


def _printed(file: ScoreFile) -> Printed | None:
    """Nothing if the file does not say what its notes are, and can only be looked at."""
    if file.kind == "pdf":
        from assistant.sheets import pdf

        return pdf.read(file.data)
    return None if file.kind == "picture" else musicxml.read(_as_musicxml(file))


def _as_before(sheet: Sheet, path: Path) -> Printed:
    printed = _printed(open_score(path))
    if not printed or [len(each.staff.notes) for each in printed.staffs] != [len(s.notes) for s in sheet.staffs]:
        raise SheetError("it no longer reads as it did when it was chosen. Choose it again")
    return printed


def _as_musicxml(file: ScoreFile) -> Element:
    if file.kind == "midi":
        from assistant.sheets import midi

        return midi.as_musicxml(file.data)
    return abc_notation.as_musicxml(file.text) if file.kind == "abc" else partwise(file.xml())
