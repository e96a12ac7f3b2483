"""Takes the assistant's own music and voice out of what the microphone hears.

This is a partitioned frequency-domain Kalman filter. It learns slowly at any frequency where a player is speaking,
so it holds through talk, and it models the loudspeaker's distortion. SpeexDSP does neither, and leaves more echo.
"""

import numpy as np

from audio.alignment import Alignment
from audio.pcm import Samples, rms, silence

FRAME = 960
_TAIL_FRAMES = 5
_LEARNS_FROM_FRAMES = 50
_ROOM_CHANGE = 0.002
"""The share of the echo's path that is taken to change in a frame."""
_DISTRUST, _LEAST_KEPT = 3.0, 0.1


class _Filter:
    """Two signals reach the microphone, each by a path to be learnt: the sound as played, and its distortion."""

    def __init__(self, heard: Samples, played: Samples):
        """Learning from the seconds just gone spares the table as many of poor hearing."""
        level = max(rms(played), 1e-4)
        self._knee = max(0.1, float((np.abs(played) ** 3).mean()) / level**2)
        shape = (2, _TAIL_FRAMES, FRAME + 1)
        self._last = silence(FRAME)
        self._played = np.zeros(shape, np.complex64)
        self._path = np.zeros(shape, np.complex64)
        self._expected = (rms(heard) / level) ** 2 * 0.3 ** np.arange(_TAIL_FRAMES, dtype=np.float32)[:, None]
        self._doubt = np.ones(shape, np.float32) * self._expected
        self._talk = silence(FRAME + 1)
        self._before = self._after = 0.0
        self.proven = False
        """It has removed sound, so there is an echo. A chance likeness between a song and a voice removes none."""
        for at in range(0, len(heard), FRAME):
            self(heard[at : at + FRAME], played[at : at + FRAME])

    def __call__(self, heard: Samples, played: Samples) -> Samples:
        both, self._last = np.concatenate([self._last, played]), played
        self._played = np.roll(self._played, 1, axis=1)
        # Bent about the knee, the distortion is uncorrelated with the sound, and the two paths are learnt apart.
        self._played[:, 0] = np.fft.rfft([both, both * (np.abs(both) / self._knee - 1)])
        rest = heard - np.fft.irfft((self._played * self._path).sum(axis=(0, 1)))[FRAME:]
        error = np.fft.rfft(np.concatenate([silence(FRAME), rest]))
        self._talk = 0.8 * self._talk + 0.2 * np.abs(error) ** 2
        unexplained = self._doubt * np.abs(self._played) ** 2
        total = unexplained.sum(axis=(0, 1)) + self._talk + 1e-9
        step = np.fft.irfft(self._doubt * np.conj(self._played) * (error / total))[..., :FRAME]
        self._path += np.fft.rfft(step, 2 * FRAME)
        self._doubt *= 1 - _ROOM_CHANGE - 0.3 * unexplained / total
        self._doubt += _ROOM_CHANGE * (np.abs(self._path) ** 2 + 0.01 * self._expected)
        self._before = 0.95 * self._before + float(heard @ heard)
        self._after = 0.95 * self._after + float(rest @ rest)
        self.proven |= self._after < self._before / 2
        if not self.proven or self._after >= 1.2 * self._before:
            return heard
        # A note that the song has not played before comes through until its path is learnt, so it is turned down.
        kept = self._talk / (self._talk + _DISTRUST * unexplained.sum(axis=(0, 1)) + 1e-12)
        return np.asarray(np.fft.irfft(error * np.maximum(kept, _LEAST_KEPT))[FRAME:], np.float32)


class EchoCanceller:
    """Subtracts what was played from what is heard."""

    def __init__(self) -> None:
        self._alignment = Alignment()
        self._filter: _Filter | None = None

    @property
    def echoing(self) -> bool | None:
        """Whether the microphone hears the loudspeaker; None until that is known."""
        return bool(self._filter and self._filter.proven) or (False if self._alignment.unheard else None)

    def played(self, block: Samples) -> None:
        self._alignment.played(block)

    def clean(self, heard: Samples) -> Samples:
        """Takes one frame."""
        if self._alignment.heard(heard):
            earlier, cause = self._alignment.recent(FRAME * _LEARNS_FROM_FRAMES)
            self._filter = _Filter(earlier[:-FRAME], cause[:-FRAME])
        return self._filter(*self._alignment.recent(FRAME)) if self._filter else heard
