"""The facts of a game of Muse, as the journal stores them."""

from dataclasses import dataclass, replace
from typing import Literal

from assistant.games.events import Event
from assistant.games.muse.cards import FACE_DOWN, Card
from assistant.games.muse.state import (
    CRISIS,
    DECK,
    DISCARDS,
    Auction,
    Bid,
    Deal,
    Element,
    HouseRules,
    OpenQuestion,
    Piles,
    Result,
    Showdown,
    Side,
    State,
    Support,
    Takeover,
    Tide,
)


class Fact(Event[State]):
    """Every Muse event derives from this directly, which is how the journal finds them."""


@dataclass(frozen=True)
class Began(Fact):
    players: tuple[str, ...]
    house_rules: HouseRules
    seed: int

    def apply(self, state: State) -> State:
        questions = {CRISIS: OpenQuestion(), 1: OpenQuestion()}
        return State(
            self.players, self.house_rules, self.seed, tokens=dict.fromkeys(self.players, 1), questions=questions
        )


@dataclass(frozen=True)
class Dealt(Fact):
    deal: Deal
    deck: tuple[Card, ...]

    def apply(self, state: State) -> State:
        return replace(state, deal=self.deal, piles={DECK: self.deck})


@dataclass(frozen=True)
class Reshuffled(Fact):
    deck: tuple[Card, ...]

    def apply(self, state: State) -> State:
        return replace(state, piles={**state.piles, DECK: self.deck, DISCARDS: ()})


@dataclass(frozen=True)
class Moved(Fact):
    cards: tuple[Card, ...]
    source: str
    target: str

    def apply(self, state: State) -> State:
        left = list(state.piles.get(self.source, ()))
        for card in self.cards:
            # The count of a real hand may be behind, as people forget to report a draw.
            if state.dealt or left:
                left.remove(card if state.dealt else FACE_DOWN)
        arriving = self.cards if state.dealt else (FACE_DOWN,) * len(self.cards)
        piles = {self.source: tuple(left), self.target: state.piles.get(self.target, ()) + arriving}
        return replace(state, piles={**state.piles, **piles})


@dataclass(frozen=True)
class TokensGiven(Fact):
    player: str
    count: int

    def apply(self, state: State) -> State:
        return replace(state, tokens={**state.tokens, self.player: state.tokens[self.player] + self.count})


@dataclass(frozen=True)
class ExerciseBegan(Fact):
    exercise: Literal["warm-up", "brainstorm"]

    def apply(self, state: State) -> State:
        return replace(state, exercise=self.exercise)


@dataclass(frozen=True)
class StoryWritten(Fact):
    how: Literal["chosen", "added", "removed", "checked"]
    title: str
    elements: tuple[Element, ...]

    def apply(self, state: State) -> State:
        return replace(state, title=self.title, elements=self.elements)


@dataclass(frozen=True)
class QuestionSet(Fact):
    how: Literal["raised", "worded", "changed"]
    number: int
    question: OpenQuestion

    def apply(self, state: State) -> State:
        return replace(state, questions={**state.questions, self.number: self.question})


@dataclass(frozen=True)
class TurnBegan(Fact):
    narrator: str
    after: Support | None = None

    def apply(self, state: State) -> State:
        state = replace(state, narrator=self.narrator, drew=False, auctioned=False, time_out=False, exercise=None)
        return replace(state, last_support=self.after, takeover=None)


@dataclass(frozen=True)
class Drew(Fact):
    def apply(self, state: State) -> State:
        return replace(state, drew=True, last_support=None, takeover=None, time_out=False)


@dataclass(frozen=True)
class Supported(Fact):
    support: Support

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class Discarded(Fact):
    player: str
    count: int

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class AuctionSet(Fact):
    auction: Auction | None

    def apply(self, state: State) -> State:
        return replace(state, auction=self.auction, time_out=False)


@dataclass(frozen=True)
class Matched(Fact):
    player: str
    bid: Bid

    def apply(self, state: State) -> State:
        return replace(state, auction=None, auctioned=self.player == state.narrator, last_support=None)


@dataclass(frozen=True)
class TookOver(Fact):
    against: str
    bid: Bid
    skipped: tuple[str, ...]

    def apply(self, state: State) -> State:
        takeover = Takeover(self.against, self.bid, state.piles)
        return replace(state, auction=None, auctioned=True, narrator=self.bid.player, takeover=takeover)


@dataclass(frozen=True)
class Repaid(Fact):
    """A Jump In turns out to have been against the Narrator before, so its payments are taken back."""

    piles: Piles

    def apply(self, state: State) -> State:
        return replace(state, piles=self.piles)


@dataclass(frozen=True)
class Cancelled(Fact):
    what: Literal["Support", "Showdown", "last few words"]

    def apply(self, state: State) -> State:
        return replace(state, takeover=None, last_support=None, showdown=None)


@dataclass(frozen=True)
class ShowdownCalled(Fact):
    showdown: Showdown

    def apply(self, state: State) -> State:
        return replace(state, showdown=self.showdown, last_support=None, takeover=None, time_out=False)


@dataclass(frozen=True)
class Opened(Fact):
    side: Side
    card: Card

    def apply(self, state: State) -> State:
        assert state.showdown
        openers = {**state.showdown.openers, self.side: self.card}
        return replace(state, showdown=replace(state.showdown, openers=openers), takeover=None)


@dataclass(frozen=True)
class Joined(Fact):
    player: str
    side: Side

    def apply(self, state: State) -> State:
        assert state.showdown
        return replace(state, showdown=replace(state.showdown, sides={**state.showdown.sides, self.player: self.side}))


@dataclass(frozen=True)
class TideTurned(Fact):
    tide: Tide

    def apply(self, state: State) -> State:
        assert state.showdown
        sides = {**state.showdown.sides, self.tide.player: self.tide.side}
        return replace(state, showdown=replace(state.showdown, sides=sides, tides=(*state.showdown.tides, self.tide)))


@dataclass(frozen=True)
class Answered(Fact):
    result: Result

    def apply(self, state: State) -> State:
        questions = {n: question for n, question in state.questions.items() if n != self.result.showdown.question}
        return replace(state, questions=questions, showdown=None, results=(*state.results, self.result))


@dataclass(frozen=True)
class TimeOutSet(Fact):
    on: bool

    def apply(self, state: State) -> State:
        return replace(state, time_out=self.on)


@dataclass(frozen=True)
class QuestionsClosed(Fact):
    def apply(self, state: State) -> State:
        return replace(state, closed_to_questions=True)


@dataclass(frozen=True)
class ClimaxCame(Fact):
    def apply(self, state: State) -> State:
        return replace(state, climax=True)


@dataclass(frozen=True)
class Corrected(Fact):
    """Stands before the events that make the correction, and keeps what to say of it."""

    words: str

    def apply(self, state: State) -> State:
        return replace(state, last_support=None, takeover=None)


@dataclass(frozen=True)
class PlayerLeft(Fact):
    player: str

    def apply(self, state: State) -> State:
        return replace(state, gone=state.gone | {self.player}, last_support=None, takeover=None)
