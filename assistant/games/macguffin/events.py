"""The facts of a game of MacGuffin, as the journal stores them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from assistant.games.events import Event
from assistant.games.macguffin.script import Place
from assistant.games.macguffin.state import (
    Claim,
    Ending,
    HouseRules,
    Objection,
    Outcome,
    Phase,
    Play,
    Round,
    Scene,
    Standing,
    State,
    Wait,
)
from assistant.sheets.sheet import Sheet


class Fact(Event[State]):
    """Every MacGuffin event derives from this directly, which is how the journal finds them."""


@dataclass(frozen=True)
class Began(Fact):
    players: tuple[str, ...]
    house_rules: HouseRules
    seed: int

    def apply(self, state: State) -> State:
        return State(self.players, self.house_rules, self.seed, scenes=(Scene("1.1", staff=1),))


@dataclass(frozen=True)
class SheetGiven(Fact):
    player: str
    sheet: Sheet | None
    """None to go back to paper."""

    def apply(self, state: State) -> State:
        sheets = {**state.sheets, self.player: self.sheet}
        return replace(state, sheets={name: sheet for name, sheet in sheets.items() if sheet})


@dataclass(frozen=True)
class Practised(Fact):
    tops: Mapping[str, int]

    def apply(self, state: State) -> State:
        return replace(state, practice=self.tops).with_scene(director=None)


@dataclass(frozen=True)
class Locked(Fact):
    player: str
    play: Play

    def apply(self, state: State) -> State:
        return replace(state, locks={**state.locks, self.player: self.play})


@dataclass(frozen=True)
class Awaited(Fact):
    waiting: Wait
    called: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        return replace(state, waiting=self.waiting, called=self.called)


@dataclass(frozen=True)
class SceneOpened(Fact):
    number: str
    arrived: bool

    def apply(self, state: State) -> State:
        return replace(state, scenes=(*state.scenes, Scene(self.number, arrived=self.arrived)), locks={})


@dataclass(frozen=True)
class Skipped(Fact):
    to: str

    def apply(self, state: State) -> State:
        return replace(state, scenes=(*state.scenes[:-1], Scene(self.to, city=state.city)), locks={})


@dataclass(frozen=True)
class Arrived(Fact):
    scene: str
    city: str | None
    staff: int

    def apply(self, state: State) -> State:
        return state.with_scene(self.scene, arrived=True, city=self.city, staff=self.staff)


@dataclass(frozen=True)
class TollAnswered(Fact):
    player: str
    pays: bool

    def apply(self, state: State) -> State:
        return state.with_scene(tolls={**state.scene.tolls, self.player: self.pays})


@dataclass(frozen=True)
class TollTaken(Fact):
    players: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_scene(tolls={**state.scene.tolls, **dict.fromkeys(self.players, True)})


@dataclass(frozen=True)
class CastChosen(Fact):
    cast: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_scene(cast=self.cast)


@dataclass(frozen=True)
class DirectorChosen(Fact):
    director: str
    by_lot: bool = False

    def apply(self, state: State) -> State:
        return state.with_scene(director=self.director)


@dataclass(frozen=True)
class SceneStarted(Fact):
    opening: Mapping[str, Standing]

    def apply(self, state: State) -> State:
        return state.with_scene(phase=Phase.NARRATION, opening=self.opening)


@dataclass(frozen=True)
class NarrationEnded(Fact):
    def apply(self, state: State) -> State:
        return state.with_scene(phase=Phase.CIRCLING)


@dataclass(frozen=True)
class Revealed(Fact):
    def apply(self, state: State) -> State:
        return state.with_scene(phase=Phase.REVEAL)


@dataclass(frozen=True)
class Played(Fact):
    """A player's whole play after a declaration, a burn or a strike; `claims` are those gained or lost."""

    how: Literal["declared", "burned", "struck"]
    scene: str
    player: str
    play: Play
    claims: tuple[Claim, ...]

    def apply(self, state: State) -> State:
        scene = state.find(self.scene)
        assert scene
        state = state.unlocking(self.player) if self.how == "declared" else state
        return state.with_scene(self.scene, plays={**scene.plays, self.player: self.play})


@dataclass(frozen=True)
class LeftOut(Fact):
    player: str
    claim: Claim
    objection: Objection

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class NegationAnswered(Fact):
    player: str
    negates: bool

    def apply(self, state: State) -> State:
        return state.with_scene(negates=self.negates)


@dataclass(frozen=True)
class RoundHeld(Fact):
    round: Round

    def apply(self, state: State) -> State:
        return replace(state, locks={}).with_scene(rounds=(*state.scene.rounds, self.round))


@dataclass(frozen=True)
class NoteShown(Fact):
    player: str
    height: int | None

    def apply(self, state: State) -> State:
        *earlier, current = state.scene.rounds
        current = replace(current, scores={**current.scores, self.player: self.height})
        return state.unlocking(self.player).with_scene(rounds=(*earlier, current))


@dataclass(frozen=True)
class Placed(Fact):
    """The table's own verdict, in place of the arithmetic."""

    player: str
    place: Place

    def apply(self, state: State) -> State:
        others = {place: name for place, name in state.scene.verdict.items() if name != self.player}
        return replace(state, locks={}).with_scene(phase=Phase.REVEAL, verdict={**others, self.place: self.player})


@dataclass(frozen=True)
class Settled(Fact):
    scene: str
    outcome: Outcome

    def apply(self, state: State) -> State:
        return state.with_scene(self.scene, outcome=self.outcome)


@dataclass(frozen=True)
class TakenBack(Fact):
    """A settled scene is open again, and what followed from it is gone."""

    scene: str

    def apply(self, state: State) -> State:
        kept = [scene.number for scene in state.scenes].index(self.scene) + 1
        return replace(state, scenes=state.scenes[:kept], ending=None, locks={}).with_scene(outcome=None)


@dataclass(frozen=True)
class Corrected(Fact):
    player: str
    what: Literal["desire", "liability"]
    by: int

    def apply(self, state: State) -> State:
        corrections = (*state.corrections, (self.player, self.what, self.by))
        return replace(state, corrections=corrections, ending=None)


@dataclass(frozen=True)
class PlayerLeft(Fact):
    player: str

    def apply(self, state: State) -> State:
        return replace(state.unlocking(self.player), gone=state.gone | {self.player})


@dataclass(frozen=True)
class Ended(Fact):
    ending: Ending

    def apply(self, state: State) -> State:
        return replace(state, ending=self.ending)
