"""What players ask of a game of Muse. A question of None means the only one that fits."""

from dataclasses import dataclass
from typing import Literal

from assistant.games.commands import Query
from assistant.games.muse.cards import Card
from assistant.games.muse.state import Side
from assistant.language.phrase import Command


@dataclass(frozen=True)
class Exercise(Command):
    which: Literal["warm-up", "brainstorm"]


@dataclass(frozen=True)
class DealCards(Command):
    hands: Literal["secret", "open"] | None = None


@dataclass(frozen=True)
class ChooseStory(Command):
    title: str


@dataclass(frozen=True)
class Write(Command):
    kind: str
    text: str


@dataclass(frozen=True)
class Erase(Command):
    kind: str
    place: int = 1


@dataclass(frozen=True)
class Word(Command):
    text: str
    question: int | None = None


@dataclass(frozen=True)
class Narrate(Command):
    player: str | None = None


@dataclass(frozen=True)
class Volunteer(Command):
    """To narrate, by someone who gave no name."""


@dataclass(frozen=True)
class Finished(Command):
    """With the bids, the tides or the turn: whichever is going on."""


@dataclass(frozen=True)
class Draw(Command):
    reason: Literal["checkmark", "praise", "empty hand"] | None = None
    player: str | None = None


@dataclass(frozen=True)
class Check(Command):
    kind: str
    place: int = 1


@dataclass(frozen=True)
class PlayCard(Command):
    side: Side
    question: int | None = None
    card: Card | None = None
    player: str | None = None


@dataclass(frozen=True)
class PlayToken(Command):
    side: Side
    player: str | None = None


@dataclass(frozen=True)
class EndTurn(Command): ...


@dataclass(frozen=True)
class Discard(Command):
    player: str | None = None
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class JumpIn(Command):
    on_support: bool = False


@dataclass(frozen=True)
class PlaceBid(Command):
    count: int
    player: str | None = None
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Match(Command):
    player: str | None = None
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class CloseBids(Command): ...


@dataclass(frozen=True)
class CancelThat(Command): ...


@dataclass(frozen=True)
class TimeOut(Command):
    on: bool


@dataclass(frozen=True)
class Raise(Command):
    text: str = ""


@dataclass(frozen=True)
class NoMoreQuestions(Command): ...


@dataclass(frozen=True)
class Climax(Command): ...


@dataclass(frozen=True)
class StartShowdown(Command):
    question: int | None = None


@dataclass(frozen=True)
class Reveal(Command): ...


@dataclass(frozen=True)
class Show(Command):
    side: Side
    card: Card


@dataclass(frozen=True)
class TurnTide(Command):
    cards: tuple[Card, ...]
    player: str | None = None
    side: Side | None = None
    from_reserve: bool = False


@dataclass(frozen=True)
class NoTakers(Command): ...


@dataclass(frozen=True)
class Join(Command):
    supporters: tuple[tuple[str, Side], ...]


@dataclass(frozen=True)
class Verdict(Command):
    side: Side
    count: int | None = None
    supporters: tuple[tuple[str, Side], ...] = ()


@dataclass(frozen=True)
class TakeToken(Command):
    player: str | None = None
    count: int = 1


@dataclass(frozen=True)
class Own(Command):
    player: str
    side: Side
    question: int | None = None


@dataclass(frozen=True)
class SetHolding(Command):
    player: str
    count: int
    what: Literal["cards", "tokens"]


@dataclass(frozen=True)
class SetSheet(Command):
    side: Side
    count: int
    what: Literal["cards", "tokens"]
    question: int | None = None


@dataclass(frozen=True)
class WhoNarrates(Query): ...


@dataclass(frozen=True)
class WhichQuestions(Query): ...


@dataclass(frozen=True)
class ReadStory(Query): ...


@dataclass(frozen=True)
class ReadHand(Query):
    player: str | None = None
