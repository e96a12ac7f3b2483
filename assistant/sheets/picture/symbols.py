"""What the network sees on one staff's strip: heads at their heights, and the marks about them. All in spaces."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from assistant.sheets.picture import network
from assistant.sheets.picture.course import Course
from assistant.sheets.picture.opening import Pixels

FAINT, LIKELY, SURE = 0.25, 0.45, 0.7
"""Below the first a thing is passed over, from the second it counts, and below the third the player is asked."""
_CELLS = network.SPACE / network.STRIDE
_MOST_STEPS = 12
_SHORTEST_LYRIC = 3


@dataclass(frozen=True)
class Symbol:
    """One thing that was seen."""

    along: float
    down: float
    """From the middle line."""
    odds: float
    height: int = 0
    """For a head."""


def evened(strip: Pixels) -> network.Plane:
    """With its paper at 0 and its blackest ink near 1."""
    paper, black = np.percentile(strip[::2, ::3], (40, 99))
    even: network.Plane = ((strip.astype(np.float32) - paper) / max(black - paper, 25)).clip(0, 1).astype(np.float32)
    return even


class View:
    """One staff and its surroundings, as the network sees them."""

    def __init__(self, ink: Pixels, course: Course, above: int, below: int):
        self.course, self.above, self.below = course, above, below
        self.strip = evened(course.cut(ink, network.SPACE, above, below))
        self._maps = network.look(self.strip)

    def peaks(self, kind: str) -> list[Symbol]:
        plane = self._maps[kind]
        soft = np.pad(cv2.GaussianBlur(plane, (3, 3), 0), 1)
        tops = (soft == cv2.dilate(soft, np.ones((5, 5), np.uint8)))[1:-1, 1:-1] & (plane > FAINT)
        found = []
        for row, column in zip(*np.nonzero(tops), strict=True):
            near = soft[row : row + 3, column : column + 3]
            x, y = column + _vertex(*near[1]), row + _vertex(*near[:, 1])
            found.append(Symbol((x + 0.25) / _CELLS, (y + 0.25) / _CELLS - self.above, float(plane[row, column])))
        return found

    def odds(self, kind: str, along: Pixels | float, down: Pixels | float) -> Pixels:
        x, y = np.broadcast_arrays(np.multiply(along, _CELLS) - 0.25, np.add(down, self.above) * _CELLS - 0.25)
        return cv2.remap(
            self._maps[kind], np.array(x, np.float32, ndmin=2), np.array(y, np.float32, ndmin=2), cv2.INTER_LINEAR
        )

    @cached_property
    def heads(self) -> list[Symbol]:
        """Those on the staff, and those that its ledger lines reach."""
        heads = []
        for head in self.peaks("head"):
            if self.odds("grace", head.along, head.down).item() > head.odds:
                continue
            steps, reached = self._steps_out(head) if abs(head.down) > 2.7 else (round(abs(head.down) * 2) - 4, 1.0)
            height = 5 - (4 + steps) * int(np.sign(head.down))
            if (odds := min(head.odds, 2 * reached)) > FAINT:
                heads.append(Symbol(head.along, head.down, odds, height))
        return heads

    def _steps_out(self, head: Symbol) -> tuple[int, float]:
        """Counted by ledger lines, which on old plates stand wider apart than the staff's; and how clear those are."""
        out, choices = abs(head.down) - 2, [(-1.0, 0, 0.0)]
        for steps in range(1, _MOST_STEPS + 1):
            gap = 2 * out / steps
            if steps == 1 and out < 0.8:
                choices.append((0.5, steps, 1))
            elif steps > 1 and 0.85 - 0.2 / steps < gap < 1.4:
                lines = np.sign(head.down) * (2 + gap * np.arange(1, steps // 2 + 1))
                beside = np.array([[-0.5], [0], [0.5]])
                seen = self.odds("ledger", head.along + beside, lines).max(0)
                choices.append((seen.mean() - 0.8 * abs(gap - 1.02), steps, float(seen.min() + seen.prod()) / 2))
        return max(choices)[1:]

    def bond(self, upper: Symbol, lower: Symbol) -> float:
        """The odds that two heads are of one chord."""
        way = np.linspace(0.25, 0.75, 7)
        line = upper.along + way * (lower.along - upper.along), upper.down + way * (lower.down - upper.down)
        return float(self.odds("bond", *line).mean())

    def words(self, floor: float) -> Iterator[tuple[float, Pixels]]:
        """Each row of words between the staff and the floor, from the top: how far down, and where along, they are."""
        sung = cv2.dilate(self._maps["lyric"], np.ones((3, 1), np.uint8))
        amounts = cv2.GaussianBlur((sung * (sung > LIKELY)).sum(1, keepdims=True), (1, 5), 0) / _CELLS
        tops = (amounts == cv2.dilate(amounts, np.ones((13, 1), np.uint8))) & (amounts > _SHORTEST_LYRIC)
        for row in np.nonzero(tops)[0]:
            if 2.5 < (down := row / _CELLS - self.above) < floor and (sung[row] > LIKELY).any():
                yield down, np.nonzero(sung[row] > LIKELY)[0] / _CELLS


def _vertex(before: float, top: float, after: float) -> float:
    """Where between its neighbours a peak really is."""
    return float((after - before) / (2 * (2 * top - before - after) + 1e-6))
