"""Counts the ink on each staff of a MusicXML score."""

import re
from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from assistant.sheets import engraving
from assistant.sheets.layout import Cut, Layout, chords, timed
from assistant.sheets.printed import Printed, PrintedStaff, enough, plain
from assistant.sheets.seen import Kind
from assistant.sheets.sheet import STAFFS, Staff

if TYPE_CHECKING:
    from music21.stream import Score

_CLEFS = {"G": (32, 2), "F": (24, 4), "C": (28, 3)}
"""The white key that each names, counted from C0, and its usual line."""
_ONLY_A_NUMBER = re.compile(r"\W*((no|nr|n°|op|[ivx]+)\b\W*|\d+\W*)+", re.IGNORECASE)


def read(root: Element) -> Printed:
    layout = Layout(root)
    staffs = _staffs(layout)
    if _playable(staffs) < STAFFS and (spread := layout.spread()) and _playable(more := _staffs(spread)) >= STAFFS:
        layout, staffs = spread, more
    return Printed(_title(root), staffs, layout.laid_out)


def parse(root: Element) -> "Score":
    from music21.musicxml.xmlToM21 import MusicXMLImporter

    importer = MusicXMLImporter()
    importer.xmlRootToScore(root, importer.stream)
    return importer.stream


def _staffs(layout: Layout) -> list[PrintedStaff]:
    return enough([_count(cut, page) for cut in cuts] for page, cuts in enumerate(layout.pages(), start=1))


def _playable(staffs: list[PrintedStaff]) -> int:
    return sum(printed.staff.playable for printed in staffs)


def _title(root: Element) -> str:
    """The song's own name. The work's, which the page often shows as its title, may be a whole opus."""
    credited = root.findtext("credit[credit-type='title']/credit-words")
    names = [
        plain(name or "") for name in (root.findtext("movement-title"), credited, root.findtext("work/work-title"))
    ]
    names = [name for name in names if name and name != "Music21 Fragment" and not name.endswith((".xml", ".mxl"))]
    return min(names, key=lambda name: bool(_ONLY_A_NUMBER.fullmatch(name)), default="")


def _count(cut: Cut, page: int) -> PrintedStaff:
    """Also gives the cut's notes names, by which they are found in its engraving."""
    notes, letters, verses = [], "", defaultdict[str, list[str]](list)
    ink, sung = defaultdict[Kind, list[list[str]]](list), defaultdict[str, list[tuple[str, str]]](list)
    for number, note in enumerate(cut.score.iter("note")):
        note.set("id", f"n{number}")
    under: int | None = _bottom_line(Element("clef"))
    for bar in cut.score.iter("measure"):
        for _, group in sorted(chords(timed(bar)), key=lambda each: each[0]):
            first, names = group[0], [note.get("id", "") for note in group]
            if (clef := first.find("clef")) is not None:
                under = _bottom_line(clef)
            if first.tag != "note" or first.find("grace") is not None or under is None:
                continue
            if first.find("rest") is not None:
                if first.findtext("type", "").strip() == "quarter":
                    ink["rests"].append(names)
                continue
            notes.append((top := max(_height(note, under) for note in group), len(group)))
            letters += "CDEFGAB"[(under + top - 1) % 7]
            ink["notes"].append(names)
            ink["dots"] += [names for _ in first.findall("dot")]
            if any(note.find("notations/articulations/staccato") is not None for note in group):
                ink["staccati"].append(names)
            for note, name in zip(group, names, strict=True):
                accidental = note.findtext("accidental", "")
                if "sharp" in accidental or "flat" in accidental:
                    ink["sharps" if "sharp" in accidental else "flats"].append([name])
                for place, lyric in enumerate(note.findall("lyric"), start=1):
                    if text := " ".join((each.text or "").strip() for each in lyric.iter("text")).strip():
                        runs_on = lyric.findtext("syllabic", "").strip() in ("begin", "middle")
                        verse = lyric.get("number", str(place))
                        verses[verse].append(f"{text.rstrip('-')}-" if runs_on else text.rstrip("-"))
                        sung[verse].append((name, text))
    sharps, flats, staccati, dots, rests = (len(ink[kind]) for kind in ("sharps", "flats", "staccati", "dots", "rests"))
    staff = Staff(cut.system, tuple(notes), sharps, flats, staccati, dots, rests, page=page, letters=letters)
    strip = partial(engraving.strip, cut.score, ink, sung)
    return PrintedStaff(staff, cut.part, verses, partial(engraving.engrave, cut.score), strip)


def _bottom_line(clef: Element) -> int | None:
    """The white key on line one. Tablature has none, and percussion is placed as if in the treble clef."""
    sign = clef.findtext("sign", "").strip()
    if sign not in _CLEFS:
        return None if sign == "TAB" else 30
    key, line = _CLEFS[sign]
    return key + 7 * int(clef.findtext("clef-octave-change") or 0) - 2 * (int(clef.findtext("line") or line) - 1)


def _height(note: Element, bottom_line: int) -> int:
    step = note.findtext("pitch/step") or note.findtext("unpitched/display-step")
    octave = note.findtext("pitch/octave") or note.findtext("unpitched/display-octave") or 4
    return "CDEFGAB".index(step.strip().upper()) + 7 * int(octave) - bottom_line + 1 if step else 5
