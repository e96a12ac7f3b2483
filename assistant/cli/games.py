"""The commands for stored games. They work beside a running table."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.options import (
    Data,
    Json,
    To,
    data_folder,
)
from assistant.errors import UserError
from assistant.music.library import Library
from assistant.storage.journal import Journal
from assistant.table import archive
from assistant.views import printing
from assistant.views.terminal import printable

Number = Annotated[int | None, typer.Argument(metavar="[NUMBER]", help="As `maestro games` lists it; else the latest.")]


def games(data: Data = None, as_json: Json = False) -> None:
    """List the stored games, the latest first."""
    with closing(Journal(data_folder(data), playing=False)) as journal:
        for listing in journal.games():
            reached = archive.summary(journal, listing.id)
            line = f"{listing.id:4}  {listing.began[:10]}  {listing.game:10} {', '.join(listing.players)}: {reached}"
            print(json.dumps({**vars(listing), "reached": reached}) if as_json else printable(line))


def case_file(number: Number = None, to: To = Path(), data: Data = None) -> None:
    """Write a game's case file: a page to keep and print."""
    with closing(Journal(data_folder(data), playing=False)) as journal:
        number = _which(journal, number)
        page = archive.case_file(journal, Library(data_folder(data) / "songs"), number)
    printing.save({f"case-file-{number}.html": page}, to)


def export(number: Number = None, to: To = Path(), data: Data = None) -> None:
    """Write a game to a file that another table can import."""
    with closing(Journal(data_folder(data), playing=False)) as journal:
        number = _which(journal, number)
        printing.save({f"game-{number}.jsonl": journal.transcript(number).text()}, to)


def import_game(file: Path, data: Data = None) -> None:
    """Add an exported game to the stored ones."""
    with closing(Journal(data_folder(data), playing=False)) as journal:
        number = archive.import_game(journal, file)
    print(f"It is game {number}. To go on with it: maestro play --resume {number}")


def _which(journal: Journal, number: int | None) -> int:
    if number is None and not journal.games(most=1):
        raise UserError("No game has been played yet.")
    return journal.games(most=1)[0].id if number is None else journal.find(number).id
