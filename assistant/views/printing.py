"""What there is to print for a game, and the score commands of the command line."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from assistant.errors import UserError
from assistant.games import common
from assistant.games.game import Game
from assistant.language.words import counted
from assistant.pages import render
from assistant.sheets.heights import position
from assistant.sheets.sheet import Sheet, SheetError

LAID_OUT = (
    "This file has no line breaks, or too few lines, so I laid it out. Play from the sheet that `maestro print` makes."
)


def reference(game: Game[Any], wake_word: str) -> str:
    sections = [(game.title, game.phrases), ("At any time", (*common.IN_A_GAME, *common.ANYWHERE))]
    return render("reference.html", game=game, sections=sections, wake_word=wake_word)


def show(sheet: Sheet) -> None:
    table = Table("No.", "Plays as", "System", "Notes", "Chords", "Top", "Sharps", "Flats", "Staccati", "Dots", "Rests",
                  "Lyrics", box=None, pad_edge=False)  # fmt: skip
    for at, staff in enumerate(sheet.staffs):
        chosen = f"staff {sheet.chosen.index(at) + 1}" if at in sheet.chosen else ""
        top = position(staff.top) if staff.notes else ""
        marks = staff.sharps, staff.flats, staff.staccati, staff.dots, staff.rests, len(staff.lyrics)
        system = f"{staff.system}, page 2" if staff.page > 1 else staff.system
        cells = at + 1, chosen, system, len(staff.notes), sum(size > 1 for _, size in staff.notes), top, *marks
        table.add_row(*map(str, cells), style="bold" if chosen else "dim")
    console = Console(width=max(120, shutil.get_terminal_size().columns))
    console.print(Text(sheet.title, "bold"), table)
    if sheet.laid_out:
        print(LAID_OUT)
    if sheet.from_picture:
        doubts = counted(sum(len(staff.seen.doubtful) for staff in sheet.staffs if staff.seen), "doubtful place")
        print(f"Read from a picture, with {doubts}. `--overlay read.png` shows what I saw, and a phone mends it.")
    try:
        sheet.check_seatable()
    except SheetError as error:
        print(error)


def save(pages: Mapping[str, str], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, page in pages.items():
            (folder / name).write_text(page, encoding="utf-8")
            print(folder / name)
    except OSError as error:
        raise UserError(f"Cannot write in {folder}: {error.strerror}.") from error
