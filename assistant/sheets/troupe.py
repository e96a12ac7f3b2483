"""The ready-made characters. Their tunes' ink is counted ahead, so that a quick game starts at once.

After changing a tune, count it again: python -m assistant.sheets.recount
"""

from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from assistant.sheets.sheet import Sheet

_FOLDER = Path(__file__).parent / "characters"
COUNTED = _FOLDER / "counted.json"
BUILT_IN = "character:"
"""Marks a source that moves with the installation, so that a stored game need not know where that is."""

ROLES = {
    "Mickey": ("An ex-cop's nose for a lie", "Owes the bottle more than he can pay"),
    "Vera": ("A voice that stops a room", "Cannot walk past anything that glitters"),
    "Otto": ("Knows the price of everything, and who sold it", "A coward when the guns come out"),
    "Lola": ("No lock has ever kept her out", "Wanted in three countries, under three names"),
    "Felix": ("Fast hands and a faster smile", "Has never turned down a bet"),
    "Rita": ("A reporter's notebook full of favours", "Has to know, whatever it costs"),
}
_BACKGROUNDS = {
    "Mickey": ("A private eye in yesterday's shirt", "The last partner died looking for it"),
    "Vera": ("A nightclub singer, dressed to be remembered", "It would buy out a contract signed too young"),
    "Otto": ("A soft-spoken dealer in things with no papers", "It was sold twice, and both buyers want delivery"),
    "Lola": ("A cat burglar with very good manners", "It is the only thing that ever got away"),
    "Felix": ("A card sharp in a borrowed dinner jacket", "It would settle every debt by Friday"),
    "Rita": ("A crime reporter with ink on both cuffs", "It proves the story that cost a career"),
}
"""A description and a motivation."""
SHEETS = TypeAdapter(dict[str, Sheet])


@cache
def characters() -> dict[str, Sheet]:
    return SHEETS.validate_json(COUNTED.read_bytes())


def dealt(count: int) -> dict[str, Sheet]:
    return dict(list(characters().items())[:count])


def role(sheet: Sheet) -> str | None:
    """The ready-made character whose sheet it is."""
    name = sheet.source.removeprefix(BUILT_IN)
    return name if name != sheet.source and name in ROLES else None


def traits(sheet: Sheet) -> dict[str, str]:
    """Those that come with the sheet."""
    description, motivation = _BACKGROUNDS.get(role(sheet) or "", ("", ""))
    found = {"description": description, "asset": sheet.asset, "liability": sheet.liability, "motivation": motivation}
    return {trait: text for trait, text in found.items() if text}


def locate(source: str, folder: Path = Path()) -> Path:
    built_in = source.removeprefix(BUILT_IN)
    return _FOLDER / f"{built_in.lower()}.abc" if built_in != source and built_in in ROLES else folder / source
