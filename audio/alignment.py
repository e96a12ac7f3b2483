"""Lines up what was played with its echo: finds the delay, and follows the drift between the two clocks."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from audio.pcm import HEAR_RATE, Samples, rms, silence

_WINDOW = 24_576
_FFT = 49_152
_LONGEST_DELAY = 16_000
_EARLY = 4_000
"""The two streams reach us by different routes, so the echo may seem to come before its cause."""
_LEAD = 320
"""How far into the filter's tail the direct sound is placed."""
_CLEAR_PEAK = 9.0
_SILENT = 1e-3
_GREATEST_DRIFT = 1e-3
_TAPS = np.arange(-15, 17)
_BAND = slice(150 * _FFT // HEAR_RATE, 6000 * _FFT // HEAR_RATE)

Spectrum = NDArray[np.complex64]


class _History:
    """The last few seconds of a stream, by absolute sample number. Anything else reads as silence."""

    def __init__(self) -> None:
        self.count = 0
        self._samples = silence(10 * HEAR_RATE)
        self._filled = 0

    def add(self, block: Samples) -> None:
        if self._filled + len(block) > len(self._samples):
            kept = self._samples[max(0, self._filled - 6 * HEAR_RATE) : self._filled]
            self._samples = np.concatenate([kept, silence(4 * HEAR_RATE + len(block))])
            self._filled = len(kept)
        self._samples[self._filled : self._filled + len(block)] = block
        self._filled += len(block)
        self.count += len(block)

    def span(self, end: int, length: int) -> Samples:
        span, first = silence(length), end - length - (self.count - self._filled)
        low, high = max(0, first), min(self._filled, first + length)
        if low < high:
            span[low - first : high - first] = self._samples[low:high]
        return span


class Alignment:
    """The played signal, delayed and resampled to match what the microphone hears of it."""

    def __init__(self) -> None:
        self.found = False
        self.unheard = False
        """The microphone has stayed silent while the loudspeaker played, as with headphones."""
        self._played, self._heard = _History(), _History()
        self._offset = 0.0
        """The microphone's sample n is the echo of played sample n + offset."""
        self._drift = 0.0
        self._drifts: deque[float] = deque(maxlen=15)
        self._paths: deque[tuple[int, int, Spectrum]] = deque(maxlen=3)
        self._suspected: int | None = None
        self._next_look = HEAR_RATE // 2

    def played(self, block: Samples) -> None:
        self._played.add(block)

    def heard(self, block: Samples) -> bool:
        """Whether the delay has just been found, or has jumped."""
        self._heard.add(block)
        self._offset += self._drift * len(block)
        if self._heard.count < self._next_look:
            return False
        moved = self._look()
        self._next_look = self._heard.count + (HEAR_RATE if self.found else HEAR_RATE // 2)
        return moved

    def recent(self, length: int) -> tuple[Samples, Samples]:
        """The last samples heard, and what was played to cause them."""
        whole, fraction = divmod(self._offset, 1)
        played = self._played.span(self._heard.count + int(whole) + _LEAD + int(_TAPS[-1]), length + len(_TAPS) - 1)
        kernel = np.sinc(_TAPS - fraction) * np.cos(np.pi * (_TAPS - fraction) / len(_TAPS)) ** 2
        return self._heard.span(self._heard.count, length), np.correlate(played, kernel.astype(np.float32))

    def _look(self) -> bool:
        length = _WINDOW + _LONGEST_DELAY + _EARLY
        played = self._played.span(self._played.count + _EARLY, length)
        heard = self._heard.span(self._heard.count, _WINDOW)
        if rms(played[: -_EARLY - _LONGEST_DELAY // 2]) > 0.02:
            self.unheard = rms(heard) < _SILENT or (self.unheard and not self.found)
        if rms(played) < 1e-4 or rms(heard) < 1e-5:
            return False
        base = self._played.count + _EARLY - length - (self._heard.count - _WINDOW)
        # Whitening makes every frequency vote alike, so that a held note cannot pass for a delay.
        cross = np.fft.rfft(played * _taper(length), _FFT) * np.conj(np.fft.rfft(heard * _taper(_WINDOW), _FFT))
        path = np.zeros(len(cross), np.complex64)
        path[_BAND] = cross[_BAND] / (np.abs(cross[_BAND]) + 1e-9)
        match = np.abs(np.fft.irfft(path)[: _LONGEST_DELAY + _EARLY])
        if match.max() < _CLEAR_PEAK * rms(match):
            return False
        offset = base + int(match.argmax())
        # The strongest arrival may be any early reflection; only a peak outside those is a new delay.
        if self.found and -_LEAD < offset - self._offset < _LEAD * 0.75:
            self._suspected = None
            self._follow_drift(base, path)
            return False
        confirmed = self._suspected is not None and abs(offset - self._suspected) < _LEAD
        self._suspected = offset
        if confirmed:
            self.found, self._offset, self._suspected = True, float(offset), None
            self._paths.clear()
            self._follow_drift(base, path)
        return confirmed

    def _follow_drift(self, base: int, path: Spectrum) -> None:
        """The room stays put, so a shift of the whole echo path between two looks is drift."""
        now = self._heard.count
        if self._paths and now - self._paths[0][0] < 10 * HEAR_RATE:
            then, old_base, old_path = self._paths[0]
            change = path * np.conj(old_path)
            shifts = np.arange(-int(_GREATEST_DRIFT * (now - then)), int(_GREATEST_DRIFT * (now - then)) + 1)
            whole = int(shifts[np.fft.irfft(change)[(shifts - base + old_base) % _FFT].argmax()])
            turn = 2 * np.pi * np.arange(_BAND.start, _BAND.stop) / _FFT
            rest = change[_BAND] * np.exp(1j * turn * (whole - base + old_base))
            fraction = 0.0
            for _ in range(2):  # Newton's method, on the height of the peak
                turned = rest * np.exp(1j * turn * fraction)
                fraction -= float(np.clip(turn @ turned.imag / max(turn**2 @ turned.real, 1e-9), -0.5, 0.5))
            self._drifts.append((whole + fraction) / (now - then))
            self._drift = float(np.median(self._drifts))
        self._paths.append((now, base, path))


def _taper(length: int) -> Samples:
    """Sharp edges would match each other, once whitened."""
    ramp = np.arange(length, dtype=np.float32)
    return np.asarray(np.minimum(1, np.minimum(ramp, ramp[::-1]) / 800), np.float32)
