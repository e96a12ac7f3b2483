"""A simulated phone, held over a printed page. It shares no code with the distortions that the reader is trained on."""

import io
from dataclasses import dataclass

import cv2
import numpy as np
import pypdfium2
from PIL import Image


@dataclass(frozen=True)
class Shot:
    """How a picture is taken. Lengths are in parts of the page's height, but for the blur."""

    size: tuple[int, int] = (3000, 4000)
    turn: float = 0
    """Degrees, on top of the few by which a hand is off."""
    curl: float = 0.01
    shadow: float = 0.15
    blur: float = 1.3
    """In pixels."""
    noise: float = 3
    quality: int = 88


def printed(pdf, height=3000):
    page = pypdfium2.PdfDocument(pdf)[0]
    return np.array(page.render(height / page.get_height(), grayscale=True).to_pil().convert("L"))


def photograph(pages, shot, seed=0):
    """A JPEG of one page, or of two in an open book, on a wooden table."""
    chance = np.random.default_rng(seed)
    paper = np.hstack([page[: min(map(len, pages))] for page in pages])
    paper = np.minimum(paper, 255 - cv2.blur(255 - paper[::-1, ::-1], (7, 7)) // 12)  # the other side shows through
    x, y, lift = _projection(paper.shape, len(pages), shot, chance)

    def full(plane):
        return cv2.resize(np.float32(plane), shot.size, interpolation=cv2.INTER_LINEAR)

    table = cv2.resize(chance.uniform(60, 130, (300, 6)).astype(np.uint8), shot.size, interpolation=cv2.INTER_CUBIC)
    paper = cv2.GaussianBlur(paper, (0, 0), 0.4 * max(paper.shape) / max(shot.size))
    scene = cv2.remap(paper, full(x), full(y), cv2.INTER_LINEAR, table, cv2.BORDER_TRANSPARENT)
    picture = cv2.GaussianBlur((28 + 0.78 * np.float32(scene)) * full(_light(lift, shot, chance)), (0, 0), shot.blur)
    picture += chance.standard_normal(picture.shape, np.float32) * shot.noise
    warm = cv2.merge([cv2.convertScaleAbs(picture.clip(0), alpha=tint) for tint in (1, 0.95, 0.84)])
    Image.fromarray(warm).save(file := io.BytesIO(), "JPEG", quality=shot.quality)
    return file.getvalue()


def _projection(shape, pages, shot, chance):
    """For a coarse grid over the picture: the page's pixel there, and how far the paper is off the table."""
    height, width = shape
    across, down = np.meshgrid(*((np.arange(side // 8) + 0.5) * 8 - side / 2 for side in shot.size))
    turn = np.radians(shot.turn + chance.uniform(-4, 4))
    cos, sin = np.cos(turn), np.sin(turn)
    reach = np.abs([[cos, sin], [sin, cos]]) @ (width / height, 1)
    zoom = 0.94 * min(shot.size / reach)
    u, v = (cos * across + sin * down) / zoom, (cos * down - sin * across) / zoom
    depth = 1 + chance.uniform(-0.08, 0.08) * u + chance.uniform(-0.05, 0.2) * v
    u, v = u / depth, v / depth
    from_spine = np.abs(u + (width / height / 2 if pages == 1 else 0))
    lift = shot.curl * (np.sin(from_spine * 4.4) - 1.5 * np.exp(-from_spine * 9))
    return u * (1 - lift) * height + width / 2, (v * (1 - lift) + 0.5 * lift) * height + height / 2, lift


def _light(lift, shot, chance):
    """It falls off to one side and into the spine, and the phone casts a shadow."""
    rows, columns = lift.shape
    shade = np.zeros(lift.shape, np.float32)
    middle = (chance.uniform(0.2, 0.8, 2) * (columns, rows)).tolist()
    cv2.ellipse(shade, (middle, (columns * 0.45, rows * 0.7), chance.uniform(0, 180)), 1, -1)
    slope = np.linspace(*chance.permutation([0.75, 1.0]), columns)
    return slope * (1 - shot.shadow * cv2.GaussianBlur(shade, (0, 0), 3)) * (1 + 3 * lift.clip(max=0))
