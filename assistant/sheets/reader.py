"""A file in, a sheet out. The libraries are slow to import, so each is imported when its kind of file arrives."""

import logging
import warnings
from collections.abc import Iterator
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
from assistant.sheets.troupe import locate


def read(path: Path) -> Sheet:
    with blaming(path):
        return _printed(path).sheet(str(path.absolute()))


def pictures(sheet: Sheet) -> list[str]:
    """The chosen staffs' engravings, as data URLs."""
    with blaming(path := locate(sheet.source)):
        staffs = _printed(path).staffs
        return [staffs[at].picture() for at in sheet.chosen]


def staff_pictures(sheet: Sheet) -> list[dict[str, Any]]:
    """Each chosen staff as one strip, with a box for every note and mark: `Strip.public`."""
    with blaming(path := locate(sheet.source)):
        printed = _printed(path)
        if [len(each.staff.notes) for each in printed.staffs] != [len(staff.notes) for staff in sheet.staffs]:
            raise SheetError("it no longer reads as it did when it was chosen. Choose it again")
        return [printed.strip(at).public() for at in sheet.chosen]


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


def _printed(path: Path) -> Printed:
    file = open_score(path)
    if file.kind == "pdf":
        from assistant.sheets import pdf

        printed = pdf.read(file.data)
    else:
        printed = musicxml.read(_as_musicxml(file))
    return replace(printed, title=printed.title or plain(path.stem))


def _as_musicxml(file: ScoreFile) -> Element:
    if file.kind == "midi":
        from assistant.sheets import midi

        return midi.as_musicxml(file.data)
    return abc_notation.as_musicxml(file.text) if file.kind == "abc" else partwise(file.xml())
