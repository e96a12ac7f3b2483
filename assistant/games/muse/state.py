"""A game of Muse so far. Every card is in one pile; with a real deck, the piles hold only face-down blanks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from assistant.games.muse.cards import Card, strength

CRISIS = 0
DECK, DISCARDS, PLAYED = "deck", "discards", "played"

Deal = Literal["physical", "secret", "open"]
Piles = Mapping[str, tuple[Card, ...]]


@dataclass(frozen=True)
class HouseRules:
    reserve: bool = True
    """Whether a side's owner may Turn the Tides with the cards set aside. If not, they are dead."""


class Side(StrEnum):
    YES = "yes"
    NO = "no"

    @property
    def other(self) -> "Side":
        return Side.NO if self is Side.YES else Side.YES


class Wait(StrEnum):
    STORY = "story"
    TURN = "turn"
    AUCTION = "auction"
    OPENERS = "openers"
    TIDES = "tides"
    DISCARD = "discard"
    NOTHING = "nothing"


def hand(player: str) -> str:
    return f"hand of {player}"


def sheet(question: int, side: Side) -> str:
    return f"{side} {question}"


@dataclass(frozen=True)
class Element:
    """A line of the Story Sheet."""

    kind: str
    text: str
    checked: bool = False


@dataclass(frozen=True)
class OpenQuestion:
    text: str = ""
    owners: Mapping[Side, str] = field(default_factory=dict)
    tokens: Mapping[Side, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Support:
    """As much as it takes to cancel it."""

    player: str
    question: int
    side: Side
    card: Card | None
    """None for a token."""
    earlier_owner: str | None
    shed: Card | None = None


@dataclass(frozen=True)
class Bid:
    player: str
    count: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Auction:
    against: str
    bid: Bid | None = None


@dataclass(frozen=True)
class Takeover:
    """A Jump In that a Listener has just won, while they may still cancel what was interrupted."""

    against: str
    bid: Bid
    piles_before: Piles


@dataclass(frozen=True)
class Tide:
    player: str
    side: Side
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Showdown:
    question: int
    sides: Mapping[str, Side]
    """The owners, then the Supporters as they join."""
    openers: Mapping[Side, Card] = field(default_factory=dict)
    tides: tuple[Tide, ...] = ()

    @property
    def leader(self) -> tuple[Side, tuple[Card, ...]]:
        if self.tides:
            return self.tides[-1].side, self.tides[-1].cards
        side = max(self.openers, key=lambda side: strength([self.openers[side]]))
        return side, (self.openers[side],)

    @property
    def played(self) -> list[Card]:
        return [*self.openers.values(), *(card for tide in self.tides for card in tide.cards)]

    def owner(self, side: Side) -> str:
        return self.team(side)[0]

    def team(self, side: Side) -> list[str]:
        return [name for name, theirs in self.sides.items() if theirs is side]


@dataclass(frozen=True)
class Result:
    showdown: Showdown
    text: str
    side: Side
    draws: Mapping[str, int]

    @property
    def winner(self) -> str:
        return self.showdown.owner(self.side)


@dataclass(frozen=True)
class State:
    players: tuple[str, ...] = ()
    house_rules: HouseRules = HouseRules()
    seed: int = 0
    gone: frozenset[str] = frozenset()
    deal: Deal = "physical"
    piles: Piles = field(default_factory=dict)
    tokens: Mapping[str, int] = field(default_factory=dict)
    title: str = ""
    elements: tuple[Element, ...] = ()
    exercise: Literal["warm-up", "brainstorm"] | None = None
    questions: Mapping[int, OpenQuestion] = field(default_factory=dict)
    narrator: str | None = None
    drew: bool = False
    auctioned: bool = False
    last_support: Support | None = None
    """Until the next Narrator does anything, a Jump In may still undo it."""
    auction: Auction | None = None
    takeover: Takeover | None = None
    showdown: Showdown | None = None
    time_out: bool = False
    closed_to_questions: bool = False
    climax: bool = False
    results: tuple[Result, ...] = ()

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(name for name in self.players if name not in self.gone)

    @property
    def dealt(self) -> bool:
        return self.deal != "physical"

    @property
    def maximum(self) -> int:
        """Of cards in a hand, or on a Subplot's sheet."""
        return max(5, 10 - len(self.present))

    @property
    def subplots(self) -> list[int]:
        return sorted(set(self.questions) - {CRISIS})

    @property
    def over(self) -> bool:
        return bool(self.results) and self.results[-1].showdown.question == CRISIS

    @property
    def overfull(self) -> list[str]:
        """The Narrator may hold extra cards until the turn ends."""
        return [name for name in self.present if name != self.narrator and len(self.hand(name)) > self.maximum]

    @property
    def waiting(self) -> Wait:
        if self.over:
            return Wait.NOTHING
        if not self.narrator:
            return Wait.STORY
        if self.auction:
            return Wait.AUCTION
        if self.overfull:
            return Wait.DISCARD
        if self.showdown:
            return Wait.TIDES if len(self.showdown.openers) == len(Side) else Wait.OPENERS
        return Wait.TURN

    def hand(self, player: str) -> tuple[Card, ...]:
        return self.piles.get(hand(player), ())

    def count(self, question: int, side: Side) -> int:
        if question == CRISIS:
            return self.questions[CRISIS].tokens.get(side, 0)
        return len(self.piles.get(sheet(question, side), ()))

    def clockwise(self, player: str) -> list[str]:
        """Everyone else who is present, from that player's left."""
        at = self.players.index(player)
        return [name for name in self.players[at + 1 :] + self.players[:at] if name not in self.gone]
