"""Pages to print: a character sheet for each player."""

from collections.abc import Callable, Mapping, Sequence

from assistant.pages import render
from assistant.sheets import troupe
from assistant.sheets.reader import pictures
from assistant.sheets.sheet import STAFFS, Sheet


def character_sheets(
    sheets: Mapping[str, Sheet],
    engrave: Callable[[Sheet], Sequence[str]] = pictures,
    told: Mapping[str, Mapping[str, str | None]] | None = None,
    house_rules: object = None,
) -> str:
    """As one self-contained HTML file, with a page for each name. `told` has the traits that the table gave them."""
    characters = [
        (
            name,
            sheet,
            told[name] if told else troupe.traits(sheet),
            zip(map(sheet.staff, range(1, STAFFS + 1)), engrave(sheet), strict=False),
        )
        for name, sheet in sheets.items()
    ]
    return render("characters.html", characters=characters, rules=house_rules)
