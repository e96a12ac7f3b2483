"""Recordings of commands under each condition, with what was said and when."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from audio.pcm import HEAR_RATE, Samples, silence
from bench import lines, room, voices

Say = Callable[[Random, Sequence[str]], str]

CONDITIONS = ("quiet", "music", "own music", "second talker")
_SPEEDS = (0.94, 1.0, 1.06)
_GAP = 2.6
_PAUSE, _PAUSES = " | ", (0.5, 1.4)
_OTHER_LINES = 64

T = TypeVar("T")


@dataclass(frozen=True)
class Spoken:
    """One line, and when it was said."""

    text: str
    voice: str
    start: float
    end: float


@dataclass(frozen=True)
class Recording:
    """What the microphone heard, and what the loudspeaker played meanwhile."""

    players: tuple[str, ...]
    spoken: list[Spoken]
    heard: Samples
    played: Samples | None = None

    def played_between(self, start: int, end: int) -> Samples:
        return silence(end - start) if self.played is None else self.played[start:end]

    def loudspeaker(self) -> Callable[[int], Samples]:
        """Gives what was played, so many samples at a time."""
        at = 0

        def read(count: int) -> Samples:
            nonlocal at
            at += count
            return self.played_between(at - count, at)

        return read

    def each_with(self, timed: Sequence[tuple[float, T]]) -> Iterator[tuple[Spoken, list[tuple[float, T]]]]:
        """Each line, with whatever came between its start and the next line's."""
        ends = [*(each.start for each in self.spoken[1:]), float("inf")]
        for each, end in zip(self.spoken, ends, strict=True):
            yield each, [pair for pair in timed if each.start <= pair[0] < end]


class _Manner(NamedTuple):
    """How one line is said."""

    speed: float
    decibels: float
    gap: float

    @classmethod
    def drawn(cls, chance: Random, gap: float = _GAP) -> "_Manner":
        return cls(chance.choice(_SPEEDS), chance.uniform(-2, 2), chance.uniform(gap, gap + 0.6))


def commands(
    half: str,
    table: int,
    condition: str,
    count: int,
    cast: tuple[str, ...] = voices.ALL,
    say: Say = lines.command,
    opening: str = "Maestro, ",
    band: room.Band = room.blues_band,
) -> Recording:
    """The same commands in every condition."""
    chance, players = Random(f"{half} {table}"), lines.ROSTERS[half][table]
    seed, said, manners = chance.randrange(10**6), [], []
    for _ in range(count):
        said.append(say(chance, players))
        manners.append(_Manner.drawn(chance))
    return _record(half, players, condition, said, manners, cast, opening, band, chance, seed)


def in_the_room(
    half: str,
    table: int,
    condition: str,
    said: Sequence[str],
    cast: Sequence[str] = voices.ALL,
    band: room.Band = room.blues_band,
    gap: float = _GAP,
    opening: str = "Maestro, ",
) -> Recording:
    """A bar in a line is a pause."""
    chance, players = Random(f"{half} {table} {said[0]}"), lines.ROSTERS[half][table]
    manners = [_Manner.drawn(chance, gap) for _ in said]
    return _record(half, players, condition, said, manners, cast, opening, band, chance, chance.randrange(10**6))


def _record(
    half: str,
    players: tuple[str, ...],
    condition: str,
    said: Sequence[str],
    manners: Sequence[_Manner],
    cast: Sequence[str],
    opening: str,
    band: room.Band,
    chance: Random,
    seed: int,
) -> Recording:
    spoken, sounds, at = [], [], 5.0
    for turn, (text, manner) in enumerate(zip(said, manners, strict=True)):
        voice = cast[turn % len(cast)]
        speech = _with_pauses(voice, opening + text + ("" if text[-1] in ".?!" else "."), manner.speed)
        sounds.append(room.from_a_seat(speech, seed + turn % len(cast), manner.decibels))
        spoken.append(Spoken(text.replace(_PAUSE, " "), voice, at, at + len(speech) / HEAR_RATE))
        at = spoken[-1].end + manner.gap
    length = int(at * HEAR_RATE)
    heard, played = room.hiss(length, seed), None
    for each, sound in zip(spoken, sounds, strict=True):
        room.lay(heard, sound, each.start)

    story = chance.sample(lines.narration(half, players, chance), min(len(said), _OTHER_LINES))
    talk = (voices.speak(voices.FLITE[turn % 3], line, 0.97) for turn, line in enumerate(story))
    if condition == "music":
        heard += room.at_level(room.reverberate(room.music(length, seed, band=band), seed - 1)[:length], -10)
    elif condition == "own music":
        table = lines.ROSTERS[half].index(players)
        played = room.music(length, seed, talk if table % 2 else (), band)
        heard += room.echo(played, seed - 1, +5, drift_ppm=50 if table < 2 else -50)
    elif condition == "second talker":
        others, at, sounds = silence(length), 0.0, [room.from_a_seat(line, seed - 1, -10) for line in talk]
        while at * HEAR_RATE < length:
            room.lay(others, sound := chance.choice(sounds), at)
            at += len(sound) / HEAR_RATE - 0.25
        heard += others
    return Recording(players, spoken, heard, played)


def _with_pauses(voice: str, text: str, speed: float) -> Samples:
    first, *rest = (voices.speak(voice, part, speed) for part in text.split(_PAUSE))
    chance = Random(text)
    pauses = (silence(int(chance.uniform(*_PAUSES) * HEAR_RATE)) for _ in rest)
    return np.concatenate([first, *(sound for pair in zip(pauses, rest, strict=True) for sound in pair)])


def story(half: str, table: int, minutes: float, cast: tuple[str, ...], extra: tuple[Samples, ...] = ()) -> Recording:
    """Narration only. Some lines stand alone and some run on. `extra` is real speech to mix in."""
    chance, players = Random(f"story {half} {table}"), lines.ROSTERS[half][table]
    seed, length = chance.randrange(10**6), int(minutes * 60 * HEAR_RATE)
    told = lines.narration(half, players, chance)
    heard, spoken, at = room.hiss(length, seed), [], 2.0
    while at < minutes * 60 - 12:
        if extra and chance.random() < 0.06:
            voice, text, speech = "real", "(a real voice)", chance.choice(extra)
        else:
            voice, text = chance.choice(cast), chance.choice(told)
            speech = voices.speak(voice, text, chance.uniform(0.92, 1.08))
        room.lay(heard, room.from_a_seat(speech, seed + len(spoken) % 5, chance.uniform(-4, 3)), at)
        spoken.append(Spoken(text, voice, at, at + len(speech) / HEAR_RATE))
        at = spoken[-1].end + chance.choice((0.25, 0.5, 1.0, 2.0))
    return Recording(players, spoken, heard)
