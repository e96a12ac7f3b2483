"""Sound here is mono float32: one loudspeaker signal is what lets the echo canceller know what was played."""

import atexit
from weakref import WeakSet

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

PLAY_RATE = 48_000
HEAR_RATE = 16_000


def silence(length: int) -> Samples:
    return np.zeros(length, np.float32)


def resample(samples: Samples, rate: float, to: float) -> Samples:
    return samples if rate == to else np.asarray(soxr.resample(samples, rate, to), np.float32)


def to_int16(samples: Samples) -> NDArray[np.int16]:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16)


def from_int16(samples: NDArray[np.int16]) -> Samples:
    return samples.astype(np.float32) / np.float32(32768)


def rms(samples: Samples) -> float:
    return float(np.sqrt(np.dot(samples, samples) / len(samples))) if len(samples) else 0.0


class Resampler:
    """For a stream that arrives in blocks."""

    def __init__(self, rate: float, to: float):
        self._stream = None if rate == to else soxr.ResampleStream(rate, to, 1, quality="MQ")
        _OPEN.add(self)

    def __call__(self, block: Samples, last: bool = False) -> Samples:
        stream = self._stream
        return block if stream is None else np.asarray(stream.resample_chunk(block, last), np.float32)

    def close(self) -> None:
        self._stream = None


_OPEN = WeakSet[Resampler]()


@atexit.register
def _close_all() -> None:
    """Daemon threads never let go of theirs, and soxr prints a page about any that outlives Python."""
    for resampler in [*_OPEN]:
        resampler.close()
