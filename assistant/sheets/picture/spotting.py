"""What counts on a staff, of all seen round it: which heads are its own, which make chords, and their marks."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from assistant.sheets.picture.page import Placed
from assistant.sheets.picture.symbols import LIKELY, SURE, Symbol, View
from assistant.sheets.seen import SPACE, Box, Kind, Spot, around, box_at

_SIGNS = ("sharp", "flat", "natural", "key")
_ACCIDENTALS: dict[str, Kind] = {"sharp": "sharps", "flat": "flats"}


class Spotter:
    """Gives one staff its things. Boxes are in the pixels of a strip whose middle line is at y = 0."""

    def __init__(self, view: View, neighbours: Sequence[View]):
        self.view, self._neighbours = view, neighbours
        self._others = [self._brought(head, other) for other in neighbours for head in other.heads]
        self.heads = [head for head in view.heads if head.odds >= LIKELY and not self._claimed(head)]
        self._others = [other for other in self._others if not any(_same(other, head) for head in self.heads)]
        self._chords = self._grouped()

    def spots(self, floor: float) -> list[Spot]:
        """Words are looked for down to the floor."""
        lyrics = list(self._lyrics(floor))
        marks = [*self.accidentals(), *self._staccati(lyrics), *self._dots(), *self._rests()]
        spots = [Spot(kind, _box(kind, mark), mark.odds < SURE) for kind, mark in marks if mark.odds >= LIKELY]
        return [*map(self._note, self._chords), *spots, *lyrics]

    def _brought(self, head: Symbol, other: View) -> Symbol:
        return Symbol(*self.view.course.place(other.course.at(head.along, head.down)), head.odds, head.height)

    def _claimed(self, head: Symbol) -> bool:
        """Between two staffs, both may reach a head. The shorter reach wins, unless it is much the fainter."""

        def claim(head: Symbol) -> float:
            return head.odds - 0.05 * abs(head.height - 5)

        return any(_same(other, head) and claim(other) > claim(head) for other in self._others)

    def _grouped(self) -> list[list[Symbol]]:
        """Each head is bonded to at most one above it and one below, the clearest bonds first."""
        heads = sorted(self.heads, key=lambda head: head.down)
        pairs = [(a, b) for a, b in combinations(heads, 2) if abs(a.along - b.along) < 2 and a.height > b.height]
        scored = [(self.view.bond(a, b) - 0.02 * (b.down - a.down), a, b) for a, b in pairs]
        under: dict[Symbol, Symbol] = {}
        for odds, upper, lower in sorted(scored, key=lambda each: -each[0]):
            if odds > 0.35 and upper not in under and lower not in under.values():
                under[upper] = lower
        chords = [[head] for head in heads if head not in under.values()]
        for chord in chords:
            while chord[-1] in under:
                chord.append(under[chord[-1]])
        return chords

    def _note(self, chord: list[Symbol]) -> Spot:
        top = chord[0]
        faint = any(head.odds < SURE and abs(head.along - top.along) < 1 for head in self.view.heads)
        between_places = abs(top.down) < 2.7 and abs(5 - 2 * top.down - top.height) > 0.35
        box = around(*(_box("notes", head) for head in chord))
        return Spot("notes", box, bool(faint or between_places), (top.height, len(chord)))

    def accidentals(self) -> Iterator[tuple[Kind, Symbol]]:
        """A sign counts if it is not of the key signature, and leads up to a head of its own height."""
        for name, kind in _ACCIDENTALS.items():
            for sign in self.view.peaks(name):
                rivals = (self.view.odds(rival, sign.along, sign.down).item() for rival in _SIGNS if rival != name)
                led = any(0.6 < h.along - sign.along < 5 and abs(h.down - sign.down) < 0.4 for h in self.heads)
                rival = max(rivals)
                if led and sign.odds > rival and (odds := 1.3 * sign.odds - rival / 2) >= LIKELY:
                    yield kind, Symbol(sign.along, sign.down, odds)

    def _lyrics(self, floor: float) -> Iterator[Spot]:
        """Verses follow close on the notes and on each other, and stand under the notes. A page's footer does not."""
        last = max([4.5, *(head.down + 1 for head in self.heads)])
        for down, words in self.view.words(floor):
            sung = sum(abs(words - chord[0].along).min() < 1 for chord in self._chords)
            if down - last < 5 and sung >= max(2, 0.25 * len(self._chords)):
                left, top, right = (round(edge * SPACE) for edge in (words[0] - 0.5, down - 1, words[-1] + 0.5))
                yield Spot("lyrics", (left, top, right - left, 2 * SPACE), bool(sung < 0.5 * len(self._chords)))
                last = down

    def _staccati(self, lyrics: list[Spot]) -> Iterator[tuple[Kind, Symbol]]:
        """Each belongs to the nearest head in its column, and a chord has one. The dot of an i is none."""
        floor = min((row.box[1] / SPACE - 0.6 for row in lyrics), default=np.inf)
        marked: dict[int, Symbol] = {}
        for dot in sorted(self.view.peaks("staccato"), key=lambda dot: dot.odds):
            column = [head for head in (*self.heads, *self._others) if abs(head.along - dot.along) < 0.95]
            head = min(column, key=lambda head: abs(head.down - dot.down), default=None)
            if head and 0.6 < abs(head.down - dot.down) < 6 and dot.down < floor:
                marked |= {at: dot for at, chord in enumerate(self._chords) if head in chord}
        return (("staccati", dot) for dot in marked.values())

    def _dots(self) -> Iterator[tuple[Kind, Symbol]]:
        """Every head of a chord has its dot, and they count as one."""
        marked: dict[int, Symbol] = {}
        for dot in sorted(self.view.peaks("dot"), key=lambda dot: dot.odds):
            before = [h for h in self.heads if 0.7 < dot.along - h.along < 3.2 and abs(dot.down - h.down) < 0.8]
            if head := min(before, key=lambda h: dot.along - h.along + abs(dot.down + 0.2 - h.down), default=None):
                marked |= {at: dot for at, chord in enumerate(self._chords) if head in chord}
        return (("dots", dot) for dot in marked.values())

    def _rests(self) -> Iterator[tuple[Kind, Symbol]]:
        for rest in self.view.peaks("rest"):
            point = self.view.course.at(rest.along, rest.down)
            elsewhere = [abs(other.course.place(point)[1]) for other in self._neighbours]
            if abs(rest.down) < np.min([6, *elsewhere]):
                yield "rests", rest


def spotters(page: Sequence[Placed]) -> Iterator[Spotter]:
    for at, placed in enumerate(page):
        yield Spotter(placed.view, [other.view for other in page[max(0, at - 1) : at + 2] if other is not placed])


def _same(one: Symbol, other: Symbol) -> bool:
    return abs(one.along - other.along) < 0.7 and abs(one.down - other.down) < 0.45


def _box(kind: Kind, symbol: Symbol) -> Box:
    return box_at(kind, symbol.along * SPACE, symbol.down * SPACE)
