"""A level meter for the microphone."""

import math

import numpy as np

from audio.pcm import HEAR_RATE, Samples

_RANGE_DB = 60
_FALL_DB_A_SECOND = 30
_CLIPPING_REMEMBERED = 10.0


def clips(sound: Samples) -> bool:
    return bool((np.abs(sound) > 0.98).mean() > 0.001)


class Meter:
    """One thread feeds it, and any may read it."""

    def __init__(self) -> None:
        self.level = 0.0
        """The recent peak, from 0 to 1 on a scale of decibels."""
        self.has_signal = False
        self._since_clipping = math.inf

    @property
    def clipping(self) -> bool:
        return self._since_clipping < _CLIPPING_REMEMBERED

    def feed(self, sound: Samples) -> None:
        if not len(sound):
            return
        seconds, peak = len(sound) / HEAR_RATE, float(np.abs(sound).max())
        now = 1 + 20 * math.log10(peak) / _RANGE_DB if peak else 0.0
        self.level = min(1.0, max(0.0, now, self.level - seconds * _FALL_DB_A_SECOND / _RANGE_DB))
        self.has_signal |= peak > 0
        self._since_clipping = 0.0 if clips(sound) else self._since_clipping + seconds
