"""The ready-made characters. Their tunes' ink is counted ahead, so that a quick game starts at once.

After changing a tune, count it again: python -m assistant.sheets.troupe
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from assistant.sheets.sheet import Sheet

_FOLDER = Path(__file__).parent / "characters"
_COUNTED = _FOLDER / "counted.json"
_BUILT_IN = "character:"
"""Marks a source that moves with the installation, so that a stored game need not know where that is."""

_ROLES = {
    "Mickey": ("An ex-cop's nose for a lie", "Owes the bottle more than he can pay"),
    "Vera": ("A voice that stops a room", "Cannot walk past anything that glitters"),
    "Otto": ("Knows the price of everything, and who sold it", "A coward when the guns come out"),
    "Lola": ("No lock has ever kept her out", "Wanted in three countries, under three names"),
    "Felix": ("Fast hands and a faster smile", "Has never turned down a bet"),
    "Rita": ("A reporter's notebook full of favours", "Has to know, whatever it costs"),
}
_sheets = TypeAdapter(dict[str, Sheet])


@cache
def characters() -> dict[str, Sheet]:
    return _sheets.validate_json(_COUNTED.read_bytes())


def dealt(count: int) -> dict[str, Sheet]:
    return dict(list(characters().items())[:count])


def locate(source: str, folder: Path = Path()) -> Path:
    built_in = source.removeprefix(_BUILT_IN)
    return _FOLDER / f"{built_in.lower()}.abc" if built_in != source and built_in in _ROLES else folder / source


def count_afresh() -> dict[str, Sheet]:
    from assistant.sheets.reader import read

    return {
        name: replace(read(locate(_BUILT_IN + name)), source=_BUILT_IN + name, asset=asset, liability=liability)
        for name, (asset, liability) in _ROLES.items()
    }


if __name__ == "__main__":
    _COUNTED.write_bytes(_sheets.dump_json(count_afresh()) + b"\n")
