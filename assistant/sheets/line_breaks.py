"""Where to break the lines of a tune that is too short to fill five staffs as it stands."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import accumulate
from xml.etree.ElementTree import Element, SubElement

from assistant.sheets.sheet import FEWEST_NOTES


def even_starts(notes: Sequence[int], lines: int) -> list[int]:
    """The first bar of each line, given each bar's notes: as even as they can be. Nothing if one would be too thin."""
    before = [0, *accumulate(notes)]

    def starts(least: int) -> list[int]:
        found = [0]
        for at, total in enumerate(before):
            if total - before[found[-1]] >= least:
                found.append(at)
        return found[:lines] if len(found) > lines else []

    return next(filter(None, map(starts, range(before[-1] // lines, FEWEST_NOTES - 1, -1))), [])


def is_onset(item: Element) -> bool:
    """Whether it starts a note or chord that counts."""
    return item.tag == "note" and all(item.find(tag) is None for tag in ("rest", "chord", "grace", "cue"))


def broken_at_notes(bars: Sequence[Element], lines: int) -> tuple[list[Element], list[int]]:
    """For a single voice whose bars do not divide evenly: the bars, some cut in two, and the first of each line."""
    total = sum(is_onset(item) for bar in bars for item in bar)
    breaks, passed = {total * line // lines for line in range(1, lines)}, 0
    pieces: list[Element] = []
    starts = [0]
    for bar in bars:
        pieces.append(Element("measure"))
        for item in bar:
            if is_onset(item) and passed in breaks:
                if pieces[-1].find("note") is not None:
                    SubElement(SubElement(pieces[-1], "barline"), "bar-style").text = "none"
                    pieces.append(Element("measure"))
                starts.append(len(pieces) - 1)
            passed += is_onset(item)
            pieces[-1].append(own := deepcopy(item))
            own[:] = [child for child in own if child.tag != "beam"]
    return pieces, starts
