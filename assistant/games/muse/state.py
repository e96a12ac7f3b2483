"""A game of Muse so far. Every card is in one pile; with a real deck, the piles hold only face-down blanks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from assistant.games.muse.cards import Card, strength
from assistant.games.story import Story

CRISIS = 0
DECK, DISCARDS, PLAYED, STAKE = "deck", "discards", "played", "stake"
KINDS = ("seed", "character", "scene", "goal", "relationship", "threat")

Deal = Literal["physical", "secret", "open"]
Piles = Mapping[str, tuple[Card, ...]]


@dataclass(frozen=True)
class HouseRules:
    """The choices that the book leaves open."""

    reserve: bool = True
    """Whether a side's owner may Turn the Tides with the cards set aside. If not, they are dead."""
    light: bool = False
    """Whether a table with real cards starts by reporting only its Questions and verdicts."""


class Side(StrEnum):
    """An Answer to a Question."""

    YES = "yes"
    NO = "no"

    @property
    def other(self) -> "Side":
        return Side.NO if self is Side.YES else Side.YES


class Wait(StrEnum):
    """What the game is waiting for."""

    STORY = "story"
    TURN = "turn"
    AUCTION = "auction"
    OPENERS = "openers"
    TIDES = "tides"
    DISCARD = "discard"
    NOTHING = "nothing"


class Step(StrEnum):
    """The set-up, in the book's order. A step that writes the Story Sheet is named for its kind of line."""

    MATERIALS = "materials"
    WAY = "way"
    SEED = "seed"
    WARM_UP = "warm-up"
    BRAINSTORM = "brainstorm"
    CHARACTER = "character"
    SCENE = "scene"
    GOAL = "goal"
    RELATIONSHIP = "relationship"
    THREAT = "threat"
    CRISIS = "crisis"
    SUBPLOT = "subplot"
    REVISE = "revise"
    REVIEW = "review"
    CHAOS = "chaos"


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
    """A Question and its two Answer Sheets. A Subplot's cards are in the piles."""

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
    """So many cards, face down."""

    player: str
    count: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Auction:
    """A Jump In, and its highest bid so far."""

    against: str
    bid: Bid | None = None


@dataclass(frozen=True)
class Takeover:
    """A Jump In that a Listener has just won, while they may still cancel what was interrupted."""

    against: str
    bid: Bid
    piles_before: Piles
    unpaid: bool = False
    """Whether the bid waits in the stake, until it is known whom the Jump In was against."""


@dataclass(frozen=True)
class Tide:
    """Cards that beat the lead."""

    player: str
    side: Side
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Showdown:
    """A Question being settled."""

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
    """A Question that has its Answer."""

    showdown: Showdown
    text: str
    side: Side
    draws: Mapping[str, int]

    @property
    def winner(self) -> str:
        return self.showdown.owner(self.side)


@dataclass(frozen=True)
class Part:
    """What one player gave of the Epilogue. The winner's words are the Crisis's answer, and are kept as that."""

    player: str
    text: str = ""


@dataclass(frozen=True)
class State:
    """Everything that the events add up to."""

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
    light: bool = False
    """Whether the table keeps its own cards, tokens and turns, so that the counts here mean nothing."""
    step: Step | None = None
    """Where Maestro has led the set-up to."""
    led: bool = False
    ideas: tuple[str, ...] = ()
    """Taken down in the brainstorm."""
    just_raised: int | None = None
    """A Question whose words are being asked for."""
    spared: frozenset[str] = frozenset()
    """Hands that have not been checked since a late arrival lowered the maximum."""
    told: Story = field(default_factory=Story)
    epilogue: tuple[Part, ...] = ()
    ended: bool = False
    phones: frozenset[str] = frozenset()
    """Who has one, while a command is being decided. It is never journalled."""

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
        checked = [name for name in self.present if name != self.narrator and name not in self.spared]
        return [name for name in checked if len(self.hand(name)) > self.maximum and not self.light]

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

    @property
    def written(self) -> list[str]:
        """The words of every Question, line and idea."""
        questions = [each.text for each in self.questions.values()] + [each.text for each in self.results]
        return [*filter(None, questions), *(each.text for each in self.elements), *self.ideas]

    @property
    def awaits_words(self) -> bool:
        """For a Question just raised. A table that keeps its story on paper is asked only the once."""
        return bool(self.just_raised and (self.written or len(self.results) <= 1))

    def lines(self, kind: str) -> list[Element]:
        return [each for each in self.elements if each.kind == kind]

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
