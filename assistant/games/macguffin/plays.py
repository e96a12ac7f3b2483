"""What a player puts into a scene: a note, and the bumps and drops that go with it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


@dataclass(frozen=True)
class OwnMark:
    """A mark that the table has added to the game. It is taken on trust, even on a known sheet."""

    name: str
    effect: Literal["bump", "drop"]
    size: int = 1
    cap: int = 3

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[^\W\d_]+([ -][^\W\d_]+){0,2}", self.name) or self.name.lower().rstrip("s") in tuple(
            Kind
        ):
            raise ValueError(f"a mark's name is up to three words, and new to the game: {self.name!r} is not")
        if not (1 <= self.size <= 10 and 1 <= self.cap <= 10):
            raise ValueError("a mark's size and cap are from 1 to 10")


class Kind(StrEnum):
    """The bumps, then the drops."""

    CHORD = "chord"
    ASSET = "asset"
    LOCALE = "locale"
    LYRIC = "lyric"
    DESIRE = "desire"
    EXPERIENCE = "experience"
    FIRST_HERE = "first here"
    STACCATO = "staccato"
    SHARP = "sharp"
    OWN_BUMP = "own bump"
    FLAT = "flat"
    REST = "rest"
    OWN_DROP = "own drop"
    LIABILITY = "liability"


PRINTED_MARKS = frozenset({Kind.STACCATO, Kind.SHARP, Kind.FLAT, Kind.REST})
MARKS = PRINTED_MARKS | {Kind.OWN_BUMP, Kind.OWN_DROP}
DROPS = frozenset({Kind.FLAT, Kind.REST, Kind.OWN_DROP, Kind.LIABILITY})


@dataclass(frozen=True)
class Claim:
    """One bump or drop."""

    kind: Kind
    count: int = 1
    """Marks burned, or notes in the chord."""
    target: str | None = None
    which: int = 0
    """Which of a known staff's lyrics, from 1, if the player said."""
    own: OwnMark | None = None
    places: tuple[int, ...] = ()
    """Which of a known staff's marks of this kind, from 0, if a phone said. True staccati come before dots."""

    @property
    def cap(self) -> int:
        return self.own.cap if self.own else 3

    @property
    def name(self) -> str:
        return self.own.name if self.own else "Desire" if self.kind is Kind.DESIRE else self.kind.value


def own_claim(mark: OwnMark, count: int = 1, target: str | None = None) -> Claim:
    return Claim(Kind.OWN_BUMP if mark.effect == "bump" else Kind.OWN_DROP, count, target, own=mark)


class Objection(StrEnum):
    """Why a claim counts for nothing."""

    NO_NOTE = "no note"
    IN_TOTAL = "in total"
    BARE_NOTE = "bare note"
    CAP = "cap"
    ONCE = "once"
    IMPAIRED = "impaired"
    NOT_LEADER = "not leader"
    NOT_FIRST = "not first"
    TOO_EARLY = "too early"
    NO_LYRICS = "no lyrics"
    ABSENT = "absent"
    SELF = "self"
    INVOKED = "invoked"


@dataclass(frozen=True)
class Note:
    """The note that a player burns."""

    height: int | None
    """None for a player who is out of notes."""
    is_total: bool = False
    """The player added the bumps in already."""
    place: int | None = None
    """Which of a known staff's notes, from 0, if a phone said."""
    staff: int | None = None
    """Which staff that is, in a tie for the game that has run past the last."""


@dataclass(frozen=True)
class Play:
    """What one player has put into a scene."""

    note: Note | None = None
    aloud: tuple[Claim, ...] = ()
    circled: tuple[Claim, ...] = ()
    """Kept apart from the burns made aloud, because a corrected declaration replaces only these."""

    @property
    def claims(self) -> tuple[Claim, ...]:
        return self.aloud + self.circled
