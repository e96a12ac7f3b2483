"""One voice of an ABC tune, which turns what it is told, token by token, into bars."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from assistant.sheets import abc_fields, written
from assistant.sheets.abc_fields import ALTERS, Clef
from assistant.sheets.written import Bar, Head, Note

LENGTH = r"\d{0,3}/{0,6}\d{0,3}"
HEAD = rf"(?:(\^\^?|__?|=)[\d/]{{0,7}})?([A-Ga-g][,']{{0,5}})({LENGTH})"
_SYLLABLE = re.compile(r"(?:\\-|[^\s_*|-])+-?|[_*|-]")
_LONGEST = 64


@dataclass(frozen=True)
class Setting:
    """What the fields have said so far."""

    fifths: int = 0
    letters: dict[str, int] = field(default_factory=dict)
    meter: tuple[int, int] | None = None
    unit: Fraction | None = None
    clef: Clef = field(default_factory=Clef)
    accidentals_reach: str = "pitch"
    """As %%propagate-accidentals names it: `not`, `octave`, or `pitch` for every octave."""

    def changed(self, tag: str, value: str) -> "Setting":
        if tag == "M":
            return replace(self, meter=abc_fields.meter(value))
        if tag == "L":
            return replace(self, unit=abc_fields.quarters(value) or self.unit)
        key, rest = abc_fields.key(value) if tag == "K" else (None, value)
        fifths, letters = key or (self.fifths, self.letters)
        return replace(self, fifths=fifths, letters=letters, clef=self.clef.changed(rest))

    @property
    def unit_length(self) -> Fraction:
        return self.unit or Fraction(1, 4 if self.meter and Fraction(*self.meter) < 0.75 else 2)


class Voice:
    """Its bars so far, and all that carries from one note to the next."""

    def __init__(self, setting: Setting):
        self.setting, self.bars = setting, [Bar()]
        self.staccato = self.beamed = False
        self._shown: Setting | None = None
        self._altered: dict[int, int] = {}
        self._last: Note | None = None
        self._stretch, self._tuplet, self._in_tuplet = Fraction(1), Fraction(1), 0
        self._ending = ""
        self._sung: list[tuple[int, Note]] = []
        """Each note that may take a syllable, with the number of its bar."""
        self._line_start = self._unsung = self._verse_start = self._verse = 0

    def sign(self, signs: list[Element]) -> None:
        self.bars[-1].voices[-1] += signs

    def notes(self, heads: list[tuple[str, ...]], length: str = "") -> None:
        """Each head is its accidental, letter, length and tie."""
        held = {head.key: head.alter for head in self._last.heads if head.tied} if self._last else {}
        made = []
        for sign, letter, _, tie in heads:
            key = min(69, max(0, abc_fields.white_key(letter) + 7 * self.setting.clef.octaves))
            reach = key if self.setting.accidentals_reach == "octave" else key % 7
            alter = self._altered.get(reach, self.setting.letters.get(letter[0].upper(), 0))
            alter = ALTERS[sign] if sign else held.get(key, alter)
            if sign and self.setting.accidentals_reach != "not":
                self._altered[reach] = alter
            made.append(Head(key, alter, bool(sign), bool(tie), held.get(key) == alter))
        self._add(note := Note(made, self.setting.unit_length * _multiple(heads[0][2]) * _multiple(length)))
        if len(self.bars[-1].voices) == 1:
            self._sung.append((len(self.bars), note))
        self._verse = 0

    def rest(self, letter: str, length: str) -> None:
        if letter in "zx":
            self._add(Note([], self.setting.unit_length * _multiple(length), hidden=letter == "x"))
            return
        for count in range(min(_LONGEST, int(_multiple(length)))):
            if count:
                self.barline("|")
            self._add(Note([], 4 * Fraction(*self.setting.meter or (4, 4)), hidden=letter == "X", fills_bar=True))

    def tie(self) -> None:
        for head in self._last.heads if self._last else ():
            head.tied = True

    def break_rhythm(self, arrows: str) -> None:
        if self._last and self._stretch == 1:
            short = Fraction(1, 2 ** len(arrows))
            first, self._stretch = (2 - short, short) if arrows[0] == ">" else (short, 2 - short)
            self._last.length *= first

    def tuplet(self, numbers: str) -> None:
        count, time, notes = (int(number or 0) for number in f"{numbers}::".split(":")[:3])
        compound = self.setting.meter is not None and self.setting.meter[0] in (6, 9, 12)
        usual = {2: 3, 3: 2, 4: 3, 6: 2, 8: 3}.get(count, 3 if compound else 2)
        self._tuplet, self._in_tuplet = Fraction(time or usual, count), notes or count

    def overlay(self) -> None:
        self.bars[-1].voices.append([])
        self._last = None

    def barline(self, drawn: str) -> None:
        if self.bars[-1].notes:
            self.bars.append(Bar())
        self._altered = {}
        if len(self.bars) > 1:
            self.bars[-2].unbarred = False
            self.bars[-2].ends_repeat |= drawn.startswith(":")
            if drawn not in ("|", "[|]"):
                self._close_ending()
        self.bars[-1].starts_repeat |= drawn.endswith(":")

    def ending(self, numbers: str) -> None:
        self.barline("|")
        self._close_ending()
        ranges = [re.findall(r"\d\d?", part) for part in numbers.split(",")]
        passes = [n for ends in ranges if ends for n in range(int(ends[0]), int(ends[-1]) + 1)]
        self.bars[-1].starts_ending = self._ending = ",".join(map(str, passes))

    def start_line(self) -> None:
        self._line_start = len(self._sung)

    def break_line(self, even_in_a_bar: bool) -> None:
        if even_in_a_bar and self.bars[-1].notes:
            self.bars[-1].unbarred = True
            self.bars.append(Bar())
        self.bars[-1].new = "system"

    def sing(self, words: str, strictly: bool) -> None:
        """Since 2.1, words start at the first note that has none. Before, they went under the line above them."""
        syllables = _SYLLABLE.findall(words)
        if not self._verse:
            too_many = len(syllables) - syllables.count("|") > len(self._sung) - self._line_start + 2
            self._verse_start = self._unsung if strictly or too_many else max(self._unsung, self._line_start)
        self._verse, self._unsung, at = self._verse + 1, len(self._sung), self._verse_start
        for syllable in syllables:
            if syllable == "|":
                while self._verse_start < at < len(self._sung) and self._sung[at][0] == self._sung[at - 1][0]:
                    at += 1
            elif at < len(self._sung):
                if syllable not in "_*-":
                    self._sung[at][1].words[self._verse] = syllable.replace("~", " ").replace("\\-", "-")
                at += 1

    def finished(self) -> list[Bar]:
        self.barline("||")
        *bars, empty = self.bars
        if bars:
            bars[-1].voices[0] += empty.voices[0]
        return bars

    def _close_ending(self) -> None:
        if self._ending and not self.bars[-1].starts_ending:
            self.bars[-2].ends_ending, self._ending = self._ending, ""

    def _add(self, note: Note) -> None:
        self._show_changes()
        note.length = min(Fraction(_LONGEST), note.length * self._stretch)
        note.staccato, note.beamed = self.staccato, self.beamed
        if self._in_tuplet:
            note.tuplet, self._in_tuplet = self._tuplet, self._in_tuplet - 1
        self.bars[-1].voices[-1].append(note)
        self._last, self._stretch, self.staccato, self.beamed = note, Fraction(1), False, True

    def _show_changes(self) -> None:
        was, now = self._shown, self.setting
        if was is not now:
            signs = [] if was and was.fifths == now.fifths else [written.key(now.fifths)]
            signs += [written.meter(*now.meter)] if now.meter and not (was and was.meter == now.meter) else []
            signs += [] if was and was.clef == now.clef else now.clef.signs()
            self.sign([written.element("attributes", *signs)] if signs else [])
            self._shown = now


def _multiple(length: str) -> Fraction:
    above, slash, below = length.partition("/")
    halvings = 2 ** length.count("/")
    return Fraction(int(above or 1) or 1, (int(below.strip("/") or 0) or halvings) if slash else 1)
