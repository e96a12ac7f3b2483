"""What there is to print for a game, and the score commands of the command line."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from assistant.errors import UserError
from assistant.games import common
from assistant.games.events import applied
from assistant.games.game import Game
from assistant.language.words import capital, counted
from assistant.pages import render
from assistant.settings import Settings
from assistant.sheets import troupe
from assistant.sheets.heights import position
from assistant.sheets.printout import character_sheets
from assistant.sheets.sheet import Sheet, SheetError

LAID_OUT = (
    "This file has no line breaks, or too few lines, so I laid it out. Play from the sheet that `maestro print` makes."
)


@dataclass(frozen=True)
class Job:
    """What the pages to print are made from. It is plain data, so any thread may make them."""

    game: Game[Any]
    state: Any
    house_rules: Any
    wake_word: str


def job(game: Game[Any], settings: Settings, state: Any = None) -> Job:
    """With no state, the pages are for a game that has yet to begin."""
    usual = getattr(settings, game.name)
    if state is None:
        state = applied(game.blank, game.begin(list(troupe.characters())[: game.seats[0]], usual, 0))
    return Job(game, state, getattr(state, "house_rules", usual), settings.wake_word)


def titles(game: Game[Any]) -> dict[str, str]:
    """Of each page that the game has to print, by its name."""
    characters = {"characters": "Character sheets, with their music"} if game.ready_made else {}
    return {**characters, **game.controls.printouts, "reference": "What to say, and the rules in brief"}


def page(job: Job, name: str, pictures: Callable[[Sheet], Sequence[str]]) -> str:
    """`pictures` engraves a sheet's five staffs."""
    game, rules = job.game, job.house_rules
    if name == "reference":
        return reference(game, job.wake_word, rules)
    public = game.public(job.state)
    if name == "characters":
        own = game.sheets(job.state)
        return character_sheets(own or troupe.characters(), pictures, public.get("characters") if own else None, rules)
    return render(
        game.folder / "page" / f"{name}.html", game=game, public=public, rules=rules, tables=_tables(game, rules)
    )


def reference(game: Game[Any], wake_word: str, house_rules: Any = None) -> str:
    sections = [(game.title, game.phrases), ("At any time", (*common.IN_A_GAME, *common.ANYWHERE))]
    tables = _tables(game, house_rules or game.house_rules)
    return render("reference.html", game=game, sections=sections, wake_word=wake_word, tables=tables)


def _tables(game: Game[Any], house_rules: Any) -> dict[str, Sequence[Sequence[str]]]:
    def worded(value: object) -> str:
        return ("Yes" if value else "No") if isinstance(value, bool) else capital(str(value))

    chosen = [
        (label, worded(getattr(house_rules, name))) for name, (label, _) in (game.controls.house_rules or {}).items()
    ]
    ours = {"House rules": [("Rule", "At this table"), *chosen]} if chosen else {}
    return {**game.reference, **game.controls.tables(house_rules), **ours}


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
        doubts = sum(len(staff.seen.doubtful) for staff in sheet.staffs if staff.seen)
        unsure = f", with {counted(doubts, 'doubtful place')}" if doubts else ""
        print(f"Read from a picture{unsure}. `--overlay read.png` shows what I saw, and a phone mends it.")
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
