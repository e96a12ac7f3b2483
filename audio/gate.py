"""Spares the recogniser the stretches in which nobody speaks."""

from collections import deque

from audio.pcm import Samples
from audio.take import decibels

_SECOND = 50
_REMEMBERED_SECONDS = 10
_ABOVE_FLOOR = 8.0
_LEAD_IN_BLOCKS = 5


class Gate:
    """Judges the room by the quietest of the last few seconds."""

    def __init__(self) -> None:
        self.background = -100.0
        """The level of that second's louder moments."""
        self._floor = -100.0
        self._second: list[float] = []
        self._seconds: deque[tuple[float, float]] = deque(maxlen=_REMEMBERED_SECONDS)
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN_BLOCKS)

    def watch(self, block: Samples) -> bool:
        """Whether the block stands out from the room."""
        self._lead_in.append(block)
        self._second += (levels := decibels(block))
        if len(self._second) >= _SECOND:
            ordered, self._second = sorted(self._second), []
            self._seconds.append((ordered[_SECOND // 2], ordered[_SECOND * 9 // 10]))
            self._floor, self.background = map(min, zip(*self._seconds, strict=True))
        return max(levels) > self._floor + _ABOVE_FLOOR

    def lead_in(self) -> list[Samples]:
        """The last few blocks, which hold the soft beginning of a word."""
        return list(self._lead_in)
