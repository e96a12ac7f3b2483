"""One staff as a long, straight picture, with the place of everything on it that can be burnt."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from assistant.sheets.seen import KINDS, Box, Kind


@dataclass(frozen=True)
class Strip:
    """Distances are in the picture's pixels."""

    src: str
    width: int
    height: int
    space: float
    bottom: float
    """How far down line one is."""
    boxes: Mapping[Kind, Sequence[Box]]
    """As many of each kind as the Staff counts, and in its order."""
    syllables: Mapping[str, Sequence[Box]] = field(default_factory=dict)
    """By verse."""
    doubtful: Sequence[tuple[Kind, int]] = ()

    def public(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("src", "width", "height", "space", "bottom")}
        boxes = {str(kind): [list(box) for box in self.boxes.get(kind, ())] for kind in KINDS}
        words = [list(box) for verse in self.syllables.values() for box in verse]
        return {**plain, **boxes, "words": words, "doubtful": [list(each) for each in self.doubtful]}


def data_url(kind: str, picture: bytes) -> str:
    """Shown only through <img>, so nothing in a score can run as part of a page."""
    return f"data:{kind};base64,{base64.b64encode(picture).decode()}"
