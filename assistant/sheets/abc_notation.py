"""ABC as a music21 score. music21 reads each voice's notes; by itself it would merge voices and lose their words."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from music21 import abcFormat, articulations, chord, clef, harmony, layout, metadata, note, stream, tie

from assistant.sheets.sheet import SheetError

_MOST_LINES = 400
_FIELD = re.compile(r"([A-Za-z]):(?![|:])\s*(.*)")
_CLEFS = {"bass": clef.BassClef, "alto": clef.AltoClef, "tenor": clef.TenorClef, "treble-8": clef.Treble8vbClef}


@dataclass
class _Voice:
    settings: str = ""
    lines: list[str] = field(default_factory=list)
    verses: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The words under each line."""
    open_ended: bool = False


def parse(text: str) -> stream.Score:
    """The file's first tune. Each line of the source is a printed line, as the standard says."""
    header, voices = _split(text)
    played = {name: _bars(header, voice) for name, voice in voices.items() if voice.lines}
    if not any(played.values()):
        raise SheetError("its first tune has no notes")
    shared = [group.split() for group in re.findall(r"\(([^)]*)\)", header.get("staves", ""))]
    staffs = dict.fromkeys(tuple(next((g for g in shared if name in g), [name])) for name in played)
    score = stream.Score([metadata.Metadata(title=header.get("T", ""))])
    for names in ([name for name in staff if played.get(name)] for staff in staffs):
        part = stream.Part()
        for bars in zip_longest(*(played[name] for name in names)):
            part.append(_together([bar for bar in bars if bar is not None]))
        if first := part.getElementsByClass(stream.Measure).first():
            settings = f"{voices[names[0]].settings} {header['K']}".lower()
            first.insert(0, next((make for name, make in _CLEFS.items() if name in settings), clef.TrebleClef)())
            score.insert(0, part)
    return score


def _split(text: str) -> tuple[dict[str, str], dict[str, _Voice]]:
    header: dict[str, str] = {}
    voices: dict[str, _Voice] = defaultdict(_Voice)
    name = ""
    for raw in text.splitlines():
        if grouping := re.match(r"%%(?:staves|score)\s(.*)", raw):
            header["staves"] = grouping[1]
        line = re.sub(r"(?<!\\)%.*", "", raw).strip()
        tag, value = found.groups() if (found := _FIELD.fullmatch(line)) else ("", "")
        if tag == "X" and "K" in header:
            break
        if switch := re.match(r"V:\s*(\S+)(.*)|\[V:\s*([^\s\]]+)([^\]]*)\]", line):
            name, line = switch[1] or switch[3], line[switch.end() :].strip()
            voices[name].settings += switch[2] or switch[4] or ""
        elif "K" not in header:
            header.setdefault(tag, value)
            name, line = next(iter(voices), ""), ""
        elif tag == "w":
            voices[name].verses[len(voices[name].lines) - 1].append(value)
        if line and "K" in header and (tag in ("", "K", "L", "M")) and len(voices[name].lines) < _MOST_LINES:
            voice, music = voices[name], f"[{line}]" if tag else line.removesuffix("\\")
            voice.lines.append(voice.lines.pop() + music if voice.open_ended else music)
            voice.open_ended = bool(tag) or line.endswith("\\")
    if "K" not in header:
        raise SheetError("its tune has no K: line")
    return header, voices


def _bars(header: dict[str, str], voice: _Voice) -> list[stream.Measure]:
    fields = {"M": "4/4", **header}
    opening = "".join(f"[{tag}:{fields[tag]}]" for tag in "MLQK" if tag in fields)
    handler = abcFormat.ABCHandler(abcVersion=(2, 1, 0))
    handler.process(
        "".join(f"{_tidied(line)}\nN:end of line\n" for line in [opening + voice.lines[0], *voice.lines[1:]])
    )
    bars, bar, line = [], stream.Measure(), 0
    sung: list[note.NotRest] = []
    for token in handler.tokens:
        ends_line = isinstance(token, abcFormat.ABCMetadata) and token.tag == "N"
        if isinstance(token, abcFormat.ABCNote):
            for symbol in token.chordSymbols[:1]:
                with suppress(Exception):  # the quotes may hold any remark
                    bar.append(harmony.ChordSymbol(re.sub(r"(?<=[A-G])b", "-", symbol.strip('"'))))
            bar.append(written := _note(token))
            sung += [written] if isinstance(written, note.NotRest) else []
        elif isinstance(token, abcFormat.ABCMetadata):
            bar.append(_signs(token))
        if (ends_line or isinstance(token, abcFormat.ABCBar)) and bar.notesAndRests:
            bars.append(bar)
            bar = stream.Measure()
        if ends_line:
            for number, words in enumerate(voice.verses[line], start=1):
                _underlay(sung, words, number)
            sung, line = [], line + 1
            bar.append(layout.SystemLayout(isNew=True))
    return bars


def _tidied(line: str) -> str:
    """Less the grace notes and decorations that are no ink, and that music21 stumbles on."""
    line = re.sub(r"\{[^}]*\}|![^!\s]*!|\+[^+\s]*\+|\.(?=[-(|])", "", line.replace("!staccato!", "."))
    line = re.sub(r"\[([A-Za-z]):\s*([^\]]*)\]", lambda m: f"\n{m[1]}:{m[2]}\n" if m[1] in "KLMQ" else "", line)
    return re.sub(r"\nK:(?!\s*[A-G]).*", "\nK:C", re.sub(r"(\nK:.*?)\s+(clef=|treble|bass|alto|tenor).*", r"\1", line))


def _signs(token: abcFormat.ABCMetadata) -> list[Any]:
    getters = {"M": token.getTimeSignatureObject, "K": token.getKeySignatureObject, "Q": token.getMetronomeMarkObject}
    sign = getters[token.tag]() if token.tag in getters else None
    return [] if sign is None else [sign]


def _note(token: Any) -> note.GeneralNote:
    written: note.GeneralNote = note.Rest()
    heads = [sub for sub in getattr(token, "subTokens", [token]) if sub.pitchName and not sub.isRest]
    if heads:
        written = chord.Chord([head.pitchName for head in heads]) if heads[1:] else note.Note(heads[0].pitchName)
        for pitch, head in zip(written.pitches, heads, strict=True):
            if pitch.accidental:
                pitch.accidental.displayStatus = bool(re.search(r"[_^=][A-Ga-g]", re.sub('"[^"]*"', "", head.src)))
        written.articulations = [articulations.Staccato()] * ("staccato" in token.articulations)
        written.tie = tie.Tie(token.tie) if token.tie else None
    written.quarterLength = token.quarterLength * (token.activeTuplet.tupletMultiplier() if token.activeTuplet else 1)
    return written


def _underlay(sung: list[note.NotRest], words: str, verse: int) -> None:
    for written, syllable in zip(sung, re.findall(r"[^\s_*|-]+-?|[_*-]", words), strict=False):
        if syllable not in "_*-":
            written.addLyric(syllable.replace("~", " "), verse)


def _together(bars: list[stream.Measure]) -> stream.Measure:
    """The voices of one staff, in one bar."""
    if len(bars) == 1:
        return bars[0]
    merged = stream.Measure(list(bars[0].getElementsNotOfClass(note.GeneralNote)))
    for number, bar in enumerate(bars, start=1):
        merged.insert(0, voice := stream.Voice(id=str(number)))
        voice.append(list(bar.notesAndRests))
    return merged
