"""Prints a page that Verovio has laid out, and notes where each thing on it is.

It draws the page itself, so that no two have the same weight of line, shape of head or spacing of ledger lines.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import cv2
import matplotlib
import numpy as np
import verovio
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from PIL import Image, ImageDraw, ImageFont

from training.composer import Composer, syllable

FONTS = ("Leipzig", "Bravura", "Gootville", "Leipzig", "Bravura", "Gootville", "Petaluma")
"""Leland, Emmentaler and Finale's fonts are kept for the benchmark."""
SPACE = 20
"""Pixels between two staff lines."""

_SCALE, _MARGIN = SPACE / 180, 1000
_TYPE = Path(matplotlib.get_data_path(), "fonts/ttf")
_UPRIGHT = ("STIXGeneral", "STIXGeneral", "STIXGeneralBol", "DejaVuSerif", "DejaVuSans")
_SLANTED = ("STIXGeneralItalic", "STIXGeneralBolIta", "DejaVuSerif-Italic")
_SIGNS = {"E262": "sharp", "E263": "sharp", "E260": "flat", "E264": "flat", "E261": "natural"}


@dataclass
class Page:
    """A clean page, white ink on black, with the places of what the network should find."""

    ink: Any
    points: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    spans: dict[str, list[tuple[float, float, float, float]]] = field(default_factory=lambda: defaultdict(list))
    """Ledger lines, the bonds between a chord's heads, and the middle line of each sung syllable."""

    @cached_property
    def strokes(self) -> dict[str, Any]:
        """Both kinds as rows of two ends, which for a point are the same."""
        points = {kind: np.tile(np.float32(places).reshape(-1, 2), 2) for kind, places in self.points.items()}
        return points | {kind: np.float32(ends).reshape(-1, 4) for kind, ends in self.spans.items()}


def engrave(seed: int, font: str | None = None, height: int = 2800) -> Page:
    chance = Random(seed)
    toolkit = _toolkit(font or chance.choice(FONTS))
    toolkit.setOptions(
        {
            "pageHeight": height,
            "spacingLinear": chance.uniform(0.06, 0.26),
            "spacingStaff": chance.randint(5, 12),
            "spacingSystem": chance.randint(2, 8),
            "lyricSize": chance.uniform(3.4, 4.8),
            "graceFactor": chance.uniform(0.55, 0.7),
            "leftMarginAccid": chance.uniform(0, 1),
            "rightMarginAccid": chance.uniform(0.1, 0.9),
            "rightMarginKeySig": chance.uniform(0.8, 2),
        }
    )
    toolkit.loadData(Composer(chance).page(bars=height // 56))
    return _Press(fromstring(toolkit.renderToSVG(1)), chance, height).page


@cache
def _toolkit(font: str) -> Any:
    verovio.enableLog(verovio.LOG_OFF)
    toolkit = verovio.toolkit()
    margins = {f"pageMargin{side}": _MARGIN // 10 for side in ("Top", "Left", "Right")}
    toolkit.setOptions({"font": font, "header": "none", "footer": "none", "xmlIdSeed": 1, **margins})
    return toolkit


class _Outline(BasePen):
    """Flattens a path to polygons."""

    _T = np.linspace(0, 1, 7)[1:, None]

    def __init__(self, path: str):
        super().__init__()
        self.contours: list[list[Any]] = []
        parse_path(path, self)

    def _moveTo(self, point: Any) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Any) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, b: Any, c: Any, d: Any) -> None:
        a, t = self.contours[-1][-1], self._T
        self.contours[-1].extend((1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d)


@cache
def _glyph(path: str) -> list[Any]:
    return [np.array(contour) * (1, -1) for contour in _Outline(path).contours]


@cache
def _typeface(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_TYPE / f"{name}.ttf", size)


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


class _Press:
    """Draws one page of Verovio's SVG."""

    def __init__(self, svg: Element, chance: Random, height: int):
        self.page = Page(np.zeros((round(height * 10 * _SCALE), round(21000 * _SCALE)), np.uint8))
        self._chance = chance
        self._shapes = {g.get("id"): self._recut(g) for g in svg.iterfind("{*}defs/{*}g")}
        self._weights = defaultdict[str, float](lambda: chance.uniform(0.7, 1.9))
        self._staff_shade = chance.choice((255, 255, 200, 150))
        self._ledger_stretch = chance.choice((1, 1, chance.uniform(1, 1.3)))
        self._upright, self._slanted = chance.choice(_UPRIGHT), chance.choice(_SLANTED)
        self._grids = chance.random() < 0.3
        self._top: float | None = None
        self._texts: list[tuple[float, float, str, str, int, bool]] = []
        self._walk(svg.find("{*}svg"), ())
        prose = " ".join(syllable(chance) + syllable(chance) for _ in range(chance.randint(1, 6)))
        self._texts.append((chance.uniform(0, 900), 55, prose, chance.choice(_UPRIGHT), chance.randint(25, 70), False))
        self._set_type()

    def _recut(self, definition: Element) -> list[Any]:
        """As another punch-cutter would have made it."""
        contours = [contour for path in definition for contour in _glyph(path.get("d", ""))]
        middle = np.array([np.vstack(contours)[:, 0].mean(), 0])
        uniform = self._chance.uniform
        change = np.array([[uniform(0.9, 1.12), uniform(-0.08, 0.08)], [uniform(-0.04, 0.04), uniform(0.9, 1.12)]])
        return [(contour - middle) @ change + middle for contour in contours]

    def _placed(self, points: Any) -> Any:
        """In pixels. On old plates the ledger lines stand wider apart than the staff's."""
        points = np.array(points, float).reshape(-1, 2)
        if self._top is not None and self._ledger_stretch != 1:
            within = points[:, 1].clip(self._top, self._top + 720)
            points[:, 1] = within + (points[:, 1] - within) * self._ledger_stretch
        return (points + _MARGIN) * _SCALE

    def _fill(self, contours: list[Any], shade: int = 255) -> None:
        cv2.fillPoly(self.page.ink, [(contour * 8).round().astype(np.int32) for contour in contours], shade, shift=3)

    def _walk(self, group: Any, within: tuple[str, ...]) -> None:
        kind = (group.get("class") or "-").split()[0]
        within, heads = (*within, kind), self.page.points["head"]
        before = len(heads)
        if "placeholder" in group.get("class", ""):
            return
        if kind == "staff":
            self._top = _numbers(group.find("{*}path").get("d"))[1]
        for item in group:
            tag = item.tag.rpartition("}")[2]
            if tag == "g":
                self._walk(item, within)
            elif tag in ("use", "path", "polygon", "ellipse", "rect", "text"):
                getattr(self, f"_{tag}")(item, within)
        if kind == "chord":
            self.page.spans["bond"] += [(*a, *b) for a, b in pairwise(sorted(heads[before:], key=lambda p: p[1]))]
        elif kind == "staff":
            self._top = None

    def _use(self, item: Element, within: tuple[str, ...]) -> None:
        name = item.get("{http://www.w3.org/1999/xlink}href", "")[1:]
        x, y, size, *_ = _numbers(item.get("transform", ""))
        origin = self._placed((x, y))[0]
        if within[-1] == "artic":
            origin += self._chance.gauss(0, 1), self._chance.gauss(0, 1)
        elif within[-1] == "accid":  # engravers tuck them closer than Verovio does
            origin += self._chance.gauss(0.5, 1.5), 0
        self._fill(contours := [contour * size * _SCALE + origin for contour in self._shapes[name]])
        corners = np.vstack(contours)
        middle, code, full_size = (corners.min(0) + corners.max(0)) / 2, name[:4], size > 0.65
        points = self.page.points
        if within[-1] == "notehead":
            points["head" if full_size else "grace"].append((middle[0], origin[1]))
        elif code in _SIGNS and (within[-1] == "keyAccid" or (within[-1] == "accid" and full_size)):
            points["key" if within[-1] == "keyAccid" else _SIGNS[code]].append((middle[0], origin[1]))
        elif kind := {"E4A2": "staccato", "E4A3": "staccato", "E4E5": "rest"}.get(code):
            points[kind].append(tuple(middle))
        elif within[-1] == "clef":
            points["clef"].append(tuple(middle))

    def _path(self, item: Element, within: tuple[str, ...]) -> None:
        path = item.get("d", "")
        if "C" in path or len(ends := _numbers(path)) != 4:
            self._fill([self._placed(contour) for contour in _Outline(path).contours])
            return
        start, end = self._placed(ends)
        along = (end - start) / (np.hypot(*(end - start)) or 1)
        # Filling takes in the outline too, which adds a pixel.
        width = max(0, float(item.get("stroke-width", 18)) * _SCALE * self._weights[within[-1]] - 1)
        side = along[::-1] * (1, -1) * width / 2
        shade = self._staff_shade if within[-1] == "staff" else 255
        self._fill([np.array([start - side, end - side, end + side, start + side])], shade)
        if within[-1] == "ledgerLines" and ends[2] - ends[0] > 260:
            self.page.spans["ledger"].append((*start, *end))

    def _polygon(self, item: Element, within: tuple[str, ...]) -> None:
        self._fill([self._placed(_numbers(item.get("points", "")))])

    def _rect(self, item: Element, within: tuple[str, ...]) -> None:
        x, y, width, height = (float(item.get(name, 0)) for name in ("x", "y", "width", "height"))
        self._fill([self._placed([x, y, x + width, y, x + width, y + height, x, y + height])])

    def _ellipse(self, item: Element, within: tuple[str, ...]) -> None:
        middle = self._placed((float(item.get("cx", 0)), float(item.get("cy", 0))))[0]
        middle += self._chance.gauss(0, 1.2), self._chance.gauss(0, 0.8)
        self._disc(middle, float(item.get("rx", 0)) * _SCALE * (0.55 + self._weights["dot"] / 3))
        if within[-1] == "dots" and "rest" not in within:
            self.page.points["dot"].append(tuple(middle))

    def _disc(self, middle: Any, radius: float) -> None:
        cv2.circle(self.page.ink, (round(middle[0] * 8), round(middle[1] * 8)), round(radius * 8), 255, -1, shift=3)

    def _text(self, item: Element, within: tuple[str, ...]) -> None:
        x, y = self._placed((float(item.get("x", 0)), float(item.get("y", 0))))[0]
        words = "".join(part.strip() for part in item.itertext())
        sizes = [_numbers(part.get("font-size", "0"))[0] for part in item.iter()]
        size = round(max(sizes) * _SCALE) or 40
        if within[-1] == "harm":
            words = words.replace("#", "♯").replace("b", "♭")
            if self._grids:
                self._guitar_grid(x, y)
                y -= 4.2 * SPACE
        face = self._slanted if within[-1] in ("dir", "mNum") else self._upright
        x -= len(words) * size / 4 if item.get("text-anchor") == "middle" else 0
        self._texts.append((x, y, words, face, size, within[-1] == "syl"))

    def _guitar_grid(self, x: float, y: float) -> None:
        left, top, string, fret = round(x - 27), round(y - 64), 11, 16
        for n in range(6):
            cv2.line(self.page.ink, (left + n * string, top), (left + n * string, top + 4 * fret), 255, 1)
            cv2.line(self.page.ink, (left, top + min(n, 4) * fret), (left + 5 * string, top + min(n, 4) * fret), 255, 1)
            if self._chance.random() < 0.6:
                self._disc((left + n * string, top + (self._chance.randint(0, 3) + 0.5) * fret), 5)

    def _set_type(self) -> None:
        pen = ImageDraw.Draw(picture := Image.fromarray(self.page.ink))
        for x, y, words, face, size, sung in self._texts:
            font = _typeface(face, round(size * (0.82 if "DejaVu" in face else 1)))
            pen.text((x, y), words, 255, font, anchor="ls")
            if sung:
                self.page.spans["lyric"].append((x + 4, y - size / 4, x + font.getlength(words) - 4, y - size / 4))
        self.page.ink = np.array(picture)
