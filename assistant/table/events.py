"""What the table keeps beside any game's own state: who sits there, their songs, and the clock's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from assistant.games.commands import Pace
from assistant.games.events import Event


@dataclass(frozen=True)
class Seating:
    """What the table's own events add up to."""

    players: tuple[str, ...] = ()
    songs: Mapping[str, str] = field(default_factory=dict)
    pace: Pace = "full"
    paused: bool = False
    extra: int = 0
    """Seconds added to the present clock."""
    guided: bool = False
    seed: int = 0
    """Orders the variants of each line."""


class TableEvent(Event[Seating]):
    """Journalled among the game's own events."""

    about = "clock"
    """What an undo says that it took back: a key under `history`."""


@dataclass(frozen=True)
class Seated(TableEvent):
    """The first event of every game."""

    players: tuple[str, ...]
    pace: Pace
    songs: Mapping[str, str]
    seed: int = 0

    def apply(self, state: Seating) -> Seating:
        return Seating(self.players, self.songs, self.pace, seed=self.seed)


@dataclass(frozen=True)
class SongChosen(TableEvent):
    """A player got a song."""

    player: str
    song: str
    """A file in the songs folder, or an absolute path."""

    about = "song"

    def apply(self, state: Seating) -> Seating:
        return replace(state, songs={**state.songs, self.player: self.song})


@dataclass(frozen=True)
class PaceSet(TableEvent):
    """Every clock from here on is full, short or off."""

    pace: Pace

    def apply(self, state: Seating) -> Seating:
        return replace(state, pace=self.pace)


@dataclass(frozen=True)
class ClockPaused(TableEvent):
    """The clock was stopped, or set going again."""

    paused: bool

    def apply(self, state: Seating) -> Seating:
        return replace(state, paused=self.paused)


@dataclass(frozen=True)
class ClockExtended(TableEvent):
    """The present clock got more time."""

    seconds: int

    def apply(self, state: Seating) -> Seating:
        return replace(state, extra=state.extra + self.seconds)


@dataclass(frozen=True)
class Guided(TableEvent):
    """Teaching began or ended."""

    on: bool

    about = "guide"

    def apply(self, state: Seating) -> Seating:
        return replace(state, guided=self.on)


@dataclass(frozen=True)
class SeatAdded(TableEvent):
    """A late arrival sat down, last in the order."""

    player: str

    about = "arrival"

    def apply(self, state: Seating) -> Seating:
        return replace(state, players=(*state.players, self.player))


@dataclass(frozen=True)
class SeatRenamed(TableEvent):
    """A player took another name, and kept their place and song."""

    player: str
    name: str

    about = "name"

    def apply(self, state: Seating) -> Seating:
        names = {player: self.name if player == self.player else player for player in state.players}
        songs = {names.get(player, player): song for player, song in state.songs.items()}
        return replace(state, players=tuple(names.values()), songs=songs)
