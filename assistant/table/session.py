"""One game in progress: its journal entries, and the state after each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from assistant.games.commands import Idea
from assistant.games.displays import Timer
from assistant.games.events import Event
from assistant.games.game import Game, with_defaults
from assistant.storage.journal import Entry, Journal, JournalError
from assistant.table.clock import Clock
from assistant.table.events import Seated, Seating, TableEvent

_SAVE_CLOCK_EVERY = 4.0


@dataclass(frozen=True)
class Moment:
    """How things stand after one entry."""

    state: Any
    seating: Seating
    timer: Timer | None = None
    timed_from: int = 0
    """The entry that started the timer. Time is kept under it, so undoing "end scene" finds the clock as it was."""
    taught: frozenset[str] = frozenset()
    """The keys of every lesson so far."""
    lessons: tuple[str, ...] = ()
    """In a guided game, those that no earlier moment has called for."""


def kinds(game: Game[Any]) -> list[type[Event[Any]]]:
    return [*TableEvent.__subclasses__(), *game.events]


class Session:
    """Every change goes to the journal first, so what it holds is never ahead of the disk."""

    def __init__(
        self, journal: Journal, game_id: int, game: Game[Any], entries: Sequence[Entry], undone: Sequence[Entry] = ()
    ):
        self.id = game_id
        self.game = with_defaults(game)
        self.held = False
        """The clock stands after a restart, which is no command, and so nothing to undo."""
        self.ideas_given = 0
        self.idea_offered: Idea | None = None
        """The request that it answered, until the game changes."""
        self._journal = journal
        self._entries: list[Entry] = []
        self._undone = list(undone)
        self._moments = [Moment(game.blank, Seating())]
        self._elapsed: dict[int, float] = {}
        self._unsaved = 0.0
        for entry in entries:
            self._push(entry)

    @classmethod
    def begin(cls, journal: Journal, game: Game[Any], seated: Seated, events: Sequence[Event[Any]]) -> Self:
        game_id, entry = journal.begin(game.name, [seated, *events])
        return cls(journal, game_id, game, [entry])

    @classmethod
    def resume(cls, journal: Journal, game_id: int, game: Game[Any]) -> Self:
        session = cls(
            journal, game_id, game, journal.entries(game_id, kinds(game)), journal.undone(game_id, kinds(game))
        )
        session.held = True
        return session

    @property
    def moment(self) -> Moment:
        return self._moments[-1]

    @property
    def moment_before(self) -> Moment:
        """Where an undo would lead."""
        return self._moments[-2]

    @property
    def state(self) -> Any:
        return self.moment.state

    @property
    def seating(self) -> Seating:
        return self.moment.seating

    @property
    def prompt(self) -> str:
        return self.game.prompt(self.state)

    @property
    def last_change(self) -> Event[Any] | None:
        """The first event of the entry that an undo would take back, or None if only the seating is left."""
        return self._entries[-1].events[0] if len(self._entries) > 1 else None

    @property
    def last_undone(self) -> Sequence[Event[Any]]:
        """The events that a redo would put back."""
        return self._undone[-1].events if self._undone else ()

    @property
    def clock(self) -> Clock | None:
        moment = self.moment
        if not moment.timer or moment.seating.pace == "none":
            return None
        length = (moment.timer.full if moment.seating.pace == "full" else moment.timer.short) + moment.seating.extra
        left = max(0.0, length - self._elapsed[moment.timed_from])
        return Clock(length, left, paused=moment.seating.paused or self.held)

    def new_lessons(self) -> list[str]:
        return list(self.moment.lessons)

    def foresee(self, events: Sequence[Event[Any]]) -> Moment:
        """Where the events would lead. Nothing is recorded."""
        state, seating, taught = self.state, self.seating, self.moment.taught
        for event in events:
            if isinstance(event, TableEvent):
                seating = event.apply(seating)
            else:
                state = event.apply(state)
        due = self.game.lessons(state) if seating.guided else {}
        new = {key: lesson for key, lesson in due.items() if key not in taught}
        taught = taught.union(new) if new else taught
        return replace(self.moment, state=state, seating=seating, taught=taught, lessons=tuple(new.values()))

    def record(self, events: Sequence[Event[Any]]) -> None:
        self.save_clock()
        self._push(self._journal.append(self.id, events))
        self._undone.clear()

    def undo(self) -> None:
        self.save_clock()
        entry = self._entries[-1]
        self._journal.undo(self.id, entry)
        self._moments.pop()
        self.idea_offered = None
        self._entries.pop()
        self._undone.append(replace(entry, clock=self._elapsed.get(entry.id, 0.0)))

    def redo(self) -> bool:
        """Puts the last undone entry back, with the time that its clock had run. False if there is none."""
        if not self._undone:
            return False
        self.save_clock()
        self._push(self._journal.redo(self.id, self._undone[-1]))
        self._undone.pop()
        return True

    def pass_time(self, seconds: float) -> None:
        clock = self.clock
        if clock and clock.running:
            self._elapsed[self.moment.timed_from] += min(seconds, clock.left)
            self._unsaved += seconds
            if self._unsaved >= _SAVE_CLOCK_EVERY or seconds >= clock.left:
                self.save_clock()

    def save_clock(self) -> None:
        if self._unsaved:
            self._unsaved = 0.0
            started = self.moment.timed_from
            # A disk that fails is reported when it loses a command; a few seconds of clock are not worth a word.
            with suppress(JournalError):
                self._journal.save_clock(started, self._elapsed.get(started, 0.0))

    def shelve(self, shelved: bool = True) -> None:
        with suppress(JournalError):
            self._journal.shelve(self.id, shelved)

    def _push(self, entry: Entry) -> None:
        moment = self.foresee(entry.events)
        timer = self.game.timer(moment.state)
        if timer != moment.timer:
            seating = replace(moment.seating, paused=False, extra=0)
            moment = replace(moment, seating=seating, timer=timer, timed_from=entry.id)
            self._elapsed[entry.id] = entry.clock
            self.held = False
        self._entries.append(entry)
        self._moments.append(moment)
        self.idea_offered = None
