"""What the set-up pages offer: games and their house rules, the library, and stored games."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import asdict
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from assistant.errors import UserError
from assistant.games.game import Game
from assistant.games.shelf import GAMES
from assistant.language.words import capital
from assistant.music.entries import Entry
from assistant.music.library import Library
from assistant.sheets import troupe
from assistant.storage.journal import Journal, Listing
from assistant.table import archive, new_game
from assistant.table.table import Table
from assistant.views import printing
from assistant.web.orders import written

_FILES_AT_ONCE = 30
_LONGEST_TEASER = 200


def for_set_up(table: Table) -> dict[str, Any]:
    session, library = table.session, table.library
    songs = {name: _song(library, name, session.seating.songs) for name in session.seating.players} if session else {}
    return {
        "games": [{**_poster(game), "rules": asdict(getattr(table.settings, name))} for name, game in GAMES.items()],
        "characters": [{"file": sheet.source, "title": sheet.title} for sheet in troupe.characters().values()],
        "songs": {name: song for name, song in songs.items() if song},
        "earlier": [asdict(listing) for listing in table.journal.games(most=50)],
        "printouts": [
            {"title": heading, "game": game.title, "path": f"/print/{name}?game={game.name}"}
            for game in ([session.game] if session else GAMES.values())
            for name, heading in printing.titles(game).items()
        ],
    }


def files(library: Library) -> list[dict[str, Any]]:
    return list(map(_listed, library.entries()))


def search(library: Library, words: str, sheets: bool) -> dict[str, Any]:
    """The first few songs, or sheets, that fit the words. Each ready-made tune is both."""
    everything = chain(library.entries(), (library.entry(sheet.source) for sheet in troupe.characters().values()))
    entries = library.search(words, most=10 * _FILES_AT_ONCE) if words.strip() else everything
    fitting = (each for each in entries if not each.fault and (each.is_sheet if sheets else each.is_song))
    found = list(map(_listed, islice(fitting, _FILES_AT_ONCE + 1)))
    return {"files": found[:_FILES_AT_ONCE], "more": len(found) > _FILES_AT_ONCE}


def _song(library: Library, player: str, chosen: Mapping[str, str]) -> str:
    file = chosen.get(player) or next(iter(library.songs_of(player, chosen)), None)
    return library.entry(file).title if file else ""


def _listed(entry: Entry) -> dict[str, Any]:
    ready_made = entry.file.startswith(troupe.BUILT_IN)
    about = f"{entry.file.removeprefix(troupe.BUILT_IN)}'s, ready-made" if ready_made else entry.artist
    return {"file": entry.file, "title": entry.title, "about": about, "score": entry.is_sheet}


def stored_games(folder: Path, most: int) -> dict[str, Any]:
    """Each is replayed, so this reads beside the table's own journal, from any thread."""
    with closing(Journal(folder, playing=False)) as journal:
        listings = journal.games(most=most + 1)
        return {"games": [_stored(journal, each) for each in listings[:most]], "more": len(listings) > most}


def case_file(folder: Path, library: Library, game_id: int) -> str:
    with closing(Journal(folder, playing=False)) as journal:
        return archive.case_file(journal, library, game_id)


def _stored(journal: Journal, listing: Listing) -> dict[str, Any]:
    try:
        session = new_game.reopen(journal, listing)
    except UserError as error:
        return {**asdict(listing), "title": listing.game, "story": "", "progress": str(error), "opens": False}
    game, state = session.game, session.state
    return {
        **asdict(listing),
        "players": session.seating.players,
        "title": game.title,
        "story": game.controls.teaser(game.public(state))[:_LONGEST_TEASER],
        "progress": "Finished" if game.over(state) else game.board(state).heading,
        "opens": True,
    }


@cache
def _poster(game: Game[Any]) -> dict[str, Any]:
    controls = game.controls
    return {
        "name": game.name,
        "title": game.title,
        "about": controls.about,
        "seats": [game.seats[0], game.seats[-1]],
        "ready_made": game.ready_made,
        "choices": list(_house_rules(game)),
        "ways": [
            {"label": way.label, "about": way.about, "order": way.command and written(way.command)}
            for way in controls.ways
        ],
    }


def _house_rules(game: Game[Any]) -> Iterator[dict[str, Any]]:
    """Those that are a choice, a switch or a number. Any other is for the settings file."""
    schemas = TypeAdapter(type(game.house_rules)).json_schema()["properties"]
    worded = game.controls.house_rules or {name: (capital(name.replace("_", " ")), "") for name in schemas}
    for name, (label, about) in worded.items():
        schema = schemas[name]
        if "enum" in schema or schema.get("type") in ("boolean", "integer"):
            limits = {"least": schema.get("minimum", 1), "most": schema.get("maximum", 99)}
            yield {"name": name, "label": label, "about": about, "choices": schema.get("enum"), **limits}
