"""A file in, a sheet out. The libraries are slow to import, so each is imported when its kind of file arrives."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from assistant.sheets.files import ScoreFile, open_score
from assistant.sheets.layout import partwise
from assistant.sheets.printed import Printed, plain
from assistant.sheets.sheet import Sheet, SheetError
from assistant.sheets.troupe import locate

if TYPE_CHECKING:
    from music21.stream import Score

_DRUMS = 10
_MIDI_BEATS = 128
"""As much of a MIDI file as two pages could show."""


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
        root = partwise(file.xml()) if file.kind == "musicxml" else _as_musicxml(file)
        from assistant.sheets import musicxml

        printed = musicxml.read(root)
    return replace(printed, title=printed.title or plain(path.stem))


def _as_musicxml(file: ScoreFile) -> Element:
    from music21.musicxml.m21ToXml import ScoreExporter

    from assistant.sheets import abc_notation

    score = abc_notation.parse(file.text) if file.kind == "abc" else _opening_of_midi(file.data)
    score.splitAtDurations(recurse=True)
    for part in score.parts:
        with suppress(Exception):  # beams are only for the eye, and odd bars defeat them
            part.makeBeams(inPlace=True)
    root: Element = ScoreExporter(score, makeNotation=False).parse()
    return root


def _opening_of_midi(data: bytes) -> "Score":
    from music21 import midi

    performance = midi.MidiFile()
    performance.readstr(data)
    for track in performance.tracks:
        if not track.events or track.events[-1].type != midi.MetaEvents.END_OF_TRACK:
            raise SheetError("it is a cut-off MIDI file")
        for event in track.events:
            if event.channel == _DRUMS and event.isNoteOn():
                event.velocity = 0  # drums have no height on a staff
        ticks = 0
        for at, event in enumerate(track.events):
            ticks += event.time if event.isDeltaTime() else 0
            if ticks > _MIDI_BEATS * performance.ticksPerQuarterNote:
                del track.events[at:-2]
                break
    score: Score = midi.translate.midiFileToStream(performance)
    for part in score.parts:
        part.makeAccidentals(inPlace=True)
    return score
