"""A soft rising note, and whether a recording holds it."""

from dataclasses import dataclass

import numpy as np

from audio.meter import clips
from audio.pcm import HEAR_RATE, Samples

_SECONDS = 0.4
_LOWEST, _HIGHEST = 500.0, 3400.0
"""Within what the smallest loudspeaker plays and a telephone's microphone hears."""
_PEAK = 0.2
_CLEAR = 8.0


@dataclass(frozen=True)
class Trace:
    """What one microphone got of one chirp."""

    clarity: float
    """How far the best match stands above the rest. Noise and talk reach about five."""
    gain: float
    clipped: bool

    @property
    def heard(self) -> bool:
        return self.clarity >= _CLEAR


def chirp(rate: int) -> Samples:
    at = np.arange(int(_SECONDS * rate)) / rate
    phase = 2 * np.pi * (_LOWEST * at + (_HIGHEST - _LOWEST) * at**2 / (2 * _SECONDS))
    return np.asarray(_PEAK * np.sin(np.pi * at / _SECONDS) * np.sin(phase), np.float32)


def trace(recording: Samples) -> Trace:
    """Correlates by phase alone, so that a hum or a vowel counts for no more than any other frequency."""
    sent = chirp(HEAR_RATE)
    if len(recording) < len(sent) or not recording.any():
        return Trace(0.0, 0.0, False)
    size = len(recording) + len(sent)
    spectrum = np.fft.rfft(sent, size)
    product = np.fft.rfft(recording, size) * np.conj(spectrum)
    match = np.abs(np.fft.irfft(np.abs(spectrum) * product / (np.abs(product) + 1e-12), size))
    best = int(match.argmax())
    # Against its own surroundings, since a cough in a silent room also stands far above the silence.
    around = np.take(match, np.arange(best - len(sent) // 2, best + len(sent) // 2), mode="wrap")
    gain = abs(np.fft.irfft(product, size)[best]) / np.dot(sent, sent)
    return Trace(float(match[best] / np.sqrt(np.mean(around**2))), float(gain), clips(recording))
