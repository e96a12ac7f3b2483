"""The first tune of an ABC file as MusicXML, after the 2.1 standard.

Verovio's reader has no voices, `middle=` or octave clefs; music21's loses notes at `::`, fermatas and third endings.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from assistant.sheets import abc_fields, musicxml, written
from assistant.sheets.abc_voice import HEAD, LENGTH, Setting, Voice
from assistant.sheets.sheet import SheetError
from assistant.sheets.written import Bar, Note

if TYPE_CHECKING:
    from music21.stream import Score

_LONGEST_TUNE = 60_000
"""Characters of music, which is over ten minutes' worth."""
_LONGEST_FIELD, _MOST_VOICES, _STAFFS_A_PAGE = 2000, 32, 24
_FIELD = re.compile(r"([A-Za-z+]):(?![|:])\s*(.*)")
_TOKENS = {
    "field": r"\[[A-Za-z]:[^\]]{0,300}\]",
    "quoted": r'"[^"]{0,300}"',
    "decoration": r"![^!\s|\[\]:]{0,30}!|\+[^+\s|]{0,30}\+",
    "no_ink": r"\{[^}]{0,100}\}|\.(?=[-|]|\((?!\d))|`",
    "bar": r"(?::{0,4}(?:\[\|\]?|\|[|\]]{0,3}):{0,4}|::)(?:\d[\d,-]{0,20})?",
    "ending": r"\[\d[\d,-]{0,20}",
    "chord": rf"\[[^\[\]|]{{1,100}}\]{LENGTH}",
    "note": HEAD,
    "rest": rf"[zxZX]{LENGTH}",
    "tuplet": r"\([2-9](?::\d?){0,2}",
    "broken": r">{1,3}|<{1,3}",
    "sign": r"\S|\s+",
}
_TOKEN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _TOKENS.items()))


def parse(text: str) -> "Score":
    return musicxml.parse(as_musicxml(text))


def as_musicxml(text: str) -> Element:
    tune = _Tune(strict=bool(re.match(r"%abc-2\.[1-9]", text)))
    for tag, value in _first_tune(text):
        if tag:
            tune.field(tag, value[:_LONGEST_FIELD])
        else:
            tune.music(value)
    return tune.score()


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """Each field with its tag, and anything else with none. A directive is an I: field, and a blank line is empty."""
    typeset = False
    for raw in re.split(r"\r*\n|\r", re.sub(r"\r{3,}", "\r\r", text)):
        line = re.sub(r"(?<!\\)%.*", "", re.sub(r"^%%", "I:", raw.strip())).strip()
        if line.startswith(("I:begin", "I:end")):
            typeset = line.startswith("I:begin")
        elif not typeset and (line or not raw.strip()):
            yield (found[1], found[2]) if (found := _FIELD.fullmatch(line)) else ("", line)


def _first_tune(text: str) -> list[tuple[str, str]]:
    """With the file's header. A blank line ends a tune, and what follows is prose."""
    lines: list[tuple[str, str]] = []
    keyed, length = False, 0
    for tag, value in _lines(text):
        if length and (tag == "X" or not (tag or value) or length > _LONGEST_TUNE):
            break
        if tag == "X":
            lines, keyed = [line for line in lines if line[0] in "ILMU" and not keyed], False
        elif tag == "+" and lines and lines[-1][0]:
            lines[-1] = lines[-1][0], f"{lines[-1][1]} {value}"[:_LONGEST_FIELD]
        elif tag or (keyed and value):
            lines.append((tag, value[:_LONGEST_TUNE]))
            keyed |= tag == "K"
            length += len(value) + 1 if length or not tag else 0
    if not keyed:
        raise SheetError("its tune has no K: line")
    return lines


class _Tune:
    """Hands each field and token to the voice that it is meant for."""

    def __init__(self, strict: bool):
        self._strict, self._title, self._in_body = strict, "", False
        self._header = Setting()
        self._tempo = ""
        self._declared: dict[str, str] = {}
        self._voices: dict[str, Voice] = {}
        self._name = self._grouping = ""
        self._breaks = {"<EOL>", "$", "!"}
        self._symbols = {".": "staccato", "S": "segno", "O": "coda"}
        self._continued = False

    @property
    def _voice(self) -> Voice:
        if self._name not in self._voices:
            if len(self._voices) == _MOST_VOICES:
                raise SheetError(f"its tune has more than {_MOST_VOICES} voices")
            self._voices[self._name] = Voice(self._header.changed("V", self._declared.get(self._name, "")))
        return self._voices[self._name]

    def field(self, tag: str, value: str) -> None:
        if tag == "T":
            self._title = self._title or abc_fields.text(value)
        elif tag == "I":
            self._instruction(*value.partition(" ")[::2])
        elif tag == "U" and (found := re.fullmatch(r"(\S)\s*=\s*[!+]?([^!+]*)[!+]?", value)):
            self._symbols[found[1]] = found[2]
        elif not self._in_body:
            self._header_field(tag, value)
        elif tag == "V" and value:
            self._name, *settings = value.split(maxsplit=1)
            self._voice.setting = self._voice.setting.changed("V", "".join(settings))
        elif tag in "KLM" and self._voices:
            self._voice.setting = self._voice.setting.changed(tag, value)
        elif tag in "KLM":
            self._header = self._header.changed(tag, value)
        elif tag == "Q":
            self._voice.sign(abc_fields.tempo(value, self._voice.setting.unit_length))
        elif tag == "w":
            self._voice.sing(abc_fields.text(value).removesuffix("\\"), self._strict)

    def _header_field(self, tag: str, value: str) -> None:
        if tag == "V" and value:
            name, *settings = value.split(maxsplit=1)
            self._declared[name] = "".join(settings)
        elif tag == "Q":
            self._tempo = value
        elif tag in "KLM":
            self._header = self._header.changed(tag, value)
        if tag == "K":
            # A later change of meter leaves the unit as it was.
            self._header = replace(self._header, unit=self._header.unit_length)
            self._in_body, self._name = True, next(iter(self._declared), "1")

    def _instruction(self, name: str, value: str) -> None:
        if name in ("score", "staves"):
            self._grouping = value
        elif name == "linebreak":
            self._breaks = set(value.split())
        elif name == "propagate-accidentals":
            self._header = replace(self._header, accidentals_reach=value.strip())
            for voice in self._voices.values():
                voice.setting = replace(voice.setting, accidentals_reach=value.strip())

    def music(self, line: str) -> None:
        sounded = False
        for token in _TOKEN.finditer(line):
            kind, text = token.lastgroup or "", token[0]
            if kind == "field":
                self.field(text[1], text[3:-1].strip())
                continue
            if kind in ("note", "chord", "rest") and not sounded:
                sounded = True
                if not self._continued:
                    self._voice.start_line()
            self._token(self._voice, kind, text)
        self._continued = line.endswith("\\")
        if sounded and not self._continued and "<EOL>" in self._breaks:
            self._break_line()

    def _token(self, voice: Voice, kind: str, text: str) -> None:
        match kind:
            case "note" | "chord":
                inside, _, length = re.sub(r'![^!]*!|"[^"]*"', "", text).partition("]")
                voice.staccato |= "." in inside
                if heads := re.findall(rf"{HEAD}(-?)", inside):
                    voice.notes(heads, length)
            case "rest":
                voice.rest(text[0], text[1:])
            case "bar":
                voice.barline(drawn := text.rstrip("0123456789,-"))
                if numbers := text.removeprefix(drawn):
                    voice.ending(numbers)
            case "ending":
                voice.ending(text[1:])
            case "tuplet":
                voice.tuplet(text[1:])
            case "broken":
                voice.break_rhythm(text)
            case "quoted":
                voice.sign(abc_fields.harmony(text[1:-1]))
            case "decoration":
                self._decorate(voice, text[1:-1])
            case "sign" if text in self._symbols:
                self._decorate(voice, self._symbols[text])
            case "sign" if text in self._breaks:
                self._break_line()
            case "sign" if text == "-":
                voice.tie()
            case "sign" if text == "&":
                voice.overlay()
            case "sign" if text.isspace():
                voice.beamed = False

    def _decorate(self, voice: Voice, name: str) -> None:
        voice.staccato |= name == "staccato"
        voice.sign(abc_fields.jump(name))

    def _break_line(self) -> None:
        # Several voices must keep the same bars.
        self._voice.break_line(even_in_a_bar=self._name == "1" and not self._declared and len(self._voices) == 1)

    def score(self) -> Element:
        played = {name: bars for name, voice in self._voices.items() if (bars := voice.finished())}
        if not any(note.heads for bars in played.values() for bar in bars for note in bar.notes):
            raise SheetError("its first tune has no notes")
        groups = [re.findall(r"[^\s()*]+", g) for g in re.findall(r"\([^()]*\)|[^\s(){}\[\]|]+", self._grouping)]
        groups = [sounding for group in groups if (sounding := [name for name in group if name in played])]
        # Once a score names its voices, those that it leaves out are not printed.
        groups = groups or [[name] for name in dict.fromkeys([*self._declared, *played]) if name in played]
        staffs = [[_together(bars) for bars in zip_longest(*(played[n] for n in group))] for group in groups]
        staffs[0][0].voices[0][:0] = abc_fields.tempo(self._tempo, self._header.unit_length)
        for bar in (bar for staff in staffs[1:] for bar in staff):
            bar.new = ""
        lines = max(1, _STAFFS_A_PAGE // len(staffs))
        for bar in [bar for bar in staffs[0][1:] if bar.new][lines - 1 :: lines]:
            bar.new = "page"
        return written.score(self._title, staffs, accidentals_written=True)


def _together(bars: tuple[Bar | None, ...]) -> Bar:
    """The voices of one staff, in one bar. The first has the say on its clef and signatures."""
    first, *others = filter(None, bars)
    added = [
        [item for item in voice if isinstance(item, Note) or item.tag != "attributes"]
        for bar in others
        for voice in bar.voices
    ]
    return replace(first, voices=[*first.voices, *added])
