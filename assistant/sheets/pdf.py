"""Reads a PDF saved by a notation program: finds its staffs, and gives each its symbols and words."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import pdfplumber
import pypdfium2
from pdfminer.pdftypes import resolve1
from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

from assistant.sheets.glyphs import Glyph, Stroke, glyphs, strokes
from assistant.sheets.pdf_staff import Stave
from assistant.sheets.printed import Printed, PrintedStaff, enough, plain
from assistant.sheets.seen import Box, around, box_at
from assistant.sheets.strip import Strip, data_url

_MOST_SHAPES = 30_000
_FOOTER = 0.055
_CHORD_NAME = re.compile(r"[A-G][#b]?(m|maj|min|dim|aug|sus)?\d*(/[A-G][#b]?)?")
_KNOWN_MAKERS = re.compile("MuseScore|LilyPond|MScore|Leland|Emmentaler")
_SPACE = 20
_Word = dict[str, Any]


def read(data: bytes) -> Printed | None:
    """Nothing if it must be read as a picture. Other programs name only some of their symbols, or none."""
    try:
        document = pdfplumber.open(io.BytesIO(data), pages=[1, 2, 3])
        staffs = enough(_pages(document)) if _has_known_maker(document) else []
    except (PdfminerException, MalformedPDFException):  # PDFium forgives more, and names the fault better
        return None
    if not any(printed.staff.notes for printed in staffs):
        return None
    return Printed(plain(str(document.metadata.get("Title") or "")), staffs)


def _has_known_maker(document: Any) -> bool:
    """By its own word or, if it has been saved again, by its fonts."""
    fonts = (resolve1(page.page_obj.resources.get("Font")) or {} for page in document.pages)
    names = [str(resolve1(font).get("BaseFont")) for listed in fonts for font in listed.values()]
    return bool(_KNOWN_MAKERS.search(" ".join([str(document.metadata.get("Creator")), *names])))


def _pages(document: Any) -> Iterator[list[PrintedStaff]]:
    system = number = 0
    for page in document.pages:
        if sum(map(len, page.objects.values())) > _MOST_SHAPES:
            return
        across, upright = strokes(page)
        staves = _staves(across)
        if not staves:  # a cover
            continue
        _share_out(glyphs(page), staves, across)
        words = page.extract_words(x_tolerance=1, extra_attrs=["fontname", "size"], return_chars=True)
        number, part, printed = number + 1, 0, []
        for above, stave, below in zip([None, *staves], staves, [*staves[1:], None], strict=False):
            joined = above and any(
                abs(line.at - stave.left) < 2 and line.start < (stave.top + above.bottom) / 2 < line.end
                for line in upright
            )
            system, part = (system, part + 1) if joined else (system + 1, 0)
            verses = _verses(words, stave, below.top if below else page.height * _FOOTER, across)
            syllables = {verse: [word["text"] for word in row] for verse, row in verses.items()}
            strip = partial(_strip, page, stave, upright, verses)
            printed.append(
                PrintedStaff(stave.count(system, number, upright), part, syllables, partial(_picture, strip), strip)
            )
        yield printed


def _staves(across: list[Stroke]) -> list[Stave]:
    """Five long lines of one length, evenly spaced. From the top of the page down."""
    long = sorted({line for line in across if line.end - line.start > 50}, key=lambda line: -line.at)
    staves: list[Stave] = []
    for top in long:
        if staves and top.at > staves[-1].bottom - 1:
            continue
        alike = (line for line in long if abs(line.start - top.start) < 2 and abs(line.end - top.end) < 2)
        heights = sorted({round(line.at, 2) for line in alike if line.at < top.at + 0.1}, reverse=True)[:5]
        gaps = [a - b for a, b in pairwise(heights)]
        if len(gaps) == 4 and max(gaps) < 1.1 * min(gaps) and 2 < gaps[0] < 15:
            staves.append(Stave(top.start, top.end, heights[-1], sum(gaps) / 4))
    return staves


def _share_out(found: list[Glyph], staves: list[Stave], across: list[Stroke]) -> None:
    """A note between two staves belongs to the one whose ledger lines reach it. Marks follow their notes."""
    owners: dict[Glyph, Stave] = {}
    for glyph in found:
        nearest = sorted(staves, key=lambda stave: stave.distance(glyph.y))[:2]
        if glyph.kind == "rest":
            nearest[0].symbols.append(glyph)
        elif glyph.kind == "head" and (owner := next((s for s in nearest if s.holds(glyph, across)), None)):
            owners[glyph] = owner
            owner.symbols.append(glyph)
    for glyph in found:
        if glyph.kind not in ("head", "rest") and owners:
            head = min(owners, key=partial(_remoteness, glyph))
            owners[head].symbols.append(glyph)


def _remoteness(mark: Glyph, head: Glyph) -> float:
    """A staccato stands over or under its note, and any other mark beside it."""
    aside = abs(_middle(head) - _middle(mark))
    if mark.kind == "staccato":
        return abs(head.y - mark.y) + 1000 * (aside > 0.7 * (head.right - head.left))
    return abs(head.y - mark.y) + aside / 5


def _middle(glyph: Glyph) -> float:
    return (glyph.left + glyph.right) / 2


def _verses(words: list[_Word], stave: Stave, floor: float, across: list[Stroke]) -> dict[str, list[_Word]]:
    """Rows of upright text under the stave whose syllables sit under its notes."""
    rows = defaultdict(list)
    heads = [_middle(glyph) for glyph in stave.symbols if glyph.kind == "head"]
    for word in words:
        y = word["chars"][0]["matrix"][5]
        lettered = re.search(r"[^\W\d_]", word["text"]) and "(cid:" not in word["text"]
        if floor + stave.space < y < stave.bottom and lettered and not _CHORD_NAME.fullmatch(word["text"]):
            rows[round(y)].append(word)
    verses: dict[str, list[_Word]] = {}
    for y in sorted(rows, reverse=True):
        row = sorted(rows[y], key=lambda word: word["x0"])
        under = Counter(any(w["x0"] - stave.space < x < w["x1"] + stave.space for x in heads) for w in row)
        slanted = sum(bool(re.search("Ital|Obli|Bold", word["fontname"])) for word in row) > len(row) / 2
        if under[True] >= 2 and under[True] >= 4 * under[False] and not slanted and stave.bottom - y < 16 * stave.space:
            hyphens = [line.start for line in across if 0.4 * stave.space < line.at - y < 1.2 * stave.space]
            verses[str(len(verses))] = [
                {**word, "text": f"{word['text']}-"} if any(word["x1"] < x < end for x in hyphens) else word
                for word, end in zip(row, [*(later["x0"] for later in row[1:]), stave.right], strict=True)
            ]
    return verses


def _picture(strip: Callable[[], Strip]) -> str:
    return strip().src


def _strip(page: Any, stave: Stave, upright: list[Stroke], verses: dict[str, list[_Word]]) -> Strip:
    heights = [glyph.y for glyph in stave.symbols]
    heights += [page.height - word["bottom"] + stave.space for row in verses.values() for word in row]
    top = min(page.height, max([stave.top + 3 * stave.space, *heights]) + 1.5 * stave.space)
    bottom = max(0, min([stave.bottom - 2 * stave.space, *heights]) - 1.5 * stave.space)
    left, right, zoom = max(0, stave.left - 2), min(page.width, stave.right + 2), _SPACE / stave.space
    leaf = pypdfium2.PdfDocument(page.pdf.stream.getvalue())[page.page_number - 1]
    leaf.set_cropbox(left, bottom, right, top)
    picture = leaf.render(zoom, grayscale=True).to_pil()
    picture.save(png := io.BytesIO(), "PNG")

    def placed(word: _Word) -> Box:
        x, y = word["x0"] - left, word["top"] - (page.height - top)
        return round(x * zoom), round(y * zoom), round(word["width"] * zoom), round(word["height"] * zoom)

    boxes = {
        kind: [
            around(*(box_at(kind, (_middle(g) - left) * zoom, (top - g.y) * zoom, _SPACE) for g in thing))
            for thing in things
        ]
        for kind, things in stave.ink(upright).items()
    }
    syllables = {verse: [placed(word) for word in row] for verse, row in verses.items()}
    src, line_one = data_url("image/png", png.getvalue()), round((top - stave.bottom) * zoom, 1)
    return Strip(src, picture.width, picture.height, _SPACE, line_one, boxes, syllables)
