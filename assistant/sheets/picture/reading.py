"""A picture in, a sheet out; and the strips of that picture on which the sheet is played."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from assistant.sheets import mending
from assistant.sheets.files import PAPER, ScoreFile
from assistant.sheets.picture.course import Course
from assistant.sheets.picture.following import sharpness
from assistant.sheets.picture.opening import Pixels, ink_of, leaf, shrunk
from assistant.sheets.picture.page import find_staffs, look_at
from assistant.sheets.picture.spotting import spotters
from assistant.sheets.picture.symbols import evened
from assistant.sheets.seen import KINDS, SPACE, Seen, Spot
from assistant.sheets.sheet import STAFFS, Sheet, SheetError, Staff, choose
from assistant.sheets.strip import Strip, data_url

_MOST_LEAVES = 4
"""A PDF's music may start after a cover and a title page."""
_SMALLEST_SPACE = 4.5
_LEAST_SHARPNESS = 0.125
_MOST_DOUBT = 0.6
_NO_MUSIC = (
    "I see no staffs of music in it. If there are some, it is too blurred, dark or small: "
    "lay the page flat in good light, fill the picture with it, and hold still"
)
_BLURRED = "it is too blurred to read. Take it again in more light: tap the page to focus, and hold still"
_TOO_SMALL = "the music is too small in it. Come closer, so that one page fills the picture, and send it at full size"
_NO_NOTES = "I see staffs in it but no printed notes. Bring a page of printed music"
_UNCLEAR = f"I cannot make out most of its notes. If it is print, take it again, flat and in good light. {PAPER}"

cv2.setNumThreads(1)  # the other cores are listening to the table


def read(file: ScoreFile, title: str, source: str) -> Sheet:
    """Page 1, and page 2 only if it is needed."""
    sheet, system = Sheet(title, (), (), source=source, from_picture=True), 1
    for number, (leaf_number, ink, courses) in enumerate(_pages(file), start=1):
        if number == 1:
            _check_legible(ink, courses)
        page, staffs = list(look_at(ink, courses)), list(sheet.staffs)
        for placed, spotter in zip(page, spotters(page), strict=True):
            seen = _seen(placed.view.course, spotter.spots(placed.floor), leaf_number, ink.shape[1])
            staffs.append(Staff(system, (), page=number, seen=seen))
            system += placed.ends_system
        sheet = mending.counted(sheet, staffs)
        if number == 2 or len(choose(sheet.staffs)) == STAFFS:
            break
    _check_read(sheet)
    return replace(sheet, chosen=choose(sheet.staffs))


def strips(file: ScoreFile, staffs: list[Staff]) -> list[Strip]:
    """Cut where the staffs were seen, with no new reading, so that mended spots stay as they are."""

    @cache
    def ink(number: int) -> Pixels:
        if (grey := leaf(file, number)) is None:
            raise SheetError("it has lost pages since it was chosen. Choose it again")
        space = max(_course(s.seen, grey.shape[1]).space for s in staffs if s.seen and s.seen.leaf == number)
        scale = min(1, 1.3 * SPACE / space)
        return ink_of(shrunk(grey, scale), space * scale)

    return [_strip(ink(staff.seen.leaf), staff.seen) for staff in staffs if staff.seen]


def _pages(file: ScoreFile) -> Iterator[tuple[int, Pixels, list[Course]]]:
    for number in range(_MOST_LEAVES):
        if (grey := leaf(file, number)) is None:
            return
        spread = find_staffs(grey)
        yield from ((number, spread.ink, courses) for courses in spread.pages)


def _seen(course: Course, spots: list[Spot], leaf_number: int, picture_width: int) -> Seen:
    """The strip is cut to hold all that was seen, with room to add a note that was missed."""
    top = min([-5 * SPACE, *(spot.box[1] - SPACE for spot in spots)])
    bottom = max([5 * SPACE, *(spot.box[1] + spot.box[3] + SPACE for spot in spots)])
    moved = (replace(spot, box=(spot.box[0], spot.box[1] - top, *spot.box[2:])) for spot in spots)
    rows = (np.hstack([course.points + 0.5, course.downs]) / picture_width).round(6).tolist()
    width = round(course.length * SPACE)
    return Seen(leaf_number, tuple(map(tuple, rows)), width, bottom - top, 2 * SPACE - top, mending.in_order(moved))


def _course(seen: Seen, picture_width: int) -> Course:
    rows = np.array(seen.course) * picture_width
    return Course(rows[:, :2] - 0.5, rows[:, 2:], seen.width / SPACE)


def _check_legible(ink: Pixels, courses: list[Course]) -> None:
    if np.median([course.space for course in courses]) < _SMALLEST_SPACE:
        raise SheetError(_TOO_SMALL)
    if np.median([sharpness(ink, course) for course in courses]) < _LEAST_SHARPNESS:
        raise SheetError(_BLURRED)


def _check_read(sheet: Sheet) -> None:
    notes = [spot for staff in sheet.staffs if staff.seen for spot in staff.seen.all("notes")]
    if not notes:
        raise SheetError(_NO_NOTES if sheet.staffs else _NO_MUSIC)
    if sum(spot.doubtful for spot in notes) > _MOST_DOUBT * len(notes):
        raise SheetError(_UNCLEAR)


def _strip(ink: Pixels, seen: Seen) -> Strip:
    above = seen.bottom / SPACE - 2
    cut = evened(_course(seen, ink.shape[1]).cut(ink, SPACE, above, seen.height / SPACE - above))
    jpeg = cv2.imencode(".jpg", (255 - 255 * cut).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()
    boxes = {kind: [spot.box for spot in seen.all(kind)] for kind in KINDS}
    src = data_url("image/jpeg", jpeg)
    return Strip(src, seen.width, seen.height, SPACE, seen.bottom, boxes, doubtful=seen.doubtful)
