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
    hand,
)


class Fact(Event[State]):
    """Every Muse event derives from this directly, which is how the journal finds them."""


@dataclass(frozen=True)
class Began(Fact):
    """The players sat down, each with a token."""

    players: tuple[str, ...]
    house_rules: HouseRules
    seed: int

    def apply(self, state: State) -> State:
        questions = {CRISIS: OpenQuestion(), 1: OpenQuestion()}
        tokens, light = dict.fromkeys(self.players, 1), self.house_rules.light
        return State(self.players, self.house_rules, self.seed, tokens=tokens, questions=questions, light=light)


@dataclass(frozen=True)
class Dealt(Fact):
    """Maestro shuffled a deck of its own."""

    deal: Deal
    deck: tuple[Card, ...]

    def apply(self, state: State) -> State:
        return replace(state, deal=self.deal, piles={DECK: self.deck}, light=False)


@dataclass(frozen=True)
class Reshuffled(Fact):
    """The discards went back into the deck."""

    deck: tuple[Card, ...]

    def apply(self, state: State) -> State:
        return replace(state, piles={**state.piles, DECK: self.deck, DISCARDS: ()})


@dataclass(frozen=True)
class Moved(Fact):
    """Cards went from one pile to another."""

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
        spared = frozenset(name for name in state.spared if hand(name) != self.target)
        return replace(state, piles={**state.piles, **piles}, spared=spared)


@dataclass(frozen=True)
class TokensGiven(Fact):
    """A player gained tokens, or spent them."""

    player: str
    count: int

    def apply(self, state: State) -> State:
        return replace(state, tokens={**state.tokens, self.player: state.tokens[self.player] + self.count})


@dataclass(frozen=True)
class ExerciseBegan(Fact):
    """The warm-up or the brainstorm went on the clock."""

    exercise: Literal["warm-up", "brainstorm"]

    def apply(self, state: State) -> State:
        return replace(state, exercise=self.exercise)


@dataclass(frozen=True)
class StoryWritten(Fact):
    """The Story Sheet changed, and now reads so."""

    how: Literal["chosen", "added", "removed", "checked", "changed", "unchecked", "all checked"]
    title: str
    elements: tuple[Element, ...]

    def apply(self, state: State) -> State:
        return replace(state, title=self.title, elements=self.elements)


@dataclass(frozen=True)
class QuestionSet(Fact):
    """A Question was raised, or its words or sheets changed."""

    how: Literal["raised", "worded", "changed"]
    number: int
    question: OpenQuestion

    def apply(self, state: State) -> State:
        unworded = self.number if self.how == "raised" and not self.question.text else None
        return replace(state, questions={**state.questions, self.number: self.question}, just_raised=unworded)


@dataclass(frozen=True)
class TurnBegan(Fact):
    """Someone became the Narrator."""

    narrator: str
    after: Support | None = None

    def apply(self, state: State) -> State:
        state = replace(state, spared=state.spared - {state.narrator}, exercise=None, step=None, just_raised=None)
        state = replace(state, narrator=self.narrator, drew=False, auctioned=False, time_out=False)
        return replace(state, last_support=self.after, takeover=None)


@dataclass(frozen=True)
class Drew(Fact):
    """The Narrator took the turn's one draw."""

    def apply(self, state: State) -> State:
        return replace(state, drew=True, last_support=None, takeover=None, time_out=False, just_raised=None)


@dataclass(frozen=True)
class Supported(Fact):
    """Stands before the events that put a card or token on an Answer."""

    support: Support

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class Discarded(Fact):
    """Stands before the move that brings a hand down to the maximum."""

    player: str
    count: int

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class AuctionSet(Fact):
    """A Jump In opened, got a bid, or closed with none."""

    auction: Auction | None

    def apply(self, state: State) -> State:
        return replace(state, auction=self.auction, time_out=False)


@dataclass(frozen=True)
class Matched(Fact):
    """A Narrator matched the highest bid."""

    player: str
    bid: Bid

    def apply(self, state: State) -> State:
        return replace(state, auction=None, auctioned=self.player == state.narrator, last_support=None)


@dataclass(frozen=True)
class TookOver(Fact):
    """A Listener won the Jump In."""

    against: str
    bid: Bid
    skipped: tuple[str, ...]
    unpaid: bool = False

    def apply(self, state: State) -> State:
        takeover = Takeover(self.against, self.bid, state.piles, self.unpaid)
        return replace(state, auction=None, auctioned=True, narrator=self.bid.player, takeover=takeover)


@dataclass(frozen=True)
class Repaid(Fact):
    """A Jump In turns out to have been against the Narrator before, so its payments are taken back."""

    piles: Piles

    def apply(self, state: State) -> State:
        return replace(state, piles=self.piles)


@dataclass(frozen=True)
class Cancelled(Fact):
    """A Jump In's winner stopped what was interrupted."""

    what: Literal["support", "showdown", "narration", "Support", "Showdown", "last few words"]
    """Only the first release wrote the last three."""

    def apply(self, state: State) -> State:
        return replace(state, takeover=None, last_support=None, showdown=None)


@dataclass(frozen=True)
class ShowdownCalled(Fact):
    """A Showdown began."""

    showdown: Showdown

    def apply(self, state: State) -> State:
        return replace(state, showdown=self.showdown, last_support=None, takeover=None, time_out=False)


@dataclass(frozen=True)
class Opened(Fact):
    """A side showed its lowest card."""

    side: Side
    card: Card

    def apply(self, state: State) -> State:
        assert state.showdown
        openers = {**state.showdown.openers, self.side: self.card}
        return replace(state, showdown=replace(state.showdown, openers=openers), takeover=None)


@dataclass(frozen=True)
class Joined(Fact):
    """A player took a side in the Showdown."""

    player: str
    side: Side

    def apply(self, state: State) -> State:
        assert state.showdown
        return replace(state, showdown=replace(state.showdown, sides={**state.showdown.sides, self.player: self.side}))


@dataclass(frozen=True)
class TideTurned(Fact):
    """A player beat the lead."""

    tide: Tide

    def apply(self, state: State) -> State:
        assert state.showdown
        sides = {**state.showdown.sides, self.tide.player: self.tide.side}
        return replace(state, showdown=replace(state.showdown, sides=sides, tides=(*state.showdown.tides, self.tide)))


@dataclass(frozen=True)
class Answered(Fact):
    """A Showdown was settled."""

    result: Result

    def apply(self, state: State) -> State:
        questions = {n: question for n, question in state.questions.items() if n != self.result.showdown.question}
        return replace(state, questions=questions, showdown=None, results=(*state.results, self.result))


@dataclass(frozen=True)
class TimeOutSet(Fact):
    """A Time Out began or ended."""

    on: bool

    def apply(self, state: State) -> State:
        return replace(state, time_out=self.on)


@dataclass(frozen=True)
class QuestionsClosed(Fact):
    """The table disallowed new Questions."""

    def apply(self, state: State) -> State:
        return replace(state, closed_to_questions=True)


@dataclass(frozen=True)
class ClimaxCame(Fact):
    """The Crisis may now have its Showdown."""

    def apply(self, state: State) -> State:
        return replace(state, climax=True)


@dataclass(frozen=True)
class Corrected(Fact):
    """How the first release marked a correction. It is still read; `Mended` is written."""

    words: str = ""

    def apply(self, state: State) -> State:
        return replace(state, last_support=None, takeover=None)


@dataclass(frozen=True)
class PlayerLeft(Fact):
    """A player left for good."""

    player: str

    def apply(self, state: State) -> State:
        return replace(state, gone=state.gone | {self.player}, last_support=None, takeover=None)
