"""The facts of a game of Muse that move no card: its set-up, its seats and its ending."""

from dataclasses import dataclass, replace
from typing import Literal

from assistant.games.muse.events import Fact
from assistant.games.muse.state import Part, Side, State, Step, hand
from assistant.games.players import renamed

_NAMES = frozenset(
    {"players", "gone", "spared", "tokens", "narrator", "owners", "sides", "draws"}
    | {"player", "earlier_owner", "against"}
)


@dataclass(frozen=True)
class StepBegan(Fact):
    """The set-up moved on."""

    step: Step

    def apply(self, state: State) -> State:
        return replace(state, step=self.step, led=True, exercise=None)


@dataclass(frozen=True)
class WayChosen(Fact):
    """The table took to playing light, or to the full count."""

    light: bool

    def apply(self, state: State) -> State:
        return replace(state, light=self.light, last_support=None, takeover=None, drew=False, auctioned=False)


@dataclass(frozen=True)
class Jotted(Fact):
    """An idea was taken down."""

    text: str

    def apply(self, state: State) -> State:
        return replace(state, ideas=(*state.ideas, self.text))


@dataclass(frozen=True)
class Titled(Fact):
    """The story got a name."""

    title: str

    def apply(self, state: State) -> State:
        return replace(state, title=self.title)


@dataclass(frozen=True)
class PaperChecked(Fact):
    """A Story Sheet that is on paper has all its checkmarks."""

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class Withdrawn(Fact):
    """A Subplot was taken off the table unanswered."""

    number: int

    def apply(self, state: State) -> State:
        questions = {number: each for number, each in state.questions.items() if number != self.number}
        return replace(state, questions=questions, just_raised=None)


@dataclass(frozen=True)
class Mended(Fact):
    """Stands before the events that correct an owner, or the count of a player or a sheet, or draw on the bank."""

    what: Literal["owner", "cards", "tokens", "bank"]
    player: str | None = None
    side: Side | None = None
    count: int = 0

    def apply(self, state: State) -> State:
        return replace(state, last_support=None, takeover=None)


@dataclass(frozen=True)
class Stood(Fact):
    """A Jump In's winner cancelled nothing."""

    def apply(self, state: State) -> State:
        return replace(state, last_support=None, takeover=None)


@dataclass(frozen=True)
class Paid(Fact):
    """Stands before the moves that pay a bid which had waited in the stake."""

    player: str
    count: int
    skipped: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class Arrived(Fact):
    """A late arrival sat last, with a token."""

    player: str

    def apply(self, state: State) -> State:
        state = replace(state, spared=frozenset(state.present) - set(state.overfull))
        return replace(state, players=(*state.players, self.player), tokens={**state.tokens, self.player: 1})


@dataclass(frozen=True)
class Renamed(Fact):
    """A player took another name."""

    player: str
    name: str

    def apply(self, state: State) -> State:
        state = renamed(state, self.player, self.name, _NAMES)
        return renamed(state, hand(self.player), hand(self.name), ("piles", "piles_before"))


@dataclass(frozen=True)
class PartTold(Fact):
    """A player finished a part of the Epilogue, or gave its words again."""

    part: Part

    def apply(self, state: State) -> State:
        parts = {each.player: each for each in (*state.epilogue, self.part)}
        return replace(state, epilogue=tuple(parts.values()))


@dataclass(frozen=True)
class Ended(Fact):
    """The Epilogue is told."""

    def apply(self, state: State) -> State:
        return replace(state, ended=True)
