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
SHEETS = TypeAdapter(dict[str, Sheet])


@cache
def characters() -> dict[str, Sheet]:
    return SHEETS.validate_json(COUNTED.read_bytes())


def dealt(count: int) -> dict[str, Sheet]:
    return dict(list(characters().items())[:count])


def locate(source: str, folder: Path = Path()) -> Path:
    built_in = source.removeprefix(BUILT_IN)
    return _FOLDER / f"{built_in.lower()}.abc" if built_in != source and built_in in ROLES else folder / source
