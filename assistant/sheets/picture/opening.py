"""A photograph, a scan or a page of PDF as grey pixels, and those as ink on even paper."""

import io
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from assistant.sheets.files import ScoreFile
from assistant.sheets.sheet import SheetError

MOST_MEGAPIXELS = 110
_LONGEST_SIDE = 4200
_PDF_SIDE = 3000
_TOO_LARGE = f"it has more than {MOST_MEGAPIXELS} megapixels. Take it again at the camera's ordinary size"

Pixels = NDArray[Any]


def leaf(file: ScoreFile, number: int) -> Pixels | None:
    """That page of the file, from 0, if it has one."""
    picture = _rendered(file.data, number) if file.kind == "pdf" else _decoded(file.data, number)
    if picture is None:
        return None
    return shrunk(np.asarray(picture), _LONGEST_SIDE / max(picture.size))


def shrunk(pixels: Pixels, scale: float) -> Pixels:
    if scale >= 1:
        return pixels
    size = [max(1, round(side * scale)) for side in pixels.shape[::-1]]
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def ink_of(grey: Pixels, space: float) -> Pixels:
    """From 0 for paper, however it is lit, to 255. Anything dark that is wider than any symbol is taken for shadow."""
    small = cv2.blur(shrunk(grey, 4 / space), (2, 2))
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    return cv2.bitwise_not(cv2.divide(grey, cv2.resize(paper.clip(1), grey.shape[::-1]), scale=255))


def _rendered(data: bytes, number: int) -> Any:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise SheetError("it is locked with a password. Print it to a new PDF, or photograph it") from error
        raise
    if number >= len(document):
        return None
    page = document[number]
    return page.render(_PDF_SIDE / max(page.get_size()), grayscale=True).to_pil().convert("L")


def _decoded(data: bytes, number: int) -> Image.Image | None:
    if data[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener(decode_threads=1)
    try:
        picture: Image.Image = Image.open(io.BytesIO(data))
    except Image.DecompressionBombError as error:
        raise SheetError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise SheetError("it is a cut-off or damaged picture") from error
    if number:  # a scanner's TIFF has pages, but a phone's further frames are previews and depth maps
        if picture.format != "TIFF" or number >= getattr(picture, "n_frames", 1):
            return None
        picture.seek(number)
    if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
        raise SheetError(_TOO_LARGE)
    scale = min(1, 0.9 * _LONGEST_SIDE / max(picture.size))
    picture.draft("L", (round(picture.width * scale) or 1, round(picture.height * scale) or 1))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):
        return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        shade, opacity = picture.convert("RGBA").convert("LA").split()
        return Image.composite(shade, Image.new("L", picture.size, 255), opacity)
    return picture.convert("L")
