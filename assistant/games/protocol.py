"""What the table needs from a game. A game is pure: no I/O, no time, no unseeded chance."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, Protocol, TypeVar

from assistant.commands import Leave, Name, Query, Yes
from assistant.language.phrase import Command, Phrase, Slot
from assistant.sheets.sheet import Sheet

S = TypeVar("S")


class Event(ABC, Generic[S]):
    """A fact, as the journal stores it. Its class and field names are part of the journal's format."""

    @abstractmethod
    def apply(self, state: S) -> S:
        """Records the fact and decides nothing, so that a change of rules cannot alter an old game."""


def applied(state: S, events: Iterable[Event[S]]) -> S:
    for event in events:
        state = event.apply(state)
    return state


def one_by_one(state: S, events: Iterable[Event[S]]) -> Iterator[tuple[S, Event[S], S]]:
    """Each event, between the states before and after it."""
    for event in events:
        before, state = state, event.apply(state)
        yield before, event, state


class Refused(Exception):
    """Understood, but not allowed. The message is the reason, ready to be spoken."""

    def __init__(self, reason: str, overruled: Command | None = None):
        super().__init__(reason)
        self.overruled = overruled
        """What to carry out if the table says that it knows better."""


class Question(Exception):
    """Nothing changes until this is answered. `then` turns an answer into the command to carry out."""

    def __init__(self, text: str, then: Callable[[Command], Command | None]):
        super().__init__(text)
        self.then = then


def confirm(text: str, command: Command) -> Question:
    return Question(text, lambda answer: command if isinstance(answer, Yes) else None)


def ask_who(text: str, then: Callable[[str], Command]) -> Question:
    return Question(text, lambda answer: then(answer.player) if isinstance(answer, Name) else None)


def check_leaving(command: Leave, present: Sequence[str]) -> None:
    if command.player not in present:
        raise Refused(f"{command.player} has left the game.")
    if len(present) == 2:
        raise Refused("It takes two to play. The game will keep for another night.")
    if not command.confirmed:
        raise confirm(f"{command.player} leaves the game for good?", Leave(command.player, confirmed=True))


class Welcome(Enum):
    """How a standalone phrase is received when it comes with no wake word."""

    NEVER = auto()
    ASK_FIRST = auto()
    AT_ONCE = auto()


@dataclass(frozen=True)
class Timer:
    label: str
    full: int
    short: int
    """Seconds, on the full clock and on the short one."""


@dataclass(frozen=True)
class Soundtrack:
    label: str
    player: str | None = None
    """Whose song. With nobody's, it is the song named like the label: "Calm", "Showdown" or "Climax"."""
    finale: bool = False
    under_talk: bool = False
    """Even a finale stays low if someone narrates over it."""


@dataclass(frozen=True)
class Board:
    """The game as a screen shows it."""

    heading: str
    details: tuple[str, ...] = ()
    standings: tuple[tuple[str, ...], ...] = ()
    """A header row, then a row for each player."""
    spotlight: tuple[str, ...] = ()
    """What all eyes are on when no clock is running."""


@dataclass(frozen=True)
class Chart:
    title: str
    steps: Sequence[str]
    lines: Mapping[str, Sequence[int]]
    height: int = 150


@dataclass(frozen=True)
class CaseFile:
    """What there is to keep of a game. Like the board, it holds no secret."""

    closed: bool
    verdict: Sequence[str]
    tables: Mapping[str, Sequence[Sequence[str]]]
    charts: Sequence[Chart] = ()


class Game(Protocol[S]):
    name: str
    title: str
    wording: str
    """The template by which the game is chosen aloud."""
    seats: range
    phrases: Sequence[Phrase]
    events: Sequence[type[Event[S]]]
    blank: S
    """The state before any event."""
    credit: str
    reference: Mapping[str, Sequence[Sequence[str]]]
    """Tables to print, by title. The first row of each is its header."""

    def slots(self, state: S) -> Mapping[str, Slot]:
        """What fills the phrases. It may depend on the house rules, but not on the phase."""

    def begin(self, players: Sequence[str], house_rules: Any, seed: int) -> Sequence[Event[S]]: ...

    def decide(self, state: S, command: Command) -> Sequence[Event[S]]:
        """What the command causes. Raises Refused or Question."""

    def report(self, before: S, events: Sequence[Event[S]], after: S) -> str:
        """What to say about the events."""

    def recall(self, event: Event[S]) -> str:
        """A few words for the command that began with this event, to say what an undo took back."""

    def read_back(self, command: Command) -> str:
        """The command in a few words, to ask whether it was heard right."""

    def answer(self, state: S, query: Query) -> str: ...

    def prompt(self, state: S) -> str:
        """What the game waits for, in a few spoken words."""

    def hints(self, state: S) -> Sequence[str]:
        """Things that can be said now, the likeliest first."""

    def calling(self, state: S) -> bool:
        """Whether the prompt asks for an answer that needs no wake word."""

    def answers(self, state: S, command: Command) -> bool:
        """Whether the command is such an answer."""

    def in_turn(self, state: S, command: Command) -> Command:
        """An answer that names a player, as it would be from the one being called. Anything else, unchanged."""

    def welcome(self, state: S, command: Command) -> Welcome: ...

    def timer(self, state: S) -> Timer | None: ...

    def soundtrack(self, state: S) -> Soundtrack | None: ...

    def over(self, state: S) -> bool: ...

    def public(self, state: S) -> dict[str, Any]:
        """What the whole table may know, as JSON."""

    def board(self, state: S) -> Board: ...

    def seat_view(self, state: S, seat: str) -> dict[str, Any]:
        """What one seat's phone is shown, as JSON. No other method may let a secret out."""

    def flourish(self, events: Sequence[Event[S]], after: S) -> Sequence[Sequence[int]]:
        """Runs of notes to sound before the report, as steps of a scale."""

    def sheets(self, state: S) -> Mapping[str, Sheet]:
        """The players' known sheet music, for printing."""

    def lessons(self, state: S) -> Mapping[str, str]:
        """What a newcomer needs to know just now. A guided game says each the first time that its key appears."""

    def case_file(self, state: S) -> CaseFile: ...
