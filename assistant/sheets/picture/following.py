"""Follows each staff from a spot on it to both its ends, however the page curls. It needs no outline of the page."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.sheets.picture.course import Course
from assistant.sheets.picture.opening import Pixels

_FINE = 12
"""Samples to a space, across the staff."""
_STEP, _SHORTEST = 1.5, 14
"""In spaces."""
_MOST_STAFFS, _MOST_STEPS = 60, 300
_MOST_WASTED = 2500
"""Steps that led to no staff, so that a picture of something else is refused quickly."""
_STAFF, _TRIED = 1, 2
_ROWS = np.arange(-4 * _FINE, 4 * _FINE + 1) / _FINE
_SHIFTS, _GROWTHS = (each.ravel() for each in np.meshgrid(np.linspace(-0.33, 0.33, 17), np.linspace(0.94, 1.06, 7)))
_ACROSS = (_ROWS - _SHIFTS[:, None]) / _GROWTHS[:, None]
_COMBS = (np.cos(2 * np.pi * _ACROSS) * (abs(_ACROSS) < 2.5) / (5 * _FINE)).astype(np.float32)
"""What five lines look like, for each small shift and change of size."""


@dataclass(frozen=True)
class _Step:
    """A place on the middle line."""

    point: Pixels
    angle: float
    space: float
    clarity: float = 0

    @property
    def ahead(self) -> Pixels:
        return np.array([np.cos(self.angle) * self.space, np.sin(self.angle) * self.space])

    @property
    def down(self) -> Pixels:
        return np.array([-np.sin(self.angle) * self.space, np.cos(self.angle) * self.space])


def follow(ink: Pixels, angle: float, spots: Pixels) -> list[Course]:
    """Spots are rows of x, y and the space there. Whether the courses run forwards or backwards is not yet known."""
    found: list[tuple[Course, float]] = []
    taken, wasted, faintest = np.zeros(ink.shape, np.uint8), 0, 2.0
    for x, y, space in spots:
        if len(found) == _MOST_STAFFS or wasted > _MOST_WASTED:
            break
        if taken[int(y), int(x)]:
            continue
        start = _start(ink, _Step(np.array([x, y]), angle, space))
        steps = [*reversed(_walk(ink, taken, start, -_STEP)), start, *_walk(ink, taken, start, _STEP)]
        course = _settled(ink, _smoothed(steps)) if len(steps) * _STEP >= _SHORTEST else None
        if course and _is_new(course, taken) and (darkness := _five_lines(ink, course)) > faintest:
            found.append((course.with_upright_stems(ink), darkness))
            faintest = max(faintest, 0.3 * darkness)
            cv2.polylines(taken, [course.points.round().astype(np.int32)], False, _STAFF, round(6 * course.space))
        else:
            wasted += 15 + len(steps)
            cv2.polylines(taken, [np.array([s.point for s in steps * 2], np.int32)], False, _TRIED, round(space))
    return [course for course, darkness in found if darkness > faintest]  # not those that show through the paper


def sharpness(ink: Pixels, course: Course) -> float:
    """How far its lines stand out, as a part of the blackest ink. Blur takes the lines long before the heads."""
    strip = course.cut(ink, _FINE, 2, 2.1)
    profile = np.median(strip, axis=1)
    lines, gaps = np.median(profile[::_FINE]), np.median(profile[_FINE // 2 :: _FINE])
    return float((lines - gaps) / (np.percentile(strip, 99) + 1))


def _is_new(course: Course, taken: Pixels) -> bool:
    """A walk along ledger lines settles on their staff, which may be known already."""
    x, y = course.points.astype(int).clip(0, np.array(taken.shape[::-1]) - 1).T
    return bool(np.mean(taken[y, x] == _STAFF) < 0.5)


def _patch(ink: Pixels, step: _Step, width: float) -> Pixels:
    columns = round(width * 8)
    axes = np.column_stack([step.ahead / 8, step.down / _FINE])
    move = np.column_stack([axes, step.point - axes @ ((columns - 1) / 2, 4 * _FINE)])
    return cv2.warpAffine(ink, move, (columns, len(_ROWS)), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)


def _thin(patch: Pixels) -> Pixels:
    """Without heads, beams and stems."""
    return cv2.morphologyEx(patch, cv2.MORPH_TOPHAT, np.ones((_FINE // 2 - 1, 1), np.uint8))


def _fitted(patch: Pixels, step: _Step) -> _Step:
    """Moved on to the lines in the patch."""
    profile = np.sort(_thin(patch), axis=1)[:, : patch.shape[1] * 2 // 3].mean(1, dtype=np.float32)
    fits = _COMBS @ profile
    best = np.argmax(fits * (1 - np.square(_SHIFTS) - 8 * np.square(_GROWTHS - 1)))
    return _Step(step.point + _SHIFTS[best] * step.down, step.angle, step.space * _GROWTHS[best], max(0, fits[best]))


def _start(ink: Pixels, guess: _Step) -> _Step:
    turns = (replace(guess, angle=guess.angle + turn) for turn in np.linspace(-0.24, 0.24, 9))
    best = max((_fitted(_patch(ink, step, 5), step) for step in turns), key=lambda step: step.clarity)
    return _fitted(_patch(ink, best, 3), best)


def _walk(ink: Pixels, taken: Pixels, start: _Step, stride: float) -> list[_Step]:
    """Where notes hide the lines it keeps straight on, and it stops at bare paper."""
    steps: list[_Step] = []
    step, usual, lost, bare = start, start.clarity + 0.01, 0, 0
    while lost < 8 and bare < 2 and len(steps) < _MOST_STEPS:
        guess = replace(step, point=step.point + stride * step.ahead)
        x, y = guess.point.astype(int)
        if not (0 <= y < len(taken) and 0 <= x < taken.shape[1]) or taken[y, x] == _STAFF:
            break
        found = _fitted(patch := _patch(ink, guess, 2), guess)
        clear = found.clarity > 0.25 * usual
        # What is much darker than the lines have been is a blurred beam.
        trust = min(1, found.clarity / usual, (1.4 * usual / found.clarity) ** 3) if clear else 0
        veer = (found.point - guess.point) @ guess.down / guess.space**2
        step = _Step(
            guess.point + 0.8 * trust * veer * guess.down,
            guess.angle + 0.35 * trust * veer / stride,
            guess.space + 0.2 * trust * (found.space - guess.space),
        )
        steps.append(replace(found, clarity=trust) if clear else step)
        usual += 0.15 * trust * (found.clarity - usual)
        lost = 0 if clear else lost + 1
        bare = 0 if clear or np.ptp(cv2.blur(patch[2 * _FINE : 6 * _FINE], (7, 7))) > 70 else bare + 1
    return steps[: len(steps) - lost]


def _smoothed(steps: list[_Step]) -> Course:
    """Through the steps, each by its clarity, and a little beyond the ends."""
    weights = np.diag(np.pad([min(1, step.clarity) ** 2 + 1e-3 for step in steps], 2))
    bends = np.diff(np.eye(len(weights)), 2, axis=0)
    measured = np.pad([(*step.point, step.space) for step in steps], ((2, 2), (0, 0)))
    points = np.linalg.solve(weights + 6 * bends.T @ bends, weights @ measured[:, :2])
    spaces = np.linalg.solve(weights + 3000 * bends.T @ bends, weights @ measured[:, 2])
    aheads = np.gradient(points, axis=0)
    downs = aheads[:, ::-1] * (-1, 1) * (spaces / np.hypot(*aheads.T))[:, None]
    return Course.through(points, downs)


def _settled(ink: Pixels, course: Course, tries: int = 3) -> Course:
    """Beams or ledger lines can lead a walk a line astray. This takes the best way along the whole staff at once."""
    strip, stride = _thin(course.cut(ink, _FINE, 4, 4.1)), round(_STEP * _FINE)
    columns = range(2 * _FINE, strip.shape[1] - 2 * _FINE, stride)
    rows = cv2.blur(np.array([np.sort(strip[:, x : x + stride])[:, stride // 2] for x in columns], np.float32), (3, 1))
    rows = rows.clip(max=np.median(rows[:, 2 * _FINE : 6 * _FINE + 1].max(1)))
    shifts = np.arange(-1.5 * _FINE, 1.5 * _FINE + 1) / _FINE
    fits = rows[:, np.searchsorted(_ROWS, shifts + np.arange(-2, 3)[:, None] - 0.01)].sum(1)
    fits = (fits - fits.mean(1, keepdims=True)) / (np.median(np.ptp(fits, axis=1)) + 1)
    way = _best_way(fits, 8 * np.square(shifts - shifts[:, None]))
    along = (np.array(columns) + stride / 2) / _FINE
    points, above = course.at(along, shifts[way]).T, course.at(along, shifts[way] - 1).T
    clarities = 2 * fits[range(len(way)), way].clip(0)
    course = _smoothed([_Step(p, 0, np.hypot(*(p - q)), c) for p, q, c in zip(points, above, clarities, strict=True)])
    return _settled(ink, course, tries - 1) if tries > 1 and abs(shifts[way]).max() > 0.6 else course


def _best_way(gains: Pixels, costs: Pixels) -> list[int]:
    """Viterbi's path: one column of each row, with a cost for moving between columns."""
    totals, origins = gains[0], []
    for row in gains[1:]:
        origins.append((totals - costs).argmax(1))
        totals = (totals - costs).max(1) + row
    way = [int(totals.argmax())]
    for origin in reversed(origins):
        way.append(int(origin[way[-1]]))
    return way[::-1]


def _five_lines(ink: Pixels, course: Course) -> float:
    """How dark they are, or 0 if there are not just five. Six are tablature, and more are a tablecloth."""
    strip = cv2.blur(_thin(course.cut(ink, _FINE, 3.5, 3.6)), (_FINE, 1))
    usual, clearest = (
        profile[_FINE // 2 :: _FINE] - (profile[:-1:_FINE] + profile[_FINE::_FINE]) / 2
        for profile in np.percentile(strip, (50, 88), axis=1)  # beams can hide one line for most of the way
    )
    darkness = float(np.median(usual[1:-1]))
    just_five = np.maximum(usual, clearest)[1:-1].min() > 0.25 * darkness and usual[[0, -1]].max() < 0.6 * darkness
    return darkness if just_five else 0
