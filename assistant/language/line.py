"""A line of free speech, made ready to be understood: its words with their places, slips mended and names marked."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Self

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.language import wordings
from assistant.language.classifier import NAME, OWNER
from assistant.language.graph import Graph
from assistant.language.language import Language
from assistant.language.phrase import Phrase
from assistant.language.sounds import sound_alike
from assistant.language.vectors import vectors
from assistant.language.words import Word, located, numbers, quoted

NUMBERS = frozenset(word for words in numbers(0, 99) for word in words.split())
_SHORTEST_TO_MEND = 4
_LONGEST_SYNONYM = 10


@dataclass(frozen=True)
class Line:
    """`words` may differ from what `text` has in their places."""

    text: str
    words: tuple[Word, ...]
    names: Mapping[int, str]
    """The players' names among the words, as the phrases spell them. A name of several words is one of `words`."""
    doubtful: bool = False
    """Whether a name was only like a player's."""

    @classmethod
    def of(cls, text: str, language: Language, known: Collection[str]) -> Self:
        """Without the wake word. `known` are the words of the wordings, towards which a slip is mended."""
        words = _without(language.wake, [part for word in located(text) for part in _uncontracted(word, language)])
        line = cls(text, (), {})._with([_mended(word, known, language) for word in words], language, known)
        return line._with_likely_names(language, known)

    @property
    def plain(self) -> list[str]:
        return [word.text for word in self.words]

    @property
    def named(self) -> list[str]:
        """The words, with capitals on the names alone."""
        return [word.text.capitalize() if at in self.names else word.text for at, word in enumerate(self.words)]

    @property
    def shape(self) -> list[str]:
        """The words, with any player's name like any other's."""
        marks = {at: NAME if self.words[at].text == name else OWNER for at, name in self.names.items()}
        return [marks.get(at, word.text) for at, word in enumerate(self.words)]

    def piece(self, start: int, end: int) -> str:
        """As it was written."""
        return quoted(self.text, self.words[start].start, self.words[end - 1].end) if start < end else ""

    def pause_before(self, at: int) -> str:
        """The punctuation before a word."""
        if not 0 < at < len(self.words) or self.words[at - 1].start == self.words[at].start:
            return ""
        marks = re.search(r"\W*$", self.text[: self.words[at].start])
        return marks[0].strip(" '\"“”\N{RIGHT SINGLE QUOTATION MARK}") if marks else ""

    def in_listed_words(self, language: Language, known: Collection[str]) -> Self:
        """With each synonym replaced, the longest first."""
        graph, words = _synonyms(language), list(self.words)
        for _ in range(2):  # one synonym may be part of another
            said, words, at = words, [], 0
            while at < len(said):
                length, listed = _synonym(graph, [word.text for word in said[at : at + _LONGEST_SYNONYM]])
                words += [Word(text, said[at].start, said[at + length - 1].end) for text in listed]
                at += length
            if [word.text for word in words] == [word.text for word in said]:
                return self._with(said, language, known)
        return self._with(words, language, known)

    def _with(self, said: Sequence[Word], language: Language, known: Collection[str]) -> Self:
        words: list[Word] = []
        names: dict[int, str] = {}
        spellings = {name + ending: name for ending in ("s", "'s", "") for name in language.names}
        longest, at = max((name.count(" ") + 1 for name in spellings), default=1), 0
        while at < len(said):
            runs = (said[at : at + length] for length in range(longest, 0, -1))
            run = next((run for run in runs if " ".join(word.text for word in run) in spellings), said[at : at + 1])
            word = Word(" ".join(word.text for word in run), run[0].start, run[-1].end)
            if word.text in spellings and not self._is_no_name(word, known):
                names[len(words)] = spellings[word.text]
            words.append(word)
            at += len(run)
        return replace(self, words=tuple(words), names=names)

    def _is_no_name(self, word: Word, known: Collection[str]) -> bool:
        """As "will" in "I will pay", at a table with Will."""
        return word.text in known and self.text[word.start : word.end].startswith(word.text) and not self.text.islower()

    def _with_likely_names(self, language: Language, known: Collection[str]) -> Self:
        """Takes a first name for the whole, and an odd word for the one name that it sounds like."""
        words, names, doubtful = list(self.words), dict(self.names), False
        for at, word in enumerate(self.words):
            stem = word.text.removesuffix("'s")
            if at in names or (stem in known and not self.text[word.start].isupper()) or stem in NUMBERS:
                continue
            whole = [name for name in language.names if stem in name.split() and stem not in known]
            odd = stem not in known and (stem not in vectors() or self.text[word.start].isupper())
            alike = whole or [name for name in language.names if odd and sound_alike(stem, name)]
            if len({language.names[name] for name in alike}) == 1:
                words[at], names[at] = word._replace(text=word.text.replace(stem, alike[0])), alike[0]
                doubtful = doubtful or not (whole or OSA.distance(stem, alike[0]) <= 1)
        return replace(self, words=tuple(words), names=names, doubtful=doubtful)


def _without(wake: Sequence[str], words: list[Word]) -> list[Word]:
    """The wake word may open a line, close it or interrupt it."""
    texts = [word.text for word in words]
    at = next((at for at in range(len(words)) if texts[at : at + len(wake)] == list(wake)), None)
    return words if at is None else [*words[:at], *words[at + len(wake) :]]


def _uncontracted(word: Word, language: Language) -> list[Word]:
    """As in "Vera'll pay"."""
    name = word.text.removesuffix("'ll")
    if name == word.text or name not in language.names:
        return [word]
    return [Word(name, word.start, word.end - 3), Word("will", word.end - 3, word.end)]


def _mended(word: Word, known: Collection[str], language: Language) -> Word:
    """Puts back a lost apostrophe, and mends one slip in what is no English word."""
    text = word.text
    if text in known or any(text.removesuffix("s").removesuffix("'") in name.split() for name in language.names):
        return word
    for contracted in (f"{text[:-1]}'{text[-1:]}", f"{text[:-2]}'{text[-2:]}"):
        if contracted in known:
            return word._replace(text=contracted)
    if len(text) < _SHORTEST_TO_MEND or text in vectors() or any(sound_alike(text, name) for name in language.names):
        return word
    nearest = process.extractOne(text, list(known), scorer=OSA.distance, score_cutoff=1)
    return word._replace(text=nearest[0]) if nearest else word


def _synonym(graph: Graph, words: Sequence[str]) -> tuple[int, list[str]]:
    """How many of the first words are a synonym, and of what. The first word stands for itself if none are."""
    found, flat = (1, list(words[:1])), list[str]()
    for length, word in enumerate(words, start=1):
        flat += word.split()
        if not (parse := graph.parse(flat)):
            break
        if parse.value is not None:
            found = length, parse.value.split()
    return found


@lru_cache(4)
def _synonyms(language: Language) -> Graph:
    """Here a slot's value is its own words, to be carried over."""
    lists = {name: slot for name, slot in language.slots.items() if isinstance(slot, Mapping)}
    slots = {name: {words: words for words in slot} for name, slot in (lists | {"number": numbers(0, 99)}).items()}
    usable = (
        Phrase(partial(_format, listed), said)
        for listed, said in wordings.synonyms(language.wordings)
        if slots.keys() >= set(re.findall(r"{(\w+)", said))
    )
    return Graph(usable, slots)


def _format(listed: str, /, **values: str) -> str:
    return listed.format(**values)
