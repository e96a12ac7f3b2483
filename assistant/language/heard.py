"""What hearing hands to the table."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from assistant.language.phrase import Command

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Named(NamedTuple):
    """One way to hear some speech as a list of people, in plain words."""

    names: tuple[str, ...]
    talk: tuple[str, ...]
    """Its other words."""
    behind: float
    """How much less likely than the best, as a log ratio."""


@dataclass(frozen=True)
class Heard:
    """One utterance, and what it was taken to mean."""

    text: str
    command: Command | None
    """None if it was meant for the assistant, but made no sense."""
    woken: bool = True
    standalone: bool = False
    sure: bool = True
    rivals: tuple[Command, ...] = ()
    """What else it might have meant."""
    transcribed: bool = False
    """Whether `text` is free speech, cased and punctuated, whose meaning is still to be found."""
    alternatives: tuple[str, ...] = ()
    """Other transcripts of the same speech, the likeliest first."""
    sound: "NDArray[np.float32] | None" = field(default=None, compare=False, repr=False)
    """The speech that was transcribed, at 16 kHz."""
    amid_talk: bool = False
    """Whether it came among other talk, and was no second try. If it means nothing, it was more of that talk."""
    in_a_din: bool = False
    """Whether a word of it may well be wrong, so that no change is made on its strength alone."""
    named: tuple[Named, ...] = ()
    """While players are being seated, a recogniser's guesses at their names, the likeliest first."""
