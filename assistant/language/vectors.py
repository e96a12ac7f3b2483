"""A vector for each common English word, so that a word which no wording has counts like those near it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("vectors.npz")
_COMMON = 3500
_ENDINGS = ("'s", "s", "es", "ed", "d", "ing", "er", "ly", "'ll", "'d", "'ve", "'re")

Floats = NDArray[np.float32]


class Vectors:
    """Of unit length, or zero for a word that has none. The commonest words come first."""

    def __init__(self) -> None:
        with np.load(FILE) as stored:
            self._rows = {word: row for row, word in enumerate(stored["words"].tobytes().decode().split())}
            self._vectors = stored["vectors"]
        self.size: int = self._vectors.shape[1]

    def __contains__(self, word: str) -> bool:
        return self.rank(word) is not None

    def is_common(self, word: str) -> bool:
        return (rank := self.rank(word)) is not None and rank < _COMMON

    def rank(self, word: str) -> int | None:
        stems = (word.removesuffix(ending) for ending in ("", *_ENDINGS))
        return next((self._rows[stem] for stem in stems if stem in self._rows), None)

    def of(self, words: Sequence[str]) -> Floats:
        found = np.zeros((len(words), self.size), np.float32)
        for at, word in enumerate(words):
            if (row := self.rank(word)) is not None:
                found[at] = self._vectors[row]
        return unit(found)


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6)
    return scaled


vectors = cache(Vectors)
