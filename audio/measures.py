"""How loud a song is, and how its tune begins."""

import os
from contextlib import closing
from itertools import groupby
from pathlib import Path

import numpy as np
import soundfile

from audio.files import SoundFileError, SoundStream
from audio.pcm import HEAR_RATE

_LEVEL = 0.15
_MOST_GAIN = 30.0
_SAMPLES = 48
_STEP = 2000


def levelling_gain(path: Path) -> float:
    """From half-seconds spread through the song, less the near-silent ones, so that length costs nothing."""
    try:
        with soundfile.SoundFile(os.open(path, os.O_RDONLY)) as song:
            powers, peak = [], 1e-6
            for start in np.linspace(0, max(0, song.frames - song.samplerate), _SAMPLES):
                song.seek(int(start))
                if len(piece := np.nan_to_num(song.read(song.samplerate // 2, always_2d=True).mean(axis=1))):
                    powers.append(float(piece.var()))
                    peak = max(peak, float(np.abs(piece).max()))
    except (OSError, soundfile.LibsndfileError):
        return 1.0  # a damaged song is played as far as it goes
    loud = [power for power in powers if power > max(powers) / 100]
    return min(_MOST_GAIN, 1.5 / peak, _LEVEL / float(np.sqrt(np.mean(loud)))) if loud else 1.0


def opening_tune(path: Path, seconds: int = 6) -> list[tuple[float | None, float]]:
    """The strongest semitone in a singer's range, eight times a second: enough for a buzzer to hint at the song."""
    with closing(SoundStream(path, HEAR_RATE)) as stream:
        sound = stream.read(seconds * HEAR_RATE)
    if not len(sound):
        raise SoundFileError(f"{path} holds no sound.")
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
