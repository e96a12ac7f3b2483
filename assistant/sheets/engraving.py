"""One staff, drawn by Verovio. Verovio crashes in a process that has loaded Vosk, so the table calls this apart."""

import html
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, tostring

from defusedxml.ElementTree import fromstring
from pdfminer.fontmetrics import FONT_METRICS

from assistant.sheets.seen import Box, Kind, around, box_at
from assistant.sheets.strip import Strip, data_url

_MARGIN, _SPACE = 10, 18
_OPTIONS = {
    "pageWidth": 1900,
    "breaks": "auto",
    "minLastJustification": 0,
    "adjustPageHeight": True,
    "header": "none",
    "footer": "none",
    "svgViewBox": True,
    "lyricSize": 4,
    "spacingLinear": 0.12,
    "spacingStaff": 4,
    **dict.fromkeys(("pageMarginTop", "pageMarginBottom", "pageMarginLeft", "pageMarginRight"), _MARGIN),
}
_FOR_FINGERS = {
    "breaks": "none",
    "adjustPageWidth": True,
    "spacingLinear": 0.42,
    "spacingNonLinear": 0.45,
    "lyricWordSpace": 2.5,
}
_SYLLABLE = re.compile(
    r'(class="syl"><text)([^>]*><tspan[^>]*><tspan font-size="([\d.]+)px">([^<]*)</tspan></tspan></text>)'
)
_GLYPHS: dict[Kind, tuple[str, float]] = {
    "notes": ("notehead", 0.62),
    "sharps": ("accid", 0.45),
    "flats": ("accid", 0.42),
    "staccati": ("artic", 0.17),
    "rests": ("rest", 0.55),
    "dots": ("dots", 0),
}
"""The class of each in Verovio's SVG, and the spaces from its origin to its middle."""


def engrave(score: Element) -> str:
    """As wide as a page."""
    return data_url("image/svg+xml", _svg(score, _OPTIONS).encode())


def strip(
    score: Element, ink: Mapping[Kind, Sequence[Sequence[str]]], sung: Mapping[str, Sequence[tuple[str, str]]]
) -> Strip:
    """`ink` has the ids of the notes that each thing belongs to, and `sung` each syllable's note and text."""
    svg = _svg(score, _OPTIONS | _FOR_FINGERS)
    drawing = _Drawing(root := fromstring(svg))
    width, height = _numbers(root.get("viewBox", ""))[2:]
    lines = root.findall(".//*[@class='staff']/{*}path")
    boxes = {kind: drawing.boxes(kind, things) for kind, things in ink.items()}
    syllables = {verse: [drawing.syllable(*each) for each in placed] for verse, placed in sung.items()}
    src = data_url("image/svg+xml", svg.replace("<svg ", f'<svg width="{width:g}" height="{height:g}" ', 1).encode())
    return Strip(src, round(width), round(height), _SPACE, _place(lines[4])[1], boxes, syllables)


def _svg(score: Element, options: Mapping[str, object]) -> str:
    import verovio

    verovio.enableLog(verovio.LOG_OFF)
    toolkit = verovio.toolkit()
    toolkit.setOptions(dict(options))
    toolkit.loadData(tostring(score, encoding="unicode"))
    unindented = re.sub(r">\n\s*<", "><", toolkit.renderToSVG(1))
    return _SYLLABLE.sub(_fitted, unindented)


def _fitted(syllable: re.Match[str]) -> str:
    """Verovio leaves room for Times. A phone has no Times, and its wider type must be squeezed into that room."""
    start, rest, size, text = syllable.groups()
    widths = FONT_METRICS["Times-Roman"][1]
    length = sum(widths.get(letter, 1000) for letter in html.unescape(text)) * float(size) / 1000
    return f'{start} textLength="{length:.0f}" lengthAdjust="spacingAndGlyphs"{rest}'


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def _place(shape: Element) -> tuple[float, float]:
    given = (shape.get(name, "") for name in ("transform", "d", "cx", "cy", "x", "y"))
    x, y, *_ = _numbers(" ".join(given))
    return x / 10 + _MARGIN, y / 10 + _MARGIN


class _Drawing:
    """Finds things in Verovio's SVG by the notes that they belong to."""

    def __init__(self, root: Element):
        self._notes = {group.get("id", ""): group for group in root.iterfind(".//{*}g")}
        chords = root.iterfind(".//*[@class='chord']")
        self._chords = {note.get("id", ""): chord for chord in chords for note in chord}
        self._taken = set[Element]()

    def boxes(self, kind: Kind, things: Sequence[Sequence[str]]) -> list[Box]:
        boxes, earlier = [], Counter[str]()
        for names in things:
            found = self._glyphs(kind, names) or self._glyphs("notes", names) or [box_at(kind, _SPACE, _SPACE, _SPACE)]
            found.sort(key=lambda box: (box[1], box[0]))
            boxes.append(around(*found) if kind == "notes" else found[earlier[names[0]] % len(found)])
            earlier[names[0]] += 1  # a second dot
        return boxes

    def syllable(self, name: str, text: str) -> Box:
        texts = self._chords.get(name, self._notes.get(name, Element("g"))).findall(".//*[@class='syl']/{*}text")
        if not (free := [each for each in texts if each not in self._taken]):
            return self.boxes("notes", [[name]])[0]
        self._taken.add(own := min(free, key=lambda each: "".join(each.itertext()).strip() != text))
        x, y = _place(own)
        return round(x), round(y - 1.5 * _SPACE), round(len(text) * 0.92 * _SPACE), 2 * _SPACE

    def _glyphs(self, kind: Kind, names: Sequence[str]) -> list[Box]:
        style, middle = _GLYPHS[kind]
        owners = [self._notes[name] for name in names if name in self._notes]
        if kind in ("dots", "staccati") and names[0] in self._chords:
            owners = [self._chords[names[0]]]
        shapes = [shape for owner in owners for g in owner.iter() if g.get("class") == style for shape in g]
        if kind == "staccati":
            shapes = [shape for shape in shapes if re.search("#E4A[23]", " ".join(shape.attrib.values()))]
        places = [_place(shape) for shape in shapes if shape.tag.endswith(("use", "ellipse"))]
        return [box_at(kind, x + middle * _SPACE, y, _SPACE) for x, y in places]
