"""A picture's staffs in reading order: which way up they are, on which of two facing pages, and in which system."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cmp_to_key
from math import ceil

import cv2
import numpy as np

from assistant.sheets.picture import network
from assistant.sheets.picture.combing import comb
from assistant.sheets.picture.course import Course
from assistant.sheets.picture.following import follow
from assistant.sheets.picture.opening import Pixels, ink_of, shrunk
from assistant.sheets.picture.symbols import LIKELY, SURE, View, evened

_WORKING_SPACE = 14
_SAME_LINE = 3
_HIGHEST, _LOWEST = 9, 14
"""Spaces from the middle line that are looked at: as far as a note can be, and as far as a few verses go."""


@dataclass(frozen=True)
class Spread:
    """A picture of one page or of several side by side."""

    ink: Pixels
    pages: list[list[Course]]


@dataclass(frozen=True)
class Placed:
    """A staff among the others of its page."""

    view: View
    floor: float
    """The spaces from its middle line to the next staff's top."""
    ends_system: bool


def find_staffs(grey: Pixels) -> Spread:
    if not (grain := comb(grey)):
        return Spread(grey, [])
    scale = min(1, _WORKING_SPACE / grain.space)
    ink = ink_of(shrunk(grey, scale), grain.space * scale)
    courses = follow(ink, grain.angle, (grain.spots + np.array([0.5, 0.5, 0])) * scale - (0.5, 0.5, 0))
    clefs, turned = ([_clef(ink, way) for way in ways] for ways in (courses, map(Course.turned, courses)))
    if sum(odds > LIKELY for odds in turned) > sum(odds > LIKELY for odds in clefs):
        courses, clefs = [course.turned() for course in courses], turned
    courses = [course for course, odds in zip(courses, clefs, strict=True) if odds > SURE or _has_notes(ink, course)]
    return Spread(ink, [_rejoined(ink, page) for page in _pages(courses)] if courses else [])


def look_at(ink: Pixels, page: list[Course]) -> Iterator[Placed]:
    for above, course, below in zip([None, *page], page, [*page[1:], None], strict=False):
        ceiling, floor = _room(course, above), _room(course, below)
        view = View(ink, course, ceil(min(_HIGHEST, ceiling + 1)), ceil(min(_LOWEST, floor + 1)))
        yield Placed(view, floor, not (below and _joined(view, floor)))


def _clef(ink: Pixels, course: Course) -> float:
    """The odds that it starts with a clef, and that the clef stands upright."""
    return float(network.look(evened(course.cut(ink, network.SPACE, 5, 5, end=12)))["clef"].max())


def _has_notes(ink: Pixels, course: Course) -> bool:
    """The grain of a table can make five lines too, and a fake book has a clef only on its first staff."""
    return sum(head.odds > SURE for head in View(ink, course, 5, 5).heads) >= 2


def _pages(courses: list[Course]) -> list[list[Course]]:
    """From left to right, less the sliver of a facing page that a picture often catches."""
    down = np.mean([course.downs.mean(0) for course in courses], axis=0)
    ahead = down[::-1] * (1, -1)
    pages: list[list[Course]] = []
    for course in sorted(courses, key=lambda course: -course.length):
        middle = course.points.mean(0) @ ahead
        under = (page for page in pages if any(c.points[0] @ ahead < middle < c.points[-1] @ ahead for c in page))
        if (page := next(under, None)) is None:
            pages.append(page := [])
        page.append(course)
    whole = [page for page in pages if page[0].length > 0.6 * pages[0][0].length]
    whole.sort(key=lambda page: float(page[0].points.mean(0) @ ahead))
    return [sorted(page, key=cmp_to_key(_reading_order)) for page in whole]


def _offset(course: Course, other: Course) -> tuple[float, float]:
    """How far along and down the other is, where the two come closest."""
    apart = np.square(course.points[:, None] - other.points).sum(2).min(0)
    return course.place(other.points[apart.argmin()])


def _reading_order(one: Course, other: Course) -> int:
    along, down = _offset(one, other)
    return -1 if (along > one.length / 2 if abs(down) < _SAME_LINE else down > 0) else 1


def _rejoined(ink: Pixels, page: list[Course]) -> list[Course]:
    """Glare or a fold can break a staff in two. A coda on the same line has a clef, and stays a staff of its own."""
    whole = page[:1]
    for course in page[1:]:
        if abs(_offset(whole[-1], course)[1]) < _SAME_LINE and _clef(ink, course) < SURE:
            whole[-1] = whole[-1].continued(course)
        else:
            whole.append(course)
    return whole


def _room(course: Course, neighbour: Course | None) -> float:
    if neighbour is None:
        return _LOWEST
    apart = abs(course.place(neighbour.points[len(neighbour.points) // 2])[1])
    return apart - 2 if apart > 5 else _LOWEST  # else it is a coda, on the same line


def _joined(view: View, floor: float) -> bool:
    """Whether a line runs down from the staff's left end to the next staff."""
    top, bottom = (round((view.above + down) * network.SPACE) for down in (2.5, min(floor, view.below)))
    margin = cv2.dilate(view.strip[top:bottom, : 9 * network.SPACE], np.ones((3, 5), np.uint8))
    leanings = (np.array([[1, slant, 0], [0, 1, 0]]) for slant in np.linspace(-0.15, 0.15, 11))
    uprights = (cv2.warpAffine(margin, lean, margin.shape[::-1]) for lean in leanings)
    return any(np.percentile(upright, 8, axis=0).max() > 0.2 for upright in uprights)
