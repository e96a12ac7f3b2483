"""Sounds made from nothing: the clock's chimes, a reveal's notes, and a blues for those with no song."""

from collections.abc import Sequence
from random import Random

import numpy as np

from audio.pcm import PLAY_RATE, Samples, silence

_BELL = (1.0, 0.0, 0.3, 0.0, 0.1)
_BASS = (1.0, 0.5, 0.2, 0.1)
_KEYS = (1.0, 0.4, 0.2, 0.1, 0.05)
_REED = (1.0, 0.3, 0.6, 0.15, 0.3, 0.1, 0.12)

_MINOR, _SEVENTH = (0, 3, 7, 10), (0, 4, 7, 10)
_CHANGES = (
    *[(0, _MINOR)] * 4,
    *[(5, _MINOR)] * 2,
    *[(0, _MINOR)] * 2,
    (8, _SEVENTH),
    (7, _SEVENTH),
    *[(0, _MINOR)] * 2,
)
_MAJOR = (0, 2, 4, 5, 7, 9, 11)
_BLUES = (0, 3, 5, 6, 7, 10, 12, 15)
_RHYTHMS = ((2, 2 / 3, 4 / 3), (2 / 3, 1 / 3, 3), (1, 2 / 3, 1 / 3, 2), (3, 2 / 3, 1 / 3))


def tone(hertz: float, seconds: float, partials: Sequence[float] = _BELL, decay: float = 5.0) -> Samples:
    time = np.arange(int(seconds * PLAY_RATE), dtype=np.float32) / PLAY_RATE
    wave = sum(level * np.sin(2 * np.pi * hertz * n * time) for n, level in enumerate(partials, start=1) if level)
    edges = np.minimum(1, np.minimum(time, seconds - time) / 0.008)
    return np.asarray(wave * edges * np.exp(-decay * time) / sum(partials), np.float32)


def chime(beeps: Sequence[tuple[float | None, float]]) -> Samples:
    """Pitches, or None for a rest, with their seconds."""
    return np.concatenate([tone(hz, seconds) if hz else silence(int(seconds * PLAY_RATE)) for hz, seconds in beeps])


def reveal(climbs: Sequence[Sequence[int]], seconds: float) -> Samples:
    """Each run of staff heights in turn, as on the treble clef. Its last note is held."""
    sounds = []
    for climb in climbs:
        step = seconds / len(climbs) / (len(climb) + 1.5)
        for place, height in enumerate(climb, start=1):
            octave, degree = divmod(min(24, max(-9, height)) + 1, 7)
            hertz = 261.63 * 2 ** (octave + _MAJOR[degree] / 12)
            sounds.append(tone(hertz, step * (2 if place == len(climb) else 1), _KEYS, 3))
        sounds.append(silence(int(step / 2 * PLAY_RATE)))
    return np.concatenate(sounds)


def blues(seed: str) -> Samples:
    """One twelve-bar chorus. The seed picks its key, tempo and melody."""
    chance = Random(seed)
    key, beat = chance.randrange(33, 43), 60 / chance.uniform(76, 100)
    mix = silence(int(len(_CHANGES) * 4 * beat * PLAY_RATE))

    def add(at: float, sound: Samples) -> None:
        span = mix[int(at * beat * PLAY_RATE) :][: len(sound)]
        span += sound[: len(span)]

    def play(at: float, midi: int, beats: float, partials: Sequence[float], decay: float, level: float) -> None:
        add(at, level * tone(440 * 2 ** ((midi - 69) / 12), beats * beat, partials, decay))

    hiss = np.diff(np.random.default_rng(key).standard_normal(6001))
    brush = (0.012 * hiss * np.exp(-np.arange(6000) / 1200)).astype(np.float32)
    step = 4
    for bar, (root, chord) in enumerate(_CHANGES):
        for count, interval in enumerate((0, chord[1], 7, chance.choice(chord))):
            play(bar * 4 + count, key + root + interval, 1, _BASS, 3, 0.35)
            add(bar * 4 + count, brush)
        for interval in chord:
            play(bar * 4, key + 12 + root + interval, 1.6, _KEYS, 2, 0.1)
            play(bar * 4 + 5 / 3, key + 12 + root + interval, 2.3, _KEYS, 2, 0.08)
        at = bar * 4.0
        for beats in (3.0,) if bar % 4 == 3 else chance.choice(_RHYTHMS):
            step = 0 if bar == len(_CHANGES) - 1 else min(7, max(0, step + chance.choice((-2, -1, -1, 1, 1, 2))))
            play(at, key + 24 + _BLUES[step], beats, _REED, 0.9, 0.35)
            at += beats
    return mix
