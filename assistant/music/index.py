"""The library's entries in SQLite, so that neither memory nor a look-up grows with it. It is only a cache."""

import json
import os
import posixpath
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from assistant.music.entries import Entry, Kind, examine, supposed
from assistant.music.folders import Places, stamp
from assistant.music.names import file_key, keys_of, path_parts

MOST_SONGS_EACH = 200
"""In a playlist, or for a player."""
_BATCH = 100
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY, file BLOB UNIQUE, sort BLOB, stamp TEXT, examined INTEGER, entry TEXT
);
CREATE INDEX IF NOT EXISTS files_in_order ON files (sort, file);
CREATE TABLE IF NOT EXISTS keys (key BLOB, id INTEGER, PRIMARY KEY (key, id)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS folders (folder BLOB PRIMARY KEY, stamp TEXT);
"""
_PLAYLIST = "*playlist"


class Index:
    """Any thread may use it. No lock is held while a file is read, so a question never waits for one."""

    def __init__(self, path: Path | None = None):
        """In memory, with no path."""
        self.path = path
        self._lock = threading.RLock()
        self._database = sqlite3.connect(path or ":memory:", timeout=30, check_same_thread=False)
        self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    # Reading

    def count(self) -> int:
        return int(self._rows("SELECT count(*) FROM files")[0][0])

    def entry(self, file: str) -> Entry | None:
        return next(iter(self._entries("WHERE file = ?", _stored(file))), None)

    def in_order(self, start: int, count: int) -> list[Entry]:
        return self._entries("ORDER BY sort, file LIMIT ? OFFSET ?", count, start)

    def under(self, key: str, most: int) -> list[Entry]:
        return self.numbered(self.ids_under(key, most))

    def ids_under(self, key: str, most: int) -> list[int]:
        return [found for (found,) in self._rows("SELECT id FROM keys WHERE key = ? LIMIT ?", _stored(key), most)]

    def numbered(self, ids: Sequence[int]) -> list[Entry]:
        return self._entries("WHERE id IN (SELECT value FROM json_each(?)) ORDER BY sort, file", json.dumps(ids))

    def disturbed(self) -> bool:
        """Whether a file has come or gone since they were listed."""
        return any(stamp(_text(folder)) != was for folder, was in self._rows("SELECT * FROM folders"))

    # Writing

    def list_files(self, places: Places) -> bool:
        """Quickly, by their names alone. Returns whether any is new, has changed or has gone."""
        folders: dict[str, str] = {}
        files, changed = places.files(folders), False
        known = {_text(file): was for file, was in self._rows("SELECT file, stamp FROM files")}
        present = set[str]()
        while batch := list(islice(files, _BATCH)):
            stamps = {file: now for file in batch if (now := stamp(os.path.join(places.folder, file)))}  # noqa: PTH118
            present |= stamps.keys()
            new = [(supposed(file), now) for file, now in stamps.items() if known.get(file) != now]
            changed |= bool(new)
            self.put(new, examined=False)
        with self._lock, self._database as database:
            for file in (gone := known.keys() - present):
                self._remove(file)
            database.execute("DELETE FROM folders")
            database.executemany("INSERT INTO folders VALUES (?, ?)", ((_stored(f), folders[f]) for f in folders))
        return changed or bool(gone)

    def unexamined(self, most: int = _BATCH) -> list[tuple[str, str]]:
        rows = self._rows("SELECT file, stamp FROM files WHERE NOT examined LIMIT ?", most)
        return [(_text(file), was) for file, was in rows]

    def examine_files(self, folder: Path, seconds: float = float("inf")) -> None:
        """Reads the tags of those that are new, for about so long."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and (batch := self.unexamined()):
            self.put([(examine(folder / file, file), was) for file, was in batch], examined=True)
        self.find_listed_songs()

    def find_listed_songs(self) -> None:
        for playlist in self.under(_PLAYLIST, most=1000):
            songs = tuple(islice(dict.fromkeys(self._listed_songs(playlist)), MOST_SONGS_EACH))
            with self._lock, self._database as database:
                entry, file = json.dumps(asdict(replace(playlist, songs=songs))), _stored(playlist.file)
                database.execute("UPDATE files SET entry = ? WHERE file = ?", (entry, file))

    def put(self, entries: Iterable[tuple[Entry, str]], examined: bool) -> None:
        """Each with its file's stamp."""
        rows = [(entry, was, _keys(entry)) for entry, was in entries]
        with self._lock, self._database as database:
            for entry, was, keys in rows:
                self._remove(entry.file)
                row = *map(_stored, (entry.file, entry.file.casefold())), was, examined, json.dumps(asdict(entry))
                new = database.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
                database.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", ((key, new) for key in keys))

    def _remove(self, file: str) -> None:
        removed = self._database.execute("DELETE FROM files WHERE file = ? RETURNING id, entry", (_stored(file),))
        for old, entry in removed.fetchall():
            keys = ((key, old) for key in _keys(_entry(entry)))
            self._database.executemany("DELETE FROM keys WHERE key = ? AND id = ?", keys)

    def _listed_songs(self, playlist: Entry) -> Iterator[str]:
        """A list made on another machine has that machine's paths, so a song is known by how its path ends."""
        for line in playlist.listed:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(playlist.file), line))
            alike = [e.file for e in self.under(file_key(path), _BATCH) if e.kind in (Kind.RECORDING, Kind.SCORE)]
            if alike:
                yield max(alike, key=lambda file: (_shared_ending(file, path), -len(file)))

    def _entries(self, which: str, *values: object) -> list[Entry]:
        return [_entry(entry) for (entry,) in self._rows(f"SELECT entry FROM files {which}", *values)]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(query, values).fetchall()


def update(path: Path, places: Places, seconds: float) -> bool:
    """For a process of its own. Returns what `list_files` does."""
    with closing(Index(path)) as index:
        changed = index.list_files(places)
        index.examine_files(places.folder, seconds)
        return changed


def _stored(text: str) -> bytes:
    """A name on an old stick is not UTF-8, so it cannot be stored as text."""
    return text.encode(errors="surrogatepass")


def _text(stored: bytes) -> str:
    return stored.decode(errors="surrogatepass")


def _keys(entry: Entry) -> list[bytes]:
    return [_stored(key) for key in (*keys_of(entry), *([_PLAYLIST] if entry.listed else []))]


def _entry(stored: str) -> Entry:
    fields = json.loads(stored)
    typed = {"kind": Kind(fields["kind"]), "listed": tuple(fields["listed"]), "songs": tuple(fields["songs"])}
    return Entry(**fields | typed)


def _shared_ending(one: str, other: str) -> int:
    pairs = zip(reversed(path_parts(one)), reversed(path_parts(other)), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
