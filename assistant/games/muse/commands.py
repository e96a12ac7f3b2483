"""What players ask of a game of Muse. A question of None means the only one that fits."""

from dataclasses import dataclass
from typing import Literal

from assistant.games.commands import Query
from assistant.games.muse.cards import Card
from assistant.games.muse.state import Side
from assistant.language.phrase import Command, Dictated


@dataclass(frozen=True)
class Exercise(Command):
    """Starts the warm-up or the brainstorm."""

    which: Literal["warm-up", "brainstorm"]


@dataclass(frozen=True)
class DealCards(Command):
    """Plays with Maestro's deck."""

    hands: Literal["secret", "open"] | None = None


@dataclass(frozen=True)
class ChooseStory(Command):
    """Takes a ready-made Story Sheet."""

    title: str
    confirmed: bool = False


@dataclass(frozen=True)
class _OfAKind:
    """Puts `kind` before `text` among the fields."""

    kind: str


@dataclass(frozen=True)
class Write(Dictated, _OfAKind):
    """Adds a line to the Story Sheet."""


@dataclass(frozen=True)
class Erase(Command):
    """Removes a line: the one with exactly these words, or else the one in that place."""

    kind: str
    place: int = 1
    line: str | None = None


@dataclass(frozen=True)
class Word(Dictated):
    """Gives a Question its words."""

    question: int | None = None


@dataclass(frozen=True)
class Narrate(Command):
    """Starts the story, or says whose turn it is."""

    player: str | None = None


@dataclass(frozen=True)
class Volunteer(Command):
    """To narrate, by someone who gave no name."""


@dataclass(frozen=True)
class Finished(Command):
    """With the bids, the tides or the turn: whichever is going on."""


@dataclass(frozen=True)
class Draw(Command):
    """The Narrator's one draw."""

    reason: Literal["checkmark", "praise", "empty hand"] | None = None
    player: str | None = None


@dataclass(frozen=True)
class Check(Command):
    """Checks off a line: the one with exactly these words, or else the one in that place."""

    kind: str
    place: int = 1
    line: str | None = None


@dataclass(frozen=True)
class PlayCard(Command):
    """Supports an Answer to a Subplot."""

    side: Side
    question: int | None = None
    card: Card | None = None
    player: str | None = None


@dataclass(frozen=True)
class PlayToken(Command):
    """Supports an Answer to the Crisis."""

    side: Side
    player: str | None = None


@dataclass(frozen=True)
class EndTurn(Command):
    """Passes the turn; in the set-up and the Epilogue, moves on."""


@dataclass(frozen=True)
class Discard(Command):
    """Brings a dealt hand down to the maximum."""

    player: str | None = None
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class JumpIn(Command):
    """Opens the bidding for the turn."""

    on_support: bool = False


@dataclass(frozen=True)
class PlaceBid(Command):
    """A Listener's bid."""

    count: int
    player: str | None = None
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Match(Command):
    """A Narrator pays the highest bid."""

    player: str | None = None
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class CloseBids(Command):
    """Ends the bidding, perhaps because a Narrator will not match."""

    declining: str | None = None


@dataclass(frozen=True)
class CancelThat(Command):
    """A Jump In's winner stops what was interrupted."""


@dataclass(frozen=True)
class TimeOut(Command):
    """Begins or ends a break."""

    on: bool


@dataclass(frozen=True)
class Raise(Dictated):
    """Opens a Subplot."""

    text: str = ""


@dataclass(frozen=True)
class NoMoreQuestions(Command):
    """Disallows new Subplots."""


@dataclass(frozen=True)
class Climax(Command):
    """Allows the Crisis its Showdown."""


@dataclass(frozen=True)
class StartShowdown(Command):
    """Calls a Showdown."""

    question: int | None = None


@dataclass(frozen=True)
class Reveal(Command):
    """Turns up the sheets of a dealt game."""


@dataclass(frozen=True)
class Show(Command):
    """Names a side's lowest card."""

    side: Side
    card: Card


@dataclass(frozen=True)
class TurnTide(Command):
    """Plays cards against the lead."""

    cards: tuple[Card, ...]
    player: str | None = None
    side: Side | None = None
    from_reserve: bool = False


@dataclass(frozen=True)
class NoTakers(Command):
    """Closes a Showdown."""


@dataclass(frozen=True)
class Join(Command):
    """Names Supporters whose cards were not reported."""

    supporters: tuple[tuple[str, Side], ...]


@dataclass(frozen=True)
class Verdict(Command):
    """How a Showdown came out, when the table played it alone."""

    side: Side | None
    count: int | None = None
    supporters: tuple[tuple[str, Side], ...] = ()
    winner: str | None = None
    question: int | None = None
    allies: tuple[str, ...] = ()
    """Supporters of whichever side won."""


@dataclass(frozen=True)
class TakeToken(Command):
    """Takes tokens from the bank."""

    player: str | None = None
    count: int = 1


@dataclass(frozen=True)
class TopUp(Command):
    """Takes from the bank just the tokens that the Crisis lacks."""


@dataclass(frozen=True)
class PlayLight(Command):
    """Chooses between the light way to play and the full count."""

    on: bool


@dataclass(frozen=True)
class LetItStand(Command):
    """A Jump In's winner cancels nothing."""


@dataclass(frozen=True)
class Own(Command):
    """Corrects a sheet's owner."""

    player: str
    side: Side
    question: int | None = None


@dataclass(frozen=True)
class SetHolding(Command):
    """Corrects a player's count."""

    player: str
    count: int
    what: Literal["cards", "tokens"]


@dataclass(frozen=True)
class SetSheet(Command):
    """Corrects a sheet's count."""

    side: Side
    count: int
    what: Literal["cards", "tokens"]
    question: int | None = None


@dataclass(frozen=True)
class WhoNarrates(Query):
    """Asks whose turn it is."""


@dataclass(frozen=True)
class WhichQuestions(Query):
    """Asks what is open, and who backs it."""


@dataclass(frozen=True)
class ReadStory(Query):
    """Asks for the lines that have no checkmark."""


@dataclass(frozen=True)
class ReadHand(Query):
    """Asks what a player holds."""

    player: str | None = None
