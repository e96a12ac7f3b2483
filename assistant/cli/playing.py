"""The commands that listen. Each loads its own machinery, so that none waits for what only another needs."""

from pathlib import Path
from typing import Annotated

import typer

from assistant import settings
from assistant.cli import play as play_mode
from assistant.cli.options import (
    Data,
    GameName,
    Json,
    Output,
    Players,
    Sheets,
    Typed,
    data_folder,
    game_named,
    players_named,
    sheet_option,
    song_option,
)
from assistant.errors import UserError
from assistant.games.shelf import QUICK
from assistant.table import new_game


def play(
    game: GameName = None,
    players: Players = None,
    song: Annotated[list[str] | None, typer.Option(metavar="NAME=FILE", help="A player's song. Repeatable.")] = None,
    sheet: Sheets = None,
    quick: Annotated[int | None, typer.Option(metavar="SEATS", help="Deal ready-made MacGuffin characters.")] = None,
    guide: Annotated[bool, typer.Option("--guide", help="Teach the game as it is played.")] = False,
    resume: Annotated[int | None, typer.Option(metavar="NUMBER", help="Go on with one of `maestro games`.")] = None,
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
    chosen = QUICK if quick is not None else game_named(game) if game or players is not None else None
    seated = players_named(players, chosen) if chosen and players is not None else []
    if sheet and not seated:
        raise UserError("--sheet goes with --game and --players.")
    sheets = dict(map(sheet_option, sheet or ()))
    if quick is not None:
        if game_named(game or QUICK.name) is not QUICK:
            raise UserError(f"The ready-made characters of --quick are for {QUICK.title}.")
        lineup = new_game.ready_made(quick, seated)
        seated, sheets = list(lineup.players), {**lineup.sheets, **sheets}
    if guide and not seated:
        raise UserError("--guide goes with --players or --quick. At the table, say: teach us.")
    songs = dict(map(song_option, song or ()))
    setup = play_mode.Setup(data_folder(data), chosen, seated, songs, as_json, sheets, guide, resume)
    if typed:
        play_mode.typed(setup)
    elif recording:
        from assistant.cli.play_recording import recorded

        recorded(setup, recording, output)
    else:
        from assistant.cli.play_live import live

        live(setup)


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
    from assistant.cli import hear as hear_mode

    if typed == bool(recording):
        raise UserError("Give either a recording or --typed.")
    chosen = game_named(game)
    seated, configured = players_named(players or "", chosen), settings.load(data_folder(data))
    if recording:
        hear_mode.recorded(chosen, seated, configured, recording, reference)
    else:
        hear_mode.typed(chosen, seated, configured)


def demo(output: Output = None, as_json: Json = False) -> None:
    """Play a short game of MacGuffin to itself, by voice."""
    from assistant.cli import demo as demo_mode

    demo_mode.run(as_json, output)


def doctor(
    data: Data = None,
    listen: Annotated[bool, typer.Option("--listen", help="Also have you read ten commands aloud.")] = False,
    report: Annotated[bool, typer.Option("--report", help="Also write maestro-report.txt, for a bug report.")] = False,
    fetch: Annotated[bool, typer.Option("--fetch", help="Only download the models that are missing.")] = False,
) -> None:
    """Check the microphone, loudspeaker, models, pins, disk and speed, and say how to mend each."""
    from assistant.cli import doctor as doctor_mode

    well = doctor_mode.fetch() if fetch else doctor_mode.run(data_folder(data), listen, report)
    raise typer.Exit(0 if well else 1)
