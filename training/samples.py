"""Small pieces of clean pages, worn as old plates and phones wear them, with the maps that the network should give."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from assistant.sheets.picture import network
from training.pages import SPACE, Page

SIZE = 128
_CELLS = SIZE // network.STRIDE
_ZOOM = SPACE // network.SPACE
_SPREAD = {"rest": 1.5, "clef": 2.0, "ledger": 0.7, "bond": 1.1, "lyric": 1.8}
_SOUGHT = ["head"] * 7 + ["key", "rest", "grace", "dot", "clef", "flat", "sharp", "staccato", ""]
_GRID = np.mgrid[:_CELLS, :_CELLS].astype(np.float32)
_GRAIN = np.random.default_rng(0).standard_normal((1024, 1024), np.float32)


def sample(page: Page, chance: Generator) -> tuple[Any, Any, Any]:
    """The ink, the maps, and which maps count."""
    upside_down = chance.random() < 0.03
    kind = "clef" if upside_down else chance.choice(_SOUGHT)
    places = page.points.get(kind) or [chance.uniform(0, page.ink.shape[::-1])]
    middle = places[chance.integers(len(places))] + chance.uniform(-90, 90, 2)
    turn = np.array([[chance.uniform(0.85, 1.18), chance.normal(0, 0.035)], [chance.normal(0, 0.012), 1.0]])
    turn *= chance.uniform(0.95, 1.05) * (-1 if upside_down else 1)
    move = np.column_stack([turn, SIZE * _ZOOM / 2 - turn @ middle])
    ink = cv2.warpAffine(page.ink, move, (SIZE * _ZOOM,) * 2).astype(np.float32) / 255
    _scribble(ink, chance)
    ink = _photographed(old_plate(ink, chance) if chance.random() < 0.55 else ink, chance)
    kinds = (*network.POINTS, *network.SPANS)
    if upside_down:  # a clef that stands upright tells which way up a page is
        return ink, np.zeros((len(kinds), _CELLS, _CELLS), np.float32), np.float32([k == "clef" for k in kinds])
    return ink, _maps(page, move), np.ones(len(kinds), np.float32)


def _grain(chance: Generator, shape: tuple[int, ...], coarseness: float) -> Any:
    rows, columns = (min(1024, int(side / coarseness) + 2) for side in shape)
    top, left = chance.integers(1025 - rows), chance.integers(1025 - columns)
    return cv2.resize(_GRAIN[top : top + rows, left : left + columns], shape[::-1])


def old_plate(ink: Any, chance: Generator) -> Any:
    """Ink that has spread or starved, with ragged edges and broken lines."""
    soft = cv2.GaussianBlur(ink, (0, 0), chance.uniform(0.7, 1.7))
    rough = 1 + _grain(chance, ink.shape, chance.uniform(2, 7)) * chance.uniform(0, 0.22)
    return ((soft * rough - chance.uniform(0.22, 0.55)) * chance.uniform(3, 10) + 0.5).clip(0, 1) * (soft > 0.03)


def _scribble(ink: Any, chance: Generator) -> None:
    """Specks of dirt, and a pencil's strokes."""
    for _ in range(chance.choice((0, 0, 3, 12))):
        cv2.circle(ink, chance.integers(len(ink), size=2).tolist(), int(chance.integers(3)), chance.uniform(0.4, 1), -1)
    if chance.random() < 0.1:
        middle, axes = chance.integers(len(ink), size=2).tolist(), chance.integers(15, 90, 2).tolist()
        cv2.ellipse(ink, middle, axes, chance.uniform(0, 180), 0, chance.uniform(90, 360), chance.uniform(0.4, 1), 2)


def _photographed(ink: Any, chance: Generator) -> Any:
    if chance.random() < 0.25:  # the other side shows through
        ink = np.maximum(ink, cv2.blur(np.roll(ink[:, ::-1], 47, 0), (5, 5)) * chance.uniform(0.05, 0.25))
    if chance.random() < 0.2:
        return cv2.resize(ink, (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    ink = cv2.GaussianBlur(ink, (0, 0), chance.uniform(0.3, 2.4), sigmaY=chance.uniform(0.3, 2.4))
    side = int(SIZE * chance.uniform(0.6, 1.5))
    ink = cv2.resize(ink, (side, side), interpolation=cv2.INTER_AREA) ** chance.uniform(0.7, 1.4)
    ink = ink * (chance.uniform(0.6, 1.15) + 0.07 * _grain(chance, ink.shape, 60)) + chance.uniform(-0.04, 0.08)
    ink += _grain(chance, ink.shape, 1) * chance.uniform(0, 0.07) + _grain(chance, ink.shape, 30) * 0.02
    if chance.random() < 0.3:  # a phone sharpens
        ink += (ink - cv2.GaussianBlur(ink, (0, 0), 1.5)) * chance.uniform(0, 1)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(35, 95))]
    saved = cv2.imdecode(cv2.imencode(".jpg", (ink.clip(0, 1) * 255).astype(np.uint8), quality)[1], 0)
    return cv2.resize(saved.astype(np.float32) / 255, (SIZE, SIZE))


def _maps(page: Page, move: Any) -> Any:
    maps = np.zeros((len(network.POINTS) + len(network.SPANS), _CELLS, _CELLS), np.float32)
    for plane, kind in zip(maps, (*network.POINTS, *network.SPANS), strict=True):
        if kind not in page.strokes:
            continue
        moved = page.strokes[kind].reshape(-1, 2) @ move[:, :2].T + move[:, 2]
        ends, spread = ((moved + 0.5) / (_ZOOM * network.STRIDE) - 0.5).reshape(-1, 4), _SPREAD.get(kind, 1.0)
        low, high = np.minimum(ends[:, :2], ends[:, 2:]) - 3 * spread, np.maximum(ends[:, :2], ends[:, 2:]) + 3 * spread
        seen = ((high > 0) & (low < _CELLS)).all(1)
        for (x0, y0, x1, y1), (left, top), (right, bottom) in zip(
            ends[seen].tolist(), low[seen].clip(0).astype(int), high[seen].astype(int) + 1, strict=True
        ):
            y, x = _GRID[0, top:bottom, left:right] - y0, _GRID[1, top:bottom, left:right] - x0
            if length := (x1 - x0) ** 2 + (y1 - y0) ** 2:
                along = ((x * (x1 - x0) + y * (y1 - y0)) / length).clip(0, 1)
                x, y = x - along * (x1 - x0), y - along * (y1 - y0)
            window = plane[top:bottom, left:right]
            np.maximum(window, np.exp((x * x + y * y) / (-2 * spread**2)) * 1.15, out=window)
    return maps.clip(0, 1)
