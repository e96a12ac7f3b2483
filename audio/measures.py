"""How loud a song is, where its sound begins and ends, and how its tune opens."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from audio import decoding
from audio.files import SoundFileError
from audio.pcm import HEAR_RATE, PLAY_RATE, Samples, resample, rms, silence
from audio.streams import Stream

LEVEL = 0.15
"""The root mean square that recordings are brought to."""
_MOST_GAIN = 30.0
_EXCERPTS = 24
_STEP = 2000
_SILENT = LEVEL / 100
_LONGEST_SILENCE = 3 * PLAY_RATE


def levelling_gain(path: Path) -> float:
    """From half-seconds spread through the song, less the near-silent ones, so that length costs nothing."""
    excerpts = [(float(piece.var()), float(np.abs(piece).max())) for piece in decoding.excerpts(path, _EXCERPTS, 0.5)]
    powers = [power for power, _ in excerpts]
    if not (loud := [power for power in powers if power > max(powers) / 100]):
        return 1.0
    return min(_MOST_GAIN, 1 / max(peak for _, peak in excerpts), LEVEL / float(np.sqrt(np.mean(loud))))


def levelled(pieces: Iterable[Samples], level: Callable[[], float], memory: float) -> Iterator[Samples]:
    """For sound that is not all there to be measured. Its loudness is taken over the last `memory` seconds."""
    power = heard = gain = 0.0
    for piece in pieces:
        wanted, seconds = gain or 1.0, len(piece) / PLAY_RATE
        if (loudness := rms(piece)) > max(1e-4, np.sqrt(power) / 10):
            heard = min(max(memory, seconds), heard + seconds)
            power += (loudness**2 - power) * seconds / heard
            wanted = min(_MOST_GAIN, level() / power**0.5, 0.85 / float(np.abs(piece).max()))
        # Down fast, since a peak may be near; up gently.
        change = min(len(piece), PLAY_RATE // 20 if wanted < gain else PLAY_RATE)
        gains = np.full(len(piece), wanted, np.float32)
        gains[:change] = np.linspace(gain or wanted, wanted, change)
        gain = wanted if power else 0.0
        yield piece * gains


def trimmed(pieces: Iterable[Samples], dropped: Callable[[float], None] = lambda seconds: None) -> Iterator[Samples]:
    """With no silence at either end, and none that is long inside. `dropped` is told of each cut but the last."""
    pause: list[Samples] = []
    room = 0
    for piece in pieces:
        if len(piece) and np.abs(piece).max() > _SILENT:
            yield from (*pause, piece)
            pause, room = [], _LONGEST_SILENCE
        elif room > 0:
            pause.append(piece)
            room -= len(piece)
        else:
            dropped(len(piece) / PLAY_RATE)


def opening_tune(path: Path, seconds: int = 6) -> list[tuple[float | None, float]]:
    gain = np.float32(levelling_gain(path))
    if not (tune := tune_in(trimmed(piece * gain for piece in decoding.blocks(path)), seconds)):
        raise SoundFileError(f"{path} holds no sound.")
    return tune


def tune_in(pieces: Iterable[Samples], seconds: int = 6) -> list[tuple[float | None, float]]:
    """The strongest semitone in a singer's range, eight times a second: enough for a buzzer to hint at the song."""
    opening = Stream(pieces).read(seconds * PLAY_RATE)
    sound = np.concatenate([resample(opening, PLAY_RATE, HEAR_RATE), silence(_STEP - 1)])
    frames = sound[: len(sound) // _STEP * _STEP].reshape(-1, _STEP)
    hertz = np.fft.rfftfreq(4 * _STEP, 1 / HEAR_RATE)
    spectra = np.abs(np.fft.rfft(frames * np.hanning(_STEP), 4 * _STEP)) * ((hertz > 250) & (hertz < 1100))
    semitones = [
        round(12 * np.log2(hertz[s.argmax()] / 440)) if s.max() > spectra.max() / 10 else None for s in spectra
    ]
    return [
        (None if semitone is None else 440 * 2 ** (semitone / 12), len(list(run)) * _STEP / HEAR_RATE)
        for semitone, run in groupby(semitones)
    ]
