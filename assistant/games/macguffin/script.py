"""The Script: the 21 scenes, who plays them and what they are worth."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from assistant.games.macguffin.speech import say

DENOUEMENT = "5"


class Casting(Enum):
    """Who plays a scene."""

    EVERYONE = auto()
    SOLOIST = auto()
    TOP_TWO = auto()
    TRAVELLERS = auto()
    ALL_BUT_LAST = auto()
    MOST_DESIRE = auto()


class Place(StrEnum):
    """A placing that decides something."""

    FIRST = "first"
    SECOND = "second"
    LAST = "last"


@dataclass(frozen=True)
class Entry:
    """One scene of the Script."""

    number: str
    casting: Casting
    desire: int
    question: str
    """With no story told, and `{winner}` and `{loser}` for the pair who played 2.5."""
    also_decides: Place | None = None
    """The place besides first on which the next scene's cast depends."""

    @property
    def locale(self) -> int:
        return int(self.number[0])

    @property
    def opens_locale(self) -> bool:
        return self.number in (f"{self.locale}.1", DENOUEMENT)

    @property
    def ends_locale(self) -> bool:
        """Whether its winner picks the next city."""
        return self.casting is Casting.TOP_TWO

    @property
    def interlude(self) -> bool:
        return self.casting is Casting.SOLOIST

    @property
    def minutes(self) -> tuple[int, int]:
        """On the full clock, and on the short one."""
        if self.number == DENOUEMENT:
            return 15, 10
        return (5, 2) if self.interlude else (10, 5)


def _entry(number: str, casting: Casting, desire: int, also_decides: Place | None = None) -> Entry:
    return Entry(number, casting, desire, say(f"question.{number}", winner="{winner}", loser="{loser}"), also_decides)


SCRIPT = {
    entry.number: entry
    for entry in (
        _entry("1.1", Casting.EVERYONE, 1),
        _entry("1.2", Casting.EVERYONE, 1, Place.LAST),
        _entry("1.3", Casting.SOLOIST, 1),
        _entry("1.4", Casting.EVERYONE, 2, Place.SECOND),
        _entry("1.5", Casting.TOP_TWO, 3),
        _entry("2.1", Casting.TRAVELLERS, 1, Place.LAST),
        _entry("2.2", Casting.ALL_BUT_LAST, 2, Place.LAST),
        _entry("2.3", Casting.SOLOIST, 1),
        _entry("2.4", Casting.EVERYONE, 3, Place.SECOND),
        _entry("2.5", Casting.TOP_TWO, 5),
        _entry("3.1", Casting.TRAVELLERS, 2),
        _entry("3.2", Casting.EVERYONE, 2, Place.LAST),
        _entry("3.3", Casting.SOLOIST, 1),
        _entry("3.4", Casting.MOST_DESIRE, 2),
        _entry("3.5", Casting.TOP_TWO, 5),
        _entry("4.1", Casting.TRAVELLERS, 2),
        _entry("4.2", Casting.EVERYONE, 3, Place.LAST),
        _entry("4.3", Casting.SOLOIST, 1),
        _entry("4.4", Casting.EVERYONE, 5, Place.SECOND),
        _entry("4.5", Casting.TOP_TWO, 8),
        _entry(DENOUEMENT, Casting.EVERYONE, 13),
    )
}


def after(number: str) -> str:
    numbers = list(SCRIPT)
    return numbers[numbers.index(number) + 1]


def from_on(number: str) -> list[Entry]:
    """That scene, and all that follow it."""
    return list(SCRIPT.values())[list(SCRIPT).index(number) :]
