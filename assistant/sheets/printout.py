"""Pages to print: a character sheet for each player."""

from collections.abc import Mapping

from assistant.pages import render
from assistant.sheets.reader import pictures
from assistant.sheets.sheet import STAFFS, Sheet


def character_sheets(sheets: Mapping[str, Sheet]) -> str:
    """As one self-contained HTML file, with a page for each name."""
    characters = [
        (name, sheet, zip(map(sheet.staff, range(1, STAFFS + 1)), pictures(sheet), strict=False))
        for name, sheet in sheets.items()
    ]
    return render("characters.html", characters=characters)
