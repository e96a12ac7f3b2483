"""The sounds of places, made from shaped noise. Each goes on for ever and never repeats."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from audio.pcm import PLAY_RATE, Samples, silence

_PIECE = 2**14
_HERTZ = np.fft.rfftfreq(2 * _PIECE, 1 / PLAY_RATE).astype(np.float32).clip(1)
_WINDOW = np.sin(np.pi * (np.arange(2 * _PIECE) + 0.5) / (2 * _PIECE)).astype(np.float32)

Sound = Iterator[Samples]
"""Pieces of one length, at a level of about 1."""


def rain(chance: Generator) -> Sound:
    """A wash that comes and goes, drops on the sill, and a gutter."""
    drops = [_ping(hertz, 0.004) for hertz in (1900, 2700, 3400, 4300, 5600)]
    parts = zip(_noise(chance, 4000, 1.0), _noise(chance, 300, 1.0), _drift(chance, 7), strict=True)
    for (wash, gutter, gust), patter in zip(parts, _strikes(chance, drops, _at_random(chance, 45)), strict=True):
        yield wash * (0.55 + 0.35 * gust) + 0.45 * gutter + 2.5 * patter


def street(chance: Generator) -> Sound:
    """The hum of a town, and cars that pass on a wet road."""
    hum, engines, tyres = _noise(chance, 130, 0.9), _noise(chance, 260, 0.6), _noise(chance, 1100, 1.0)
    for town, engine, tyre, nearness in zip(hum, engines, tyres, _drift(chance, 3), strict=True):
        yield 0.7 * town + 1.1 * engine * nearness**3 + 0.9 * tyre * nearness**5


def train(chance: Generator) -> Sound:
    """From inside: the rumble, and two pairs of wheels over each joint in the rail."""
    wheels = [
        _ping(low, 0.03) + 0.8 * _ping(high, 0.015) + 0.5 * _ping(2.7 * high, 0.005)
        for low, high in ((150, 620), (170, 710), (140, 560))
    ]
    joints = (1.5 * rail + 0.8 * np.sin(rail / 9) + axle for rail in count() for axle in (0.0, 0.13, 0.46, 0.59))
    rumble, rush = _noise(chance, 110, 0.8), _noise(chance, 700, 1.2)
    for low, air, sway, clack in zip(rumble, rush, _drift(chance, 2), _strikes(chance, wheels, joints), strict=True):
        yield low * (0.7 + 0.3 * sway) + 0.25 * air + 4 * clack


def wind(chance: Generator) -> Sound:
    """A gust is higher as well as louder."""
    bands = _noise(chance, 250, 1.3), _noise(chance, 400, 0.25), _noise(chance, 720, 0.12)
    for low, moan, whistle, gust in zip(*bands, _drift(chance, 3), strict=True):
        yield 0.6 * low + 1.3 * moan * gust + 0.8 * whistle * gust**4


def sea(chance: Generator) -> Sound:
    """A wave builds low, then breaks and hisses back."""
    parts = zip(_noise(chance, 200, 1.0), _noise(chance, 2200, 1.2), _drift(chance, 9), strict=True)
    for piece, (swell, foam, size) in enumerate(parts):
        phase = 2 * np.pi * _times(piece) / 9
        rise, breaking = (1 + np.sin(phase)) / 2, (1 + np.sin(phase - 1.1)) / 2
        yield (swell * (0.4 + rise) + foam * (0.08 + breaking**3) * (0.3 + size)).astype(np.float32) * 0.9


def fire(chance: Generator) -> Sound:
    """A flutter of flame, a faint hiss, and crackles."""
    cracks = [_ping(hertz, 0.0012) for hertz in (900, 1700, 2900, 4700)]
    parts = zip(_noise(chance, 140, 0.8), _noise(chance, 5000, 0.8), _drift(chance, 0.4), strict=True)
    for (flame, hiss, flutter), crackle in zip(parts, _strikes(chance, cracks, _at_random(chance, 9)), strict=True):
        yield flame * (0.6 + 0.6 * flutter) + 0.1 * hiss + 6 * crackle


PLACES: dict[str, Callable[[Generator], Sound]] = {
    each.__name__: each for each in (rain, street, train, wind, sea, fire)
}


def _noise(chance: Generator, hertz: float, octaves: float) -> Sound:
    """A band around a pitch. Overlapping windows keep its power even."""
    shape = np.exp(-0.5 * (np.log2(_HERTZ / hertz) / octaves) ** 2) / np.sqrt(_HERTZ)
    shape = (shape * _PIECE / np.linalg.norm(shape)).astype(np.float32)
    shape = shape[: np.flatnonzero(shape > shape.max() / 1000)[-1]]
    tail = silence(_PIECE)
    while True:
        spectrum = chance.standard_normal(2 * len(shape), np.float32).view(np.complex64) * shape
        both = np.fft.irfft(spectrum, 2 * _PIECE) * _WINDOW
        yield (tail + both[:_PIECE]).astype(np.float32)
        tail = both[_PIECE:].astype(np.float32)


def _drift(chance: Generator, seconds: float) -> Sound:
    """Wanders between 0 and 1, turning every so often."""
    turns, heights = [0.0], [chance.random()]
    for piece in count():
        times = _times(piece)
        while turns[-1] < times[-1]:
            turns = [*turns[-3:], turns[-1] + seconds * chance.uniform(0.6, 1.6)]
            heights = [*heights[-3:], chance.random()]
        yield np.interp(times, turns, heights).astype(np.float32)


def _strikes(chance: Generator, sounds: Sequence[Samples], times: Iterator[float]) -> Sound:
    """One of the sounds at each of the times, most of them soft."""
    ringing, due = silence(2 * _PIECE), round(next(times) * PLAY_RATE)
    for start in count(0, _PIECE):
        while due < start + _PIECE:
            sound = sounds[int(chance.integers(len(sounds)))]
            ringing[due - start :][: len(sound)] += sound * (0.3 + 0.7 * chance.random() ** 3)
            due = round(next(times) * PLAY_RATE)
        yield ringing[:_PIECE]
        ringing = np.concatenate([ringing[_PIECE:], silence(_PIECE)])


def _at_random(chance: Generator, each_second: float) -> Iterator[float]:
    now = 0.0
    while True:
        yield (now := now + chance.exponential(1 / each_second))


def _ping(hertz: float, decay: float) -> Samples:
    time = np.arange(_PIECE // 2) / PLAY_RATE
    return np.asarray(np.sin(2 * np.pi * hertz * time) * np.exp(-time / decay), np.float32)


def _times(piece: int) -> NDArray[np.float64]:
    return np.arange(piece * _PIECE, (piece + 1) * _PIECE, dtype=np.float64) / PLAY_RATE
