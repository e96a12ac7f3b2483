"""What may be said at any table, whatever the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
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
class Yes(Answer):
    """Agrees to what was asked."""


@dataclass(frozen=True)
class No(Answer):
    """Declines what was asked."""


@dataclass(frozen=True)
class Cancel(Answer):
    """Drops the question, or the setting up of a new game."""

    outright: bool = field(default=True, compare=False)
    """False for "never mind" and its like, which drop a question but call nothing off in a game."""


@dataclass(frozen=True)
class Name(Answer):
    """Answers who."""

    player: str


@dataclass(frozen=True)
class Number(Answer):
    """Answers how many, or which."""

    value: int


@dataclass(frozen=True)
class Query(Command):
    """Asks about the game and changes nothing."""

    harmless = True


@dataclass(frozen=True)
class Why(Query):
    """Asks how the last result came about."""


@dataclass(frozen=True)
class Score(Query):
    """Asks for the standings."""


@dataclass(frozen=True)
class Recap(Query):
    """Asks for the story so far."""


@dataclass(frozen=True)
class Rule(Query):
    """Asks what the book says on a topic."""

    topic: str


@dataclass(frozen=True)
class Idea(Query):
    """Asks for a suggestion."""

    kind: str
    turn: int = 0
    """Counted by the table, so that asking again gets another."""

    def pick(self, ideas: Sequence[str], seed: int) -> str:
        return Random(seed).sample(ideas, len(ideas))[self.turn % len(ideas)]


@dataclass(frozen=True)
class UseIdea(Answer):
    """Takes the idea that has just been offered, as "yes" does."""


@dataclass(frozen=True)
class Practise(Command):
    """Asks the game for a practice round, which it may refuse."""


@dataclass(frozen=True)
class Leave(Command):
    """Takes a player out of the game for good."""

    player: str
    confirmed: bool = False


@dataclass(frozen=True)
class FromSeat(Command):
    """Sent from a player's own phone, where it may be a secret."""

    seat: str
    command: Command


@dataclass(frozen=True)
class GiveSheet(Command):
    """Hands a player a sheet that has been read."""

    player: str
    sheet: Sheet | None = None
    """None to play from paper."""


@dataclass(frozen=True)
class TableCommand(Command):
    """Never reaches the game."""


@dataclass(frozen=True)
class Help(TableCommand):
    """Asks what can be said now."""

    harmless = True


@dataclass(frozen=True)
class Repeat(TableCommand):
    """Asks for the last reply again."""

    harmless = True


@dataclass(frozen=True)
class Undo(TableCommand):
    """Takes back the last command that changed the game."""


@dataclass(frozen=True)
class Redo(TableCommand):
    """Puts back what was last undone."""


@dataclass(frozen=True)
class Mistake(TableCommand):
    """Offers an undo: the complaint may be about the story."""


@dataclass(frozen=True)
class Overrule(TableCommand):
    """Insists on what was just refused."""


@dataclass(frozen=True)
class QuickGame(TableCommand):
    """Starts a game with ready-made characters."""

    seats: int
    confirmed: bool = False


@dataclass(frozen=True)
class StartGame(TableCommand):
    """Starts a game that was set up whole, as on a phone."""

    game: str
    players: tuple[str, ...]
    house_rules: Mapping[str, Any]
    ready_made: bool = False
    guided: bool = False


@dataclass(frozen=True)
class OpenGame(TableCommand):
    """Goes on with a stored game."""

    number: int


@dataclass(frozen=True)
class Teach(TableCommand):
    """Turns the guide on or off."""

    on: bool


@dataclass(frozen=True)
class PowerOff(TableCommand):
    """Shuts the machine down."""

    confirmed: bool = False


@dataclass(frozen=True)
class TableCode(TableCommand):
    """Asks how phones can join."""

    harmless = True


@dataclass(frozen=True)
class HandOver(TableCommand):
    """Lets another phone take a player's seat."""

    player: str


@dataclass(frozen=True)
class Adjourn(TableCommand):
    """Stops the clock and the music, until another night."""


@dataclass(frozen=True)
class NewGame(TableCommand):
    """Sets this game aside, and opens the lobby."""

    confirmed: bool = False


@dataclass(frozen=True)
class Listen(TableCommand):
    """Has Maestro stop listening, or start again."""

    on: bool


@dataclass(frozen=True)
class ClockCommand(TableCommand):
    """Anything about the clock."""


@dataclass(frozen=True)
class TimeLeft(ClockCommand):
    """Asks what the clock shows."""

    harmless = True


@dataclass(frozen=True)
class PauseClock(ClockCommand):
    """Stops the clock where it is."""


@dataclass(frozen=True)
class ResumeClock(ClockCommand):
    """Lets a paused clock run on."""


@dataclass(frozen=True)
class ExtendClock(ClockCommand):
    """Adds time to this scene alone."""

    minutes: int = 1


@dataclass(frozen=True)
class SetPace(ClockCommand):
    """Chooses the full clock, the short one or none."""

    pace: Pace


@dataclass(frozen=True)
class SoundCommand(TableCommand):
    """Anything about the music or the volume. None is journalled."""

    harmless = True


@dataclass(frozen=True)
class PlayMusic(SoundCommand):
    """Plays a player's song, or with nobody named the soundtrack."""

    player: str | None = None


@dataclass(frozen=True)
class PlayMySong(SoundCommand):
    """Plays the speaker's song, once it is known who spoke."""


@dataclass(frozen=True)
class PlaySong(SoundCommand):
    """Plays a song by its title."""

    song: str | None
    """A file in the library, or the words of its title. None if they could not be made out."""


@dataclass(frozen=True)
class PlayMood(SoundCommand):
    """Has the band play in a mood of the table's choosing."""

    mood: Mood


@dataclass(frozen=True)
class Intensity(SoundCommand):
    """Makes the band busier or calmer."""

    step: int


@dataclass(frozen=True)
class PlayAmbience(SoundCommand):
    """Lays the sound of a place under the scene, or takes it away."""

    ambience: Ambience | None
    alone: bool = False


@dataclass(frozen=True)
class WhatsPlaying(SoundCommand):
    """Asks for the music's title."""


@dataclass(frozen=True)
class NextSong(SoundCommand):
    """Moves on in the scene's running order."""


@dataclass(frozen=True)
class StopMusic(SoundCommand):
    """Stops the music."""


@dataclass(frozen=True)
class Quiet(SoundCommand):
    """Stops the music and the voice at once."""


@dataclass(frozen=True)
class Volume(SoundCommand):
    """Sets or steps a volume."""

    of: Literal["music", "voice"]
    step: int


@dataclass(frozen=True)
class ListSongs(SoundCommand):
    """Asks what there is to play."""


@dataclass(frozen=True)
class ChooseSong(TableCommand):
    """Makes a song a player's own."""

    player: str
    song: str | None
    """A file in the library, or the words of its title."""


@dataclass(frozen=True)
class ChooseSheet(TableCommand):
    """Has a score in the library read as a player's sheet."""

    player: str
    song: str | None
