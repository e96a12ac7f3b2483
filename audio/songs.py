"""Songs as the mixer plays them."""

from typing import Protocol

from audio.pcm import Samples


class Song(Protocol):
    """Any sound that can be read a block at a time."""

    def read(self, length: int) -> Samples:
        """Shorter than asked once the song is over."""


class Clip:
    """A sound held in memory, played once."""

    def __init__(self, samples: Samples):
        self._rest = samples

    def read(self, length: int) -> Samples:
        block, self._rest = self._rest[:length], self._rest[length:]
        return block
