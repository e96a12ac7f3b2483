"""Gives the odds that some words mean each heading of the wordings: a small convolutional network over word vectors."""

import itertools
import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from assistant.language.phrase import Phrase
from assistant.language.vectors import Floats, vectors
from assistant.language.wordings import WEIGHTS, slot_of
from plumbing.files import written_whole

NAME, OWNER, START, END = "<name>", "<name>'s", "<start>", "<end>"
"""It sees a player's name, or its possessive, as one of these; and each line between the other two."""
WINDOW = 3
_POOLED = 3
LONGEST = 22
"""Words. Whatever follows is dictation or story."""


@dataclass(frozen=True)
class Cues:
    """Where a heading's values stand in its wordings."""

    frame: frozenset[str] = frozenset()
    """The words that were no part of a value."""
    beside: frozenset[str] = frozenset()
    """Such as "on {player}", "{player} wins" and "note that {dictated}"."""
    negated: frozenset[str] = frozenset()
    """The words that came after a negation, as "hear" does in "I can't hear you"."""

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        """Those of one wording."""
        pairs = list(itertools.pairwise((START, *words, END)))
        beside = (" ".join(pair) for pair in pairs if any(map(slot_of, pair)))
        return cls(frozenset(words), frozenset(beside), frozenset(then for word, then in pairs if negates(word)))


def pooled(rows: Floats, words: Any) -> Floats:
    """What a line's words have in common, whatever their order."""
    summed: Floats = rows.sum(axis=-2) * _POOLED / np.sqrt(words, dtype=np.float32)
    return summed


def negates(word: str) -> bool:
    return word in ("not", "never", "cannot") or word.endswith("n't")


def key_of(phrase: Phrase) -> str:
    """What a phrase is known by from one training to the next."""
    return phrase.example or phrase.wordings[0]


@dataclass(frozen=True)
class Classifier:
    """What training made of some wordings."""

    headings: Mapping[str, Cues]
    taught: frozenset[str]
    """The key of each phrase that the headings cover."""
    manners: frozenset[str]
    """Words that may pad any line."""
    words: Mapping[str, int]
    """The row of `own` for each word of the wordings. Row 0 is for any other."""
    own: Floats
    """What is added to a word's vector."""
    filters: Floats
    """By place in the window, then input, then filter."""
    bias: Floats
    output: Floats

    def odds(self, words: Sequence[str]) -> dict[str, float]:
        framed = [START, *words[:LONGEST], END, *([END] if not words else [])]
        rows = vectors().of(framed) + self.own[[self.words.get(word, 0) for word in framed]]
        windows = len(framed) - WINDOW + 1
        found = sum((rows[at : at + windows] @ self.filters[at] for at in range(WINDOW)), start=self.bias)
        scores = np.concatenate([np.maximum(found.max(axis=0), 0), pooled(rows, len(rows))]) @ self.output
        odds = np.exp(scores - scores.max())
        return dict(zip(self.headings, (odds / odds.sum()).tolist(), strict=True))

    def save(self, path: Path) -> None:
        about = {
            "headings": {name: [*map(sorted, astuple(cues))] for name, cues in self.headings.items()},
            "taught": sorted(self.taught),
            "manners": sorted(self.manners),
            "words": list(self.words),
        }
        arrays: dict[str, Any] = {"about": np.frombuffer(json.dumps(about).encode(), np.uint8)}
        for name in _ARRAYS:
            step = np.abs(array := getattr(self, name)).max() / 127
            arrays |= {name: np.round(array / step).astype(np.int8), f"{name}_step": step}
        with written_whole(path) as draft, draft.open("wb") as file:
            np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            about = json.loads(stored["about"].tobytes())
            return cls(
                {name: Cues(*map(frozenset, cues)) for name, cues in about["headings"].items()},
                frozenset(about["taught"]),
                frozenset(about["manners"]),
                {word: row for row, word in enumerate(about["words"])},
                *(stored[name] * stored[f"{name}_step"] for name in _ARRAYS),
            )


_ARRAYS = ("own", "filters", "bias", "output")


@cache
def trained(folders: tuple[Path, ...]) -> Classifier | None:
    """That of the last folder that has one."""
    stored = [folder / WEIGHTS for folder in folders if (folder / WEIGHTS).exists()]
    return Classifier.load(stored[-1]) if stored else None
