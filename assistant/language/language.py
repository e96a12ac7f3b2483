"""The language of one table: its game's phrases, with its players' names and songs."""

from collections.abc import Mapping, Sequence

from assistant.language.graph import Graph, Parse
from assistant.language.phrase import Command, Phrase, Slot
from assistant.language.words import split

LONGEST_LINE = 500
_OPENERS = frozenset({"please", "okay", "ok", "hey", "uh", "um", "so", "alright"})
_CLOSERS = frozenset({"please", "thanks"})


class Language:
    def __init__(self, phrases: Sequence[Phrase], slots: Mapping[str, Slot], wake_word: str):
        self.wake = tuple(split(wake_word))
        self.keywords = frozenset(phrase.keyword for phrase in phrases if phrase.keyword)
        self.graph = Graph(phrases, slots)

    def read(self, line: str) -> Command | None:
        """What a typed line means. The wake word is optional."""
        if len(line) > LONGEST_LINE:
            return None
        words = _unpadded(split(line))
        if tuple(words[: len(self.wake)]) == self.wake:
            words = _unpadded(words[len(self.wake) :])
        parse = self.graph.parse(words, typed=line)
        return parse.value if parse else None

    def hear(self, words: Sequence[str]) -> Parse | None:
        return self.graph.parse(_unpadded(words))


def _unpadded(words: Sequence[str]) -> list[str]:
    plain = list(words)
    while plain and plain[0] in _OPENERS:
        del plain[0]
    while plain and plain[-1] in _CLOSERS:
        del plain[-1]
    return plain
