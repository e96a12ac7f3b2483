"""Finds a transcriber's likeliest sentences: the best of all, and beside them the best that each guide allows."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from audio.guides import InGrammar, InTerm, Sentences, Terms, Usual
from audio.tokens import END, Tokens
from audio.transcriber import Leaning, Transcript

Logits = NDArray[np.float32]

_TRIED = 8
"""How many of the likeliest tokens are tried after each guess, and again of those that a guide allows."""
_WITHIN = 6.0
_GUIDED_WITHIN = 30.0
"""A guess that falls further behind the best is given up."""
_GUIDED_WORD = 1.5
"""Earned by each word of a guided guess. The model thinks such words rare, and would sooner stop short."""
_STUTTERS, _STUTTER_WITHIN = 5, 8
_LOOPS = ((2, 3), (3, 3), (4, 3), (5, 2), (6, 2), (7, 2), (8, 2))
"""So many words, so many times running."""

_terms, _usual = lru_cache(2)(Terms), lru_cache(2)(Usual)


class _Guess(NamedTuple):
    """The opening of a transcript."""

    score: float
    row: int
    """Of the logits that its last token came from."""
    tokens: tuple[int, ...]
    plain: str
    term: InTerm
    places: tuple[InGrammar | None, ...]
    """In each guide that it has kept to."""

    @property
    def guided_score(self) -> float:
        return self.score + _GUIDED_WORD * len(self.plain.split())


class Search:
    """Of one sound. `breadth` is how many free guesses are followed at once."""

    def __init__(self, tokens: Tokens, leaning: Leaning, breadth: int):
        self._tokens, self._breadth = tokens, breadth
        self._terms = _terms(tuple(leaning.terms), tokens)
        of_terms = (word.lower() for term in leaning.terms for word in term.split())
        self._usual = _usual(leaning.usual and leaning.usual.union(of_terms))
        self._guides = [Sentences.only(words, tokens) for words in leaning.sentences]
        self._widths = [min(breadth, 2)] * len(self._guides)
        if leaning.grammar:
            self._guides.append(Sentences.of(leaning.grammar, tokens))
            self._widths.append(breadth)

    def run(
        self, logits: Logits, step: Callable[[list[int], list[int]], Logits], steps: Iterable[object]
    ) -> list[Transcript]:
        """`logits` are for the first token. `step` gives the next, after tokens that each go on from a row of those."""
        live = [_Guess(0.0, 0, (), "", InTerm(), (InGrammar(),) * len(self._guides))]
        ended: list[_Guess] = []
        for _ in steps:
            odds = _log_odds(logits)
            longer = [each for row, guess in enumerate(live) for each in self._longer(guess, row, odds[row])]
            ended = self._best([*ended, *(guess for guess in longer if guess.tokens[-1] == END)], ())
            live = self._best((guess for guess in longer if guess.tokens[-1] != END), ended)
            if not live:
                break
            logits = step([guess.row for guess in live], [guess.tokens[-1] for guess in live])
        found = ended or live[:1]
        texts = (self._tokens.text(each.tokens).lstrip(" ,.?!:-").rstrip(" ,:-") for each in found)
        return [Transcript(text, found[0].score - each.score) for text, each in zip(texts, found, strict=True)]

    def _longer(self, guess: _Guess, row: int, odds: Logits) -> Iterator[_Guess]:
        guided = list(zip(self._guides, guess.places, strict=True))
        tried = {*_likeliest(odds).tolist(), *self._terms.onward(guess.term)}
        for allowed in (np.fromiter(guide.onward(place), np.int64) for guide, place in guided if place):
            tried.update(allowed[_likeliest(odds[allowed])].tolist())
        paid = self._usual.cost(guess.plain, ended=False)
        # Terms said round and round would otherwise earn more than they cost.
        most = 0.0 if _said_before(guess.plain) else math.inf
        for token in sorted(tried):
            term, bonus = self._terms.after(guess.term, token)
            bonus = min(bonus, most)
            plain = guess.plain + ("" if token == END else self._tokens.plain(token))
            bonus += paid - self._usual.cost(plain, ended=token == END)
            bonus -= _WITHIN if token == END and not guess.tokens else 0  # a sound that starts on a word may seem none
            if not _loops(plain):
                places = tuple(place and guide.after(place, token) for guide, place in guided)
                yield _Guess(guess.score + float(odds[token]) + bonus, row, (*guess.tokens, token), plain, term, places)

    def _best(self, guesses: Iterable[_Guess], ended: Sequence[_Guess]) -> list[_Guess]:
        """The best of all and of each guide, less those that are too far behind them or behind one that has ended."""
        ranked = _distinct(guesses)
        best = max((guess.score for guess in (*ranked[:1], *ended)), default=0.0)
        kept = {guess for guess in ranked[: self._breadth] if guess.score > best - _WITHIN}
        for at, width in enumerate(self._widths):
            guided = [guess for guess in ranked if guess.places[at] and guess.guided_score > best - _GUIDED_WITHIN]
            guided.sort(key=lambda guess: -guess.guided_score)
            rivals = (guess.guided_score for guess in (*guided[:1], *ended) if guess.places[at])
            least = max(rivals, default=-math.inf) - _WITHIN
            kept.update(guess for guess in guided[:width] if guess.guided_score > least)
        return [guess for guess in ranked if guess in kept]


def _log_odds(logits: Logits) -> Logits:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def _likeliest(odds: Logits) -> NDArray[np.intp]:
    return np.argpartition(odds, -_TRIED)[-_TRIED:] if len(odds) > _TRIED else np.arange(len(odds))


def _loops(plain: str) -> bool:
    """Whether it ends in the same few words again and again, as a decoder does that has lost its place."""
    words = plain.split()[-18:]
    if words and words[-_STUTTER_WITHIN:].count(words[-1]) >= _STUTTERS:
        return True
    return any(words[-size * times :] == words[-size:] * times for size, times in _LOOPS if len(words) >= size * times)


def _said_before(plain: str) -> bool:
    """Whether its last three words have come together already."""
    words = plain.split()
    return any(words[at : at + 3] == words[-3:] for at in range(len(words) - 3))


def _distinct(guesses: Iterable[_Guess]) -> list[_Guess]:
    """The best first, and only the best of those that differ in case or punctuation alone."""
    found: dict[tuple[str, ...], _Guess] = {}
    for guess in sorted(guesses, key=lambda each: -each.score):
        found.setdefault(tuple(guess.plain.split()), guess)
    return list(found.values())
