"""How a phrase is declared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Command:
    """What an utterance means. Equal meanings are equal values, however they were worded."""

    harmless: ClassVar[bool] = False
    """Whether it leaves the game as it is, so that a fair guess at it need not be asked about."""
    is_answer: ClassVar[bool] = False
    """Whether it means something only after a question."""


@dataclass(frozen=True)
class Dictated(Command):
    """Carries the speaker's own words, to be kept as they were said."""

    text: str


class Phrase:
    """The wordings of one meaning.

    A wording is a template: `(a|b)` is a choice, `[a]` is optional, `{list}` or `{list:argument}` takes a
    value from a slot, and the values become the keyword arguments of `build`. A `standalone` phrase is
    distinctive enough to be noticed with no wake word, if the game welcomes it; its `keyword` is told apart
    from the words that sound like it. `odds` is how often it is
    said, beside an ordinary phrase; like the order of wordings and choices, it guides the recogniser.
    """

    def __init__(
        self,
        build: Callable[..., object],
        *wordings: str,
        example: str = "",
        does: str = "",
        standalone: bool = False,
        keyword: str = "",
        odds: float = 1.0,
    ):
        self.standalone = standalone
        self.keyword = keyword
        self.odds = odds
        self.build = build
        self.wordings = wordings
        self.example = example
        self.does = does


@dataclass(frozen=True)
class OneOf:
    """A slot filled by one of these smaller phrases."""

    phrases: tuple[Phrase, ...]


@dataclass(frozen=True)
class Several:
    """A slot filled by a run of smaller phrases; its value is a tuple. People pause inside such a run."""

    phrases: tuple[Phrase, ...]
    joined_by: str


@dataclass(frozen=True)
class Open:
    """A slot that prefers its choices, but takes any few words: their text if typed, None if spoken."""

    choices: Mapping[str, object]


@dataclass(frozen=True)
class Typed:
    """A slot for the rest of a typed line, just as it was written. No recogniser is offered it."""


Slot = Mapping[str, object] | OneOf | Several | Open | Typed
