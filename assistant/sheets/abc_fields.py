"""The values of ABC's fields and quoted text: keys, clefs, meters, tempos and chord names. After the 2.1 standard."""

import html
import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from assistant.sheets import accidentals, written
from assistant.sheets.written import element

ALTERS = {"^": 1, "^^": 2, "_": -1, "__": -2, "=": 0}

_MODES = {"lyd": 1, "mix": -1, "dor": -2, "m": -3, "min": -3, "aeo": -3, "phr": -4, "loc": -5}
_KEY = re.compile(r"([A-G])([#b]?)\s*((?i:maj|ion|lyd|mix|dor|min|aeo|phr|loc)[a-zA-Z]*|m(?![a-z=]))?(?![a-z])")
_CLEF = re.compile(r"(treble|alto|tenor|baritone|bass|mezzosoprano|soprano|perc|none|[GFC])([1-5])?([+-]8|[+-]15)?")
_CLEFS = {
    **{name: ("C", line) for line, name in enumerate(("soprano", "mezzosoprano", "alto", "tenor"), start=1)},
    **{"bass": ("F", 4), "F": ("F", 4), "baritone": ("F", 3), "C": ("C", 3)},
}
_CLEF_KEYS = {"G": 32, "F": 24, "C": 28}
_ACCENTS = dict(zip("`'^~\"cuvH", "\u0300\u0301\u0302\u0303\u0308\u0327\u0306\u030c\u030b", strict=True))
_LIGATURES = dict(zip(("ss", "ae", "AE", "oe", "OE", "aa", "AA", "/o", "/O"), "ßæÆœŒåÅøØ", strict=True))
_CHORD_KINDS = {
    "m7b5|ø": "half-diminished",
    "(dim|°|o)7": "diminished-seventh",
    "dim|°|o": "diminished",
    "(maj|M|Δ)9": "major-ninth",
    "(maj|M|Δ)7|Δ": "major-seventh",
    "maj|M": "major",
    "(min|m|-)6": "minor-sixth",
    "(min|m|-)7": "minor-seventh",
    "(min|m|-)9": "minor-ninth",
    "min|m|-": "minor",
    r"(aug|\+)7|7(\+|#5)": "augmented-seventh",
    r"aug|\+": "augmented",
    "sus2": "suspended-second",
    "7?sus4?": "suspended-fourth",
    "13": "dominant-13th",
    "11": "dominant-11th",
    "9": "dominant-ninth",
    "7": "dominant",
    "6": "major-sixth",
    "5": "power",
    "": "major",
}
_JUMPS = {"D.C.": "D.C.", "dacapo": "D.C.", "D.S.": "D.S.", "fine": "Fine", "dacoda": "To Coda"}
_JUMPS |= {f"D.{back}.al{end}": f"D.{back}. al {end.title()}" for back in "CS" for end in ("fine", "coda")}


@dataclass(frozen=True)
class Clef:
    """A clef, and how a voice's letters are placed under it."""

    sign: str = "G"
    line: int = 2
    eight: int = 0
    """The octaves that its small 8 stands for. They move the sound and not the heads."""
    middle: int | None = None
    octave: int = 0
    transpose: int = 0

    def changed(self, value: str) -> "Clef":
        """By the settings of a K: or V: field, after its key or name."""
        clef = self
        for name, setting in re.findall(r"(?:(\w+)\s*=\s*)?(\S+)", re.sub(r'"[^"]*"', '""', value)):
            if (named := _CLEF.fullmatch(setting)) and (name in ("clef", "cl") or (not name and named[1][1:])):
                sign, line = _CLEFS.get(named[1], ("G", 2))
                eight = round(int(named[3] or 0) / 8)
                clef = replace(clef, sign=sign, line=int(named[2] or line), eight=eight, middle=self._new_middle(clef))
            elif name in ("middle", "m") and re.fullmatch(r"[A-Ga-g][,']*", setting):
                clef = replace(clef, middle=white_key(setting))
            elif name == "octave" and re.fullmatch(r"[+-]?\d", setting):
                clef = replace(clef, octave=int(setting))
            elif name in ("transpose", "t") and re.fullmatch(r"[+-]?\d\d?", setting):
                clef = replace(clef, transpose=int(setting))
        return clef

    def _new_middle(self, later: "Clef") -> int | None:
        """A new clef forgets the middle line, unless the same field has just named it."""
        return None if later.middle == self.middle else later.middle

    @property
    def octaves(self) -> int:
        """From a letter to the pitch that MusicXML draws in its place."""
        return self.octave + self.eight + self._placing()[1]

    def signs(self) -> list[Element]:
        line, moved = self._placing()
        signs = [written.clef(self.sign, line, self.eight)]
        if self.transpose:
            octaves, semitones = divmod(self.transpose - 12 * moved, 12)
            steps = element("diatonic", round(semitones * 7 / 12)), element("chromatic", semitones)
            signs.append(element("transpose", *steps, element("octave-change", octaves)))
        return signs

    def _placing(self) -> tuple[int, int]:
        """The clef's line, and the octaves by which notes move, that put `middle` on the middle line."""
        for line in (self.line, 1, 2, 3, 4, 5) if self.middle is not None else ():
            octaves, left = divmod(_CLEF_KEYS[self.sign] + 2 * (3 - line) - (self.middle or 0), 7)
            if not left:
                return line, octaves
        return self.line, 0


def white_key(note: str) -> int:
    return "CDEFGABcdefgab".index(note[0]) + 28 + 7 * (note.count("'") - note.count(","))


def key(value: str) -> tuple[tuple[int, dict[str, int]] | None, str]:
    """Its sharps and what it does to each letter, or None if the field names no key; and the rest of the field."""
    if found := _KEY.match(value):
        fifths = "FCGDAEB".index(found[1]) - 1 + {"#": 7, "b": -7, "": 0}[found[2]]
        fifths += _MODES.get((found[3] or "").lower()[:3], 0)
    elif found := re.match(r"none|H[Pp]|$", value):
        fifths = 2 if found[0].startswith("H") else 0
    else:
        return None, value
    rest = value[found.end() :]
    fifths = 0 if "exp" in rest.split() else fifths
    extras = {letter.upper(): ALTERS[sign] for sign, letter in re.findall(r"(?<!\w)(\^\^?|__?|=)([A-Ga-g])", rest)}
    return (max(-7, min(7, fifths)), accidentals.signature(fifths) | extras), rest


def meter(value: str) -> tuple[int, int] | None:
    if found := re.match(r"\(?([\d+ ]{1,20})\)?/\s*([1-9]\d?)", value):
        return max(1, sum(map(int, re.findall(r"\d+", found[1])))), int(found[2])
    return {"C": (4, 4), "C|": (2, 2)}.get(value)


def quarters(value: str) -> Fraction:
    """The sum of the fractions of a whole note in it."""
    parts = re.findall(r"(\d{1,3})(?:\s*/\s*([1-9]\d{0,2}))?", value)
    return sum((4 * Fraction(int(above), int(below or 1)) for above, below in parts), Fraction(0))


def tempo(value: str, unit: Fraction) -> list[Element]:
    """A number with no beat counts the unit length."""
    signs = [_direction(element("words", text(words))) for words in re.findall(r'"([^"]+)"', value)[:1]]
    beat, _, pace = re.sub(r'"[^"]*"', "", value).rpartition("=")
    if found := re.match(r"\s*([1-9]\d{0,3})", pace):
        length = quarters(beat) if "/" in beat else unit * (quarters(beat) / 4 or 1)
        each_minute = f"{float(int(found[1]) * length):g}"
        mark = element("metronome", element("beat-unit", "quarter"), element("per-minute", each_minute))
        signs.append(_direction(mark))
        signs[-1].append(element("sound", tempo=each_minute))
    return signs


def jump(decoration: str) -> list[Element]:
    if decoration in ("segno", "coda"):
        return [_direction(element(decoration))]
    return [_direction(element("words", _JUMPS[decoration]))] if decoration in _JUMPS else []


def _direction(sign: Element) -> Element:
    return element("direction", element("direction-type", sign))


def harmony(quoted: str) -> list[Element]:
    """Nothing if the quotes hold a remark."""
    name = quoted.strip().replace("♭", "b").replace("♯", "#")
    for pattern, kind in _CHORD_KINDS.items():
        tail = r"(?:add|sus|[\d#b+,()-])*(?:/(?P<bass>[A-Ga-g][#b]?))?(?:\s*\(.*\))?"
        if found := re.fullmatch(rf"(?P<root>[A-G][#b]?)(?:{pattern}){tail}", name):
            parts = [_letter("root", found["root"]), element("kind", kind)]
            return [element("harmony", *parts, *([_letter("bass", found["bass"])] if found["bass"] else []))]
    return []


def _letter(role: str, name: str) -> Element:
    alter = {"#": 1, "b": -1, "": 0}[name[1:]]
    return element(role, element(f"{role}-step", name[0].upper()), element(f"{role}-alter", alter))


def text(value: str) -> str:
    """With its escapes and entities as letters."""

    def letter(escape: re.Match[str]) -> str:
        code = escape[1]
        if len(code) == 5:
            return chr(int(code[1:], 16))
        return _LIGATURES.get(code) or (code[1] + _ACCENTS[code[0]] if code[1:] else code)

    escapes = rf"\\(u[0-9a-fA-F]{{4}}|{'|'.join(_LIGATURES)}|[{''.join(_ACCENTS)}][A-Za-z]|[\\%&])"
    letters = unicodedata.normalize("NFC", html.unescape(re.sub(escapes, letter, value)))
    return "".join(filter(str.isprintable, " ".join(letters.split())))
