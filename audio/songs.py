"""Songs as the mixer plays them."""

from pathlib import Path
from typing import Protocol

import numpy as np

from audio.files import SoundFileError, SoundStream
from audio.pcm import PLAY_RATE, Samples


class Song(Protocol):
    def read(self, length: int) -> Samples:
        """Shorter than asked once the song is over."""


class SongFile:
    def __init__(self, path: Path, loop: bool):
        self._path, self._loop = path, loop
        self._open()

    def read(self, length: int) -> Samples:
        block = self._stream.read(length)
        if len(block) < length and self._loop:
            self._stream.close()
            try:
                self._open()
            except SoundFileError:  # removed while it played
                self._loop = False
                return block
            return np.concatenate([block, self._stream.read(length - len(block))])
        return block

    def _open(self) -> None:
        self._stream = SoundStream(self._path, PLAY_RATE)
        if not len(self._stream.read(1)):
            raise SoundFileError(f"{self._path} holds no sound.")


class Clip:
    """A sound held in memory, played once."""

    def __init__(self, samples: Samples):
        self._rest = samples

    def read(self, length: int) -> Samples:
        block, self._rest = self._rest[:length], self._rest[length:]
        return block
