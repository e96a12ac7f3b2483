"""Recordings of commands under each condition, with what was said and when."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from audio.pcm import HEAR_RATE, Samples, silence
from bench import lines, room, voices

Say = Callable[[Random, Sequence[str]], str]

CONDITIONS = ("quiet", "music", "own music", "second talker")
_SPEEDS = (0.94, 1.0, 1.06)


@dataclass(frozen=True)
class Spoken:
    text: str
    voice: str
    start: float
    end: float


@dataclass(frozen=True)
class Recording:
    players: tuple[str, ...]
    spoken: list[Spoken]
    heard: Samples
    played: Samples | None = None

    def played_between(self, start: int, end: int) -> Samples:
        return silence(end - start) if self.played is None else self.played[start:end]


def commands(
    half: str,
    table: int,
    condition: str,
    count: int,
    cast: tuple[str, ...] = voices.ALL,
    say: Say = lines.command,
    opening: str = "Maestro, ",
) -> Recording:
    """The same commands in every condition."""
    chance, players = Random(f"{half} {table}"), lines.ROSTERS[half][table]
    seed = chance.randrange(10**6)
    spoken, sounds, at = [], [], 5.0
    for turn in range(count):
        voice, text = cast[turn % len(cast)], say(chance, players)
        speech = voices.speak(voice, f"{opening}{text}.", chance.choice(_SPEEDS))
        sounds.append(room.from_a_seat(speech, seed + turn % len(cast), chance.uniform(-2, 2)))
        spoken.append(Spoken(text, voice, at, at + len(speech) / HEAR_RATE))
        at = spoken[-1].end + chance.uniform(2.6, 3.2)
    length = int(at * HEAR_RATE)
    heard, played = room.hiss(length, seed), None
    for each, sound in zip(spoken, sounds, strict=True):
        room.lay(heard, sound, each.start)

    story = chance.sample(lines.narration(half, players, chance), count)
    talk = (voices.speak(voices.FLITE[turn % 3], line, 0.97) for turn, line in enumerate(story))
    if condition == "music":
        heard += room.at_level(room.reverberate(room.music(length, seed), seed - 1)[:length], -10)
    elif condition == "own music":
        played = room.music(length, seed, lyrics=talk if table % 2 else ())
        heard += room.echo(played, seed - 1, +5, drift_ppm=50 if table < 2 else -50)
    elif condition == "second talker":
        others, at, sounds = silence(length), 0.0, [room.from_a_seat(line, seed - 1, -10) for line in talk]
        while at * HEAR_RATE < length:
            room.lay(others, sound := chance.choice(sounds), at)
            at += len(sound) / HEAR_RATE - 0.25
        heard += others
    return Recording(players, spoken, heard, played)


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
