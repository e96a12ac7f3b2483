"""A MIDI file's opening as MusicXML. It holds a performance, so lengths, spelling and clefs are judged here."""

import io
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, pairwise
from statistics import median
from typing import Any
from xml.etree.ElementTree import Element

import mido

from assistant.sheets import written
from assistant.sheets.sheet import SheetError
from assistant.sheets.written import Bar, Head, Note

_LARGEST = 4_000_000
_BEATS = 128
"""As much as two pages could show."""
_DRUMS, _MIDDLE_C = 9, 60
_FIFTHS = "FCGDAEB"

_Tone = tuple[Fraction, Fraction, int]
"""Its start and end in quarters, and its key."""


@dataclass
class _Performance:
    """What a file says, by time in quarters."""

    tones: dict[tuple[int, int], list[_Tone]] = field(default_factory=lambda: defaultdict(list))
    """By track and channel."""
    keys: dict[Fraction, int] = field(default_factory=dict)
    meters: dict[Fraction, tuple[int, int]] = field(default_factory=lambda: {Fraction(0): (4, 4)})
    words: dict[Fraction, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Span:
    """One bar's time, and the signatures that are in force."""

    start: Fraction
    end: Fraction
    fifths: int
    meter: tuple[int, int]

    @property
    def beat(self) -> Fraction:
        return Fraction(3, 2) if self.meter[1] == 8 and self.meter[0] % 3 == 0 else Fraction(1)


def as_musicxml(data: bytes) -> Element:
    played = _listen(opened(data))
    if not played.tones:
        raise SheetError("it has no notes but drums")
    first = min(start for tones in played.tones.values() for start, _, _ in tones)
    parts = [[tone for tone in played.tones[part] if tone[0] < first + _BEATS] for part in sorted(played.tones)]
    hands = [hand for tones in parts if tones for hand in _hands(tones)]
    played.keys = played.keys or {Fraction(0): _likeliest_key([key for tones in hands for _, _, key in tones])}
    last = min(first + _BEATS, max(end for tones in hands for _, end, _ in tones))
    spans = list(_spans(played, first, last))
    singer = max(hands, key=lambda tones: len(played.words.keys() & {start for start, _, _ in tones}))
    staffs = [_bars(tones, spans, played.words if tones is singer else {}) for tones in hands]
    return written.score("", staffs, accidentals_written=False)


def opened(data: bytes) -> Any:
    if len(data) > _LARGEST:
        raise SheetError(f"it is a MIDI file of more than {_LARGEST // 10**6} MB. Export only its opening")
    chunks, at = [], 0
    while at + 8 <= len(data):  # a reader must skip the chunks that it does not know, and mido does not
        end = at + 8 + int.from_bytes(data[at + 4 : at + 8])
        chunks += [data[at:end]] if data[at : at + 4] in (b"MThd", b"MTrk") else []
        at = end
    try:
        return mido.MidiFile(file=io.BytesIO(b"".join(chunks)), clip=True)
    except EOFError as error:
        raise SheetError("it is a cut-off MIDI file") from error


def _listen(file: Any) -> _Performance:
    played, quarter = _Performance(), file.ticks_per_beat
    if quarter < 0:  # frames a second and ticks a frame, taken at the usual 120 quarters a minute
        quarter = -(quarter >> 8) * (quarter & 255) // 2
    for number, track in enumerate(file.tracks[:1] if file.type == 2 else file.tracks):
        down, now = dict[tuple[int, int], Fraction](), Fraction(0)
        for ticks, message in zip(accumulate(message.time for message in track), track, strict=True):
            now = Fraction(ticks, quarter)
            if message.type in ("note_on", "note_off") and message.channel != _DRUMS:
                if (start := down.pop((message.channel, message.note), None)) is not None:
                    played.tones[number, message.channel].append((start, now, message.note))
                if message.type == "note_on" and message.velocity:
                    down[message.channel, message.note] = now
            elif message.type == "key_signature":
                sign = 7 * (("#" in message.key) - ("b" in message.key))
                played.keys[now] = _FIFTHS.index(message.key[0]) - 1 + sign - (3 if "m" in message.key else 0)
            elif message.type == "time_signature" and 1 <= 4 * message.numerator / message.denominator <= 16:
                played.meters[now] = message.numerator, message.denominator
            elif message.type == "lyrics" or (message.type == "text" and now and not message.text.startswith("@")):
                played.words[now] = message.text
        for (channel, key), start in down.items():
            played.tones[number, channel].append((start, max(now, start + 1), key))
    played.words = _hyphenated(played.words)
    return played


def _hyphenated(words: Mapping[Fraction, str]) -> dict[Fraction, str]:
    """Karaoke files part words with a space or a slash, and join syllables with nothing."""
    gaps, joined = " /\\\r\n", {}
    spaced = any(text != text.strip(gaps) for text in words.values())
    for (time, text), (_, following) in pairwise([*sorted(words.items()), (Fraction(0), " ")]):
        if bare := "".join(filter(str.isprintable, text.strip(gaps))):
            runs_on = spaced and text[-1] not in f"{gaps}-" and following[:1] not in gaps
            joined[time] = f"{bare}-" if runs_on else bare
    return joined


def _hands(tones: list[_Tone]) -> list[list[_Tone]]:
    """A keyboard's range takes two staffs."""
    keys = [key for _, _, key in tones]
    if min(keys) >= _MIDDLE_C - 10 or max(keys) <= _MIDDLE_C + 10:
        return [tones]
    return [[tone for tone in tones if tone[2] >= _MIDDLE_C], [tone for tone in tones if tone[2] < _MIDDLE_C]]


def _likeliest_key(keys: Sequence[int]) -> int:
    def misfit(fifths: int) -> tuple[int, int]:
        return sum((7 * key - fifths + 1) % 12 > 6 for key in keys), abs(fifths)

    return min(range(-6, 7), key=misfit)


def _spans(played: _Performance, first: Fraction, last: Fraction) -> Iterator[_Span]:
    start = max(time for time in played.meters if time <= first)
    beats, unit = played.meters[start]
    start += (first + Fraction(1, 8) - start) // Fraction(4 * beats, unit) * Fraction(4 * beats, unit)
    while start < max(last - Fraction(1, 8), first + Fraction(1, 4)):
        beats, unit = played.meters[max(time for time in played.meters if time <= start)]
        fifths = played.keys[max((time for time in played.keys if time <= start), default=min(played.keys))]
        yield _Span(start, start := start + Fraction(4 * beats, unit), fifths, (beats, unit))


def _on_the_grid(starts: set[Fraction]) -> dict[Fraction, Fraction]:
    """Each beat is in sixteenths, unless triplets fit it far better."""
    beats, placed = defaultdict(list), dict[Fraction, Fraction]()
    for start in starts:
        beats[math.floor(start + Fraction(1, 8))].append(start)
    for times in beats.values():
        even, triple = (sum(abs(time - Fraction(round(time * n), n)) for time in times) for n in (4, 3))
        parts = 3 if 2 * triple < even else 4
        placed |= {time: Fraction(round(time * parts), parts) for time in times}
    return placed


def _written_end(start: Fraction, released: Fraction, following: Fraction | None) -> Fraction:
    """Players let go early. So a short silence belongs to the note, and a rest starts on a beat."""
    if following is not None and following - released <= max(0.5, 0.22 * (following - start)):
        return following
    on_a_beat = Fraction(max(math.ceil(released - Fraction(1, 8)), math.floor(start) + 1))
    return on_a_beat if following is None else min(on_a_beat, following)


def _bars(tones: list[_Tone], spans: list[_Span], words: Mapping[Fraction, str]) -> list[Bar]:
    grid, chords = _on_the_grid({start for start, _, _ in tones}), defaultdict(list)
    for tone in tones:
        chords[grid[tone[0]]].append(tone)
    starts = sorted(chords)
    ends = {
        start: _written_end(start, max(end for _, end, _ in chords[start]), following)
        for start, following in zip(starts, [*starts[1:], None], strict=True)
    }
    sung = {grid[time]: text for time, text in words.items() if time in grid}
    edges = {*starts, *ends.values()}
    edges |= {Fraction(whole) for t in edges if t.denominator == 3 for whole in (math.floor(t), math.ceil(t))}
    bars = []
    for before, span in zip([None, *spans], spans, strict=False):
        signs = [] if before and before.fifths == span.fifths else [written.key(span.fifths)]
        signs += [] if before and before.meter == span.meter else [written.meter(*span.meter)]
        if not before:
            low = median(key for _, _, key in tones) < _MIDDLE_C - 2
            signs.append(written.clef("F", 4) if low else written.clef("G", 2))
        voice: list[Note | Element] = [written.element("attributes", *signs)] if signs else []
        for a, b in pairwise(sorted({span.start, span.end, *(t for t in edges if span.start < t < span.end)})):
            tuplet = Fraction(2, 3) if (b - a).denominator == 3 else Fraction(1)
            voice.append(note := Note([], (b - a) / tuplet, tuplet, beamed=bool((a - span.start) % span.beat)))
            if (start := next((start for start in starts if start <= a < ends[start]), None)) is None:
                note.fills_bar = (a, b) == (span.start, span.end)
                continue
            for key in sorted({key for _, _, key in chords[start]}):
                note.heads.append(Head(*_spelt(key, span.fifths), tied=b < ends[start], held=a > start))
            note.words = {1: sung[a]} if a in sung else {}
        bars.append(Bar([voice]))
    return bars


def _spelt(key: int, fifths: int) -> tuple[int, int]:
    """The white key and its alteration. In C, the black keys are E flat, B flat, and F, C and G sharp."""
    place = (7 * key - fifths + 3) % 12 + fifths - 3
    alter, letter = divmod(place + 1, 7)
    return 7 * ((key - alter) // 12 - 1) + "CDEFGAB".index(_FIFTHS[letter]), alter
