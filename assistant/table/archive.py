"""Stored games: their case files, and carrying them to another table."""

from pathlib import Path
from typing import Any

from assistant.encoding import as_text
from assistant.errors import UserError
from assistant.games.plan import Refused
from assistant.games.shelf import GAMES
from assistant.language import roster
from assistant.music.library import Library, title
from assistant.pages import render
from assistant.storage import backup
from assistant.storage.event_json import UnknownEvent, decoded
from assistant.storage.journal import Entry, Journal, TooNew
from assistant.storage.voices import Voices
from assistant.table import new_game
from assistant.table.session import Session, kinds

_LARGEST_EXPORT = 20_000_000


def case_file(journal: Journal, library: Library, game_id: int) -> str:
    session = new_game.reopen(journal, listing := journal.find(game_id))
    game, state, song = session.game, session.state, ""
    if game.over(state) and (track := game.soundtrack(state)) and track.player:
        path, sheet = library.song_of(track.player, session.seating.songs), game.sheets(state).get(track.player)
        own_score = sheet and sheet.source == session.seating.songs.get(track.player)
        song = sheet.title if sheet and own_score else title(path.name) if path else ""
    voices = Voices(journal.path.parent, game_id)
    return render("case_file.html", file=game.case_file(state), game=game, listing=listing, song=song, voices=voices)


def summary(journal: Journal, game_id: int) -> str:
    try:
        session = new_game.reopen(journal, journal.find(game_id))
    except UserError as error:
        return "from a newer Maestro" if isinstance(error, TooNew) else "unreadable"
    return "finished" if session.game.over(session.state) else session.game.board(session.state).heading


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
        session = Session(journal, 0, game, entries)
        if next(iter(transcript.entries.values()))[0][0] != "Seated":
            raise Refused("no seating")
        roster.check(session.seating.players, game.seats)
        for view in (game.public, game.board, game.case_file, game.hints):
            view(session.state)
    except UnknownEvent as error:
        raise ValueError("it is from a newer Maestro") from error
    except Exception as error:  # events in an impossible order fail in any way at all
        raise ValueError("its moves do not make a game") from error
