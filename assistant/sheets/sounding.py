"""A MusicXML score as it sounds: each note at its time and pitch, with repeats written out. Times are in quarters."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from assistant.sheets import tempo
from assistant.sheets.layout import timed
from assistant.sheets.repeats import played_order

_MOST_BARS = 5000
_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_FORCES = {"ppp": 40, "pp": 50, "p": 60, "mp": 70, "mf": 80, "f": 92, "ff": 104, "fff": 112}


class Tone(NamedTuple):
    """A note, or several that are tied."""

    start: float
    length: float
    key: int
    part: int
    staff: str = "1"
    force: int = _FORCES["mf"]
    sung: bool = False
    drum: bool = False


class Chord(NamedTuple):
    """Pitch classes, the root first."""

    tones: tuple[int, ...]
    bass: int


class Bar(NamedTuple):
    """It may be shorter than its meter, as a pickup is."""

    start: float
    length: float
    meter: tuple[int, int]


@dataclass
class Sounding:
    """A whole piece."""

    tones: list[Tone] = field(default_factory=list)
    chords: list[tuple[float, Chord]] = field(default_factory=list)
    tempos: list[tuple[float, float]] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    programs: list[int] = field(default_factory=list)
    """Each part's General MIDI instrument."""


class _Written(NamedTuple):
    """A note before its ties are joined."""

    tone: Tone
    place: str
    """Its letter and octave. A tie carries an accidental over the bar, whether or not the file says so."""
    tied: bool
    staccato: bool


@dataclass
class _Measure:
    """One part's bar, timed from its own start."""

    meter: tuple[int, int]
    length: float = 0.0
    notes: list[_Written] = field(default_factory=list)
    chords: list[tuple[float, Chord]] = field(default_factory=list)
    tempos: list[tuple[float, float]] = field(default_factory=list)


def sounding(root: Element) -> Sounding:
    written = [part.findall("measure") for part in root.findall("part")]
    listed = {part.get("id"): part for part in root.iter("score-part")}
    headings = [listed.get(part.get("id"), Element("score-part")) for part in root.findall("part")]
    parts = [list(_measures(bars, at, headings[at])) for at, bars in enumerate(written)]
    piece = Sounding(programs=[int(_number(heading, ".//midi-program", 1) - 1) % 128 for heading in headings])
    paces, now, notes = _paces(parts), 0.0, []
    for at in islice(played_order(written), _MOST_BARS):
        measures = [part[at] for part in parts if at < len(part)]
        meter = measures[0].meter
        piece.bars.append(Bar(now, max(each.length for each in measures) or 4 * meter[0] / meter[1], meter))
        for time, pace in paces[at]:
            if not piece.tempos or piece.tempos[-1][1] != pace:
                piece.tempos.append((now + time, pace))
        piece.chords += [(now + time, chord) for time, chord in max((each.chords for each in measures), key=len)]
        for note in (note for each in measures for note in each.notes):
            notes.append(note._replace(tone=note.tone._replace(start=now + note.tone.start)))
        now += piece.bars[-1].length
    return replace(piece, tones=_joined(notes))


def _paces(parts: list[list[_Measure]]) -> list[list[tuple[float, float]]]:
    """Each bar begins with the tempo that is in force where it is written, so a repeat goes back to that."""
    paces, pace = [], tempo.USUAL
    for at in range(max(map(len, parts), default=0)):
        changes = next((part[at].tempos for part in parts if at < len(part) and part[at].tempos), [])
        paces.append(sorted(({0.0: pace} | dict(changes)).items()))
        pace = paces[-1][-1][1]
    return paces


def _joined(notes: list[_Written]) -> list[Tone]:
    tones: list[Tone] = []
    held: dict[tuple[int, str | int], int] = {}
    for tone, place, tied, staccato in sorted(notes, key=lambda note: note.tone.start):
        names = (tone.part, place), (tone.part, tone.key)
        earlier = (held[name] for name in names if name in held)
        at = next((at for at in earlier if abs(tones[at].start + tones[at].length - tone.start) < 0.01), len(tones))
        if at == len(tones):
            tones.append(tone._replace(length=0))
        tones[at] = tones[at]._replace(length=tones[at].length + tone.length / (2 if staccato and not tied else 1))
        held = {name: where for name, where in held.items() if where != at}
        if tied:
            held |= dict.fromkeys(names, at)
    return tones


def _measures(bars: list[Element], part: int, heading: Element) -> Iterator[_Measure]:
    drums = {each.get("id"): int(_number(each, "midi-unpitched")) - 1 for each in heading.iter("midi-instrument")}
    divisions, meter, shift, force = 1.0, (4, 4), 0.0, _FORCES["mf"]
    for bar in bars:
        divisions = _number(bar, "attributes/divisions") or divisions
        if (beats := bar.findtext("attributes/time/beats", "")) and (unit := _number(bar, "attributes/time/beat-type")):
            meter = sum(map(int, re.findall(r"\d{1,2}", beats))) or 4, max(1, int(unit))
        items = sorted(((time / divisions, item) for time, item in timed(bar)), key=lambda each: each[0])
        measure = _Measure(meter, tempos=tempo.changes(items))
        for time, item in items:
            length = _number(item, "duration") / divisions
            if item.tag in ("note", "forward"):
                measure.length = max(measure.length, time + length)
            if (transpose := item.find("transpose")) is not None:
                shift = _number(transpose, "chromatic") + 12 * _number(transpose, "octave-change")
            force = next((_FORCES[mark.tag] for mark in item.iterfind(".//dynamics/*") if mark.tag in _FORCES), force)
            if item.tag == "harmony" and (chord := _chord(item, round(shift))):
                measure.chords.append((time, chord))
            elif item.tag == "note" and length > 0 and item.find("cue") is None:
                tone = Tone(time, length, 0, part, item.findtext("staff", "1").strip(), force)
                measure.notes += _note(item, tone, shift, drums)
        yield measure


def _note(note: Element, tone: Tone, shift: float, drums: dict[str | None, int]) -> list[_Written]:
    """None for a rest, or for a drum that the score does not name."""
    step, octave = note.findtext("pitch/step", "").strip().upper(), _number(note, "pitch/octave", 4)
    if step in _STEPS:
        key = round(12 * (octave + 1) + _STEPS[step] + _number(note, "pitch/alter") + shift)
    elif note.find("unpitched") is not None:
        named = note.find("instrument")
        key = next(iter(drums.values()), -1) if named is None else drums.get(named.get("id"), -1)
    else:
        return []
    tone = tone._replace(key=key, sung=note.find("lyric") is not None, drum=step not in _STEPS)
    tied = any(tie.get("type") in ("start", "continue") for tie in (*note.iter("tie"), *note.iter("tied")))
    staccato = any(mark.tag.startswith("stacc") for mark in note.iterfind("notations/articulations/*"))
    return [_Written(tone, f"{step}{octave}" if step else str(key), tied, staccato)] if 0 <= key < 128 else []


def _chord(harmony: Element, shift: int) -> Chord | None:
    def pitch_class(role: str) -> int | None:
        step = _STEPS.get(harmony.findtext(f"{role}/{role}-step", "").strip().upper())
        return None if step is None else (step + round(_number(harmony, f"{role}/{role}-alter")) + shift) % 12

    root, bass = pitch_class("root"), pitch_class("bass")
    if root is None or not (intervals := _intervals(harmony.findtext("kind", "").strip() or "major")):
        return None
    return Chord(tuple((root + interval) % 12 for interval in intervals), root if bass is None else bass)


@cache
def _intervals(kind: str) -> list[int]:
    from music21 import harmony

    with suppress(Exception):  # "none", "other", or a kind that is not MusicXML's
        chord = harmony.ChordSymbol(root="C", kind=harmony.CHORD_ALIASES.get(kind, kind))
        return sorted({pitch.pitchClass for pitch in chord.pitches}) if len(chord.pitches) > 1 else []
    return []


def _number(parent: Element, path: str, otherwise: float = 0.0) -> float:
    text = parent.findtext(path, "").strip()
    return float(text) if re.fullmatch(r"[-+]?\d{1,9}(\.\d*)?", text) else otherwise
