"""What the table can tell its ears."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.language.phrase import Command


@dataclass(frozen=True)
class Moment:
    """How things stand at the table, as far as it bears on transcribing."""

    wants_words: bool = False
    """Something has been asked, so speech with no wake word may be an answer in the speaker's own words."""
    dictating: bool = False
    """That answer may be long."""
    terms: Callable[[], Sequence[str]] = tuple
    """The roster, the game's terms and the story's own words."""
    open_ended: Callable[[Command], bool] = lambda command: False
    """Whether a command has a place for any word, as for a new name, which a grammar would bend into one it lists."""
