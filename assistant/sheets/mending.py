"""A player's corrections to a sheet that was read from a picture. Nothing here reads a file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any, Literal

from assistant.sheets.seen import KINDS, SPACE, Kind, Seen, Spot, box_at
from assistant.sheets.sheet import Sheet, SheetError, Staff

HEIGHTS = range(-11, 22)
_SIZES = range(1, 11)
_MOST_SPOTS = 600


@dataclass(frozen=True)
class Mend:
    """One correction. `change` keeps whatever it does not name, so with only an index it confirms a doubtful spot."""

    action: Literal["add", "remove", "change"]
    kind: Kind
    index: int | None = None
    """Among the staff's things of that kind, from 0. Removing with none removes them all."""
    x: float | None = None
    y: float | None = None
    """In the strip's pixels. A note takes the nearest line or space, unless it is given a height."""
    height: int | None = None
    size: int | None = None


def mend(sheet: Sheet, staff_number: int, change: Mend) -> Sheet:
    """The staff is one of the chosen, from 1."""
    if not 1 <= staff_number <= len(sheet.chosen) or not (seen := sheet.staff(staff_number).seen):
        raise SheetError("Only the staffs of a sheet that was read from a picture can be mended.")
    alike = seen.all(change.kind)
    if change.action == "add":
        alike.append(_placed(seen, _new(seen, change), change))
    elif change.action == "remove" and change.index is None:
        alike.clear()
    elif change.index is None or not 0 <= change.index < len(alike):
        raise SheetError("That is no longer on the staff.")
    elif change.action == "remove":
        del alike[change.index]
    else:
        alike[change.index] = _placed(seen, alike[change.index], change)
    spots = [spot for spot in seen.spots if spot.kind != change.kind] + alike
    if not any(spot.kind == "notes" for spot in spots):
        raise SheetError("A staff needs at least one note.")
    if len(spots) > _MOST_SPOTS:
        raise SheetError(f"A staff holds at most {_MOST_SPOTS} notes and marks.")
    staffs, at = list(sheet.staffs), sheet.chosen[staff_number - 1]
    staffs[at] = replace(staffs[at], seen=replace(seen, spots=in_order(spots)))
    return counted(sheet, staffs)


def boxes(staff: Staff) -> dict[str, list[Any]]:
    """As `Strip.public` has them, to lay over a strip that was cut before the staff was mended."""
    assert staff.seen
    found: dict[str, list[Any]] = {kind: [list(spot.box) for spot in staff.seen.all(kind)] for kind in KINDS}
    return found | {"doubtful": [list(each) for each in staff.seen.doubtful]}


def moved(before: Staff, after: Staff, kind: Kind) -> dict[int, int]:
    """The new place of each thing of that kind that is still there after one mend."""
    assert before.seen
    assert after.seen
    old, new = before.seen.all(kind), after.seen.all(kind)
    free, places = dict(enumerate(new)), {}
    for at, spot in enumerate(old):
        if (same := next((place for place, other in free.items() if other == spot), None)) is not None:
            places[at] = same
            del free[same]
    changed = (at for at in range(len(old)) if at not in places)
    return places | dict(zip(changed, free, strict=False))


def in_order(spots: Iterable[Spot]) -> tuple[Spot, ...]:
    """From left to right, and rows of words from the top."""
    return tuple(sorted(spots, key=lambda spot: (spot.kind, spot.box[1] if spot.kind == "lyrics" else spot.box[0])))


def counted(sheet: Sheet, staffs: Sequence[Staff]) -> Sheet:
    """The sheet with these staffs, each holding what was seen on it. A lyric is a row of words that were not read."""
    rows, tallied = count(), []
    for staff in staffs:
        assert staff.seen
        found = staff.seen.all
        tallied.append(
            replace(
                staff,
                notes=tuple(spot.note for spot in found("notes")),
                sharps=len(found("sharps")),
                flats=len(found("flats")),
                staccati=len(found("staccati")),
                dots=len(found("dots")),
                rests=len(found("rests")),
                lyrics=tuple(islice(rows, len(found("lyrics")))),
            )
        )
    return replace(sheet, staffs=tuple(tallied), lyrics=("",) * next(rows))


def _new(seen: Seen, change: Mend) -> Spot:
    """On the middle line, or for words under the staff, until it is placed."""
    if change.kind == "lyrics":
        return Spot("lyrics", (0, min(seen.bottom + 2 * SPACE, seen.height - 2 * SPACE), seen.width, 2 * SPACE))
    if change.x is None:
        raise SheetError("Say where on the staff it goes.")
    box = box_at(change.kind, seen.width / 2, seen.bottom - 2 * SPACE)
    return Spot(change.kind, box, note=(5, 1) if change.kind == "notes" else (0, 0))


def _placed(seen: Seen, spot: Spot, change: Mend) -> Spot:
    if not (0 <= (change.x or 0) <= seen.width and 0 <= (change.y or 0) <= seen.height):
        raise SheetError("That place is off the staff's picture.")
    left, top, width, tall = spot.box
    if change.x is not None and spot.kind != "lyrics":
        left = round(change.x - width / 2)
    y = change.y if change.height is None else seen.bottom - (change.height - 1) * SPACE / 2
    if spot.kind != "notes":
        return Spot(spot.kind, (left, top if y is None else box_at(spot.kind, 0, y)[1], width, tall))
    height = spot.note[0] if y is None else round(2 * (seen.bottom - y) / SPACE) + 1
    size = spot.note[1] if change.size is None else change.size
    if height not in HEIGHTS or size not in _SIZES:
        raise SheetError(f"A note lies within twelve steps of the staff, and a chord has at most {_SIZES[-1]} notes.")
    if (height, size) != spot.note:
        _, top, _, head = box_at("notes", 0, seen.bottom - (height - 1) * SPACE / 2)
        tall = tall if size == spot.note[1] else head + (size - 1) * SPACE
    return Spot("notes", (left, top, width, tall), note=(height, size))
