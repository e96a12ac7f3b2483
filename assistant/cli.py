"""The `maestro` command."""

import json
import logging
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any

# Before numpy loads: its maths library would otherwise spin a thread on every core for arrays this small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import platformdirs
import typer
from rich.console import Console
from rich.status import Status
from rich.text import Text

from assistant import demo as demo_mode
from assistant import hear as hear_mode
from assistant import play as play_mode
from assistant import printing, settings
from assistant.errors import UserError
from assistant.games.protocol import Game
from assistant.games.shelf import GAMES, QUICK
from assistant.language import roster
from assistant.language.words import listed
from assistant.records import press
from assistant.sheets import reader, troupe
from assistant.sheets.printout import character_sheets
from assistant.sheets.sheet import Sheet
from assistant.songbook import Songbook, is_score
from assistant.workshop import apart
from audio.files import SoundFileError
from audio.models import ModelError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

GameName = Annotated[str | None, typer.Option("--game", metavar="|".join(GAMES), help="The game to play.")]
Players = Annotated[str | None, typer.Option(metavar="A,B,C", help="The players, in seating order.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where games, settings and songs live.")]
Typed = Annotated[bool, typer.Option("--typed", help="Read one command a line from stdin, and open no device.")]
Sheets = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=FILE[@1,2,3,4,5]", help="A player's score, and perhaps its staffs. Repeatable."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON lines, and nothing else.")]
Output = Annotated[Path | None, typer.Option(metavar="FILE.wav", help="Write what the loudspeaker would play.")]


@app.command()
def play(
    game: GameName = None,
    players: Players = None,
    song: Annotated[list[str] | None, typer.Option(metavar="NAME=FILE", help="A player's song. Repeatable.")] = None,
    sheet: Sheets = None,
    quick: Annotated[int | None, typer.Option(metavar="SEATS", help="Deal ready-made MacGuffin characters.")] = None,
    data: Data = None,
    typed: Typed = False,
    recording: Annotated[
        Path | None, typer.Option("--input", metavar="FILE.wav", help="A recording in place of the microphone.")
    ] = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Sit at the table: resume the last game, or start one."""
    if typed and recording:
        raise UserError("Choose --typed or --input, not both.")
    if output and not recording:
        raise UserError("--output goes with --input.")
    if output and recording and output.exists() and recording.exists() and output.samefile(recording):
        raise UserError("--output would overwrite the --input recording.")
    chosen = QUICK if quick is not None else _game(game) if game or players is not None else None
    seated = _players(players, chosen) if chosen and players is not None else []
    if sheet and not seated:
        raise UserError("--sheet goes with --game and --players.")
    sheets = dict(map(_sheet, sheet or ()))
    if quick is not None:
        if quick not in QUICK.seats or len(seated) not in (0, quick) or _game(game or QUICK.name) is not QUICK:
            raise UserError("--quick takes 2 to 6 seats of MacGuffin, and as many --players if you name them.")
        seated = seated or list(troupe.dealt(quick))
        sheets = dict(zip(seated, troupe.dealt(quick).values(), strict=True)) | sheets
    plan = play_mode.Plan(_folder(data), chosen, seated, dict(map(_song, song or ())), as_json, sheets)
    if typed:
        play_mode.typed(plan)
    elif recording:
        play_mode.recorded(plan, recording, output)
    else:
        play_mode.live(plan)


@app.command()
def hear(
    recording: Annotated[Path | None, typer.Argument(metavar="[FILE.wav]")] = None,
    game: GameName = None,
    players: Players = None,
    reference: Annotated[Path | None, typer.Option(metavar="FILE.wav", help="What the loudspeaker played.")] = None,
    data: Data = None,
    typed: Typed = False,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print the commands in a recording as JSON lines, with no game running."""
    if typed == bool(recording):
        raise UserError("Give either a recording or --typed.")
    chosen = _game(game)
    seated, configured = _players(players or "", chosen), settings.load(_folder(data))
    if recording:
        hear_mode.recorded(chosen, seated, configured, recording, reference)
    else:
        hear_mode.typed(chosen, seated, configured)


@app.command()
def demo(output: Output = None, as_json: Json = False) -> None:
    """Play a short game of MacGuffin to itself, by voice."""
    demo_mode.run(as_json, output)


@app.command("sheet")
def read_sheet(score: Path, as_json: Json = False) -> None:
    """Show what a score offers as a character."""
    with _progress(f"Reading {score.name}"):
        sheet = reader.read(score)
    if as_json:
        print(json.dumps(sheet.public()))
    else:
        printing.show(sheet)


@app.command()
def add(
    files: list[Path],
    player: Annotated[str | None, typer.Option("--for", metavar="NAME", help="Make it this player's song.")] = None,
    data: Data = None,
) -> None:
    """Put songs and scores in the songs folder."""
    songbook = Songbook(_folder(data) / "songs")
    for file in files:
        with _progress(f"Adding {file.name}"):
            # A score is rendered when a game first wants it, and behind that game's back.
            reader.read(file) if is_score(file.name) else press(file)
            with file.open("rb") as contents:
                name = songbook.add(player + file.suffix if player else file.name, contents)
        print(songbook.folder / name)


@app.command("print")
def print_pages(
    sheet: Sheets = None,
    game: GameName = None,
    to: Annotated[Path, typer.Option(metavar="DIR", help="Where the pages go.")] = Path(),
    data: Data = None,
) -> None:
    """Write pages to print: what to say, the rules' tables, and character sheets (the ready-made ones by default)."""
    chosen = _game(game or QUICK.name)
    pages = {f"{chosen.name}-reference.html": printing.reference(chosen, settings.load(_folder(data)).wake_word)}
    if sheet or chosen is QUICK:
        with _progress("Engraving"):
            pages["characters.html"] = character_sheets(dict(map(_sheet, sheet or ())) or troupe.characters())
    printing.save(pages, to)


@app.callback()
def _about() -> None:
    """An offline voice assistant that referees story games. With no command, it plays."""


def _folder(data: Path | None) -> Path:
    return (data or platformdirs.user_data_path("maestro")).absolute()


def _game(name: str | None) -> Game[Any]:
    if name is None or name.lower() not in GAMES:
        raise UserError(
            f"{f'There is no game {name!r}.' if name else 'Which game?'} Pass --game {listed(GAMES, 'or')}."
        )
    return GAMES[name.lower()]


def _players(names: str, game: Game[Any]) -> list[str]:
    players = [" ".join(name.split()) for name in names.split(",") if name.strip()]
    roster.check(players, game.seats)
    return players


def _song(option: str) -> tuple[str, str]:
    player, _, file = option.partition("=")
    if not file:
        raise UserError(f"--song takes NAME=FILE, not {option!r}.")
    path = Path(file).expanduser().absolute()
    press(path)
    return player.strip(), str(path)


def _sheet(option: str) -> tuple[str, Sheet]:
    parts = re.fullmatch(r"([^=]+)=(.+?)(?:@(\d{1,3}(?:,\d{1,3})*))?", option, re.DOTALL)
    if not parts:
        raise UserError(f"--sheet takes NAME=FILE, not {option!r}.")
    with _progress(f"Reading {parts[2]}"):
        sheet: Sheet = apart("assistant.sheets.reader:read", Path(parts[2]).expanduser())
    sheet.check_seatable()
    return parts[1].strip(), sheet.choosing([int(n) for n in parts[3].split(",")]) if parts[3] else sheet


def _progress(doing: str) -> Status:
    return Console(stderr=True).status(Text(doing))


def main() -> None:
    logging.basicConfig(format="%(message)s")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "play")
    try:
        app(arguments, prog_name="maestro")
    except (UserError, SoundFileError, ModelError) as error:
        sys.exit(f"maestro: {error}")
