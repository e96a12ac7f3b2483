"""Songs as the mixer plays them."""

from pathlib import Path
from typing import Protocol

import numpy as np

from audio.files import SoundFileError, SoundStream
from audio.pcm import PLAY_RATE, Samples, silence

_JOIN = PLAY_RATE // 20


class Song(Protocol):
    def read(self, length: int) -> Samples:
        """Shorter than asked once the song is over."""


class SongFile:
    """It reads a little ahead, so that its end can be faded into its start."""

    def __init__(self, path: Path, loop: bool, gain: float = 1.0):
        self._path, self._loop, self._gain = path, loop, np.float32(gain)
        self._ahead = self._open()

    def read(self, length: int) -> Samples:
        ahead = np.concatenate([self._ahead, self._stream.read(max(0, length + _JOIN - len(self._ahead)))])
        if len(ahead) < length + _JOIN and self._loop:
            ahead = self._looped(ahead)
            ahead = np.concatenate([ahead, self._stream.read(max(0, length + _JOIN - len(ahead)))])
        self._ahead = ahead[length:]
        return ahead[:length] * self._gain

    def _looped(self, ending: Samples) -> Samples:
        try:
            beginning = self._open()
        except SoundFileError:  # removed while it played
            self._loop = False
            return ending
        overlap = min(len(ending), len(beginning))
        rise = np.linspace(0, 1, overlap, dtype=np.float32)
        joined = np.concatenate([ending, silence(len(beginning) - overlap)])
        joined[len(ending) - overlap : len(ending)] *= 1 - rise
        beginning[:overlap] *= rise
        joined[len(ending) - overlap :] += beginning
        return joined

    def _open(self) -> Samples:
        self._stream = SoundStream(self._path, PLAY_RATE)
        if not len(beginning := self._stream.read(_JOIN)):
            raise SoundFileError(f"{self._path} holds no sound.")
        return beginning


class Clip:
    """A sound held in memory, played once."""

    def __init__(self, samples: Samples):
        self._rest = samples

    def read(self, length: int) -> Samples:
        block, self._rest = self._rest[:length], self._rest[length:]
        return block
