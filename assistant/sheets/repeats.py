"""The order in which a score's bars are played: its repeats, endings and jumps."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from xml.etree.ElementTree import Element

_MOST_TURNS = 8
_WORDS = {
    "dacapo": r"\bd\. ?c\b|\bda capo\b",
    "dalsegno": r"\bd\. ?s\b|\bdal segno\b",
    "fine": r"^\W*fine\W*$",
    "tocoda": r"^\W*(to|al|alla) coda",
    "coda": r"^\W*coda\W*$",
}


@dataclass
class _Signs:
    """What one bar says of the way through."""

    opens: bool = False
    turns: int = 0
    """How often the passage that it closes is played."""
    ending: frozenset[int] = frozenset()
    """The turns on which it is played, if it is under a bracket."""
    last_turn: int = 0
    jumps: set[str] = field(default_factory=set)


def played_order(parts: Sequence[Sequence[Element]]) -> Iterator[int]:
    """Of the parts' measures. After D.C. or D.S. no repeat is taken, as is the custom."""
    bars = _read(parts)
    at = start = 0
    turn, jumped_from = 1, None
    while at < len(bars):
        bar, left_endings = bars[at], at > 0 and bars[at - 1].ending and not bars[at].ending
        if at != start and (bar.opens or left_endings):
            start, turn = at, 1
        if bar.ending and (turn if jumped_from is None or at > jumped_from else bar.last_turn) not in bar.ending:
            at += 1
            continue
        yield at
        retracing = jumped_from is not None and at <= jumped_from
        if bar.turns and not retracing and turn < (bar.last_turn or bar.turns):
            at, turn = start, turn + 1
        elif retracing and "fine" in bar.jumps:
            return
        elif retracing and bar.jumps & {"tocoda", "coda"} and jumped_from is not None:
            at = start = _first(bars, "coda", jumped_from + 1)
        elif jumped_from is None and bar.jumps & {"dacapo", "dalsegno"}:
            jumped_from, turn = at, 1
            at = start = _first(bars[:at], "segno", 0) if "dalsegno" in bar.jumps else 0
        else:
            at += 1
            if bar.turns and not bar.ending:
                start, turn = at, 1


def _first(bars: Sequence[_Signs], sign: str, onwards: int) -> int:
    return next((at for at in range(onwards, len(bars)) if sign in bars[at].jumps), onwards)


def _read(parts: Sequence[Sequence[Element]]) -> list[_Signs]:
    """Any part may carry a sign for all."""
    bars = [_Signs() for _ in range(max(map(len, parts), default=0))]
    for measures in parts:
        ending = frozenset[int]()
        for bar, measure in zip(bars, measures, strict=False):
            repeats = {repeat.get("direction"): repeat.get("times", "") for repeat in measure.iter("repeat")}
            brackets = {each.get("type") == "start": each.get("number", "") for each in measure.iter("ending")}
            if True in brackets or "forward" in repeats:
                ending = _turns(brackets.get(True, ""))
            bar.opens |= "forward" in repeats
            if "backward" in repeats:
                bar.turns = min(_MOST_TURNS, int(times) if (times := repeats["backward"]).isdecimal() else 2)
            bar.ending = bar.ending or ending
            bar.jumps |= set(_jumps(measure))
            if False in brackets or "backward" in repeats:
                ending = frozenset()
    for is_bracketed, run in groupby(bars, key=lambda bar: bool(bar.ending)):
        if is_bracketed:
            _join_endings(list(run))
    return bars


def _join_endings(bars: Sequence[_Signs]) -> None:
    """Brackets with no repeat among them lead nowhere, and are played straight through."""
    repeats = any(bar.turns for bar in bars)
    last_turn = max(max(bar.ending) + bool(bar.turns and bar.ending == {1}) for bar in bars)
    for bar in bars:
        bar.ending, bar.last_turn = (bar.ending, last_turn) if repeats else (frozenset(), 0)


def _turns(numbers: str) -> frozenset[int]:
    """As in "1, 3" or "1-3"."""
    spans = re.findall(r"(\d{1,2})(?:\s*-\s*(\d{1,2}))?", numbers)
    turns = (turn for first, last in spans for turn in range(int(first), int(last or first) + 1))
    return frozenset(turn for turn in turns if 0 < turn <= _MOST_TURNS)


def _jumps(measure: Element) -> Iterable[str]:
    for item in measure.iter():
        if item.tag in ("segno", "coda"):
            yield item.tag
        elif item.tag == "sound":
            yield from (name for name in (*_WORDS, "segno") if item.get(name, "no") != "no")
        elif item.tag == "words":
            yield from (name for name, words in _WORDS.items() if re.search(words, item.text or "", re.IGNORECASE))
