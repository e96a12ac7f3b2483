"""Cuts MusicXML into its printed staffs, each a small score of its own with its notes where they are drawn.

The count and the engraver then see only ink: no hidden staffs, octave lines, cue notes or other hand's notes.
"""

from collections.abc import Iterable, Iterator
from copy import copy, deepcopy
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement

from assistant.sheets import accidentals
from assistant.sheets.line_breaks import broken_at_notes, even_starts, is_onset
from assistant.sheets.sheet import STAFFS, SheetError

_BARS_A_LINE = 4
_STAFFS_A_PAGE = 12
_CROWDED = 16
"""More bars a line than this means that only a few forced breaks were saved."""
_LONGEST_TUNE = 400
"""Bars. A longer score has no need of spreading out."""
_TYPES = {"whole": 4, "half": 2, "quarter": 1, "eighth": 1 / 2, "16th": 1 / 4, "32nd": 1 / 8}
_UNDRAWN = ("slur", "string", "fret")
_OCTAVES = {"8": 1, "15": 2, "22": 3}


@dataclass
class _Hand:
    """One staff of a part, from bar to bar."""

    implies_accidentals: bool
    rewrites_tablature: bool
    signs: dict[str, Element] = field(default_factory=dict)
    hidden: bool = False
    shifts: dict[str, int] = field(default_factory=dict)
    """The octave lines in force."""


@dataclass(frozen=True)
class Cut:
    """One printed staff."""

    system: int
    part: int
    score: Element


class Layout:
    """A score's lines and pages: its own, or four bars to a line if it has none."""

    def __init__(self, root: Element):
        self._parts = [part.findall("measure") for part in partwise(root).findall("part")]
        self._parts = [bars for bars in self._parts if bars]
        if not self._parts:
            raise SheetError("it holds no music")
        self._staves = [_staves(bars) for bars in self._parts]
        self._implies_accidentals = root.find("identification/*/supports[@element='accidental'][@type='yes']") is None
        self._only_tablature = {(sign.text or "").strip() for sign in root.iter("sign")} - {"percussion"} == {"TAB"}
        length = max(map(len, self._parts))
        systems, pages = self._breaks("new-system"), self._breaks("new-page")
        starts = sorted({0} | systems | pages)
        self.laid_out = length > _BARS_A_LINE and (len(starts) == 1 or length / len(starts) > _CROWDED)
        if self.laid_out:
            starts = list(range(0, length, _BARS_A_LINE))
            pages = set(starts[:: max(1, _STAFFS_A_PAGE // sum(self._staves))])
        self.laid_out |= self._only_tablature
        self._pages: list[list[range]] = []
        for start, end in zip(starts, [*starts[1:], length], strict=True):
            if start == 0 or start in pages:
                self._pages.append([])
            self._pages[-1].append(range(start, end))

    def pages(self) -> Iterator[list[Cut]]:
        system = 0
        parts = [[_Hand(self._implies_accidentals, self._only_tablature) for _ in range(n)] for n in self._staves]
        for page in self._pages:
            cuts = []
            for bars in page:
                system += 1
                scores = [
                    score
                    for part, hands in zip(self._parts, parts, strict=True)
                    for score in _system(part[bars.start : bars.stop], hands)
                ]
                cuts += [Cut(system, at, score) for at, score in enumerate(scores) if score is not None]
            yield cuts

    def spread(self) -> "Layout | None":
        """The same music on enough lines to make five staffs, if it has the notes and is more than one line."""
        length = max(map(len, self._parts))
        if length > _LONGEST_TUNE or (length <= _BARS_A_LINE and self._pages == [[range(length)]]):
            return None
        spread = copy(self)
        counts = [
            [sum(is_onset(note) and _staff(note) == str(staff + 1) for note in bar) for bar in bars]
            for bars, staves in zip(self._parts, self._staves, strict=True)
            for staff in range(staves)
        ]
        starts = even_starts(max(counts, key=sum), STAFFS)
        for lines in () if starts else range(STAFFS - 1, 1, -1):
            fitting = [found for notes in counts if (found := even_starts(notes, lines))]
            starts = starts or (fitting[0] if len(fitting) * lines >= STAFFS else [])
        if not starts and self._staves == [1] and all(bar.find("backup") is None for bar in self._parts[0]):
            bars, starts = broken_at_notes(self._parts[0], STAFFS)
            spread._parts, length = [bars], len(bars)
        spread._pages = [[range(start, end) for start, end in zip(starts, [*starts[1:], length], strict=False)]]
        spread.laid_out = True
        return spread

    def _breaks(self, kind: str) -> set[int]:
        return {at for bars in self._parts for at, bar in enumerate(bars) if bar.findall(f"print[@{kind}='yes']")}


def partwise(root: Element) -> Element:
    if root.tag == "score-timewise":
        parts: dict[str, Element] = {}
        for bar in root.findall("measure"):
            root.remove(bar)
            for piece in bar.findall("part"):
                name = piece.get("id", "")
                SubElement(parts.setdefault(name, Element("part", id=name)), "measure", bar.attrib).extend(piece)
        root.extend(parts.values())
        root.tag = "score-partwise"
    if root.tag != "score-partwise":
        raise SheetError(f"it is XML, but not a MusicXML score (it begins with <{root.tag[:40]}>)")
    return root


def _staves(bars: list[Element]) -> int:
    return min(8, max((int(each.text or 1) for bar in bars for each in bar.iter("staves")), default=1))


def _system(bars: list[Element], hands: list[_Hand]) -> Iterator[Element | None]:
    """A score for each hand, or None where it is hidden."""
    in_time = [list(timed(bar)) for bar in bars]
    for number, hand in enumerate(hands, start=1):
        score = Element("score-partwise", version="4.0")
        SubElement(SubElement(SubElement(score, "part-list"), "score-part", id="P"), "part-name")
        part, hidden = SubElement(score, "part", id="P"), hand.hidden
        for place, items in enumerate(in_time):
            part.append(_bar(items, str(number), hand, opening=not place))
            part[-1].set("number", str(place + 1))
            hidden = hand.hidden if not place else hidden
        yield None if hidden or not bars else score


def timed(bar: Element) -> Iterator[tuple[float, Element]]:
    now = onset = 0.0
    for item in bar:
        length = _length(item)
        if item.tag == "backup":
            now = max(0.0, now - length)
        elif item.tag == "note" and item.find("chord") is not None:
            yield onset, item
        else:
            yield (onset := now) if item.tag == "note" else now, item
            now += length if item.tag in ("note", "forward") else 0


def chords(items: Iterable[tuple[float, Element]]) -> list[tuple[float, list[Element]]]:
    """The notes of each chord together, and anything else alone."""
    groups: list[tuple[float, list[Element]]] = []
    for time, item in items:
        if groups and item.find("chord") is not None:
            groups[-1][1].append(item)
        else:
            groups.append((time, [item]))
    return groups


def _staff(item: Element) -> str:
    return item.findtext("staff", "1").strip()


def _length(item: Element) -> float:
    return float(item.findtext("duration") or 0)


def _bar(items: list[tuple[float, Element]], staff: str, hand: _Hand, opening: bool) -> Element:
    # Signs take effect by time, not by their place in the file: a second voice goes back over the same bar.
    changes: list[tuple[float, list[Element]]] = [(0, [])]
    key, lifts = hand.signs.get("key"), [(-1.0, sum(hand.shifts.values()))]
    for time, item in sorted(items, key=lambda each: each[0]):
        if item.tag == "attributes":
            signs = _attributes(item, staff, hand)
            changes.append((time, signs))
        elif item.tag == "direction" and _staff(item) == staff:
            for shift in item.iter("octave-shift"):
                sense = {"down": -1, "up": 1, "stop": 0}.get(shift.get("type", ""))
                if sense is not None:
                    hand.shifts[shift.get("number", "1")] = sense * _OCTAVES.get(shift.get("size", "8"), 1)
                    lifts.append((time, sum(hand.shifts.values())))
        if opening and time == 0:
            changes = [(0, list(hand.signs.values()))]
    bar, now = Element("measure"), 0.0

    def move_to(time: float) -> None:
        nonlocal now
        if time != now:
            SubElement(
                SubElement(bar, "forward" if time > now else "backup"), "duration"
            ).text = f"{abs(time - now):.10g}"
        now = time

    for time, signs in changes:
        if signs:
            move_to(time)
            SubElement(bar, "attributes").extend(signs)
    in_chord = False
    for time, item in items:
        if item.tag == "note":
            in_chord &= item.find("chord") is not None
            if _staff(item) == staff and _inked(item):
                if not in_chord:
                    move_to(time)
                    now += _length(item)
                bar.append(drawn := _as_drawn(item, [lift for since, lift in lifts if since <= time][-1], in_chord))
                _supply_type(drawn, hand)
                in_chord = True
        elif item.tag == "barline" and item.findtext("bar-style") == "none":
            bar.append(item)
    if hand.implies_accidentals or hand.rewrites_tablature:
        accidentals.supply((item for _, item in sorted(timed(bar), key=lambda each: each[0])), key)
    return bar


def _attributes(attributes: Element, staff: str, hand: _Hand) -> list[Element]:
    signs = []
    for sign in attributes:
        if sign.get("number", "1" if sign.tag in ("clef", "staff-details") else staff) != staff:
            continue
        if sign.tag == "staff-details" and sign.get("print-object"):
            hand.hidden = sign.get("print-object") == "no"
        elif sign.tag in ("divisions", "key", "time", "clef"):
            hand.signs[sign.tag] = own = deepcopy(sign)
            own.attrib.pop("number", None)
            if hand.rewrites_tablature and own.findtext("sign", "").strip() == "TAB":
                own.clear()
                for tag, text in (("sign", "G"), ("line", "2"), ("clef-octave-change", "-1")):  # the guitar's
                    SubElement(own, tag).text = text
            signs.append(own)
    return signs


def _inked(note: Element) -> bool:
    cue = note.find("cue") is not None or note.find("type[@size='cue']") is not None
    return note.get("print-object") != "no" and not cue and note.findtext("notehead", "").strip() != "none"


def _supply_type(note: Element, hand: _Hand) -> None:
    """A note's shape may be left for its duration to imply."""
    if note.find("type") is None and "divisions" in hand.signs:
        beats = _length(note) / (float(hand.signs["divisions"].text or 1) or 1)
        shape = next((name for name, length in _TYPES.items() if length <= beats), "eighth")
        SubElement(note, "type").text = shape
        if beats == 1.5 * _TYPES[shape] and note.find("dot") is None:
            SubElement(note, "dot")


def _as_drawn(note: Element, octaves: int, in_chord: bool) -> Element:
    drawn = deepcopy(note)
    unwanted = {"staff", "instrument"} | ({"dot"} if note.get("print-dot") == "no" else set())
    drawn[:] = [child for child in drawn if child.tag not in unwanted and (in_chord or child.tag != "chord")]
    for parent in drawn.iter():
        parent[:] = [child for child in parent if child.get("print-object") != "no" and child.tag not in _UNDRAWN]
    if (octave := drawn.find("pitch/octave")) is not None:
        octave.text = str(int(octave.text or 4) + octaves)
    if (rest := drawn.find("rest")) is not None and rest.get("measure") == "yes":
        drawn[:] = [child for child in drawn if child.tag not in ("type", "dot")]
        rest.attrib.pop("measure", None)
        SubElement(drawn, "type").text = "whole"
    return drawn
