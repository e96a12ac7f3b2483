"""Stored games: their case files, and carrying them to another table."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from assistant import backup, opening
from assistant.errors import UserError
from assistant.games.protocol import Refused
from assistant.games.shelf import GAMES
from assistant.journal import Entry, Journal, decoded
from assistant.language import roster
from assistant.pages import render
from assistant.sitting import Sitting, kinds
from assistant.songbook import Songbook, title
from assistant.text import as_text

_LARGEST_EXPORT = 20_000_000


def case_file(journal: Journal, songbook: Songbook, game_id: int) -> str:
    sitting = opening.reopen(journal, listing := journal.find(game_id))
    game, state, song = sitting.game, sitting.state, ""
    if game.over(state) and (track := game.soundtrack(state)) and track.player:
        path, sheet = songbook.song_of(track.player, sitting.seating.songs), game.sheets(state).get(track.player)
        own_score = sheet and sheet.source == sitting.seating.songs.get(track.player)
        song = sheet.title if sheet and own_score else title(path.name) if path else ""
    return render("case_file.html", file=game.case_file(state), game=game, listing=listing, song=song)


def summary(journal: Journal, game_id: int) -> str:
    with suppress(UserError):
        sitting = opening.reopen(journal, journal.find(game_id))
        return "finished" if sitting.game.over(sitting.state) else sitting.game.board(sitting.state).heading
    return "unreadable"


def import_game(journal: Journal, path: Path) -> int:
    try:
        with path.open("rb") as file:
            if len(data := file.read(_LARGEST_EXPORT + 1)) > _LARGEST_EXPORT:
                raise ValueError(f"it is larger than {_LARGEST_EXPORT // 10**6} MB")
        transcript = backup.parse(as_text(data))
        if transcript.game not in GAMES:
            raise ValueError("it is of a game that this Maestro does not know")
        _rehearse(journal, GAMES[transcript.game], transcript)
    except OSError as error:
        raise UserError(f"Cannot open {path}: {error.strerror}.") from error
    except ValueError as error:
        raise UserError(f"Cannot import {path.name}: {error}.") from error
    return journal.adopt(transcript)


def _rehearse(journal: Journal, game: Any, transcript: backup.Transcript) -> None:
    """Only a game that replays, and can be shown, is let into the journal."""
    try:
        entries = [Entry(entry, decoded(events, kinds(game))) for entry, events in transcript.entries.items()]
        sitting = Sitting(journal, 0, game, entries)
        if next(iter(transcript.entries.values()))[0][0] != "Seated":
            raise Refused("no seating")
        roster.check(sitting.seating.players, game.seats)
        for view in (game.public, game.board, game.case_file, game.hints):
            view(sitting.state)
    except Exception as error:  # events in an impossible order fail in any way at all
        raise ValueError("its moves do not make a game") from error
