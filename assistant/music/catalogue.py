"""The questions that are put to the library. None costs more as it grows."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from assistant.language.words import number, numbers, spelled
from assistant.music.entries import Entry, Kind, supposed
from assistant.music.index import MOST_SONGS_EACH, Index
from assistant.music.names import name_key, names_of, owner_key, said, word_keys

SPOKEN = 40
"""How many files the recogniser is told of. The rest are found by their typed or transcribed titles."""
_NUMBERED = 99
_MOST_WORDS, _MOST_FOR_A_WORD, _MOST_COMPARED = 12, 300, 40
_ALIKE = 80
_SHORTEST_PART = 4
_LEAD_IN = re.compile(r"^(the |that )?(song|tune|track|one|piece|score) (called |named )?")


class Catalogue:
    """It remembers its answers, so another is made whenever the index changes."""

    def __init__(self, index: Index):
        self.index = index
        self.entry = lru_cache(1000)(self._entry)
        self.songs_named = lru_cache(50)(self._songs_named)

    def songs_in(self, file: str) -> Sequence[str]:
        """A playlist's, or the file itself."""
        return entry.songs if (entry := self.entry(file)).kind is Kind.PLAYLIST else (file,)

    def exactly(self, words: str) -> Sequence[Entry]:
        """By its file, or by any of its names. A title comes before an artist."""
        if entry := self.index.entry(words):
            return [entry]
        named = self.index.under(name_key(name := said(words)), _MOST_COMPARED)
        return sorted(named, key=lambda entry: (bool(entry.fault), said(entry.title) != name))

    def numbered(self, words: str) -> Sequence[Entry]:
        place = numbers(1, _NUMBERED).get(said(words).removeprefix("song ").removeprefix("number "))
        return self.index.in_order(place - 1, 1) if place else []

    def search(self, words: str) -> list[Entry]:
        """The likeliest first. The words may be misspelt, misheard or only a part of the title."""
        wanted = _LEAD_IN.sub("", said(words))
        votes = defaultdict[int, float](float)
        for key in sorted(word_keys(" ".join(wanted.split()[:_MOST_WORDS]))):
            for each in (ids := self.index.ids_under(key, _MOST_FOR_A_WORD)):
                votes[each] += 1 / len(ids)  # a rare word says more
        compared = self.index.numbered(sorted(votes, key=votes.__getitem__, reverse=True)[:_MOST_COMPARED])
        likeness = {entry: max((_likeness(wanted, name) for name in names_of(entry)), default=0) for entry in compared}
        alike = sorted((entry for entry in compared if likeness[entry] >= _ALIKE), key=lambda entry: -likeness[entry])
        return list(dict.fromkeys([*self.exactly(wanted), *alike]))

    @cached_property
    def wordings(self) -> dict[str, str]:
        """The ways to name the first files aloud. A name that several share stands for itself, to be looked up."""
        names: dict[str, str] = {}
        for place, entry in enumerate(self.index.in_order(0, SPOKEN), start=1):
            for name in (*names_of(entry), spelled(f"number {number(place)}")):
                names[name] = entry.file if names.get(name, entry.file) == entry.file else name
        return names

    def _entry(self, file: str) -> Entry:
        return self.index.entry(file) or supposed(file)

    def _songs_named(self, player: str) -> Sequence[str]:
        """Recordings come first."""
        owned = self.index.under(owner_key(player), MOST_SONGS_EACH)
        owned.sort(key=lambda entry: (entry.is_sheet, entry.file.rpartition(".")[0].casefold()))
        return list(dict.fromkeys(song for entry in owned for song in self.songs_in(entry.file)))[:MOST_SONGS_EACH]


def _likeness(wanted: str, name: str) -> float:
    from rapidfuzz import fuzz

    whole, part = fuzz.ratio(wanted.replace(" ", ""), name.replace(" ", "")), wanted.removeprefix("the ")
    is_part = len(part) >= _SHORTEST_PART and f" {part} " in f" {name} " and 4 * len(part) >= len(name)
    return max(whole, _ALIKE + whole / 10) if is_part else whole
