"""Takes the room's ring out of an utterance, by weighted prediction error (Nakatani and others, 2010).

At each frequency, whatever the earlier frames predict of a frame is its reverberation, and is subtracted.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from audio.pcm import Samples

_FRAME, _HOP = 512, 256
_WINDOW = np.sqrt(np.hanning(_FRAME + 1)[:-1]).astype(np.float32)
_BINS = 160
"""Up to 5 kHz. Little rings above that."""
_DELAY, _TAPS = 2, 10
"""In frames. The nearest are left out, since speech itself is predicted by them."""
_ROUNDS = 2
_FEWEST_FRAMES = 5 * _TAPS

Spectra = NDArray[np.complex64]


def dry(samples: Samples) -> Samples:
    frames = sliding_window_view(np.pad(samples, (_HOP, _FRAME)), _FRAME)[::_HOP]
    if len(frames) < _FEWEST_FRAMES:
        return samples
    spectra = np.fft.rfft(frames * _WINDOW).astype(np.complex64)
    spectra[:, :_BINS] = _unpredicted(np.ascontiguousarray(spectra[:, :_BINS].T)).T
    dried = np.fft.irfft(spectra) * _WINDOW
    return np.asarray((dried[:-1, _HOP:] + dried[1:, :_HOP]).ravel()[: len(samples)], np.float32)


def _unpredicted(heard: Spectra) -> Spectra:
    """Frequencies by frames."""
    padded = np.pad(heard, ((0, 0), (_DELAY + _TAPS - 1, 0)))
    earlier = np.ascontiguousarray(sliding_window_view(padded, heard.shape[1], axis=1)[:, :_TAPS])
    conjugate, rest = earlier.conj(), heard
    for _ in range(_ROUNDS):
        power = np.abs(rest) ** 2
        weighted = conjugate / np.maximum(power, 1e-3 * power.mean(axis=1, keepdims=True) + 1e-10)[:, None]
        likeness = weighted @ earlier.transpose(0, 2, 1)
        likeness += np.eye(_TAPS) * (1e-5 * np.trace(likeness, axis1=1, axis2=2)[:, None, None] + 1e-10)
        taps = np.linalg.solve(likeness, weighted @ heard[..., None])
        rest = heard - (taps.transpose(0, 2, 1) @ earlier)[:, 0]
    return rest
