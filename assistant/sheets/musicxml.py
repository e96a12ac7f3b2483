"""Counts the ink on each staff of a MusicXML score, with music21."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from music21 import articulations, clef, note, stream
from music21.musicxml.xmlToM21 import MusicXMLImporter

from assistant.sheets.engraving import engrave
from assistant.sheets.layout import Cut, Layout
from assistant.sheets.printed import Printed, PrintedStaff, enough, plain
from assistant.sheets.sheet import Staff

_CLEF_NOTES = {"G": 33, "F": 25, "C": 29}
"""The note that each clef names, as music21 numbers the white keys."""


def read(root: Element) -> Printed:
    layout = Layout(root)
    pages = ([_count(cut, page) for cut in cuts] for page, cuts in enumerate(layout.pages(), start=1))
    return Printed(_title(root), enough(pages), layout.laid_out)


def parse(root: Element) -> stream.Score:
    importer = MusicXMLImporter()
    importer.xmlRootToScore(root, importer.stream)
    return importer.stream


def _title(root: Element) -> str:
    credited = root.findtext("credit[credit-type='title']/credit-words")
    names = (credited, root.findtext("movement-title"), root.findtext("work/work-title"))
    return plain(next((name for name in names if name and name.strip() and name != "Music21 Fragment"), ""))


def _count(cut: Cut, page: int) -> PrintedStaff:
    notes, marks, verses = [], Counter[str](), defaultdict(list)
    for drawn, under in _in_order(parse(deepcopy(cut.score))):
        if drawn.duration.isGrace or drawn.style.hideObjectOnPrint or isinstance(under, clef.TabClef):
            continue
        if drawn.isRest:
            marks["rests"] += drawn.duration.type == "quarter"
            continue
        heads = getattr(drawn, "notes", [drawn])
        pitches = [head.displayPitch() if isinstance(head, note.Unpitched) else head.pitch for head in heads]
        notes.append((max(_height(pitch.diatonicNoteNum, under) for pitch in pitches), len(pitches)))
        for accidental in (pitch.accidental for pitch in pitches):
            if accidental and accidental.displayStatus is True:
                marks["sharps"] += "sharp" in accidental.name
                marks["flats"] += "flat" in accidental.name
        # Not isinstance: a staccatissimo is a wedge, and a subclass.
        marks["staccati"] += any(type(mark) is articulations.Staccato for mark in drawn.articulations)
        marks["dots"] += drawn.duration.dots
        for lyric in drawn.lyrics:
            if text := (lyric.text or "").strip():
                verses[str(lyric.number)].append(text.rstrip("-") + "-" * (lyric.syllabic in ("begin", "middle")))
    staff = Staff(cut.system, tuple(notes), page=page, lyrics=(), **marks)
    return PrintedStaff(staff, cut.part, verses, partial(engrave, cut.score))


def _in_order(score: stream.Score) -> Iterator[tuple[Any, clef.Clef]]:
    """Each note, chord and rest, with the clef that it stands under."""
    under: clef.Clef = clef.TrebleClef()
    for bar in score[stream.Measure]:
        for item in bar.flatten():
            if isinstance(item, clef.Clef):
                under = item
            elif isinstance(item, note.GeneralNote):
                yield item, under


def _height(white_key: int, under: clef.Clef) -> int:
    # From the sign itself, since music21's lowestLine is wrong for octave clefs.
    if under.sign not in _CLEF_NOTES or not under.line:
        under = clef.TrebleClef()
    return int(white_key - _CLEF_NOTES[under.sign] - 7 * under.octaveChange + 2 * under.line - 1)
