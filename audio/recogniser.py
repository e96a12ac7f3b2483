"""What the listener needs from a speech recogniser."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from audio.pcm import Samples

UNKNOWN = "[unk]"
"""A word that was not made out. In a grammar, a place for a word that it does not list."""
DICTATED = "[typed]"
"""In a grammar, a place from which any words may follow."""


@dataclass(frozen=True)
class Manners:
    """Words that may surround any command, and mean nothing."""

    fillers: tuple[str, ...]
    requests: tuple[str, ...]
    """Openings that are listened for only after the wake word."""
    closers: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Grammar:
    """The commands as an automaton over words, starting at state 0."""

    arcs: Sequence[Mapping[str, tuple[int, float]]]
    """For each state, the state that each word leads to, and minus the log of its probability."""
    finals: Mapping[int, float]
    wake: tuple[str, ...]
    keywords: frozenset[str]
    """Those that, like the wake word, must not be heard in a word that merely sounds like them."""
    manners: Manners
    usual: frozenset[str] = frozenset()
    """The words in which people put the commands when they do not keep to the phrases."""


@dataclass(frozen=True)
class Word:
    """One word of a guess."""

    text: str
    story: bool = False
    """Heard as ordinary talk, and not as part of a command."""
    start: float = 0.0
    end: float = 0.0
    """Seconds into the utterance. Only a finished utterance has them."""


@dataclass(frozen=True)
class Guess:
    """One way to hear a finished utterance."""

    words: tuple[Word, ...]
    behind: float = 0.0
    """How much less likely than the best guess, as a log ratio."""


class Recogniser(Protocol):
    """Listens to everything, for the sentences of a grammar."""

    def knows(self, word: str) -> bool: ...

    def sound(self, word: str) -> str | None:
        """The word's pronunciation, or None if it cannot be heard."""

    def use(self, grammar: Grammar) -> None:
        """Drops the utterance in progress. A shallow copy may use another grammar, on another thread."""

    def attune(self, samples: Samples) -> None:
        """Between utterances: adapts to this voice in this noise, for the next one only."""

    def feed(self, block: Samples) -> Sequence[Word]:
        """The best guess at the utterance so far."""

    def finish(self) -> Sequence[Guess]:
        """Ends the utterance. At least one guess, the best first."""


@runtime_checkable
class Loose(Protocol):
    """A recogniser that can also hear sentences that are only like those it was given."""

    def loosely(self, sentences: Sequence[str]) -> Callable[[Samples], Sequence[str]]:
        """After `use`. The result gives its guesses at a whole utterance, and may be called on another thread."""

    def among_names(self, names: Mapping[str, float], own_words: Iterable[str]) -> Callable[[Samples], Sequence[Guess]]:
        """Likewise, for a list of people. `names` have costs, and every other word is marked as story."""
