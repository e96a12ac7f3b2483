"""What was read, drawn over the staffs that it was read from."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from assistant.sheets import reader
from assistant.sheets.seen import Kind
from assistant.sheets.sheet import Sheet, SheetError, Staff
from assistant.sheets.strip import Strip

_COLOURS: dict[Kind, str] = {
    "notes": "#0072b2",
    "sharps": "#009e73",
    "flats": "#8e44ad",
    "staccati": "#cc3399",
    "dots": "#00a5c0",
    "rests": "#8a6d00",
    "lyrics": "#777777",
}
_DOUBTFUL = "#ff4b00"
_GAP = 12


def save_overlay(sheet: Sheet, path: Path) -> None:
    if not sheet.from_picture:
        raise SheetError(f"{sheet.title} names its own notes, so there is no picture to draw them over.")
    if path.suffix.lower() != ".png" or (path.exists() and path.samefile(sheet.source)):
        raise SheetError("The overlay needs a name of its own that ends in .png.")
    try:
        _overlay(sheet.staffs, reader.strips(sheet, range(len(sheet.staffs)))).save(path)
    except OSError as error:
        raise SheetError(f"Cannot write {path}: {error.strerror}.") from error


def _overlay(staffs: Sequence[Staff], strips: Sequence[Strip]) -> Image.Image:
    """Over each note is its height, and a chord's size."""
    size = max(strip.width for strip in strips), sum(strip.height + _GAP for strip in strips)
    page, top = Image.new("RGB", size, "lightgrey"), 0
    for staff, strip in zip(staffs, strips, strict=True):
        page.paste(_marked(staff, strip), (0, top))
        top += strip.height + _GAP
    return page


def _marked(staff: Staff, strip: Strip) -> Image.Image:
    picture = Image.open(io.BytesIO(base64.b64decode(strip.src.partition(",")[2]))).convert("RGB")
    pen = ImageDraw.Draw(picture)
    for kind, boxes in strip.boxes.items():
        for at, (x, y, width, height) in enumerate(boxes):
            colour = _DOUBTFUL if (kind, at) in strip.doubtful else _COLOURS[kind]
            pen.rectangle((x - 2, y - 2, x + width + 2, y + height + 2), outline=colour, width=3)
            if kind == "notes":
                top, size = staff.notes[at]
                label = f"{top}/{size}" if size > 1 else str(top)
                pen.text(
                    (x + width / 2, y - 4),
                    label,
                    colour,
                    anchor="mb",
                    font_size=18,
                    stroke_width=2,
                    stroke_fill="white",
                )
    return picture
