"""Where each thing was seen on a staff that was read from a picture. Plain data: the journal stores it."""

from dataclasses import dataclass
from typing import Literal, get_args

Kind = Literal["notes", "sharps", "flats", "staccati", "dots", "rests", "lyrics"]
"""Named as the fields of a Staff."""
KINDS: tuple[Kind, ...] = get_args(Kind)
Box = tuple[int, int, int, int]
"""Left, top, width and height, in the pixels of a staff's strip."""

SPACE = 20
"""Pixels between two lines, in a strip cut from a picture."""
_SIZES: dict[Kind, tuple[float, float]] = {
    "notes": (1.4, 1.1),
    "sharps": (1.1, 2.8),
    "flats": (1.0, 2.5),
    "staccati": (0.8, 0.8),
    "dots": (0.8, 0.8),
    "rests": (1.2, 3.0),
    "lyrics": (8.0, 1.8),
}


@dataclass(frozen=True)
class Spot:
    """A note, a chord, a mark or a row of words."""

    kind: Kind
    box: Box
    doubtful: bool = False
    note: tuple[int, int] = (0, 0)
    """For a note or chord: its height and size."""


@dataclass(frozen=True)
class Seen:
    """A staff's place in its picture, and what was found on it."""

    leaf: int
    """The page of a PDF, from 0."""
    course: tuple[tuple[float, float, float, float], ...]
    """At even steps along the middle line: x and y, and the way one space down, in parts of the picture's width."""
    width: int
    height: int
    bottom: int
    """How far down the strip line one is."""
    spots: tuple[Spot, ...]

    def all(self, kind: Kind) -> list[Spot]:
        return [spot for spot in self.spots if spot.kind == kind]

    @property
    def doubtful(self) -> list[tuple[Kind, int]]:
        """Each by its kind, and its place among those."""
        return [(kind, at) for kind in KINDS for at, spot in enumerate(self.all(kind)) if spot.doubtful]


def box_at(kind: Kind, x: float, y: float, space: float = SPACE) -> Box:
    """Round a thing of the usual size. A flat stands on its place, and the others are centred on theirs."""
    width, height = (size * space for size in _SIZES[kind])
    return round(x - width / 2), round(y - height * (0.72 if kind == "flats" else 0.5)), round(width), round(height)


def around(*boxes: Box) -> Box:
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    return left, top, max(x + w for x, _, w, _ in boxes) - left, max(y + h for _, y, _, h in boxes) - top
