"""Finds a transcriber's likeliest sentences: the best of all, and beside them the best that a grammar allows."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from audio.guides import InGrammar, InTerm, Sentences, Terms
from audio.tokens import END, Tokens
from audio.transcriber import Leaning, Transcript

Logits = NDArray[np.float32]

_TRIED = 12
"""How many of the likeliest tokens are tried after each guess."""
_FREE_WITHIN = 6.0
_LISTED_WITHIN = 22.0
"""A guess that falls further behind the best is given up."""

_terms = lru_cache(2)(Terms)
_sentences = lru_cache(1)(Sentences)


class _Guess(NamedTuple):
    """The opening of a transcript."""

    score: float
    row: int
    """Of the logits that its last token came from."""
    tokens: tuple[int, ...]
    plain: str
    term: InTerm
    listed: InGrammar | None


def search(
    logits: Logits,
    step: Callable[[list[int], list[int]], Logits],
    tokens: Tokens,
    leaning: Leaning,
    breadth: int,
    most: int,
) -> list[Transcript]:
    """`logits` are for the first token. `step` gives the next, after tokens that each continue a row of the last."""
    terms = _terms(tuple(leaning.terms), tokens)
    sentences = _sentences(leaning.grammar, tokens) if leaning.grammar else None
    live = [_Guess(0.0, 0, (), "", InTerm(), InGrammar() if sentences else None)]
    ended: list[_Guess] = []
    for _ in range(most):
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        longer = [
            each
            for row, guess in enumerate(live)
            for each in _longer(guess, row, logits[row], tokens, terms, sentences)
        ]
        ended += [guess for guess in longer if guess.tokens[-1] == END]
        live = _survivors((guess for guess in longer if guess.tokens[-1] != END), ended, breadth)
        if not live:
            break
        logits = step([guess.row for guess in live], [guess.tokens[-1] for guess in live])
    ranked = _distinct(ended + live[:1])
    kept = _best(ranked, ranked[0].score, ranked[0].score - _LISTED_WITHIN, breadth + 1)
    return [Transcript(tokens.text(guess.tokens).lstrip(" ,.?!:-"), ranked[0].score - guess.score) for guess in kept]


def _longer(
    guess: _Guess, row: int, odds: Logits, tokens: Tokens, terms: Terms, sentences: Sentences | None
) -> Iterator[_Guess]:
    listed = sentences.onward(guess.listed) if sentences and guess.listed else {}
    allowed = np.fromiter(listed, np.int64)
    tried = {*_likeliest(odds).tolist(), *allowed[_likeliest(odds[allowed])].tolist(), *terms.onward(guess.term)}
    for token in sorted(tried):
        term, bonus = terms.after(guess.term, token)
        plain = guess.plain + ("" if token == END else tokens.plain(token))
        yield _Guess(
            guess.score + float(odds[token]) + bonus, row, (*guess.tokens, token), plain, term, listed.get(token)
        )


def _likeliest(odds: Logits) -> NDArray[np.intp]:
    return np.argpartition(odds, -_TRIED)[-_TRIED:] if len(odds) > _TRIED else np.arange(len(odds))


def _survivors(live: Iterable[_Guess], ended: list[_Guess], breadth: int) -> list[_Guess]:
    ranked = _distinct(live)
    best = max(guess.score for guess in (*ranked[:1], *ended))
    best_listed = max((guess.score for guess in ended if guess.listed), default=-np.inf)
    return _best(ranked, best, max(best - _LISTED_WITHIN, best_listed - _FREE_WITHIN), breadth)


def _best(ranked: list[_Guess], best: float, least_listed: float, count: int) -> list[_Guess]:
    free = [guess for guess in ranked[:count] if guess.score > best - _FREE_WITHIN]
    listed = [guess for guess in ranked[len(free) :] if guess.listed and guess.score > least_listed]
    return free + listed[: count - sum(bool(guess.listed) for guess in free)]


def _distinct(guesses: Iterable[_Guess]) -> list[_Guess]:
    """The best first, and only the best of those that differ in case or punctuation alone."""
    found: dict[tuple[str, ...], _Guess] = {}
    for guess in sorted(guesses, key=lambda each: -each.score):
        found.setdefault(tuple(guess.plain.split()), guess)
    return list(found.values())
