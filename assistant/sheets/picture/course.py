"""The way that a staff runs across a picture, and the straight strip that is cut along it."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.sheets.picture.opening import Pixels

_SLANTS = np.linspace(-0.3, 0.3, 21)
_STRETCHES = 4
_STEP = 3


@dataclass(frozen=True, eq=False)
class Course:
    """A staff's middle line. Places on it are in spaces: along from its left end, and down from that line."""

    points: Pixels
    """At even steps, in pixels."""
    downs: Pixels
    """At each point, the way one space down."""
    length: float

    @classmethod
    def through(cls, points: Pixels, downs: Pixels) -> "Course":
        """From points at any steps."""
        passed = np.cumsum([0, *(np.hypot(*np.diff(points, axis=0).T) / np.hypot(*downs[1:].T))])
        even = np.linspace(0, passed[-1], round(passed[-1] / _STEP) + 1)
        rows = np.column_stack([np.interp(even, passed, row) for row in (*points.T, *downs.T)])
        return cls(rows[:, :2], rows[:, 2:], float(passed[-1]))

    @property
    def space(self) -> float:
        return float(np.median(np.hypot(*self.downs.T)))

    def at(self, along: Pixels | float, down: Pixels | float) -> Pixels:
        """In pixels, with x and y on the first axis."""
        steps = np.linspace(0, self.length, len(self.points))
        x, y, dx, dy = (np.interp(along, steps, row).astype(np.float32) for row in (*self.points.T, *self.downs.T))
        return np.array([x + dx * down, y + dy * down], np.float32)

    def place(self, point: Pixels) -> tuple[float, float]:
        """The other way: how far along and down a pixel is."""
        nearest = int(np.square(self.points[:-1] - point).sum(1).argmin())
        step = self.length / (len(self.points) - 1)
        axes = np.column_stack([(self.points[nearest + 1] - self.points[nearest]) / step, self.downs[nearest]])
        along, down = np.linalg.solve(axes, point - self.points[nearest])
        return nearest * step + along, down

    def cut(self, picture: Pixels, space: int, above: float, below: float, end: float | None = None) -> Pixels:
        """With `space` pixels to a space, from so many spaces above the middle line to so many below."""
        along = np.arange(round((end or self.length) * space)) / space
        down = np.arange(-round(above * space), round(below * space), dtype=np.float32)[:, None] / space
        x, y = self.at(along, down)
        return cv2.remap(picture, x, y, cv2.INTER_LINEAR)

    def turned(self) -> "Course":
        return Course(self.points[::-1], -self.downs[::-1], self.length)

    def continued(self, later: "Course") -> "Course":
        """The last point of the one and the first of the other are only guesses."""
        beyond = [at for at, point in enumerate(later.points) if at and self.place(point)[0] > self.length - _STEP / 2]
        points = np.vstack([self.points[:-1], later.points[beyond]])
        return Course.through(points, np.vstack([self.downs[:-1], later.downs[beyond]]))

    def with_upright_stems(self, ink: Pixels) -> "Course":
        """Seen in perspective, stems lean, and by more at one end of the staff than at the other."""
        edges = cv2.Sobel(self.cut(ink, 8, 4, 4), cv2.CV_32F, 1, 0)
        height, width = edges.shape
        sharpness = []
        for slant in _SLANTS:
            move = np.array([[1, slant, -slant * height / 2], [0, 1, 0]])
            columns = cv2.warpAffine(edges, move, (width, height), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR).sum(0)
            sharpness.append([part.sum() for part in np.array_split(np.square(columns), _STRETCHES)])
        votes = np.array(sharpness) / (np.max(sharpness, axis=0) + 1)
        first, last = (ends.ravel() for ends in np.meshgrid(*[np.linspace(-0.3, 0.3, 41)] * 2))
        middles = (np.arange(_STRETCHES) + 0.5) / _STRETCHES
        fit = sum(np.interp(first + (last - first) * m, _SLANTS, v) for m, v in zip(middles, votes.T, strict=True))
        best = np.argmax(fit - 0.5 * abs(last - first) - 0.1 * abs(last + first))
        slants = np.linspace(first[best], last[best], len(self.points))[:, None]
        return Course(self.points, self.downs + slants * self.downs[:, ::-1] * (1, -1), self.length)
