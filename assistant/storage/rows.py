"""The journal's tables. Every row carries a checksum, and none is read without it.

A game's entries form a tree: each names the one that it followed, and the game names its latest, the head. Undo and
redo only move the head, and a row that has gone missing breaks the chain.
"""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

FORMAT = 2

SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, game TEXT, began TEXT, shelved INTEGER, opened INTEGER, head INTEGER, checksum INTEGER
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY, game INTEGER, parent INTEGER, events TEXT, clock REAL, at TEXT, checksum INTEGER
);
CREATE INDEX entries_by_game ON entries (game);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class GameRow(NamedTuple):
    """A game, apart from its entries."""

    id: int
    game: str
    began: str
    shelved: int
    opened: int
    """Counts up each time that any game is taken out: the wall clock cannot be trusted."""
    head: int


class EntryRow(NamedTuple):
    """One command's events, as JSON."""

    id: int
    game: int
    parent: int
    """0 for a game's first."""
    events: str
    clock: float
    """Seconds run by the clock that this entry started."""
    at: str


R = TypeVar("R", GameRow, EntryRow)
_TABLES = {GameRow: "games", EntryRow: "entries"}


def checksum(value: object) -> int:
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())


def now() -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime())


def put(db: sqlite3.Connection, row: GameRow | EntryRow) -> None:
    marks = ", ".join("?" for _ in range(len(row) + 1))
    db.execute(f"REPLACE INTO {_TABLES[type(row)]} VALUES ({marks})", (*row, checksum(row)))


def next_id(db: sqlite3.Connection, kind: type[R]) -> int:
    return int(db.execute(f"SELECT coalesce(max(id), 0) + 1 FROM {_TABLES[kind]}").fetchone()[0])


def read(db: sqlite3.Connection, kind: type[R], which: str = "", *values: object) -> list[R]:
    """Raises ValueError if any of them is damaged."""
    rows = list(sound_or_none(db, kind, which, *values))
    if None in rows:
        raise ValueError(f"a row of {_TABLES[kind]} fails its checksum")
    return list(filter(None, rows))


def sound_or_none(db: sqlite3.Connection, kind: type[R], which: str = "", *values: object) -> Iterator[R | None]:
    for *cells, stored in db.execute(f"SELECT * FROM {_TABLES[kind]} {which}", values):
        yield kind(*cells) if _matches(cells, stored) else None


def _matches(cells: list[Any], stored: object) -> bool:
    return not any(isinstance(cell, bytes) for cell in cells) and checksum(cells) == stored


def leading_to(head: int, entries: Iterable[EntryRow]) -> list[EntryRow]:
    """The game as it stands, from its first entry. Raises KeyError if one is missing."""
    by_id = {entry.id: entry for entry in entries}
    chain = [by_id[head]]
    while chain[-1].parent:
        chain.append(by_id[chain[-1].parent])
    return chain[::-1]


def following(head: int, entries: Iterable[EntryRow]) -> list[EntryRow]:
    """What redo after redo would put back: at each step, the latest entry to have followed."""
    latest: Mapping[int, EntryRow] = {entry.parent: entry for entry in sorted(entries)}
    chain = []
    while head in latest:
        chain.append(latest[head])
        head = latest[head].id
    return chain
