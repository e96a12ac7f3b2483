"""The band's own tunes, and its variations on anybody's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from assistant.music.band.styles import Style
from assistant.music.band.theme import Bar, Change, Note, Theme, nearest, neighbour

_LETTERS = "C.D.EF.G.A.B"
_QUALITIES = {
    "": (0, 4, 7), "6": (0, 4, 7, 9), "7": (0, 4, 7, 10), "maj7": (0, 4, 7, 11),
    "m": (0, 3, 7), "m6": (0, 3, 7, 9), "m7": (0, 3, 7, 10), "m7b5": (0, 3, 6, 10),
}  # fmt: skip
_STEPS = 8
"""The characters in a bar of a pattern."""
_MIDDLE, _REACH = 69, 8


def compose(style: Style, chance: Random, tonic: int, beats: int, leading_to: int | None = None) -> Theme:
    """Eight bars. With `leading_to`, the last is that key's dominant."""
    chords = [
        chord(name, tonic) for progression in chance.sample(style.progressions, 2) for name in progression.split()
    ]
    if leading_to is not None:
        chords[-1] = chord("G7", leading_to)
    changes = Theme(tonic % 12, style.minor, beats, tuple(Bar((), (each,)) for each in chords))
    return replace(changes, bars=improvised(changes, changes.bars, style, chance))


def chord(name: str, tonic: int) -> Change:
    """Named as if the tonic were C."""
    flat = name[1:2] == "b"
    root = tonic + _LETTERS.index(name[0]) - flat
    return Change(0, tuple((root + step) % 12 for step in _QUALITIES[name[1 + flat :]]), root % 12)


def strokes(pattern: str, beats: int) -> Iterator[tuple[float, float, str]]:
    """Each one's start, length and character. styles.toml explains the notation."""
    for stroke in re.finditer(r"[^.-]-*", (pattern * 2)[: 2 * beats]):
        yield stroke.start() / 2, len(stroke[0]) / 2, stroke[0][0]


def improvised(theme: Theme, bars: Sequence[Bar], style: Style, chance: Random) -> tuple[Bar, ...]:
    """A new melody over the bars' chords: a two-bar motif, again on the next chords, a contrast, and the motif."""
    motif, contrast = ((rhythm, chance.random()) for rhythm in chance.sample(style.rhythms, 2))
    played, key, contour = [], _MIDDLE, Random()
    for at, bar in enumerate(bars):
        rhythm, shape = contrast if at // 2 % 4 == 2 else motif
        if at % 2 == 0:
            contour, key = Random(shape), (key + _MIDDLE) // 2
        notes = []
        for start, length, _ in strokes(rhythm[at % 2 * _STEPS :][:_STEPS], theme.beats):
            under, direction = bar.chord_at(start), contour.choice((-1, 1))
            if abs(key - _MIDDLE) >= _REACH:
                direction = 1 if key < _MIDDLE else -1
            is_stressed = length >= 1 or start % 2 == 0
            key = neighbour(under.tones if is_stressed else theme.scale_over(under), key, direction)
            notes.append(Note(start, length, key))
        played.append(replace(bar, notes=tuple(notes)))
    return tuple(played)


def ornamented(theme: Theme, bars: Sequence[Bar], style: Style, chance: Random) -> tuple[Bar, ...]:
    """A long note may give up its end to a step into the next."""

    def notes(bar: Bar, after: Sequence[Note]) -> Iterator[Note]:
        for note, following in pairwise([*bar.notes, *after[:1], *bar.notes[-1:]][: len(bar.notes) + 1]):
            end = note.start + note.length
            if note.length >= 1 and end <= theme.beats and chance.random() < 0.6:
                scale = theme.scale_over(bar.chord_at(end - 0.5))
                yield note._replace(length=note.length - 0.5)
                yield Note(end - 0.5, 0.5, neighbour(scale, following.key, 1 if note.key >= following.key else -1))
            else:
                yield note

    return tuple(replace(bar, notes=tuple(notes(bar, after.notes))) for bar, after in pairwise([*bars, bars[-1]]))


def outlined(theme: Theme, bars: Sequence[Bar], style: Style, chance: Random) -> tuple[Bar, ...]:
    """One held note for each chord, near where the tune was."""

    def notes(bar: Bar) -> Iterator[Note]:
        ends = [*(change.start for change in bar.changes[1:]), theme.beats]
        for change, end in zip(bar.changes, ends, strict=True):
            if near := [note.key for note in bar.notes if change.start <= note.start < end]:
                yield Note(change.start, end - change.start, nearest(change.tones, near[0]))

    return tuple(replace(bar, notes=tuple(notes(bar))) for bar in bars)


def hinted(theme: Theme, bars: Sequence[Bar], style: Style, chance: Random) -> tuple[Bar, ...]:
    """Two bars of the tune, then two of room for the talk."""
    return tuple(bar if at % 4 < 2 else replace(bar, notes=()) for at, bar in enumerate(bars))


def stated(theme: Theme, bars: Sequence[Bar], style: Style, chance: Random) -> tuple[Bar, ...]:
    return tuple(bars)
