"""Finds the wake words and the commands in a recogniser's words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from assistant.language.graph import Parse
from assistant.language.language import FILLERS, Language
from assistant.language.phrase import Command
from audio.recogniser import UNKNOWN, Word

_HAILS = frozenset({*FILLERS, "oh", "right", "hi", "yo"})


@dataclass(frozen=True)
class Reading:
    """One wake word with what follows it, or an utterance's opening if no wake word comes first."""

    woken: bool = False
    words: tuple[str, ...] = ()
    parse: Parse | None = None
    before: tuple[Word, ...] = ()
    span: tuple[Word, ...] = ()
    """From the wake word, if any, to the command's last word."""
    after: tuple[Word, ...] = ()

    @property
    def command(self) -> Command | None:
        return self.parse.value if self.parse else None


def read(words: Sequence[Word], language: Language) -> list[Reading]:
    size, words = len(language.wake), _with_a_phrase_found(words, language)
    spoken = [None if word.story else word.text for word in words]
    wakes = [at for at in range(len(words)) if tuple(spoken[at : at + size]) == language.wake]
    readings = []
    for first, end in pairwise([*(wakes or [0]), len(words)]):
        # Command words that come after story without a wake word follow one of its sound-alikes, and are story too.
        told = next((at for at in range(first, end) if words[at].story and words[at].text != UNKNOWN), end)
        last = max((at + 1 for at in range(first, told) if spoken[at]), default=first)
        said = tuple(filter(None, spoken[first + size * bool(wakes) : last]))
        parts = _less_a_hail(words[:first]), tuple(words[first:last]), tuple(words[last:end])
        readings.append(Reading(bool(wakes), said, language.hear(said), *parts))
    return readings


def _with_a_phrase_found(words: Sequence[Word], language: Language) -> Sequence[Word]:
    """A listed phrase straight after the wake word is a command, even if it was heard as loose words."""
    listed = [at for at, word in enumerate(words) if not word.story]
    if not listed or listed[-1] + 1 == len(words) or words[listed[-1]].text != language.wake[-1]:
        return words
    loose = words[listed[-1] + 1 :]
    parse = language.hear([word.text for word in loose]) if all(word.text != UNKNOWN for word in loose) else None
    if not (parse and parse.value and not parse.free_words):
        return words
    return (*words[: listed[-1] + 1], *(replace(word, story=False) for word in loose))


def _less_a_hail(before: Sequence[Word]) -> tuple[Word, ...]:
    """The "okay" of "okay, Maestro" is not story running into a command."""
    return tuple(before[:-1] if before and before[-1].text in _HAILS else before)
