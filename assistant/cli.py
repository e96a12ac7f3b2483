"""The `maestro` command."""

import logging
import os
import sys
from pathlib import Path
from typing import Annotated, Any

# Before numpy loads: its maths library would otherwise spin a thread on every core for arrays this small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import platformdirs
import typer

from assistant import demo as demo_mode
from assistant import hear as hear_mode
from assistant import play as play_mode
from assistant import settings
from assistant.errors import UserError
from assistant.games.protocol import Game
from assistant.games.shelf import GAMES
from assistant.language import roster
from assistant.language.words import listed
from audio.files import SoundFileError
from audio.models import ModelError
from audio.songs import SongFile

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

GameName = Annotated[str | None, typer.Option("--game", metavar="|".join(GAMES), help="The game to play.")]
Players = Annotated[str | None, typer.Option(metavar="A,B,C", help="The players, in seating order.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where games, settings and songs live.")]
Typed = Annotated[bool, typer.Option("--typed", help="Read one command a line from stdin, and open no device.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON lines, and nothing else.")]
Output = Annotated[Path | None, typer.Option(metavar="FILE.wav", help="Write what the loudspeaker would play.")]


@app.command()
def play(
    game: GameName = None,
    players: Players = None,
    song: Annotated[list[str] | None, typer.Option(metavar="NAME=FILE", help="A player's song. Repeatable.")] = None,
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
    chosen = _game(game) if game or players is not None else None
    seated = _players(players, chosen) if chosen and players is not None else []
    plan = play_mode.Plan(_folder(data), chosen, seated, dict(map(_song, song or ())), as_json)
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
    SongFile(path, loop=False)
    return player.strip(), str(path)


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
