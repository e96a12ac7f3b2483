"""Finds spots where five even lines cross a picture, at any size and angle, before anything is known about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from assistant.sheets.picture.opening import Pixels

_SPACES = 4.2 * 1.06 ** np.arange(52)
_PROBES, _PROBE_WIDTH = 110, 4
_FAINTEST = 10
"""The contrast of lines with paper, out of 255."""
_FEWEST_SPOTS = 12


@dataclass(frozen=True)
class Grain:
    """How the staffs lie, on the whole."""

    angle: float
    space: float
    spots: Pixels
    """Rows of x, y and the space there. The clearest come first."""


def comb(grey: Pixels) -> Grain | None:
    """Combs down the columns and along the rows, and keeps the way and size that find the most."""
    found = [np.vstack([np.empty((0, 4)), *_crossings(picture)]) for picture in (grey, grey.T)]
    votes = [np.bincount(spots[:, 2].astype(int), spots[:, 3], len(_SPACES)) for spots in found]
    sideways, size = divmod(int(np.argmax([np.convolve(each, (1, 2, 1), "same") for each in votes])), len(_SPACES))
    spots = found[sideways][abs(found[sideways][:, 2] - size) <= 8]
    if len(spots) < _FEWEST_SPOTS:
        return None
    spots = spots[np.argsort(-spots[:, 3], kind="stable")]
    places = spots[:, 1::-1] if sideways else spots[:, :2]
    usual = places[abs(spots[:, 2] - size) <= 1][:60]
    tilt = float(np.median([_tilt(grey, place, _SPACES[size], bool(sideways)) for place in usual]))
    spaces = _SPACES * np.cos(tilt)
    angle = np.pi / 2 - tilt if sideways else tilt
    return Grain(angle, spaces[size], np.column_stack([places, spaces[spots[:, 2].astype(int)]]))


def _crossings(grey: Pixels) -> Iterator[Pixels]:
    """For each size, rows of x, y, that size's number and the contrast. A sixth line spoils a crossing."""
    height, width = grey.shape
    if width < _PROBES:
        return
    lefts = np.linspace(0, width - _PROBE_WIDTH, _PROBES).astype(int)
    probes = np.ascontiguousarray(grey[:, lefts[:, None] + np.arange(_PROBE_WIDTH)].mean(2), np.uint8)
    for size, space in enumerate(_SPACES[height / 8 > _SPACES]):
        rows = round(height * 8 / space)  # eight to a space
        paper = cv2.resize(probes, (_PROBES, rows), interpolation=cv2.INTER_AREA if space > 8 else cv2.INTER_CUBIC)
        dark = cv2.erode(paper, np.ones((3, 1), np.uint8))
        lines = reduce(cv2.max, (dark[at : rows - 48 + at] for at in (8, 16, 24, 32, 40)))
        gaps = reduce(cv2.min, (paper[at : rows - 48 + at] for at in (0, 4, 12, 20, 28, 36, 44, 48)))
        contrast = cv2.divide(cv2.subtract(gaps, lines), cv2.max(gaps, np.full_like(gaps, 100)), scale=255)
        peaks = (contrast > _FAINTEST) & (contrast == cv2.dilate(contrast, np.ones((9, 1), np.uint8)))
        y, x = np.divmod(np.flatnonzero(peaks), _PROBES)
        middles = (y + 24.5) * height / rows - 0.5
        yield np.column_stack([lefts[x] + (_PROBE_WIDTH - 1) / 2, middles, np.full(len(x), size), contrast[y, x]])


def _tilt(grey: Pixels, place: Pixels, space: float, sideways: bool) -> float:
    side = round(3 * space)
    patch = cv2.getRectSubPix(grey, (side, side), place.tolist(), patchType=cv2.CV_32F)
    dx, dy = (cv2.Scharr(patch.T if sideways else patch, cv2.CV_32F, *axis) for axis in ((1, 0), (0, 1)))
    return float(np.arctan2(-2 * (dx * dy).sum(), (dy * dy - dx * dx).sum()) / 2)
