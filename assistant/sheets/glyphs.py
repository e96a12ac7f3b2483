"""The lines and music symbols on a page of PDF, under names of our own."""

import re
from dataclasses import dataclass
from typing import Any

from pdfminer.pdftypes import resolve1

_SMUFL = {
    "head": [*range(0xE0A0, 0xE0A5), 0xE0A9],
    "sharp": [0xE262, 0xE263],
    "flat": [0xE260, 0xE264],
    "natural": [0xE261],
    "bracket": [0xE26A, 0xE26B, 0xE26C, 0xE26D, 0xE0F5, 0xE0F6],
    "staccato": [0xE4A2, 0xE4A3],
    "dot": [0xE1E7],
    "rest": [0xE4E5],
}
_BY_CODE = {chr(code): kind for kind, codes in _SMUFL.items() for code in codes}
_LILYPOND = {
    "head": r"noteheads\..*",
    "sharp": r"accidentals\.(double)?sharp",
    "flat": r"accidentals\.flat(flat)?",
    "natural": r"accidentals\.natural",
    "bracket": r"accidentals\.(left|right)paren",
    "staccato": r"scripts\.staccato",
    "dot": r"dots\.dot",
    "rest": r"rests\.2(classical|z)?",
}


@dataclass(frozen=True, eq=False)
class Glyph:
    """One music symbol."""

    kind: str
    left: float
    right: float
    y: float
    """Of its origin, up from the foot of the page: for a note or an accidental, its place on the staff."""


@dataclass(frozen=True)
class Stroke:
    """A horizontal or a vertical line."""

    at: float
    start: float
    end: float


def glyphs(page: Any) -> list[Glyph]:
    names, found = _glyph_names(page), []
    for char in page.chars:
        kind = _BY_CODE.get(char["text"])
        if named := names.get(char["fontname"]):
            unmapped = re.fullmatch(r"\(cid:(\d+)\)", char["text"])
            name = named.get(int(unmapped[1]) if unmapped else ord(char["text"][0]), "")
            kind = next((kind for kind, pattern in _LILYPOND.items() if re.fullmatch(pattern, name)), kind)
        # Chord names and tempo marks borrow the same symbols from a text font.
        if kind and "Text" not in char["fontname"]:
            found.append(Glyph(kind, char["x0"], char["x1"], char["matrix"][5]))
    return found


def strokes(page: Any) -> tuple[list[Stroke], list[Stroke]]:
    """The horizontal ones, joined where they are drawn bar by bar, and the vertical ones."""
    across: list[Stroke] = []
    upright = set()
    shapes = sorted([*page.lines, *page.rects], key=lambda s: (round(s["y0"] + s["y1"], 1), s["x0"]))
    for shape in shapes:
        x, y = (shape["x0"] + shape["x1"]) / 2, (shape["y0"] + shape["y1"]) / 2
        if shape["height"] < 1.2 < shape["width"]:
            if across and abs(across[-1].at - y) < 0.1 and across[-1].start <= shape["x0"] < across[-1].end + 1.5:
                across[-1] = Stroke(y, across[-1].start, max(across[-1].end, shape["x1"]))
            else:
                across.append(Stroke(y, shape["x0"], shape["x1"]))
        elif shape["width"] < 1.5 < shape["height"]:
            upright.add(Stroke(round(x, 1), round(shape["y0"], 1), round(shape["y1"], 1)))
    return across, sorted(upright, key=lambda stroke: (stroke.at, stroke.start))


def _glyph_names(page: Any) -> dict[str, dict[int, str]]:
    """LilyPond numbers its symbols afresh in each file, and lists their names with the font."""
    fonts: dict[str, dict[int, str]] = {}
    for font in map(resolve1, (resolve1(page.page_obj.resources.get("Font")) or {}).values()):
        encoding, name = resolve1(font.get("Encoding")), getattr(font.get("BaseFont"), "name", "")
        if isinstance(encoding, dict) and "emmentaler" in name.lower():
            code = 0
            for entry in resolve1(encoding.get("Differences", [])):
                if isinstance(entry, int):
                    code = entry
                else:
                    fonts.setdefault(name, {})[code] = entry.name
                    code += 1
    return fonts
