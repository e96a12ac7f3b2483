"""What may be said at any table, whatever the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from assistant.games.soundtrack import Ambience, Mood
from assistant.language.phrase import Command
from assistant.sheets.sheet import Sheet

Pace = Literal["full", "short", "none"]


@dataclass(frozen=True)
class Answer(Command):
    """Means something only while a question is open."""

    is_answer = True


@dataclass(frozen=True)
class Yes(Answer): ...


@dataclass(frozen=True)
class No(Answer): ...


@dataclass(frozen=True)
class Cancel(Answer): ...


@dataclass(frozen=True)
class Name(Answer):
    player: str


@dataclass(frozen=True)
class Number(Answer):
    value: int


@dataclass(frozen=True)
class Query(Command):
    """Asks about the game and changes nothing."""

    harmless = True


@dataclass(frozen=True)
class Why(Query): ...


@dataclass(frozen=True)
class Score(Query): ...


@dataclass(frozen=True)
class Recap(Query): ...


@dataclass(frozen=True)
class Rule(Query):
    topic: str


@dataclass(frozen=True)
class Idea(Query):
    kind: str
    turn: int = 0
    """Counted by the table, so that asking again gets another."""

    def pick(self, ideas: Sequence[str], seed: int) -> str:
        return Random(seed).sample(ideas, len(ideas))[self.turn % len(ideas)]


@dataclass(frozen=True)
class UseIdea(Answer):
    """Takes the idea that has just been offered, as "yes" does."""


@dataclass(frozen=True)
class Practise(Command): ...


@dataclass(frozen=True)
class Leave(Command):
    player: str
    confirmed: bool = False


@dataclass(frozen=True)
class FromSeat(Command):
    """Sent from a player's own phone, where it may be a secret."""

    seat: str
    command: Command


@dataclass(frozen=True)
class GiveSheet(Command):
    player: str
    sheet: Sheet | None = None
    """None to play from paper."""


@dataclass(frozen=True)
class TableCommand(Command):
    """Never reaches the game."""


@dataclass(frozen=True)
class Help(TableCommand):
    harmless = True


@dataclass(frozen=True)
class Repeat(TableCommand):
    harmless = True


@dataclass(frozen=True)
class Undo(TableCommand): ...


@dataclass(frozen=True)
class Redo(TableCommand): ...


@dataclass(frozen=True)
class Mistake(TableCommand):
    """Offers an undo: the complaint may be about the story."""


@dataclass(frozen=True)
class Overrule(TableCommand): ...


@dataclass(frozen=True)
class QuickGame(TableCommand):
    seats: int
    confirmed: bool = False


@dataclass(frozen=True)
class StartGame(TableCommand):
    game: str
    players: tuple[str, ...]
    house_rules: Mapping[str, Any]
    ready_made: bool = False
    guided: bool = False


@dataclass(frozen=True)
class OpenGame(TableCommand):
    number: int


@dataclass(frozen=True)
class Teach(TableCommand):
    on: bool


@dataclass(frozen=True)
class PowerOff(TableCommand):
    confirmed: bool = False


@dataclass(frozen=True)
class TableCode(TableCommand):
    harmless = True


@dataclass(frozen=True)
class HandOver(TableCommand):
    player: str


@dataclass(frozen=True)
class Adjourn(TableCommand): ...


@dataclass(frozen=True)
class NewGame(TableCommand):
    confirmed: bool = False


@dataclass(frozen=True)
class Listen(TableCommand):
    on: bool


@dataclass(frozen=True)
class ClockCommand(TableCommand): ...


@dataclass(frozen=True)
class TimeLeft(ClockCommand):
    harmless = True


@dataclass(frozen=True)
class PauseClock(ClockCommand): ...


@dataclass(frozen=True)
class ResumeClock(ClockCommand): ...


@dataclass(frozen=True)
class ExtendClock(ClockCommand):
    minutes: int = 1


@dataclass(frozen=True)
class SetPace(ClockCommand):
    pace: Pace


@dataclass(frozen=True)
class SoundCommand(TableCommand):
    harmless = True


@dataclass(frozen=True)
class PlayMusic(SoundCommand):
    player: str | None = None


@dataclass(frozen=True)
class PlayMySong(SoundCommand): ...


@dataclass(frozen=True)
class PlaySong(SoundCommand):
    song: str | None
    """A file in the library, or the words of its title. None if they could not be made out."""


@dataclass(frozen=True)
class PlayMood(SoundCommand):
    mood: Mood


@dataclass(frozen=True)
class Intensity(SoundCommand):
    step: int


@dataclass(frozen=True)
class PlayAmbience(SoundCommand):
    ambience: Ambience | None
    alone: bool = False


@dataclass(frozen=True)
class WhatsPlaying(SoundCommand): ...


@dataclass(frozen=True)
class NextSong(SoundCommand): ...


@dataclass(frozen=True)
class StopMusic(SoundCommand): ...


@dataclass(frozen=True)
class Quiet(SoundCommand): ...


@dataclass(frozen=True)
class Volume(SoundCommand):
    of: Literal["music", "voice"]
    step: int


@dataclass(frozen=True)
class ListSongs(SoundCommand): ...


@dataclass(frozen=True)
class ChooseSong(TableCommand):
    player: str
    song: str | None
    """A file in the library, or the words of its title."""


@dataclass(frozen=True)
class ChooseSheet(TableCommand):
    player: str
    song: str | None
