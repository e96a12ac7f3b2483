"""How a game feels. What is played for that is the music's business."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Mood(StrEnum):
    """Each is a way of playing a theme."""

    CALM = auto()
    MYSTERY = auto()
    TRAVEL = auto()
    INTERLUDE = auto()
    FLASHBACK = auto()
    TENSE = auto()
    DUEL = auto()
    REVEAL = auto()
    SHOWDOWN = auto()
    CLIMAX = auto()
    SAD = auto()
    PLAYFUL = auto()
    TRIUMPH = auto()


class Ambience(StrEnum):
    """The sound of a place."""

    RAIN = auto()
    STREET = auto()
    TRAIN = auto()
    WIND = auto()
    SEA = auto()
    FIRE = auto()


class Sting(StrEnum):
    """A few notes that mark a moment. The gravest comes last."""

    CITY = auto()
    REVEAL = auto()
    IMPAIRMENT = auto()
    DEATH = auto()


@dataclass(frozen=True)
class Soundtrack:
    """What should be playing."""

    label: str
    """Whatever the table asks for lasts until this changes."""
    player: str | None = None
    """Whose song. With nobody's, it is the song named like the mood or the label, if there is one."""
    finale: bool = False
    under_talk: bool = False
    """Even a finale stays low if someone narrates over it."""
    mood: Mood = Mood.CALM
    intensity: float = 0.3
    """From 0 to 1, by the stakes. A running clock adds to it."""
    rival: str | None = None
    """Whose theme answers the player's."""
    ambience: Ambience | None = None
    moments: frozenset[tuple[Sting, str]] = frozenset()
    """All that have come so far, each with a name to tell it from its like. A new one is sounded."""


@dataclass(frozen=True)
class Feel:
    """How the band plays just now: the game's soundtrack, with the clock and the table's wishes."""

    mood: Mood
    intensity: float
    genre: str = ""
