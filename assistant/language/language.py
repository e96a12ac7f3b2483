"""The language of one table: its game's phrases, with its players' names and songs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from assistant.language.graph import Graph, Parse
from assistant.language.phrase import Command, Phrase, Several, Slot
from assistant.language.words import split

LONGEST_LINE = 1000
"""Characters: about a minute of speech."""
FILLERS = ("uh", "um", "okay", "ok", "so", "alright", "hey")
REQUESTS = ("please", "let's", "i'll", "can you", "could you", "can we", "could we", "i want to", "i'd like to")
CLOSERS = ("please", "thanks")
_OPENERS = [opener.split() for opener in (*FILLERS, *REQUESTS)]


class Language:
    """The listed phrases, read exactly. `wordings` are the folders from which it learnt other ways to put them."""

    def __init__(
        self,
        phrases: Sequence[Phrase],
        slots: Mapping[str, Slot],
        wake_word: str,
        wordings: Sequence[Path] = (),
        seats_players: bool = False,
    ):
        self.seats_players = seats_players
        self.phrases, self.slots, self.wordings = phrases, slots, tuple(wordings)
        self.wake = tuple(split(wake_word))
        self.keywords = frozenset(phrase.keyword for phrase in phrases if phrase.keyword)
        self.graph = Graph(phrases, slots)
        self._slot_graphs: dict[str, Graph] = {}

    @property
    def names(self) -> Mapping[str, object]:
        """The players, by the words for each."""
        names = self.slots.get("player")
        return names if isinstance(names, Mapping) else {}

    def slot_graph(self, name: str) -> Graph:
        """The words that fill a slot; for a run, those of one item."""
        if name not in self._slot_graphs:
            slot = self.slots[name]
            phrases = slot.phrases if isinstance(slot, Several) else [Phrase(dict, f"{{{name}}}")]
            self._slot_graphs[name] = Graph(phrases, self.slots)
        return self._slot_graphs[name]

    def read(self, line: str) -> Command | None:
        """What a typed line means, if it is a listed phrase. The wake word is optional."""
        parse = self.parse(line)
        return parse.value if parse else None

    def parse(self, line: str) -> Parse | None:
        if len(line) > LONGEST_LINE:
            return None
        words = split(line)
        if tuple((plain := _unpadded(words))[: len(self.wake)]) == self.wake:
            words = plain[len(self.wake) :]
        return self.hear(words, typed=line)

    def hear(self, words: Sequence[str], typed: str | None = None) -> Parse | None:
        """With any manners left off. A phrase that has them is too like table talk to stand alone."""
        parse = None
        for plain in _ever_plainer(words):
            found = self.graph.parse(plain, typed)
            if found and found.value:
                return found if len(plain) == len(words) else replace(found, standalone=False)
            parse = parse or found
        return parse


def _ever_plainer(words: Sequence[str]) -> Iterator[list[str]]:
    plain = list(words)
    while plain and plain[-1] in CLOSERS:
        del plain[-1]
    yield plain
    while opener := next((each for each in _OPENERS if plain[: len(each)] == each), None):
        yield (plain := plain[len(opener) :])


def _unpadded(words: Sequence[str]) -> list[str]:
    return [*_ever_plainer(words)][-1]
