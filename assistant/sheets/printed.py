"""Staffs as a reader finds them, and how they become a sheet."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from assistant.sheets.sheet import STAFFS, Sheet, Staff, choose

_ENDS_A_LINE = re.compile(r"[.,;:!?]\W*$")
_SHORTEST_LYRIC, _LONGEST_LYRIC = 3, 14


@dataclass(frozen=True)
class PrintedStaff:
    staff: Staff
    part: int
    """The same for each staff that carries on the same singer or hand."""
    verses: Mapping[str, Sequence[str]]
    """The syllables under it. One that ends in a hyphen runs into the next."""
    picture: Callable[[], str]
    """Makes its engraving, as a data URL."""


@dataclass(frozen=True)
class Printed:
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


def enough(pages: Iterable[Sequence[PrintedStaff]]) -> list[PrintedStaff]:
    """Page 1, and page 2 only if it is needed. Later pages are never read."""
    staffs: list[PrintedStaff] = []
    for _, page in zip(range(2), pages, strict=False):
        staffs += page
        if sum(printed.staff.playable for printed in staffs) >= STAFFS:
            break
    return staffs


def _lyrics(staffs: Sequence[PrintedStaff]) -> list[tuple[str, set[int]]]:
    """Each line of verse, with the staffs that it spans."""
    sung: dict[tuple[int, str], list[tuple[str, int]]] = defaultdict(list)
    for at, printed in enumerate(staffs):
        for verse, syllables in printed.verses.items():
            sung[printed.part, verse] += [(syllable, at) for syllable in syllables]
    lines = []
    for placed in sung.values():
        text, spans = "", set[int]()
        for count, (syllable, at) in enumerate(placed, start=1):
            text += syllable[:-1] if syllable.endswith("-") else f"{syllable} "
            spans.add(at)
            words = len(text.split()) * text.endswith(" ")
            if count == len(placed) or words >= (_SHORTEST_LYRIC if _ENDS_A_LINE.search(text) else _LONGEST_LYRIC):
                lines.append((plain(re.sub(r"^\d+\.\s*", "", text)).rstrip(",;:"), spans))
                text, spans = "", set()
    return lines


def plain(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))[:120].strip()
