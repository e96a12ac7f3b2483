"""The options that several commands share, and what their values mean."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer
from rich.console import Console
from rich.status import Status
from rich.text import Text

from assistant.errors import UserError
from assistant.games.game import Game
from assistant.games.shelf import GAMES
from assistant.jobs import apart
from assistant.language import roster
from assistant.language.words import listed
from assistant.music.library import vetted
from assistant.sheets.sheet import Sheet
from plumbing import appliance

GameName = Annotated[str | None, typer.Option("--game", metavar="|".join(GAMES), help="The game to play.")]
Players = Annotated[str | None, typer.Option(metavar="A,B,C", help="The players, in seating order.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where games, settings and songs live.")]
Typed = Annotated[bool, typer.Option("--typed", help="Read one command a line from stdin, and open no device.")]
Sheets = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=FILE[@1,2,3,4,5]", help="A player's score, and perhaps its staffs. Repeatable."),
]
To = Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON lines, and nothing else.")]
Output = Annotated[Path | None, typer.Option(metavar="FILE.wav", help="Write what the loudspeaker would play.")]


def data_folder(data: Path | None) -> Path:
    if not data and "XDG_DATA_HOME" not in os.environ:
        if os.access(appliance.DATA, os.W_OK):
            return appliance.DATA
        if appliance.DATA.exists() and appliance.needs_fresh_login():
            raise UserError(f"Log out and in again first: this login began before you were let into {appliance.DATA}.")
    return (data or platformdirs.user_data_path("maestro")).absolute()


def game_named(name: str | None) -> Game[Any]:
    if name is None or name.lower() not in GAMES:
        raise UserError(
            f"{f'There is no game {name!r}.' if name else 'Which game?'} Pass --game {listed(GAMES, 'or')}."
        )
    return GAMES[name.lower()]


def players_named(names: str, game: Game[Any]) -> list[str]:
    players = [" ".join(name.split()) for name in names.split(",") if name.strip()]
    roster.check(players, game.seats)
    return players


def song_option(option: str) -> tuple[str, str]:
    player, _, file = option.partition("=")
    if not file:
        raise UserError(f"--song takes NAME=FILE, not {option!r}.")
    path = Path(file).expanduser().absolute()
    vetted(path)
    return player.strip(), str(path)


def sheet_option(option: str) -> tuple[str, Sheet]:
    parts = re.fullmatch(r"([^=]+)=(.+?)(?:@(\d{1,3}(?:,\d{1,3})*))?", option, re.DOTALL)
    if not parts:
        raise UserError(f"--sheet takes NAME=FILE, not {option!r}.")
    with progress(f"Reading {parts[2]}"):
        sheet: Sheet = apart("assistant.sheets.reader:read", Path(parts[2]).expanduser())
    sheet.check_seatable()
    return parts[1].strip(), sheet.choosing([int(n) for n in parts[3].split(",")]) if parts[3] else sheet


def progress(doing: str) -> Status:
    return Console(stderr=True).status(Text(doing))
