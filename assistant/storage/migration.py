"""Opens a journal of format 1, which had no checksums and marked each undone entry."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from assistant.storage import rows
from assistant.storage.rows import EntryRow, GameRow
from plumbing.files import written_whole

_DETACHED = -1
"""The parent of an entry that format 1 had undone. It never recorded what could be redone."""


def converted(old: sqlite3.Connection) -> sqlite3.Connection:
    """The same games in today's format, in memory. The file stays as it is until there is something to write."""
    new = sqlite3.connect(":memory:")
    new.executescript(rows.SCHEMA)
    heads: dict[int, int] = {}
    with new:
        query = "SELECT id, game, events, undone, clock, at FROM entries ORDER BY id"
        for entry, game, events, undone, clock, at in old.execute(query):
            json.loads(events)  # damage that shows must not be given a checksum
            rows.put(new, EntryRow(entry, game, _DETACHED if undone else heads.get(game, 0), events, float(clock), at))
            if not undone:
                heads[game] = entry
        for game, name, began, shelved, opened in old.execute("SELECT id, game, began, shelved, opened FROM games"):
            rows.put(new, GameRow(game, name, began, shelved, opened, heads[game]))
    return new


def replace_file(path: Path, new: sqlite3.Connection, backups: Path) -> None:
    """The old journal and its backups are kept in `format-1`, for going back to the release that wrote them."""
    kept = path.with_name("format-1")
    kept.mkdir(mode=0o770, exist_ok=True)
    shutil.copy(path, kept)
    if backups.is_dir():
        shutil.copytree(backups, kept / backups.name, dirs_exist_ok=True)
    with written_whole(path) as draft, closing(sqlite3.connect(draft)) as file:
        draft.chmod(0o660)
        new.backup(file)
