"""A tune with its chords, in even bars. Times are in beats."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import NamedTuple

_MAJOR, _MINOR = (0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10)
_PHRASE = 4
"""Bars."""


class Note(NamedTuple):
    """Timed from the start of its bar."""

    start: float
    length: float
    key: int


class Change(NamedTuple):
    """A chord, from a beat of its bar on."""

    start: float
    tones: tuple[int, ...]
    """Pitch classes, the root first."""
    bass: int


@dataclass(frozen=True)
class Bar:
    """Its first change is on its first beat."""

    notes: tuple[Note, ...]
    changes: tuple[Change, ...]
    voice: int = 0
    """1 in the answering theme's bars."""

    def chord_at(self, beat: float) -> Change:
        return [change for change in self.changes if change.start <= beat + 0.01][-1]

    def mapped(self, move: Callable[[int, Change], int]) -> "Bar":
        """With every pitch moved. `move` is also given the chord that is sounding."""
        notes = (note._replace(key=move(note.key, self.chord_at(note.start))) for note in self.notes)
        changes = (Change(c.start, tuple(move(t, c) % 12 for t in c.tones), move(c.bass, c) % 12) for c in self.changes)
        return replace(self, notes=tuple(notes), changes=tuple(changes))


@dataclass(frozen=True)
class Theme:
    """What the band plays from, as from a lead sheet."""

    tonic: int
    minor: bool
    beats: int
    bars: tuple[Bar, ...]
    lilts: bool = False
    """Its beats divide in three, as a jig's do."""

    def scale_over(self, chord: Change) -> set[int]:
        """The key's scale, bent to take in the chord."""
        scale = {(self.tonic + step) % 12 for step in (_MINOR if self.minor else _MAJOR)}
        clashing = {(tone + side) % 12 for tone in set(chord.tones) - scale for side in (-1, 1)}
        return scale - clashing | set(chord.tones)

    def in_key(self, tonic: int) -> "Theme":
        bars = (bar.mapped(lambda key, _: key + (tonic - self.tonic) % 12) for bar in self.bars)
        return replace(self, tonic=tonic % 12, bars=tuple(bars))

    def darkened(self) -> "Theme":
        """In the minor. The dominant keeps its leading note."""

        def flattened(key: int, chord: Change) -> int:
            step, root = (key - self.tonic) % 12, (chord.tones[0] - self.tonic) % 12
            return key - 1 if step in (4, 9) or (step == 11 and root != 7) else key

        return self if self.minor else replace(self, minor=True, bars=tuple(b.mapped(flattened) for b in self.bars))

    def in_meter(self, beats: int) -> "Theme":
        """In longer bars, by holding each one's first beat."""

        def moved(time: float) -> float:
            return time + (beats - self.beats) * min(1.0, time)

        def stretched(bar: Bar) -> Bar:
            notes = (Note(moved(n.start), moved(n.start + n.length) - moved(n.start), n.key) for n in bar.notes)
            return Bar(tuple(notes), tuple(change._replace(start=moved(change.start)) for change in bar.changes))

        return replace(self, beats=beats, bars=tuple(map(stretched, self.bars)))

    def answered_by(self, other: "Theme") -> "Theme":
        """A phrase of each in turn, in one key and meter."""
        beats = max(self.beats, other.beats)
        calls, answers = self.in_meter(beats), other.in_key(self.tonic).in_meter(beats)
        if self.minor != other.minor:
            calls, answers = calls.darkened(), answers.darkened()
        bars: list[Bar] = []
        for call, answer in zip(phrases(calls.bars), cycle(phrases(answers.bars))):
            bars += [*call, *(replace(bar, voice=1) for bar in answer)]
        return replace(calls, bars=tuple(bars))


def phrases(bars: Sequence[Bar], length: int = _PHRASE) -> Iterator[tuple[Bar, ...]]:
    rest = iter(bars)
    while phrase := tuple(islice(rest, length)):
        yield phrase


def nearest(tones: Collection[int], key: float) -> int:
    """The key closest to `key` that is one of these pitch classes."""
    keys = (each for each in range(round(key) - 6, round(key) + 7) if each % 12 in tones)
    return min(keys, key=lambda each: abs(each - key))


def neighbour(tones: Collection[int], key: int, direction: int) -> int:
    """The next key above or below that is one of these pitch classes."""
    return next(key + direction * step for step in range(1, 13) if (key + direction * step) % 12 in tones)
