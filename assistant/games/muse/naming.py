"""Finds what a few words name: "the lighthouse" among the Questions, or "Mara" among the lines."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from rapidfuzz.fuzz import ratio

from assistant.games.commands import Number
from assistant.games.plan import Question
from assistant.language.phrase import Command, Dictated
from assistant.language.words import split

K = TypeVar("K")

CLOSELY = 0.7
"""The least fit of words that might as well be about something else."""

_SMALL_WORDS = """a an the this that these those one ones of to in on at for with by from about into and or but if
whether is are was were be been will would do does did has have had he she it they him her them his its their who which
i we you my our me us off up not no question questions subplot thing bit line idea"""
_SMALL = frozenset(_SMALL_WORDS.split())
_LONG = 7
_ALIKE = 75
"""Of a hundred. It takes "Marra" for "Mara" and "reaches" for "reach"."""


def key_words(text: str) -> list[str]:
    return [stem for word in split(text) if (stem := word.removesuffix("'s")) not in _SMALL]


def likeness(word: str, other: str) -> float:
    """One for the same word, less for another form or spelling of it, and otherwise nothing."""
    if word == other:
        return 1
    short, long = sorted((word, other), key=len)
    if short + "s" == long or (len(short) >= 4 and long.startswith(short) and len(long) - len(short) <= 3):
        return 0.9
    return 0.7 if len(short) >= 4 and ratio(word, other) >= _ALIKE else 0


def fit(words: str, text: str) -> float:
    """The share of the key words that the text has."""
    sought, there = key_words(words), key_words(text)
    if not (sought and there):
        return 0
    # A transcriber may part a compound, as in "light house".
    if "".join(sought) in there:
        return 1
    return sum(max(likeness(word, other) for other in there) for word in sought) / len(sought)


def named(words: str, texts: Mapping[K, str], least: float = 0.3) -> list[K]:
    """All that fit the words best; none, if none fits."""
    fits = {key: fit(words, text) for key, text in texts.items()}
    best = max(fits.values(), default=0)
    return [key for key in fits if fits[key] == best >= least]


def ask_which(text: str, choices: Mapping[int, str], then: Callable[[int], Command]) -> Question:
    """A choice is given by its number, or by some of its words: "the lighthouse one"."""

    def chosen(said: Command) -> Command | None:
        found = named(said.text, choices, CLOSELY) if type(said) is Dictated else []
        if isinstance(said, Number) and said.value in choices:
            found = [said.value]
        return then(found[0]) if len(found) == 1 else None

    return Question(text, chosen)


def story_words(texts: Iterable[str]) -> list[str]:
    """The words that may be rare, as the table spelled them: long ones, and names inside a line."""
    pieces = [
        (at, piece.strip('.,;:!?"“”()').removesuffix("'s")) for text in texts for at, piece in enumerate(text.split())
    ]
    return [piece for at, piece in pieces if key_words(piece) and (len(piece) >= _LONG or (at and piece.istitle()))]
