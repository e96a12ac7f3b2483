"""What steers a transcriber's search, a token at a time: a list of terms, the usual words, and a grammar."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from unicode_rbnf import RbnfEngine

from audio.recogniser import DICTATED, UNKNOWN, Grammar
from audio.tokens import END, Tokens

_A_TOKEN = 2.0
_A_WHOLE_WORD = 1.0
"""A word that has a token to itself is common, and needs less help."""
_AN_UNUSUAL_WORD = 3.5


class InTerm(NamedTuple):
    """How far a guess is into a term, and what it has been lent for that."""

    tokens: tuple[int, ...] = ()
    lent: float = 0.0


class Terms:
    """Each token of a term earns a bonus, which is taken back if the word turns out to be another."""

    def __init__(self, terms: Iterable[str], tokens: Tokens):
        self._tokens = tokens
        words = {form for term in terms for word in term.split() for form in (word, word[0].upper() + word[1:])}
        self._whole = {tuple(tokens.of(word)) for word in words}
        self._onward: dict[tuple[int, ...], set[int]] = {(): set()}
        for spelt in self._whole:
            for at, token in enumerate(spelt):
                self._onward.setdefault(spelt[:at], set()).add(token)

    def onward(self, place: InTerm) -> set[int]:
        """The tokens that would go on with a term that has been begun."""
        return self._onward.get(place.tokens, set()) if place.tokens else set()

    def after(self, place: InTerm, token: int) -> tuple[InTerm, float]:
        """Where the token leads, and the change in the bonus."""
        if token in self.onward(place):
            return InTerm((*place.tokens, token), place.lent + _A_TOKEN), _A_TOKEN
        word_ended = token == END or not self._tokens.plain(token)[0].isalpha()
        owed = 0.0 if word_ended and place.tokens in self._whole else place.lent
        if token in self._onward[()]:
            bonus = _A_WHOLE_WORD if (token,) in self._whole else _A_TOKEN
            return InTerm((token,), bonus), bonus - owed
        return InTerm(), -owed


class Usual:
    """A word costs something as soon as it is known to be none of the usual ones."""

    def __init__(self, words: frozenset[str]):
        self._words = words | {f"{word}'s" for word in words}
        self._openings = {word[:end] for word in self._words for end in range(len(word))} | self._words

    def cost(self, plain: str, ended: bool) -> float:
        """Of a guess so far, whose last word may be unfinished."""
        if not self._words:
            return 0.0
        *whole, last = (plain + " " if ended else plain).split(" ")
        unusual = [word for word in whole if word and word not in self._words]
        unusual += [last] if last not in self._openings else []
        return _AN_UNUSUAL_WORD * sum(not word.isdigit() for word in unusual)


class InGrammar(NamedTuple):
    """A state of the automaton, and the letters so far of the word that leaves it."""

    state: int = 0
    letters: str = ""


class Sentences:
    """The tokens that keep a guess inside an automaton. Case and punctuation are free, and numbers may be digits."""

    def __init__(self, arcs: Sequence[Mapping[str, tuple[int, float]]], finals: Container[int], tokens: Tokens):
        self._arcs, self._finals, self._tokens = arcs, finals, tokens
        self._onward: dict[InGrammar, dict[int, InGrammar]] = {}
        self._words: dict[int, dict[str, int]] = {}

    @staticmethod
    @lru_cache(1)
    def of(grammar: Grammar, tokens: Tokens) -> "Sentences":
        return Sentences(grammar.arcs, grammar.finals, tokens)

    @staticmethod
    def only(sentence: str, tokens: Tokens) -> "Sentences":
        arcs = [{word: (at + 1, 0.0)} for at, word in enumerate(sentence.split())]
        return Sentences([*arcs, {}], {len(arcs)}, tokens)

    def onward(self, place: InGrammar) -> Mapping[int, InGrammar]:
        """Where each token leads that spells on along a listed word."""
        if place not in self._onward:
            self._onward[place] = self._work_out(place)
        return self._onward[place]

    def after(self, place: InGrammar, token: int) -> InGrammar | None:
        state = self._word_ended(place)
        if state is not None and (dictation := self._arcs[state].get(DICTATED)):
            within = dictation[0] == state
            if within or (token not in self.onward(place) and self._tokens.plain(token).startswith(" ")):
                return InGrammar(dictation[0])
        return self.onward(place).get(token)

    def _word_ended(self, place: InGrammar) -> int | None:
        """The state, if the letters so far are none or a whole word."""
        return self._words_from(place.state).get(place.letters) if place.letters else place.state

    def _work_out(self, place: InGrammar) -> dict[int, InGrammar]:
        moves = {
            word[len(place.letters) : end]: InGrammar(place.state, word[:end])
            for word in self._words_from(place.state)
            if word.startswith(place.letters)
            for end in range(len(place.letters) + 1, len(word) + 1)
        }
        if (state := self._word_ended(place)) is not None:
            openings = {word[:end] for word in self._words_from(state) for end in range(len(word) + 1)}
            moves |= {f" {letters}": InGrammar(state, letters) for letters in (*openings, "")}
        onward = {token: to for plain, to in moves.items() for token in self._tokens.spelling(plain)}
        if state is not None and state in self._finals:
            onward[END] = InGrammar(state)
        return onward

    def _words_from(self, state: int) -> dict[str, int]:
        if state not in self._words:
            words = {word: to for word, (to, _) in self._arcs[state].items() if word not in (DICTATED, UNKNOWN)}
            for digits, (first, *rest) in _numbers().items():
                if first in words and (not rest or rest[0] in self._arcs[words[first]]):
                    words[digits] = self._arcs[words[first]][rest[0]][0] if rest else words[first]
            self._words[state] = words
        return self._words[state]


@cache
def _numbers() -> dict[str, list[str]]:
    spell = RbnfEngine.for_language("en").format_number
    return {str(value): spell(value).text.split("-") for value in range(100)}
