"""Staffs as a reader finds them, and how they become a sheet."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from assistant.sheets.seen import around
from assistant.sheets.sheet import STAFFS, Sheet, Staff, choose
from assistant.sheets.strip import Strip

_ENDS_A_LINE = re.compile(r"[.,;:!?]\W*$")
_SHORTEST_LYRIC, _LONGEST_LYRIC = 3, 14
_Spans = dict[int, list[tuple[str, int]]]
"""For each staff that a lyric touches, the verse and place of its syllables there."""


@dataclass(frozen=True)
class PrintedStaff:
    """A staff with its words, and the means to show it."""

    staff: Staff
    part: int
    """The same for each staff that carries on the same singer or hand."""
    verses: Mapping[str, Sequence[str]]
    """The syllables under it. One that ends in a hyphen runs into the next."""
    picture: Callable[[], str]
    """Makes its engraving, as a data URL."""
    strip: Callable[[], Strip] | None = None


@dataclass(frozen=True)
class Printed:
    """The staffs that a reader found in a file."""

    title: str
    staffs: Sequence[PrintedStaff]
    laid_out: bool = False

    def sheet(self, source: str) -> Sheet:
        lyrics = _lyrics(self.staffs)
        staffs = tuple(
            replace(printed.staff, lyrics=tuple(n for n, (_, spans) in enumerate(lyrics) if at in spans))
            for at, printed in enumerate(self.staffs)
        )
        return Sheet(self.title, staffs, choose(staffs), tuple(text for text, _ in lyrics), self.laid_out, source)

    def strip(self, at: int) -> Strip:
        """Of one staff, with a box round its part of each lyric."""
        make = self.staffs[at].strip
        assert make
        strip = make()
        parts = [spans[at] for _, spans in _lyrics(self.staffs) if at in spans]
        lyrics = [around(*(strip.syllables[verse][place] for verse, place in part)) for part in parts]
        return replace(strip, boxes={**strip.boxes, "lyrics": lyrics})


def enough(pages: Iterable[Sequence[PrintedStaff]]) -> list[PrintedStaff]:
    """Page 1, and page 2 only if it is needed. Later pages are never read."""
    staffs: list[PrintedStaff] = []
    for _, page in zip(range(2), pages, strict=False):
        staffs += page
        if sum(printed.staff.playable for printed in staffs) >= STAFFS:
            break
    return staffs


def _lyrics(staffs: Sequence[PrintedStaff]) -> list[tuple[str, _Spans]]:
    """Each line of verse, with the staffs that it spans."""
    sung: dict[tuple[int, str], list[tuple[str, int, int]]] = defaultdict(list)
    for at, printed in enumerate(staffs):
        for verse, syllables in printed.verses.items():
            sung[printed.part, verse] += [(syllable, at, place) for place, syllable in enumerate(syllables)]
    lines = []
    for (_, verse), placed in sung.items():
        text, spans = "", _Spans()
        for count, (syllable, at, place) in enumerate(placed, start=1):
            text += syllable[:-1] if syllable.endswith("-") else f"{syllable} "
            spans.setdefault(at, []).append((verse, place))
            words = len(text.split()) if text.endswith(" ") else 0
            if count == len(placed) or words >= (_SHORTEST_LYRIC if _ENDS_A_LINE.search(text) else _LONGEST_LYRIC):
                lines.append((plain(re.sub(r"^\d+\.\s*", "", text)).rstrip(",;:"), spans))
                text, spans = "", _Spans()
    return lines


def plain(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))[:120].strip()
