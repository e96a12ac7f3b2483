"""Fills a new journal with the best that there is of each game: from the damaged journal, or from its backup."""

import json
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.language.words import counted, listed, number, sentences
from assistant.storage import rows
from assistant.storage.backup import Backup, Transcript
from assistant.storage.rows import EntryRow, GameRow


@dataclass(frozen=True)
class _Copy:
    """One source's idea of a game."""

    game: GameRow
    entries: list[EntryRow]
    whole: bool

    @property
    def length(self) -> int:
        return len(rows.leading_to(self.game.head, self.entries)) if self.entries else 0


def restore(db: sqlite3.Connection, backup: Backup, damaged: Path | None) -> str:
    """Returns what the table should be told, which is nothing for a first start."""
    listed_games, salvaged = _salvage(damaged) if damaged else ({}, {})
    backed_up = {game_id: _from_backup(game_id, kept, listed_games.get(game_id)) for game_id, kept in backup.games()}
    order = [*(game_id for game_id in salvaged if game_id not in backed_up), *backed_up]
    if set(order) <= set(listed_games):
        order.sort(key=lambda game_id: listed_games[game_id].opened)
    partial = []
    with db:
        for place, game_id in enumerate(order, start=1):
            copies = [copies[game_id] for copies in (salvaged, backed_up) if game_id in copies]
            best = max(copies, key=lambda copy: (copy.whole, copy.length))
            _put(db, best, place)
            if not best.whole:
                backup.set_aside(game_id)
                partial.append(f"Of game {number(game_id)}, I could save only {counted(best.length - 1, 'move')}.")
    lost = sorted((set(listed_games) | backup.numbers()) - set(order))
    gone = f"I could not save game {listed(map(number, lost))}." if lost else ""
    if order:
        return sentences("My journal was damaged. I restored it from the backup.", *partial, gone)
    return "My journal was damaged, and there is no backup. I kept it aside." if damaged else ""


def _salvage(path: Path) -> tuple[dict[int, GameRow], dict[int, _Copy]]:
    games: dict[int, GameRow] = {}
    entries: dict[int, list[EntryRow]] = {}
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as db:
        db.text_factory = lambda data: data.decode(errors="replace")
        with suppress(sqlite3.Error, ValueError):
            games.update((game.id, game) for game in rows.sound_or_none(db, GameRow) if game)
        with suppress(sqlite3.Error, ValueError):
            for entry in filter(None, rows.sound_or_none(db, EntryRow)):
                entries.setdefault(entry.game, []).append(entry)
    copies = {game.id: _as_far_as_it_goes(game, entries.get(game.id, [])) for game in games.values()}
    return games, {game_id: copy for game_id, copy in copies.items() if copy.entries}


def _as_far_as_it_goes(game: GameRow, entries: list[EntryRow]) -> _Copy:
    with suppress(KeyError):
        return _Copy(game, rows.leading_to(game.head, entries) + rows.following(game.head, entries), whole=True)
    start = rows.following(0, entries)
    return _Copy(game._replace(head=start[-1].id if start else 0), start, whole=False)


def _from_backup(game_id: int, kept: Transcript, known: GameRow | None) -> _Copy:
    """A backup may be sound and yet behind, if the disk was full. Only the journal's own row can tell."""
    parents = [0, *kept.entries]
    entries = [
        EntryRow(entry, game_id, parent, json.dumps(events), 0.0, rows.now())
        for parent, (entry, events) in zip(parents, kept.entries.items(), strict=False)
    ]
    game = GameRow(game_id, kept.game, kept.began, int(kept.shelved), 0, parents[-1])
    return _Copy(game, entries, whole=known.head == game.head if known else kept.whole)


def _put(db: sqlite3.Connection, copy: _Copy, opened: int) -> None:
    """Entries keep their ids, so that a game in progress can go on. Only a stale backup's may be taken already."""
    ids = {0: 0}
    for entry in copy.entries:
        taken = rows.read(db, EntryRow, "WHERE id = ?", entry.id)
        ids[entry.id] = rows.next_id(db, EntryRow) if taken else entry.id
        rows.put(db, entry._replace(id=ids[entry.id], parent=ids[entry.parent]))
    rows.put(db, copy.game._replace(opened=opened, head=ids[copy.game.head]))
