"""Finds the phrase that some words are most like, from its templates alone."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from assistant.language.classifier import negates
from assistant.language.phrase import Phrase
from assistant.language.vectors import Floats, vectors
from assistant.language.wordings import Form, forms, slot_of

_UNLIKE = 0.55
"""The likeness of words that have nothing to do with each other is below this."""
_MOST = 3
_PADDING = 0.15


def likeliest_forms(
    phrases: tuple[Phrase, ...], words: Sequence[str], manners: Collection[str]
) -> list[tuple[Form, float]]:
    """With a likeness from 0 to 1: how well each of a form's words is matched in the line, and the reverse."""
    if not words:
        return []
    said, weights, scored = vectors().of(words), _weights(words, manners), []
    for form, listed, its in _prepared(phrases):
        if any(map(negates, words)) == any(map(negates, listed)):
            alike = np.maximum(its @ said.T, np.equal.outer(listed, words))
            found = np.average(alike.max(axis=1), weights=_weights(listed, manners))
            explained = np.average(alike.max(axis=0), weights=weights)
            scored.append((form, float(0.7 * found + 0.3 * explained - _UNLIKE) / (1 - _UNLIKE)))
    scored.sort(key=lambda each: (-round(each[1], 3), -sum(slot_of(part) is not None for part in each[0])))
    return [(form, likeness**3) for form, likeness in scored[:_MOST] if likeness > 0]


def _weights(words: Sequence[str], manners: Collection[str]) -> list[float]:
    return [_PADDING if word in manners else 1.0 for word in words]


@lru_cache(4)
def _prepared(phrases: tuple[Phrase, ...]) -> list[tuple[Form, list[str], Floats]]:
    every = (form for phrase in phrases for wording in phrase.wordings for form in forms(wording))
    worded = ((form, " ".join(part for part in form if not slot_of(part)).split()) for form in every)
    return [(form, words, vectors().of(words)) for form, words in worded if words]
