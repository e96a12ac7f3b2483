"""Every game's events, in SQLite. A command is one transaction, on disk before it is answered."""

import fcntl
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from assistant.errors import UserError
from assistant.games.protocol import Event

FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    began TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    shelved INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    events TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    clock REAL NOT NULL DEFAULT 0  -- seconds run by the clock that this entry started
);
CREATE INDEX entries_by_game ON entries (game);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class JournalError(UserError):
    """The journal could not be read or written. Nothing was changed."""


@dataclass(frozen=True)
class Entry:
    id: int
    events: tuple[Event[Any], ...]
    clock: float = 0


_adapter = cache(TypeAdapter)


class Journal:
    def __init__(self, folder: Path):
        self.path = folder / "journal.sqlite3"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = (folder / "journal.lock").open("w")
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"Another Maestro is using {folder}. Stop it, or pass another --data.") from None
        except OSError as error:
            raise UserError(f"Cannot keep games in {folder}: {error.strerror}.") from error
        with self._guarded():
            self._db = sqlite3.connect(self.path)
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise UserError(f"{self.path} is from a newer Maestro (format {found}). Upgrade to open it.")
            # FULL, so that the last command survives a power cut as well as a kill.
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            if not found:
                self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()
        self._lock.close()

    def begin(self, game: str, events: Sequence[Event[Any]]) -> tuple[int, Entry]:
        with self._guarded(), self._db:
            (game_id,) = self._db.execute("INSERT INTO games (game) VALUES (?) RETURNING id", (game,)).fetchone()
            return game_id, self._insert(game_id, events)

    def append(self, game_id: int, events: Sequence[Event[Any]]) -> Entry:
        with self._guarded(), self._db:
            return self._insert(game_id, events)

    def undo(self, entry: Entry) -> None:
        self._write("UPDATE entries SET undone = 1 WHERE id = ?", entry.id)

    def save_clock(self, entry_id: int, seconds: float) -> None:
        self._write("UPDATE entries SET clock = ? WHERE id = ?", seconds, entry_id)

    def shelve(self, game_id: int, shelved: bool) -> None:
        """A shelved game is kept, but not resumed."""
        self._write("UPDATE games SET shelved = ? WHERE id = ?", shelved, game_id)

    def last_game(self) -> tuple[int, str] | None:
        with self._guarded():
            row = self._db.execute("SELECT id, game FROM games WHERE NOT shelved ORDER BY id DESC").fetchone()
        return (row[0], row[1]) if row else None

    def entries(self, game_id: int, kinds: Iterable[type[Event[Any]]]) -> list[Entry]:
        by_name = {kind.__name__: kind for kind in kinds}
        with self._guarded():
            query = "SELECT id, events, clock FROM entries WHERE game = ? AND NOT undone ORDER BY id"
            rows = self._db.execute(query, (game_id,)).fetchall()
        try:
            return [
                Entry(id_, tuple(_adapter(by_name[k]).validate_python(v) for k, v in json.loads(events)), clock)
                for id_, events, clock in rows
            ]
        except (KeyError, ValueError, TypeError) as error:
            raise JournalError(f"Game {game_id} in {self.path} is damaged, or from a newer Maestro.") from error

    def _insert(self, game_id: int, events: Sequence[Event[Any]]) -> Entry:
        stored = [[type(event).__name__, _adapter(type(event)).dump_python(event, mode="json")] for event in events]
        query = "INSERT INTO entries (game, events) VALUES (?, ?) RETURNING id"
        (entry_id,) = self._db.execute(query, (game_id, json.dumps(stored))).fetchone()
        return Entry(entry_id, tuple(events))

    def _write(self, query: str, *values: object) -> None:
        with self._guarded(), self._db:
            self._db.execute(query, values)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise JournalError(f"Cannot use {self.path}: {error}.") from error
