"""The commands for songs and scores."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from assistant import settings
from assistant.cli.options import (
    Data,
    GameName,
    Json,
    Sheets,
    To,
    data_folder,
    game_named,
    progress,
    sheet_option,
)
from assistant.errors import UserError
from assistant.games.shelf import QUICK
from assistant.games.soundtrack import Ambience, Mood
from assistant.music.entries import supposed
from assistant.music.library import Library
from assistant.sheets import reader, troupe
from assistant.sheets.printout import character_sheets
from assistant.views import printing


def read_sheet(
    score: Path,
    as_json: Json = False,
    overlay: Annotated[Path | None, typer.Option(metavar="PNG", help="Draw what was read over a picture.")] = None,
) -> None:
    """Show what a score, a scan or a photograph offers as a character."""
    with progress(f"Reading {score.name}"):
        sheet = reader.read(score)
        if overlay:
            from assistant.sheets.overlay import save_overlay

            save_overlay(sheet, overlay)
    if as_json:
        print(json.dumps(sheet.public()))
    else:
        printing.show(sheet)


def add(
    files: list[Path],
    player: Annotated[str | None, typer.Option("--for", metavar="NAME", help="Make it this player's song.")] = None,
    data: Data = None,
) -> None:
    """Put songs and scores in the songs folder."""
    library = Library(data_folder(data) / "songs")
    for file in files:
        with progress(f"Adding {file.name}"):
            try:
                contents = file.open("rb")
            except OSError as error:
                raise UserError(f"Cannot add {file}: {error.strerror}.") from error
            with contents:
                name = library.add(file.name, contents, as_song=bool(player), called=player or "")
        print(library.folder / name)
        if not (entry := supposed(name)).is_song:
            print(f"That is a sheet, not a song. To use it, say: Vera's sheet is {entry.title}", file=sys.stderr)


def soundtrack(
    mood: Annotated[Mood, typer.Argument(metavar="MOOD", help=", ".join(Mood))] = Mood.MYSTERY,
    to: Annotated[Path | None, typer.Option("--to", "--output", help="A .wav, or a .mid for the notes.")] = None,
    minutes: Annotated[float, typer.Option(min=0.1, max=60, help="It then plays its section out.")] = 3,
    song: Annotated[str | None, typer.Option(help="A score, or a ready-made character's name, for the theme.")] = None,
    rival: Annotated[str | None, typer.Option(help="Another, to answer it.")] = None,
    genre: Annotated[str, typer.Option(help="Which band plays.")] = "noir",
    intensity: Annotated[float | None, typer.Option(min=0, max=1, help="By default it builds.")] = None,
    ambience: Annotated[Ambience | None, typer.Option(help="A sound to lay under it.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Each gives another arrangement.")] = 0,
) -> None:
    """Write a few minutes of the soundtrack to a file."""
    from assistant.cli.soundtrack import Studio

    to = to or Path(f"{mood}.wav")
    with progress(f"Writing {to.name}"):
        Studio(mood, 60 * minutes, genre, intensity, song, rival, ambience, seed).write(to)
    print(to)


def print_pages(
    sheet: Sheets = None,
    game: GameName = None,
    to: To = Path(),
    data: Data = None,
) -> None:
    """Write pages to print: what to say, the rules' tables, and sheets (by default, ready-made and blank ones)."""
    chosen = game_named(game or QUICK.name)
    job = printing.job(chosen, settings.load(data_folder(data)))
    names = ["reference", *(() if sheet else chosen.controls.printouts)]
    pages = {f"{chosen.name}-{name}.html": printing.page(job, name, reader.pictures) for name in names}
    if sheet or chosen is QUICK:
        with progress("Engraving"):
            sheets = dict(map(sheet_option, sheet or ())) or troupe.characters()
            pages["characters.html"] = character_sheets(sheets, house_rules=job.house_rules)
    printing.save(pages, to)
