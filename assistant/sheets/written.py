"""Bars of notes, as ABC and MIDI are first read, and the MusicXML that they become."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from assistant.sheets.accidentals import NAMES

_DIVISIONS = 10_080
_SHAPES = ("long", "breve", "whole", "half", "quarter", "eighth", "16th", "32nd", "64th", "128th")
_VALUES = [
    (Fraction(16, 2**place) * (2 - Fraction(1, 2**dots)), shape, dots)
    for place, shape in enumerate(_SHAPES)
    for dots in (2, 1, 0)
]
"""Each length that one note can show, in quarters, from the longest."""


@dataclass
class Head:
    """One pitch."""

    key: int
    """The white key, counted from C0."""
    alter: int = 0
    accidental: bool = False
    tied: bool = False
    held: bool = False
    """Tied from the note before."""


@dataclass
class Note:
    """A note, a chord or, with no heads, a rest."""

    heads: list[Head]
    length: Fraction
    """In quarters, as it is drawn."""
    tuplet: Fraction = Fraction(1)
    staccato: bool = False
    hidden: bool = False
    fills_bar: bool = False
    beamed: bool = False
    """To the note before, if both have flags."""
    words: dict[int, str] = field(default_factory=dict)
    """By verse. One that ends in a hyphen runs into the next."""


@dataclass
class Bar:
    """One bar of one staff. A voice holds notes, and MusicXML for the signs between them."""

    voices: list[list[Note | Element]] = field(default_factory=lambda: [[]])
    new: str = ""
    """MusicXML's name for the break before it: "system" or "page"."""
    starts_repeat: bool = False
    ends_repeat: bool = False
    starts_ending: str = ""
    ends_ending: str = ""
    unbarred: bool = False
    """It goes on in the next line."""

    @property
    def notes(self) -> list[Note]:
        return [item for voice in self.voices for item in voice if isinstance(item, Note)]


def element(tag: str, *contents: object, **attributes: str) -> Element:
    """With children, or else text."""
    made = Element(tag, {name.replace("_", "-"): value for name, value in attributes.items()})
    made.extend(child for child in contents if isinstance(child, Element))
    made.text = "".join(str(text) for text in contents if not isinstance(text, Element)) or None
    return made


def clef(sign: str, line: int, octaves: int = 0) -> Element:
    return element("clef", element("sign", sign), element("line", line), element("clef-octave-change", octaves))


def key(fifths: int) -> Element:
    return element("key", element("fifths", fifths))


def meter(beats: int, unit: int) -> Element:
    return element("time", element("beats", beats), element("beat-type", unit))


def score(title: str, staffs: Sequence[Sequence[Bar]], accidentals_written: bool) -> Element:
    supports = element("supports", element="accidental", type="yes" if accidentals_written else "no")
    root = element("score-partwise", element("movement-title", title), version="4.0")
    root.append(element("identification", element("encoding", supports)))
    listed = SubElement(root, "part-list")
    for number, bars in enumerate(staffs, start=1):
        listed.append(element("score-part", element("part-name"), id=f"P{number}"))
        measures = (element("measure", *_bar(bar, first=not at), number=str(at + 1)) for at, bar in enumerate(bars))
        root.append(element("part", *measures, id=f"P{number}"))
    return root


def _bar(bar: Bar, first: bool) -> Iterator[Element]:
    if first:
        yield element("attributes", element("divisions", _DIVISIONS))
    elif bar.new:
        yield Element("print", {f"new-{bar.new}": "yes"})
    yield from _barline("left", bar.starts_ending, bar.starts_repeat)
    passed = 0
    for number, voice in enumerate(bar.voices, start=1):
        if passed:
            yield element("backup", element("duration", passed))
        items = [piece for item in voice for piece in (_drawable(item) if isinstance(item, Note) else [item])]
        notes = [item for item in items if isinstance(item, Note)]
        passed, beams = sum(map(_duration, notes)), _beams(notes)
        for item in items:
            yield from _note(item, number, next(beams)) if isinstance(item, Note) else [item]
    yield from _barline("right", bar.ends_ending, bar.ends_repeat)
    if bar.unbarred:
        yield element("barline", element("bar-style", "none"))


def _barline(side: str, ending: str, repeats: bool) -> Iterator[Element]:
    line = element("barline", location=side)
    if ending:
        line.append(element("ending", number=ending, type="start" if side == "left" else "stop"))
    if repeats:
        line.append(element("repeat", direction="forward" if side == "left" else "backward"))
    if len(line):
        yield line


def _value(length: Fraction) -> tuple[Fraction, str, int]:
    return next((value for value in _VALUES if value[0] <= length), _VALUES[-1])


def _duration(note: Note) -> int:
    return max(1, round(note.length * note.tuplet * _DIVISIONS))


def _drawable(note: Note) -> Iterator[Note]:
    """A length that no one note can show is tied."""
    while not note.fills_bar and note.length - (most := _value(note.length)[0]) >= _VALUES[-1][0]:
        yield replace(note, length=most, heads=[replace(head, tied=True) for head in note.heads])
        heads = [replace(head, held=True, accidental=False) for head in note.heads]
        note = replace(note, length=note.length - most, heads=heads, words={}, staccato=False)
    yield note


def _beams(notes: Sequence[Note]) -> Iterator[str]:
    flagged = [bool(note.heads) and note.length < 1 for note in notes]
    groups = [0]
    for at, note in enumerate(notes[1:], start=1):
        groups.append(groups[-1] + (not (note.beamed and flagged[at] and flagged[at - 1])))
    for _, group in groupby(groups):
        size = len(list(group))
        yield from ["begin", *["continue"] * (size - 2), "end"] if size > 1 else [""]


def _note(note: Note, voice: int, beam: str) -> Iterator[Element]:
    _, shape, dots = _value(note.length)
    heads: Sequence[Head | None] = note.heads or [None]
    for at, head in enumerate(heads):
        made = element("note", print_object="no") if note.hidden else element("note")
        if at:
            made.append(element("chord"))
        if head:
            octave, step = divmod(head.key, 7)
            parts = element("step", "CDEFGAB"[step]), element("alter", head.alter), element("octave", octave)
            made.append(element("pitch", *parts))
        else:
            made.append(element("rest", measure="yes") if note.fills_bar else element("rest"))
        ties = [end for end, there in (("stop", head.held), ("start", head.tied)) if there] if head else []
        made.extend([element("duration", _duration(note)), *(element("tie", type=end) for end in ties)])
        made.append(element("voice", voice))
        if not note.fills_bar:
            made.extend([element("type", shape), *(element("dot") for _ in range(dots))])
        if head and head.accidental:
            made.append(element("accidental", NAMES[head.alter]))
        if note.tuplet != 1:
            ratio = element("actual-notes", note.tuplet.denominator), element("normal-notes", note.tuplet.numerator)
            made.append(element("time-modification", *ratio))
        if beam and not at:
            made.append(element("beam", beam, number="1"))
        notations = [element("tied", type=end) for end in ties]
        if note.staccato and head and not at:
            notations.append(element("articulations", element("staccato")))
        if notations:
            made.append(element("notations", *notations))
        for verse, text in () if at else note.words.items():
            joint = element("syllabic", "begin" if text.endswith("-") else "single")
            made.append(element("lyric", joint, element("text", text.removesuffix("-")), number=str(verse)))
        yield made
