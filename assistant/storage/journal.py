"""Every game's events, in SQLite. A command is one transaction, on disk before it is answered."""

import fcntl
import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from assistant.errors import UserError
from assistant.games.events import Event
from assistant.language.words import listed, number
from assistant.storage import migration, recovery, rows
from assistant.storage.backup import Backup, Transcript
from assistant.storage.event_json import UnknownEvent, decoded, encoded
from assistant.storage.rows import EntryRow, GameRow

# The queries never change, so one that SQLite cannot make sense of has met a damaged schema.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_MISMATCH)


class JournalError(UserError):
    """The journal could not be read or written. Nothing was changed."""


class Damaged(JournalError):
    """If the table is playing, the journal has been restored by now."""


class TooNew(UserError):
    """Written by a later release. It is left just as it is."""


@dataclass(frozen=True)
class Entry:
    """One command's events."""

    id: int
    events: tuple[Event[Any], ...]
    clock: float = 0


@dataclass(frozen=True)
class Listing:
    """What tells one stored game from another."""

    id: int
    game: str
    began: str
    players: Sequence[str]


class Journal:
    """Only the table that holds the lock plays. Without `playing`, games may be listed and copied beside it."""

    def __init__(self, folder: Path, playing: bool = True):
        self.path = folder / "journal.sqlite3"
        self.news = ""
        """What had to be mended, to be told once."""
        self._backup, self._playing = Backup(folder / "backup"), playing
        self._older_format = False
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = os.open(folder, os.O_RDONLY)
        except OSError as error:
            raise UserError(f"Cannot keep games in {folder}: {error.strerror}.") from error
        try:
            if playing:
                self._take_lock()
            with self._guarded():
                self._open()
        except UserError as error:
            if not (playing and isinstance(error, Damaged)):  # which has been mended
                os.close(self._lock)
                raise

    def close(self) -> None:
        self._db.close()
        os.close(self._lock)

    # Writing

    def begin(self, game: str, events: Sequence[Event[Any]]) -> tuple[int, Entry]:
        with self._writing():
            row = self._follow(self._new_game(game, rows.now(), opened=self._next_opened()), encoded(events))
        self._back_up(row.id)
        return row.id, Entry(row.head, tuple(events))

    def append(self, game_id: int, events: Sequence[Event[Any]], clock: float = 0) -> Entry:
        stored = encoded(events)
        with self._writing():
            entry = Entry(self._follow(self._game(game_id), stored, clock).head, tuple(events), clock)
        self._back_up(game_id, entry=entry.id, events=stored)
        return entry

    def undo(self, game_id: int, entry: Entry) -> None:
        with self._writing():
            rows.put(self._db, self._game(game_id)._replace(head=self._entry(entry.id).parent))
        self._back_up(game_id, undo=entry.id)

    def redo(self, game_id: int, entry: Entry) -> Entry:
        """Writes it afresh if a restoring has dropped it meanwhile, since a backup holds nothing undone."""
        with self._writing():
            game = self._game(game_id)
            which = "WHERE id = ? AND game = ? AND parent = ?"
            if kept := rows.read(self._db, EntryRow, which, entry.id, game_id, game.head):
                rows.put(self._db, game._replace(head=entry.id))
        if not kept:
            return self.append(game_id, entry.events, entry.clock)
        self._back_up(game_id, entry=entry.id, events=json.loads(kept[0].events))
        return entry

    def save_clock(self, entry_id: int, seconds: float) -> None:
        with self._writing():
            for entry in rows.read(self._db, EntryRow, "WHERE id = ?", entry_id):
                rows.put(self._db, entry._replace(clock=float(seconds)))

    def shelve(self, game_id: int, shelved: bool) -> None:
        """A shelved game is kept, but not resumed."""
        with self._writing():
            rows.put(self._db, self._game(game_id)._replace(shelved=int(shelved)))
        self._back_up(game_id, shelved=shelved)

    def take_out(self, game_id: int) -> None:
        """Makes it the game that a restart comes back to."""
        with self._writing():
            rows.put(self._db, self._game(game_id)._replace(shelved=0, opened=self._next_opened()))
        self._back_up(game_id, shelved=False)

    def adopt(self, transcript: Transcript) -> int:
        """Adds a game from elsewhere, on the shelf."""
        with self._writing():
            game = self._new_game(transcript.game, transcript.began, opened=0)._replace(shelved=1)
            for events in transcript.entries.values():
                game = self._follow(game, events)
        self._back_up(game.id)
        return game.id

    # Reading

    def last_game(self) -> Listing | None:
        with self._guarded():
            unfinished = [game for game in rows.read(self._db, GameRow) if not game.shelved]
            return self._listing(max(unfinished, key=lambda game: game.opened)) if unfinished else None

    def games(self, most: int = -1) -> list[Listing]:
        with self._guarded():
            return list(map(self._listing, rows.read(self._db, GameRow, "ORDER BY id DESC LIMIT ?", most)))

    def find(self, game_id: int) -> Listing:
        with self._guarded():
            if not 0 < game_id < 2**62 or not (found := rows.read(self._db, GameRow, "WHERE id = ?", game_id)):
                raise UserError(f"There is no game {game_id}. `maestro games` lists them.")
            return self._listing(found[0])

    def hours_idle(self, game_id: int) -> float:
        with self._guarded():
            (last,) = rows.read(self._db, EntryRow, "WHERE game = ? ORDER BY id DESC LIMIT 1", game_id)
            return (datetime.fromisoformat(rows.now()) - datetime.fromisoformat(last.at)).total_seconds() / 3600

    def entries(self, game_id: int, kinds: Sequence[type[Event[Any]]]) -> list[Entry]:
        with self._guarded():
            return [self._decoded(row, kinds) for row in rows.leading_to(*self._tree(game_id))]

    def undone(self, game_id: int, kinds: Sequence[type[Event[Any]]]) -> list[Entry]:
        """What can be redone, the next to be redone last."""
        with self._guarded():
            return [self._decoded(row, kinds) for row in reversed(rows.following(*self._tree(game_id)))]

    def transcript(self, game_id: int) -> Transcript:
        with self._guarded():
            game, chain = self._game(game_id), rows.leading_to(*self._tree(game_id))
            entries = {row.id: json.loads(row.events) for row in chain}
            return Transcript(game.game, game.began, entries, bool(game.shelved))

    # Rows

    def _game(self, game_id: int) -> GameRow:
        return rows.read(self._db, GameRow, "WHERE id = ?", game_id)[0]

    def _entry(self, entry_id: int) -> EntryRow:
        return rows.read(self._db, EntryRow, "WHERE id = ?", entry_id)[0]

    def _tree(self, game_id: int) -> tuple[int, list[EntryRow]]:
        return self._game(game_id).head, rows.read(self._db, EntryRow, "WHERE game = ?", game_id)

    def _listing(self, game: GameRow) -> Listing:
        (first,) = rows.read(self._db, EntryRow, "WHERE game = ? AND parent = 0 ORDER BY id LIMIT 1", game.id)
        return Listing(game.id, game.game, game.began, json.loads(first.events)[0][1]["players"])

    def _decoded(self, row: EntryRow, kinds: Sequence[type[Event[Any]]]) -> Entry:
        """What passes its checksum and yet makes no sense here was written so, by a release that knew more."""
        try:
            return Entry(row.id, decoded(json.loads(row.events), kinds), row.clock)
        except (UnknownEvent, ValidationError) as error:
            if self._older_format and isinstance(error, ValidationError):
                raise
            raise TooNew(f"Game {row.game} is from a newer Maestro. Upgrade to open it.") from error

    def _new_game(self, name: str, began: str, opened: int) -> GameRow:
        """Its number is past every backup's too, so that one which could not be read is never overwritten."""
        game_id = max(rows.next_id(self._db, GameRow), max(self._backup.numbers(), default=0) + 1)
        return GameRow(game_id, name, began, 0, opened, 0)

    def _next_opened(self) -> int:
        return max((game.opened for game in rows.read(self._db, GameRow)), default=0) + 1

    def _follow(self, game: GameRow, stored: Any, clock: float = 0) -> GameRow:
        entry_id = rows.next_id(self._db, EntryRow)
        rows.put(self._db, EntryRow(entry_id, game.id, game.head, json.dumps(stored), float(clock), rows.now()))
        rows.put(self._db, game := game._replace(head=entry_id))
        return game

    # The file

    def _take_lock(self) -> None:
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise UserError(f"Another Maestro is using {self.path.parent}. Stop it, or pass another --data.") from None

    def _open(self, damaged: Path | None = None) -> None:
        backed_up = self._backup.numbers()  # first, since a table beside this one may be adding a game
        self._db, self._older_format = sqlite3.connect(self.path), False
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        if found > rows.FORMAT:
            raise TooNew(f"{self.path} is from a newer Maestro (format {found}). Upgrade to open it.")
        if found == 1:
            with closing(self._db) as old:
                self._db, self._older_format = migration.converted(old), True
            self._compare_with_backups()
        # FULL, so that the last command survives a power cut. Not WAL, which cannot be read on a read-only disk.
        self._db.executescript("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL;")
        if not found:
            self._db.executescript(rows.SCHEMA)
            self.path.chmod(0o660)  # it holds the secret hands
            self.news = recovery.restore(self._db, self._backup, damaged)
        elif any(map(self._backup.read, backed_up - {game.id for game in rows.read(self._db, GameRow)})):
            raise LookupError("a game has gone missing")

    def _compare_with_backups(self) -> None:
        """With no checksums, a difference shows damage, but not which of the two has it."""

        def differs(game_id: int) -> bool:
            kept = self._backup.read(game_id)
            entries = self._tree(game_id)[1] if kept else []
            return any(kept and kept.entries.get(row.id, own := json.loads(row.events)) != own for row in entries)

        if doubtful := [number(game.id) for game in rows.read(self._db, GameRow) if differs(game.id)]:
            self.news = f"Game {listed(doubtful)} differs from its backup. Check the score: I'm keeping both."

    def _start_afresh(self) -> None:
        self._db.close()
        aside = next(path for n in count(1) if not (path := self.path.with_name(f"journal.damaged-{n}")).exists())
        self.path.rename(aside)
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{aside}-journal")
        self._open(aside)

    def _back_up(self, game_id: int, **record: object) -> None:
        if self._backup.in_step(game_id):
            self._backup.add(game_id, **record)
        else:
            with suppress(JournalError):
                self._backup.rewrite(game_id, self.transcript(game_id))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._guarded():
            if self._older_format:
                self._migrate()
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")  # ids are read before they are written
                yield

    def _migrate(self) -> None:
        self._take_lock()  # a table of the older release may be playing
        try:
            migration.replace_file(self.path, self._db, self._backup.folder)
        except OSError as error:
            raise JournalError(f"Cannot use {self.path}: {error.strerror}.") from error
        self._db.close()
        self._open()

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
