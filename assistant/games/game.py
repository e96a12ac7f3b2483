"""What the table needs from a game. A game is pure: no I/O, no time, no unseeded chance."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic

from assistant.games.commands import Idea, Query
from assistant.games.controls import Controls
from assistant.games.displays import Board, CaseFile, Timer
from assistant.games.events import Event, S
from assistant.games.look import Look, read_look
from assistant.games.plan import Refused
from assistant.games.soundtrack import Soundtrack
from assistant.games.speech import say
from assistant.language.phrase import Command, Phrase, Slot
from assistant.language.words import spelled
from assistant.sheets.sheet import Sheet


class Welcome(Enum):
    """How a standalone phrase is received when it comes with no wake word."""

    NEVER = auto()
    ASK_FIRST = auto()
    AT_ONCE = auto()


@dataclass(frozen=True)
class NoHouseRules:
    """For a game that is played only one way."""


class Game(ABC, Generic[S]):
    """A game gives its name, title, phrases, events and blank state, `begin` and `decide`. The rest has defaults.

    Wherever it returns words, they may be a `Line` or a `Reply`, to be worded last.
    """

    name: str
    title: str
    phrases: Sequence[Phrase]
    events: Sequence[type[Event[S]]]
    blank: S
    """The state before any event."""
    seats = range(2, 7)
    house_rules: Any = NoHouseRules()
    """A frozen dataclass of the usual ones. Its fields are the settings under the game's name."""
    ready_made = False
    """Whether the ready-made characters can play it."""
    credit = ""
    reference: Mapping[str, Sequence[Sequence[str]]] = MappingProxyType({})
    """Tables to print, by title. The first row of each is its header."""
    other_names: Sequence[str] = ()
    """What else it is called aloud."""

    @property
    def wording(self) -> str:
        """The template by which the game is chosen aloud."""
        return "|".join((spelled(self.title), *self.other_names))

    @property
    def folder(self) -> Path:
        """Where it may keep `page/` for phones, `wordings/` to learn from, and its part of `settings.toml`."""
        return Path(inspect.getfile(type(self))).parent

    @cached_property
    def has_page(self) -> bool:
        """Without a `page/page.js`, phones show its board and a button for each hint."""
        return (self.folder / "page" / "page.js").exists()

    @cached_property
    def look(self) -> Look:
        """From `page/look.toml`, if it has one."""
        return read_look(self.folder / "page" / "look.toml")

    @cached_property
    def controls(self) -> Controls[S]:
        """CONTROLS, if it has a `controls.py`."""
        package = type(self).__module__.rpartition(".")[0]
        return import_module(f"{package}.controls").CONTROLS if (self.folder / "controls.py").exists() else Controls()

    # The rules

    @abstractmethod
    def begin(self, players: Sequence[str], house_rules: Any, seed: int) -> Sequence[Event[S]]: ...

    @abstractmethod
    def decide(self, state: S, command: Command) -> Sequence[Event[S]]:
        """What the command causes. Raises Refused or Question."""

    @property
    def knows_seats(self) -> bool:
        """Whether a phone's command comes as `FromSeat`. A game with no `seat_view` gets it as if it were spoken."""
        return type(self).seat_view is not Game.seat_view

    def among_phones(self, state: S, seats: frozenset[str]) -> S:
        """The state to decide on, while those players have phones. Who has one is not journalled."""
        return state

    def over(self, state: S) -> bool:
        return False

    def secret(self, state: S, command: Command) -> bool:
        """Whether the command, or its refusal, would use or betray what only one seat may know."""
        return False

    # What it says

    def genre(self, state: S) -> str:
        """Whose words its lines are said in."""
        return ""

    def report(self, before: S, events: Sequence[Event[S]], after: S) -> str:
        """What to say about the events."""
        return self.prompt(after) or say("done")

    def recall(self, event: Event[S]) -> str:
        """A few words for the command that began with this event, to say what an undo took back."""
        return say("last_move")

    def read_back(self, command: Command) -> str:
        """The command in a few words, to ask whether it was heard right. With none, what was heard is said."""
        return ""

    def answer(self, state: S, query: Query) -> str:
        raise Refused(say("no_answer"))

    def idea_taken(self, state: S, idea: Idea) -> Command | None:
        """What writes down its answer to that request for an idea, if the table likes it."""
        return None

    def prompt(self, state: S) -> str:
        """What the game waits for, in a few spoken words."""
        return ""

    def situation(self, state: S) -> str:
        """Where things stand, said before the hints to a table that asks what to do."""
        return ""

    def lessons(self, state: S) -> Mapping[str, str]:
        """What a newcomer needs to know just now. A guided game says each the first time that its key appears."""
        return {}

    def flourish(self, events: Sequence[Event[S]], state: S) -> Sequence[Sequence[int]]:
        """Runs of notes to sound before the report, as steps of a scale."""
        return ()

    # What it listens for

    def slots(self, state: S) -> Mapping[str, Slot]:
        """What fills the phrases. It may depend on the house rules, but not on the phase."""
        return {}

    def hints(self, state: S) -> Sequence[str]:
        """Things that might be said now, the likeliest first. The table offers only those that `decide` allows."""
        return [phrase.example for phrase in self.phrases if phrase.example]

    def vocabulary(self, state: S) -> Sequence[str]:
        """The game's terms and the story's own words, which a transcriber should lean towards."""
        return ()

    def calling(self, state: S) -> bool:
        """Whether the prompt asks for an answer that needs no wake word."""
        return False

    def answers(self, state: S, command: Command) -> bool:
        """Whether the command is such an answer."""
        return False

    def own_words(self, state: S, text: str) -> Command | None:
        """What words that are no phrase mean, while the game is taking down whatever it is told."""
        return None

    def invites(self, state: S) -> bool:
        """Whether the prompt asks for such words. With no wake word they may be table talk, and are asked about."""
        return False

    def in_turn(self, state: S, command: Command) -> Command:
        """An answer that names a player, as it would be from the one being called. Anything else, unchanged."""
        return command

    def welcome(self, state: S, command: Command) -> Welcome:
        return Welcome.NEVER

    # What it shows

    def public(self, state: S) -> dict[str, Any]:
        """What the whole table may know, as JSON."""
        return {}

    def board(self, state: S) -> Board:
        return Board(self.title, spotlight=(self.prompt(state),))

    def seat_view(self, state: S, seat: str) -> dict[str, Any]:
        """What one seat's phone is shown, as JSON. No other method may let a secret out."""
        return {}

    def timer(self, state: S) -> Timer | None:
        return None

    def soundtrack(self, state: S) -> Soundtrack | None:
        return None

    def sheets(self, state: S) -> Mapping[str, Sheet]:
        """The players' known sheet music, for printing."""
        return {}

    def case_file(self, state: S) -> CaseFile:
        board = self.board(state)
        return CaseFile(self.over(state), board.details, {board.heading: board.standings} if board.standings else {})


def with_defaults(game: Any) -> Game[Any]:
    """The first release asked only that a game have the right members. Such a one gets those that it lacks."""
    if isinstance(game, Game):
        return game
    members = {name: staticmethod(getattr(game, name)) for name in dir(game) if not name.startswith("_")}
    completed: Game[Any] = type(game.name, (Game,), members)()
    return completed
