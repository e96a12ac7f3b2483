"""Counts the ink of the ready-made characters' tunes again."""

from dataclasses import replace

from assistant.sheets.reader import read
from assistant.sheets.sheet import Sheet
from assistant.sheets.troupe import BUILT_IN, COUNTED, ROLES, SHEETS, locate


def count_afresh() -> dict[str, Sheet]:
    return {
        name: replace(read(locate(BUILT_IN + name)), source=BUILT_IN + name, asset=asset, liability=liability)
        for name, (asset, liability) in ROLES.items()
    }


if __name__ == "__main__":
    COUNTED.write_bytes(SHEETS.dump_json(count_afresh()) + b"\n")
