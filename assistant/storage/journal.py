"""Every game's events, in SQLite. A command is one transaction, on disk before it is answered."""

import fcntl
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from assistant.errors import UserError
from assistant.games.events import Event
from assistant.storage.backup import FORMAT, Backup, Transcript

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    began TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    shelved INTEGER NOT NULL DEFAULT 0,
    opened INTEGER NOT NULL  -- counts up each time that any game is taken out: the wall clock cannot be trusted
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    events TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    clock REAL NOT NULL DEFAULT 0,  -- seconds run by the clock that this entry started
    at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX entries_by_game ON entries (game);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_NEXT = "(SELECT coalesce(max(opened), 0) + 1 FROM games)"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class JournalError(UserError):
    """The journal could not be read or written. Nothing was changed."""


class Damaged(JournalError): ...


@dataclass(frozen=True)
class Entry:
    id: int
    events: tuple[Event[Any], ...]
    clock: float = 0


@dataclass(frozen=True)
class Listing:
    id: int
    game: str
    began: str
    players: Sequence[str]


_adapter = cache(TypeAdapter)


def decoded(stored: Any, kinds: Iterable[type[Event[Any]]]) -> tuple[Event[Any], ...]:
    """Raises ValueError, LookupError or TypeError for what is no list of such events."""
    by_name = {kind.__name__: kind for kind in kinds}
    return tuple(_adapter(by_name[name]).validate_python(fields) for name, fields in stored)


class Journal:
    """Only the table that holds the lock plays. Without `playing`, games may be listed and copied beside it."""

    def __init__(self, folder: Path, playing: bool = True):
        self.path = folder / "journal.sqlite3"
        self.news = ""
        """What had to be mended, to be told once."""
        self._backup, self._playing = Backup(folder / "backup"), playing
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = os.open(folder, os.O_RDONLY)
            if playing:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(self._lock)
            raise UserError(f"Another Maestro is using {folder}. Stop it, or pass another --data.") from None
        except OSError as error:
            raise UserError(f"Cannot keep games in {folder}: {error.strerror}.") from error
        try:
            with self._guarded():
                self._open()
        except UserError as error:
            if not (playing and isinstance(error, Damaged)):  # which has been mended
                os.close(self._lock)
                raise

    def close(self) -> None:
        self._db.close()
        os.close(self._lock)

    def begin(self, game: str, events: Sequence[Event[Any]]) -> tuple[int, Entry]:
        with self._guarded(), self._db:
            query = f"INSERT INTO games (game, opened) VALUES (?, {_NEXT})"
            game_id = self._db.execute(query, (game,)).lastrowid or 0
            entry = Entry(self._insert(game_id, _encoded(events)), tuple(events))
        self._back_up(game_id)
        return game_id, entry

    def append(self, game_id: int, events: Sequence[Event[Any]], clock: float = 0) -> Entry:
        with self._guarded(), self._db:
            entry = Entry(self._insert(game_id, stored := _encoded(events), clock), tuple(events), clock)
        self._back_up(game_id, entry=entry.id, events=stored)
        return entry

    def undo(self, game_id: int, entry: Entry) -> None:
        self._write("UPDATE entries SET undone = 1 WHERE id = ?", entry.id)
        self._back_up(game_id, undo=entry.id)

    def save_clock(self, entry_id: int, seconds: float) -> None:
        self._write("UPDATE entries SET clock = ? WHERE id = ?", seconds, entry_id)

    def shelve(self, game_id: int, shelved: bool) -> None:
        """A shelved game is kept, but not resumed."""
        self._write("UPDATE games SET shelved = ? WHERE id = ?", shelved, game_id)
        self._back_up(game_id, shelved=shelved)

    def take_out(self, game_id: int) -> None:
        """Makes it the game that a restart comes back to."""
        self._write(f"UPDATE games SET shelved = 0, opened = {_NEXT} WHERE id = ?", game_id)

    def last_game(self) -> Listing | None:
        return next(iter(self._listings("WHERE NOT shelved ORDER BY opened DESC LIMIT 1")), None)

    def games(self, most: int = -1) -> list[Listing]:
        return self._listings("ORDER BY id DESC LIMIT ?", most)

    def find(self, game_id: int) -> Listing:
        if not 0 < game_id < 2**62 or not (found := self._listings("WHERE id = ?", game_id)):
            raise UserError(f"There is no game {game_id}. `maestro games` lists them.")
        return found[0]

    def hours_idle(self, game_id: int) -> float:
        query = "SELECT 24 * (julianday('now') - julianday(max(at))) FROM entries WHERE game = ?"
        with self._guarded():
            return float(self._db.execute(query, (game_id,)).fetchone()[0] or 0)

    def entries(self, game_id: int, kinds: Sequence[type[Event[Any]]]) -> list[Entry]:
        with self._guarded():
            return [Entry(id_, decoded(events, kinds), clock) for id_, events, clock in self._rows(game_id)]

    def transcript(self, game_id: int) -> Transcript:
        with self._guarded():
            query = "SELECT game, began, shelved FROM games WHERE id = ?"
            game, began, shelved = self._db.execute(query, (game_id,)).fetchone()
            return Transcript(game, began, {id_: events for id_, events, _ in self._rows(game_id)}, bool(shelved))

    def adopt(self, transcript: Transcript) -> int:
        """Adds a game from elsewhere, on the shelf."""
        with self._guarded(), self._db:
            query = "INSERT INTO games (game, began, shelved, opened) VALUES (?, ?, 1, 0)"
            game_id = self._db.execute(query, (transcript.game, transcript.began)).lastrowid or 0
            for events in transcript.entries.values():
                self._insert(game_id, events)
        self._back_up(game_id)
        return game_id

    def _open(self) -> None:
        self._db = sqlite3.connect(self.path)
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise UserError(f"{self.path} is from a newer Maestro (format {found}). Upgrade to open it.")
        # FULL, so that the last command survives a power cut. Not WAL, which cannot be read on a read-only disk.
        self._db.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL;")
        if not found:
            self._db.executescript(_SCHEMA)
            self.path.chmod(0o660)  # it holds the secret hands
            self._restore()

    def _restore(self) -> None:
        with self._db:
            for game_id, kept in self._backup.games():
                query = f"INSERT INTO games VALUES (?, ?, ?, ?, {_NEXT})"
                self._db.execute(query, (game_id, kept.game, kept.began, kept.shelved))
                rows = [(entry, game_id, json.dumps(events)) for entry, events in kept.entries.items()]
                self._db.executemany("INSERT OR IGNORE INTO entries (id, game, events) VALUES (?, ?, ?)", rows)
                self.news = "My journal was damaged. I restored it from the backup."

    def _start_afresh(self) -> None:
        self._db.close()
        aside = next(path for n in count(1) if not (path := self.path.with_name(f"journal.damaged-{n}")).exists())
        self.path.rename(aside)
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{aside}-journal")
        self.news = "My journal was damaged, and there is no backup. I kept it aside."
        self._open()

    def _listings(self, which: str, *values: int) -> list[Listing]:
        opening = "SELECT events FROM entries WHERE game = games.id ORDER BY id LIMIT 1"
        with self._guarded():
            rows = self._db.execute(f"SELECT id, game, began, ({opening}) FROM games {which}", values).fetchall()
            return [Listing(id_, game, began, json.loads(first)[0][1]["players"]) for id_, game, began, first in rows]

    def _rows(self, game_id: int) -> Iterator[tuple[int, Any, float]]:
        query = "SELECT id, events, clock FROM entries WHERE game = ? AND NOT undone ORDER BY id"
        return ((id_, json.loads(text), clock) for id_, text, clock in self._db.execute(query, (game_id,)).fetchall())

    def _insert(self, game_id: int, stored: Any, clock: float = 0) -> int:
        query = "INSERT INTO entries (game, events, clock) VALUES (?, ?, ?)"
        return self._db.execute(query, (game_id, json.dumps(stored), clock)).lastrowid or 0

    def _write(self, query: str, *values: object) -> None:
        with self._guarded(), self._db:
            self._db.execute(query, values)

    def _back_up(self, game_id: int, **record: object) -> None:
        if self._backup.in_step(game_id):
            self._backup.add(game_id, **record)
        else:
            with suppress(JournalError):
                self._backup.rewrite(game_id, self.transcript(game_id))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Damage is mended on the spot, with the same ids, so that whatever met it can simply be tried again."""
        try:
            yield
        except (sqlite3.Error, ValueError, LookupError, TypeError) as error:
            code = getattr(error, "sqlite_errorcode", None)
            if code and code & 0xFF not in _DAMAGE:
                raise JournalError(f"Cannot use {self.path}: {error}.") from error
            if self._playing:
                try:
                    self._start_afresh()
                except (OSError, sqlite3.Error) as failure:
                    raise JournalError(f"{self.path} is damaged, and cannot be replaced: {failure}.") from error
            raise Damaged(f"{self.path} is damaged. Playing restores it from its backup.") from error


def _encoded(events: Sequence[Event[Any]]) -> list[Any]:
    return [[type(event).__name__, _adapter(type(event)).dump_python(event, mode="json")] for event in events]
