"""The Script: the 21 scenes, who plays them and what they are worth."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

DENOUEMENT = "5"


class Casting(Enum):
    EVERYONE = auto()
    SOLOIST = auto()
    TOP_TWO = auto()
    TRAVELLERS = auto()
    ALL_BUT_LAST = auto()
    MOST_DESIRE = auto()


class Place(StrEnum):
    FIRST = "first"
    SECOND = "second"
    LAST = "last"


@dataclass(frozen=True)
class Entry:
    number: str
    casting: Casting
    desire: int
    question: str
    also_decides: Place | None = None
    """The place besides first on which the next scene's cast depends."""

    @property
    def locale(self) -> int:
        return int(self.number[0])

    @property
    def interlude(self) -> bool:
        return self.casting is Casting.SOLOIST

    @property
    def minutes(self) -> tuple[int, int]:
        """On the full clock, and on the short one."""
        if self.number == DENOUEMENT:
            return 15, 10
        return (5, 2) if self.interlude else (10, 5)


SCRIPT = {
    entry.number: entry
    for entry in (
        Entry("1.1", Casting.EVERYONE, 1, "What is the MacGuffin, and why do you want it?"),
        Entry("1.2", Casting.EVERYONE, 1, "How would you know it on sight?", Place.LAST),
        Entry("1.3", Casting.SOLOIST, 1, "What rumour have you heard about it?"),
        Entry("1.4", Casting.EVERYONE, 2, "What's its name, and what's its past?", Place.SECOND),
        Entry("1.5", Casting.TOP_TWO, 3, "Where did it last turn up?"),
        Entry("2.1", Casting.TRAVELLERS, 1, "It's gone. Why?", Place.LAST),
        Entry("2.2", Casting.ALL_BUT_LAST, 2, "Whose hands held it last?", Place.LAST),
        Entry("2.3", Casting.SOLOIST, 1, "You met its last owner once. What happened?"),
        Entry("2.4", Casting.EVERYONE, 3, "Where has its last owner gone?", Place.SECOND),
        Entry("2.5", Casting.TOP_TWO, 5, "What became of its last owner?"),
        Entry("3.1", Casting.TRAVELLERS, 2, "How did {winner}'s liability begin?"),
        Entry("3.2", Casting.EVERYONE, 2, "How did {loser}'s liability begin?", Place.LAST),
        Entry("3.3", Casting.SOLOIST, 1, "What in its past makes it so precious?"),
        Entry("3.4", Casting.MOST_DESIRE, 2, "You two quarrelled once. Over what?"),
        Entry("3.5", Casting.TOP_TWO, 5, "One of you still bears the grudge. How?"),
        Entry("4.1", Casting.TRAVELLERS, 2, "There's one last clue. Where?"),
        Entry("4.2", Casting.EVERYONE, 3, "What's the first half of the clue?", Place.LAST),
        Entry("4.3", Casting.SOLOIST, 1, "You reached the clue last. What kept you?"),
        Entry("4.4", Casting.EVERYONE, 5, "What's the other half of the clue?", Place.SECOND),
        Entry("4.5", Casting.TOP_TWO, 8, "Who gets the head start?"),
        Entry(DENOUEMENT, Casting.EVERYONE, 13, "Who walks out with it?"),
    )
}


def after(number: str) -> str:
    numbers = list(SCRIPT)
    return numbers[numbers.index(number) + 1]
