"""What the table keeps beside any game's own state: who sits there, their songs, and the clock's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from assistant.games.commands import Pace
from assistant.games.events import Event


@dataclass(frozen=True)
class Seating:
    players: tuple[str, ...] = ()
    songs: Mapping[str, str] = field(default_factory=dict)
    pace: Pace = "full"
    paused: bool = False
    extra: int = 0
    """Seconds added to the present clock."""
    guided: bool = False


class TableEvent(Event[Seating]):
    """Journalled among the game's own events."""

    undone = "the clock change"


@dataclass(frozen=True)
class Seated(TableEvent):
    players: tuple[str, ...]
    pace: Pace
    songs: Mapping[str, str]

    def apply(self, state: Seating) -> Seating:
        return Seating(self.players, self.songs, self.pace)


@dataclass(frozen=True)
class SongChosen(TableEvent):
    player: str
    song: str
    """A file in the songs folder, or an absolute path."""

    undone = "the song"

    def apply(self, state: Seating) -> Seating:
        return replace(state, songs={**state.songs, self.player: self.song})


@dataclass(frozen=True)
class PaceSet(TableEvent):
    pace: Pace

    def apply(self, state: Seating) -> Seating:
        return replace(state, pace=self.pace)


@dataclass(frozen=True)
class ClockPaused(TableEvent):
    paused: bool

    def apply(self, state: Seating) -> Seating:
        return replace(state, paused=self.paused)


@dataclass(frozen=True)
class ClockExtended(TableEvent):
    seconds: int

    def apply(self, state: Seating) -> Seating:
        return replace(state, extra=state.extra + self.seconds)


@dataclass(frozen=True)
class Guided(TableEvent):
    on: bool

    undone = "the guide"

    def apply(self, state: Seating) -> Seating:
        return replace(state, guided=self.on)
