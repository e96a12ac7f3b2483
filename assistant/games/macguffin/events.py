"""The facts of a game of MacGuffin, as the journal stores them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from assistant.games.events import Event
from assistant.games.macguffin.places import Moves, carried_over
from assistant.games.macguffin.plays import Claim, Note, Objection, Play
from assistant.games.macguffin.script import Place
from assistant.games.macguffin.state import (
    Blank,
    Ending,
    GenreName,
    HouseRules,
    Outcome,
    Phase,
    Round,
    Scene,
    Standing,
    State,
    Wait,
)
from assistant.games.players import renamed
from assistant.sheets.sheet import Sheet

_HOLD_NAMES = frozenset(
    "players gone late corrections called choosing sheets locks practice tolls cast director opening plays verdict "  # noqa: SIM905
    "entered away target among scores shown ranking totals growth winner damaged dead player".split()
)


class Fact(Event[State]):
    """Every MacGuffin event derives from this directly, which is how the journal finds them."""


@dataclass(frozen=True)
class Began(Fact):
    """The players sat down."""

    players: tuple[str, ...]
    house_rules: HouseRules
    seed: int

    def apply(self, state: State) -> State:
        return State(self.players, self.house_rules, self.seed, scenes=(Scene("1.1", staff=1),))


@dataclass(frozen=True)
class SheetGiven(Fact):
    """A player's sheet became known, or stopped being."""

    player: str
    sheet: Sheet | None
    """None to go back to paper."""

    def apply(self, state: State) -> State:
        sheets = {**state.sheets, self.player: self.sheet}
        return replace(state, sheets={name: sheet for name, sheet in sheets.items() if sheet})


@dataclass(frozen=True)
class SheetMended(Fact):
    """One staff of a sheet was corrected. What was spent on it stays spent."""

    player: str
    sheet: Sheet
    staff: int
    moves: Moves

    def apply(self, state: State) -> State:
        state = carried_over(state, self.player, self.staff, self.moves)
        return replace(state, sheets={**state.sheets, self.player: self.sheet})


@dataclass(frozen=True)
class Practised(Fact):
    """Newcomers named their top notes."""

    tops: Mapping[str, int] | None
    """None once there is no paper to practise on."""

    def apply(self, state: State) -> State:
        return replace(state, practice=self.tops).with_scene(director=None)


@dataclass(frozen=True)
class Locked(Fact):
    """A player committed to a play that nobody may see yet."""

    player: str
    play: Play

    def apply(self, state: State) -> State:
        return replace(state, locks={**state.locks, self.player: self.play})


@dataclass(frozen=True)
class Awaited(Fact):
    """What the game waits for, and from whom. It ends every entry."""

    waiting: Wait
    called: tuple[str, ...] = ()
    choosing: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        return replace(state, waiting=self.waiting, called=self.called, choosing=self.choosing)


@dataclass(frozen=True)
class SceneOpened(Fact):
    """The Script moved on."""

    number: str
    arrived: bool

    def apply(self, state: State) -> State:
        return replace(state, scenes=(*state.scenes, Scene(self.number, arrived=self.arrived)), locks={})


@dataclass(frozen=True)
class Skipped(Fact):
    """The table jumped ahead."""

    to: str

    def apply(self, state: State) -> State:
        return replace(state, scenes=(*state.scenes[:-1], Scene(self.to, city=state.city)), locks={})


@dataclass(frozen=True)
class Arrived(Fact):
    """A locale got its city and staff."""

    scene: str
    city: str | None
    staff: int

    def apply(self, state: State) -> State:
        return state.with_scene(self.scene, arrived=True, city=self.city, staff=self.staff)


@dataclass(frozen=True)
class TollAnswered(Fact):
    """A latecomer paid, or sat out."""

    player: str
    pays: bool

    def apply(self, state: State) -> State:
        return state.with_scene(tolls={**state.scene.tolls, self.player: self.pays})


@dataclass(frozen=True)
class TollTaken(Fact):
    """The Denouement's toll was paid."""

    players: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_scene(tolls={**state.scene.tolls, **dict.fromkeys(self.players, True)})


@dataclass(frozen=True)
class CastChosen(Fact):
    """Who is in the scene."""

    cast: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_scene(cast=self.cast)


@dataclass(frozen=True)
class DirectorChosen(Fact):
    """Who sets the scene."""

    director: str
    by_lot: bool = False

    def apply(self, state: State) -> State:
        return state.with_scene(director=self.director)


@dataclass(frozen=True)
class SceneStarted(Fact):
    """The telling began, with these standings."""

    opening: Mapping[str, Standing]

    def apply(self, state: State) -> State:
        return replace(state, blanks=()).with_scene(phase=Phase.NARRATION, opening=self.opening)


@dataclass(frozen=True)
class NarrationEnded(Fact):
    """The telling ended, and circling began."""

    def apply(self, state: State) -> State:
        return state.with_scene(phase=Phase.CIRCLING)


@dataclass(frozen=True)
class Revealed(Fact):
    """Pens went down."""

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
    """A claim counted for nothing."""

    player: str
    claim: Claim
    objection: Objection

    def apply(self, state: State) -> State:
        return state


@dataclass(frozen=True)
class NegationAnswered(Fact):
    """The leader negated, or let the drop stand."""

    player: str
    negates: bool

    def apply(self, state: State) -> State:
        return state.with_scene(negates=self.negates)


@dataclass(frozen=True)
class RoundHeld(Fact):
    """A tie-break or bid was opened, or decided without notes."""

    round: Round

    def apply(self, state: State) -> State:
        return replace(state, locks={}).with_scene(rounds=(*state.scene.rounds, self.round))


@dataclass(frozen=True)
class NoteShown(Fact):
    """A bare note was turned up."""

    player: str
    height: int | None
    place: int | None = None
    staff: int | None = None

    def apply(self, state: State) -> State:
        *earlier, current = state.scene.rounds
        shown = {**current.shown, self.player: Note(self.height, place=self.place, staff=self.staff)}
        current = replace(current, scores={**current.scores, self.player: self.height}, shown=shown)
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
    """A scene got its outcome, or new figures for it."""

    scene: str
    outcome: Outcome

    def apply(self, state: State) -> State:
        locks = {} if self.scene == state.scene.number else state.locks
        return replace(state, locks=locks).with_scene(self.scene, outcome=self.outcome)


@dataclass(frozen=True)
class TakenBack(Fact):
    """A settled scene is open again, and what followed from it is gone."""

    scene: str

    def apply(self, state: State) -> State:
        kept = [scene.number for scene in state.scenes].index(self.scene) + 1
        return replace(state, scenes=state.scenes[:kept], ending=None, locks={}).with_scene(outcome=None)


@dataclass(frozen=True)
class Corrected(Fact):
    """The table changed a figure by hand."""

    player: str
    what: Literal["desire", "liability"]
    by: int

    def apply(self, state: State) -> State:
        # One running total for each figure, so that a standing costs the same however often it was corrected.
        totals = Counter({(player, what): by for player, what, by in state.corrections})
        totals[self.player, self.what] += self.by
        return replace(state, corrections=tuple((*figure, by) for figure, by in totals.items()), ending=None)


@dataclass(frozen=True)
class PlayerLeft(Fact):
    """A player left for good."""

    player: str

    def apply(self, state: State) -> State:
        blanks = tuple(blank for blank in state.blanks if blank.player != self.player)
        return replace(state.unlocking(self.player), gone=state.gone | {self.player}, blanks=blanks)


@dataclass(frozen=True)
class PlayerJoined(Fact):
    """Someone sat down late."""

    player: str

    def apply(self, state: State) -> State:
        return replace(state, players=(*state.players, self.player), late=state.late | {self.player})


@dataclass(frozen=True)
class Entered(Fact):
    """Late arrivals came into the story."""

    players: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_scene(entered=state.scene.entered + self.players)


@dataclass(frozen=True)
class Stepped(Fact):
    """A player stepped out of this scene, or back in."""

    player: str
    out: bool

    def apply(self, state: State) -> State:
        away = state.scene.away | {self.player} if self.out else state.scene.away - {self.player}
        return state.unlocking(self.player).with_scene(away=away)


@dataclass(frozen=True)
class PlayerRenamed(Fact):
    """A player took another name, for what is past too."""

    player: str
    name: str

    def apply(self, state: State) -> State:
        return replace(
            renamed(state, self.player, self.name, _HOLD_NAMES), told=state.told.renaming(self.player, self.name)
        )


@dataclass(frozen=True)
class Withdrew(Fact):
    """A player took their lock back."""

    player: str

    def apply(self, state: State) -> State:
        return state.unlocking(self.player)


@dataclass(frozen=True)
class BlanksLeft(Fact):
    """What there is still to ask about the characters. None ends the asking."""

    blanks: tuple[Blank, ...]

    def apply(self, state: State) -> State:
        return replace(state, blanks=self.blanks)


@dataclass(frozen=True)
class GenreChosen(Fact):
    """The table changed how the game is told."""

    genre: GenreName

    def apply(self, state: State) -> State:
        return replace(state, house_rules=replace(state.house_rules, genre=self.genre))


@dataclass(frozen=True)
class LyricsAllowed(Fact):
    """The table allowed the lyric's bump, or barred it."""

    on: bool

    def apply(self, state: State) -> State:
        return replace(state, house_rules=replace(state.house_rules, lyrics=self.on))


@dataclass(frozen=True)
class Ended(Fact):
    """The game got its ending."""

    ending: Ending

    def apply(self, state: State) -> State:
        return replace(state, ending=self.ending)
