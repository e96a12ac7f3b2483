"""A simulated living room, with a microphone on the table and a cheap loudspeaker beside it."""

from collections.abc import Callable, Iterable

import numpy as np

from audio.pcm import HEAR_RATE, PLAY_RATE, Samples, resample, rms, silence
from audio.tunes import blues

VOICE = 0.04
"""The RMS level at which a player reaches the microphone."""

Band = Callable[[int, int], Samples]
"""Gives so many samples of music at the microphone's rate, from a seed."""


def at_level(samples: Samples, decibels: float = 0.0) -> Samples:
    """Relative to a player's voice."""
    return samples * np.float32(VOICE * 10 ** (decibels / 20) / rms(samples))


def reverberate(samples: Samples, seed: int, direct_db: float = 5.0, seconds: float = 0.4) -> Samples:
    """The direct sound, then a tail that is `direct_db` weaker in all and dies by 60 dB in `seconds`."""
    time = np.arange(int(seconds * HEAR_RATE)) / HEAR_RATE
    response = np.random.default_rng(seed).standard_normal(len(time)) * 10 ** (-3 * time / seconds) * (time > 0.003)
    response *= 10 ** (-direct_db / 20) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << 16
    step, spectrum = size - len(response), np.fft.rfft(response, size)
    wet = silence(len(samples) + size)
    for at in range(0, len(samples), step):
        wet[at : at + size] += np.fft.irfft(np.fft.rfft(samples[at : at + step], size) * spectrum)
    return wet[: len(samples) + len(response)]


def from_a_seat(speech: Samples, seed: int, decibels: float = 0.0) -> Samples:
    wet = reverberate(speech, seed)
    return wet * np.float32(VOICE * 10 ** (decibels / 20) / rms(wet[: len(speech)]))


def hiss(length: int, seed: int) -> Samples:
    return at_level(np.random.default_rng(seed).standard_normal(length, np.float32), -35)


def blues_band(length: int, seed: int) -> Samples:
    """One tune after another."""
    tunes = [resample(blues(f"{seed} {n}"), PLAY_RATE, HEAR_RATE) for n in range(min(6, length // 400_000 + 1))]
    return np.resize(np.concatenate(tunes), length)


def music(length: int, seed: int, lyrics: Iterable[Samples] = (), band: Band = blues_band) -> Samples:
    """With any `lyrics` spoken over it as loud as the band."""
    song = at_level(band(length, seed))
    vocal = [part for line in lyrics for part in (at_level(line), silence(HEAR_RATE // 2))]
    if vocal:
        song += np.resize(np.concatenate(vocal), length)
    return song * np.float32(0.9 / np.abs(song).max())


def echo(played: Samples, seed: int, decibels: float, drift_ppm: float = 50.0, delay: float = 0.12) -> Samples:
    """What the microphone gets of `played`: late, soft-clipped, reverberant, and on a clock of its own."""
    distorted = np.tanh(2 * played / np.abs(played).max()).astype(np.float32)
    drifted = resample(distorted, HEAR_RATE, HEAR_RATE * (1 + drift_ppm / 1e6))
    late = np.concatenate([silence(int(delay * HEAR_RATE)), reverberate(drifted, seed, direct_db=8)])
    return at_level(late[: len(played)], decibels)


def lay(track: Samples, sound: Samples, seconds: float) -> None:
    span = track[int(seconds * HEAR_RATE) :][: len(sound)]
    span += sound[: len(span)]
