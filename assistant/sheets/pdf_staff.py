"""One staff on a page of PDF: which notes make chords, and which marks are ink. Distances are in staff spaces."""

from collections import defaultdict
from dataclasses import dataclass, field

from assistant.sheets.glyphs import Glyph, Stroke
from assistant.sheets.seen import Kind
from assistant.sheets.sheet import Staff

_NARROWEST_HEAD = 1.05
"""Grace and cue notes are narrower."""


@dataclass
class Stave:
    """Five lines on the page, and the symbols that belong to them."""

    left: float
    right: float
    bottom: float
    space: float
    symbols: list[Glyph] = field(default_factory=list)

    @property
    def top(self) -> float:
        return self.bottom + 4 * self.space

    def distance(self, y: float) -> float:
        return max(self.bottom - y, y - self.top)

    def height(self, glyph: Glyph) -> int:
        return round(2 * (glyph.y - self.bottom) / self.space) + 1

    def holds(self, head: Glyph, across: list[Stroke]) -> bool:
        height, x = self.height(head), (head.left + head.right) / 2
        ledgers = [
            self.bottom + (n - 1) * self.space / 2 for n in (*range(11, height + 1, 2), *range(-1, height - 1, -2))
        ]
        in_place = abs(head.y - self.bottom - (height - 1) * self.space / 2) < 0.15 * self.space
        return in_place and all(
            any(abs(line.at - y) < 0.15 * self.space and line.start < x < line.end for line in across) for y in ledgers
        )

    def count(self, system: int, page: int, upright: list[Stroke]) -> Staff:
        ink = self.ink(upright)
        notes = tuple((max(map(self.height, chord)), len(chord)) for chord in ink["notes"])
        sharps, flats, staccati, dots, rests = (len(things) for kind, things in ink.items() if kind != "notes")
        return Staff(system, notes, sharps, flats, staccati, dots, rests, page=page)

    def ink(self, upright: list[Stroke]) -> dict[Kind, list[list[Glyph]]]:
        """The symbols of each thing that counts, from left to right."""
        heads = [head for head in self._all("head") if head.right - head.left > _NARROWEST_HEAD * self.space]
        chords, accidentals = self._chords(heads, upright), self._accidentals(heads)
        ink: dict[Kind, list[list[Glyph]]] = {
            "notes": chords,
            "sharps": [[glyph] for glyph in self._all("sharp") if glyph in accidentals],
            "flats": [[glyph] for glyph in self._all("flat") if glyph in accidentals],
            "staccati": [[m] for m in self._all("staccato") if any(self._near(h.left, m.left, 1.3) for h in heads)],
            "dots": [dots[:1] for chord in chords if (dots := [dot for head in chord for dot in self._dots(head)])],
            "rests": [[glyph] for glyph in self._all("rest")],
        }
        return {kind: sorted(things, key=lambda thing: min(g.left for g in thing)) for kind, things in ink.items()}

    def _all(self, *kinds: str) -> list[Glyph]:
        return [glyph for glyph in self.symbols if glyph.kind in kinds]

    def _near(self, one: float, other: float, spaces: float) -> bool:
        return abs(one - other) < spaces * self.space

    def _chords(self, heads: list[Glyph], upright: list[Stroke]) -> list[list[Glyph]]:
        """Heads on one stem are one chord, as are whole notes in one column."""
        stemmed: dict[Stroke, list[Glyph]] = defaultdict(list)
        columns: list[list[Glyph]] = []
        for head in sorted(heads, key=lambda head: head.left):
            reach = 0.45 * self.space
            touching = [
                stem
                for stem in upright
                if stem.start - reach < head.y < stem.end + reach
                and (self._near(stem.at, head.left, 0.22) or self._near(stem.at, head.right, 0.22))
            ]
            # Two voices in unison draw one head twice, and each stem takes one.
            touching = [stem for stem in touching if not any(self._near(h.y, head.y, 0.1) for h in stemmed[stem])]
            if touching:
                stemmed[min(touching, key=lambda stem: self._misfit(head, stem, heads))].append(head)
            elif columns and self._near(columns[-1][0].left, head.left, 1.9) and not self._repeats(head, columns[-1]):
                columns[-1].append(head)
            else:
                columns.append([head])
        return [*filter(None, stemmed.values()), *columns]

    def _misfit(self, head: Glyph, stem: Stroke, heads: list[Glyph]) -> tuple[bool, bool, float]:
        """A stem rises from the right of its first head, or falls from the left."""

        def springs_from(each: Glyph, rising: bool) -> bool:
            side, end = (each.right, stem.start) if rising else (each.left, stem.end)
            return self._near(stem.at, side, 0.22) and self._near(end, each.y, 0.45)

        rising = self._near(stem.at, head.right, 0.22)
        usual_side = any(springs_from(each, rising) for each in heads)
        return not springs_from(head, rising), not usual_side, abs(head.y - (stem.start if rising else stem.end))

    def _repeats(self, head: Glyph, column: list[Glyph]) -> bool:
        return any(self._near(other.y, head.y, 0.1) for other in column)

    def _accidentals(self, heads: list[Glyph]) -> set[Glyph]:
        """Those that lead up to a note of their own height with no gap. A key signature stands further off."""
        signs = self._all("sharp", "flat", "natural", "bracket")
        found = set()
        for head in heads:
            edge = head.left
            for other in sorted((g for g in (*signs, *heads) if g.left < head.left), key=lambda g: -g.right):
                if edge - other.right > 0.95 * self.space or head.left - edge > 6 * self.space:
                    break
                if other.kind not in ("head", "bracket") and self._near(other.y, head.y, 0.2):
                    found.add(other)
                    break
                edge = min(edge, other.left)
        return found

    def _dots(self, head: Glyph) -> list[Glyph]:
        beside = [dot for dot in self._all("dot") if 0 < dot.left - head.right < 2 * self.space]
        return [dot for dot in beside if self._near(dot.y, head.y, 0.6)]
