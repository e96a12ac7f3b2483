"""The sound of one utterance, and how loud it was from moment to moment."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from audio.pcm import HEAR_RATE, Samples, silence

FRAME = 320
_SECONDS = FRAME / HEAR_RATE
_RECENT = 300
_QUIET_BELOW_SPEECH = 24.0
_LEAST_MARGIN = 7.0
_ABOVE_BACKGROUND = 6.0


def decibels(block: Samples) -> list[float]:
    """A level for each frame. Differencing weighs down the bass of music and rumble, and lifts consonants."""
    frames = block.reshape(-1, FRAME)
    emphasised = frames[:, 1:] - 0.5 * frames[:, :-1]
    return [float(level) for level in 10 * np.log10((emphasised**2).mean(axis=1) + 1e-10)]


class Take:
    """Times are seconds from its start, and levels are decibels."""

    def __init__(self, background: float = -100.0):
        self.background = background
        """The level of the louder moments of whatever else is going on."""
        self.room = -100.0
        """The same, before the assistant's own sound was taken out."""
        self.own_voice = False
        """Whether the assistant's speech reached the microphone during it."""
        self.just_before = -100.0
        """The level of the moment before it, if it was cut from another."""
        self._blocks: list[Samples] = []
        self._levels: list[float] = []

    @property
    def seconds(self) -> float:
        return len(self._levels) * _SECONDS

    def add(self, block: Samples) -> None:
        self._blocks.append(block)
        self._levels += decibels(block)

    def samples(self, start: float = 0.0, end: float | None = None) -> Samples:
        first, last = _frame(start), len(self._levels) if end is None else _frame(end)
        return np.concatenate([silence(0), *self._blocks])[first * FRAME : last * FRAME]

    def sequel(self, start: float) -> "Take":
        """An empty take, in which to hear this one again from `start`."""
        take = Take(self.background)
        take.just_before = self.level(start - 0.25, start) if start > 0.1 else self.just_before
        return take

    def level(self, start: float, end: float) -> float:
        """Of the louder moments in a span."""
        span = sorted(self._levels[_frame(start) : _frame(end) + 1])
        return span[len(span) * 9 // 10] if span else -100.0

    @property
    def loudest(self) -> float:
        """Of the last few seconds, but for a click."""
        recent = self._levels[-_RECENT:] or [0.0]
        return sorted(recent)[-min(len(recent), 6)]

    @property
    def quiet_for(self) -> float:
        """Seconds since anything came near the last few seconds' speech, and clear of the background."""
        recent, threshold = self._levels[-_RECENT:] or [0.0], _between(self.loudest, self.background)
        return next(age for age, level in enumerate(reversed(recent)) if level >= threshold) * _SECONDS

    def threshold(self, start: float, speech: float) -> float:
        """The level that tells a speaker, who began at `start` as loud as `speech`, from the room and other talk."""
        other = self.level(start - 3, start) if start > 1 else self.background
        return _between(speech, max(self.background, other) if other < speech - 4 else self.background)

    def pauses(self, threshold: float, least: float) -> list[tuple[float, float]]:
        """The start and end of each stretch below the threshold that lasts at least so long."""
        edges = np.append(self._loud(threshold), len(self._levels)) * _SECONDS
        return [(float(start), float(end)) for start, end in pairwise(edges) if end - start >= least]

    def loud_until(self, threshold: float) -> float:
        return float(self._loud(threshold).max(initial=-1) + 1) * _SECONDS

    def quietest(self, start: float, end: float) -> float:
        levels = _smeared(np.array(self._levels[_frame(start) : _frame(end)]), 2, 2)
        return start + float(levels.argmin()) * _SECONDS

    def _loud(self, threshold: float) -> NDArray[np.intp]:
        """The frames above it, but for clicks, which are shorter than any syllable."""
        above = np.array(self._levels) >= threshold
        return np.flatnonzero(above & (_smeared(above.astype(float), 2, 2) > 0.5))

    def note_other_talk(self, within: bool = True) -> None:
        """Called as a speaker begins. Talk before that, `within` this take or not, is background if clearly softer."""
        earlier = self.level(self.seconds - 4, self.seconds - 1.3) if within else self.just_before
        if earlier < self.level(self.seconds - 1.3, self.seconds) - 4:
            self.background = max(self.background, earlier - 2)

    def foreground(self, start: float, end: float, speech: float) -> Samples:
        """From `start` to the last sound as loud as `speech`, with everything turned down that is not close to one."""
        loud = np.array(self._levels[_frame(start) : _frame(end)]) > speech - _LEAST_MARGIN
        near = _smeared(loud.astype(float), earlier=6, later=9) > 0
        gains = _smeared(np.where(near, 1.0, 0.1), 1, 1)
        samples = self.samples(start, end)
        frames = np.arange(len(samples)) / FRAME - 0.5
        kept = np.asarray(samples * np.interp(frames, np.arange(len(gains)), gains), np.float32)
        return kept[: (np.flatnonzero(near).max(initial=0) + 3) * FRAME]


def _between(speech: float, background: float) -> float:
    return min(speech - _LEAST_MARGIN, max(speech - _QUIET_BELOW_SPEECH, background + _ABOVE_BACKGROUND))


def _frame(seconds: float) -> int:
    return max(0, round(seconds / _SECONDS))


def _smeared(values: NDArray[np.float64], earlier: int, later: int) -> NDArray[np.float64]:
    return np.convolve(values, np.ones(earlier + later + 1) / (earlier + later + 1))[earlier : earlier + len(values)]
