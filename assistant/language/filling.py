"""Finds the values in a line of free speech, and puts them into the listed phrase that it was taken for."""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from assistant.language.classifier import END, NAME, OWNER, START, Cues, negates
from assistant.language.graph import Places
from assistant.language.language import Language
from assistant.language.line import NUMBERS, Line
from assistant.language.phrase import Open, Several, Typed
from assistant.language.vectors import Floats, vectors
from assistant.language.wordings import Form, slot_of

SOMEONE = "\0"
"""Stands in a filled phrase for the player who was not named."""

_NAMING = ("player", "owner")
_PRONOUNS = frozenset(("i", "i'm", "i've", "i'll", "i'd", "me", "my", "mine", "he", "she", "him", "her", "his"))
_NEGATORS = frozenset(("not", "without", "don't", "won't", "doesn't", "isn't", "than", "except", "instead", "never"))
_AFTER_A_NEGATOR = frozenset(("my", "his", "her", "the", "a", "any", "of", "use", "using", "burn", "burning", "on"))
_NEVER_SKIPPED = frozenset(("and", "plus", "or", "but", "then", "no", NAME, OWNER)) | NUMBERS | _NEGATORS
_ARTICLES = ("a", "an", "the")
_HEDGES = frozenset(("might", "later", "unless", "when", "before", "after", "until", "whether", "almost", "nearly"))
_SAME_SENSE = 0.6
"""The likeness from which a word may stand for one of the wordings'."""
_MOST_SKIPPED = 2
_MOST_CHOICES = 4

# A value scores one for each of its words, and these besides.
_CUED, _UNCUED = 0.3, -0.4
_SKIP, _IN_ORDER = -0.3, 0.1
_IN_A_RUN = 1.2
_OWN_WORD, _CAPITAL = 0.5, 0.4
_CLEARLY = 1.5


class _Value(NamedTuple):
    """Words that may fill a slot."""

    places: tuple[int, ...]
    words: str
    score: float
    clear: bool = True
    """Whether no other stretch of the line would do about as well."""


@dataclass(frozen=True)
class Filled:
    """A listed phrase, with a line's values in it."""

    phrase: str
    score: float
    used: frozenset[int]
    """The places of the values' words."""
    tidy: bool
    """Whether it accounts for every name, number, negation and "later" in the line."""
    negated: bool
    """Whether the line has a negation, as no wording of it has."""
    strays: int
    """How many other words are like none of its wordings'. A dictation whose bounds are in doubt counts as one."""


class Filler:
    """Fills forms from one line. `line` is in listed words; what is dictated is taken as it was written."""

    def __init__(self, language: Language, line: Line, manners: frozenset[str]):
        self._language, self._line, self._manners = language, line, manners
        self._shape = line.shape
        self._found: dict[str, list[_Value]] = {}
        self._denied: set[int] = set()

    def fill(self, forms: Sequence[Form], cues: Cues) -> list[Filled]:
        """Each form that the line has the values for, the best first."""
        slots = self._language.slots
        known = (form for form in forms if all(slot in slots for slot in filter(None, map(slot_of, form))))
        return sorted(filter(None, (self._fill(form, cues) for form in known)), key=lambda filled: -filled.score)

    def _fill(self, form: Form, cues: Cues) -> Filled | None:
        slots = [(at, slot) for at, part in enumerate(form) if (slot := slot_of(part))]
        runs = [(at, slot) for at, slot in slots if isinstance(self._language.slots[slot], Several)]
        single = [each for each in slots if each not in runs]
        best: tuple[float, dict[int, _Value]] | None = None
        listed = {slot: self._choices(slot, cues) for _, slot in single if not self._is_dictated(slot)}
        framing = {place for values in listed.values() if values for place in values[0].places}
        choices = (listed[slot] if slot in listed else self._dictated(slot, cues, framing) for _, slot in single)
        for values in itertools.product(*choices):
            used = [place for value in values for place in value.places]
            chosen = {at: value for (at, _), value in zip(single, values, strict=True)}
            for at, slot in runs:
                chosen[at] = self._run(slot, used)
                used += chosen[at].places
            if len(set(used)) == len(used) and all(value.words for value in chosen.values()):
                in_order = sum(one.places < other.places for one, other in itertools.pairwise(values))
                score = sum(value.score for value in chosen.values()) + _IN_ORDER * in_order
                best = (score, chosen) if best is None or score > best[0] else best
        if best is None:
            return None
        score, chosen = best
        used = [place for value in chosen.values() for place in value.places]
        phrase = "".join(chosen[at].words if at in chosen else part for at, part in enumerate(form))
        filled = self._accounted(re.sub(r"\s+(?=[\s,])", "", phrase).strip(" ,"), score, frozenset(used), cues)
        return replace(filled, strays=filled.strays or int(not all(value.clear for value in chosen.values())))

    def _accounted(self, phrase: str, score: float, used: frozenset[int], cues: Cues) -> Filled:
        """Weighs the words that were left over."""
        # What is denied after a value, as in "line five, not line four", takes nothing from that value.
        excused = self._denied if used and self._denied and min(used) < min(self._denied) else set()
        spare = {at: word for at, word in enumerate(self._shape) if at not in used and at not in excused}
        negated = {(*self._shape, END)[at + 1] for at, word in spare.items() if negates(word)}
        odd = set(spare.values()) - cues.frame - self._manners
        hedged = not _HEDGES.isdisjoint(set(spare.values()) - cues.frame)
        tidy = odd.isdisjoint({NAME, OWNER, *NUMBERS}) and negated <= cues.negated and not hedged
        likeness = vectors().of(list(odd)) @ _frame_vectors(cues).T
        strays = int((likeness.max(axis=1, initial=0) < _SAME_SENSE).sum())
        denied = bool(negated and not cues.negated) or not cues.frame.isdisjoint(negated - cues.negated)
        return Filled(phrase, score, used, tidy, denied, strays)

    def _choices(self, slot: str, cues: Cues) -> list[_Value]:
        kind = self._language.slots[slot]
        listed = list(self._names(slot)) if f"not {{{slot}}}" in cues.beside and slot in _NAMING else self._listed(slot)
        values = [*listed, *(self._own_words(cues) if isinstance(kind, Open) else ())]
        cued = [value._replace(score=value.score + self._cue(slot, value, cues)) for value in values]
        if slot in _NAMING and not self._line.names and _PRONOUNS.intersection(self._shape):
            return [_Value((), SOMEONE + ("'s" if slot == "owner" else ""), -1)]
        return sorted(cued, key=lambda value: -value.score)[:_MOST_CHOICES]

    def _is_dictated(self, slot: str) -> bool:
        return isinstance(self._language.slots[slot], Typed)

    def _cue(self, slot: str, value: _Value, cues: Cues) -> float:
        shape = [START, *self._shape, END]
        sides = f"{shape[value.places[0]]} {{{slot}}}", f"{{{slot}}} {shape[value.places[-1] + 2]}"
        return sum(_CUED if side in cues.beside else _UNCUED for side in sides)

    def _run(self, slot: str, used: Collection[int]) -> _Value:
        """Every item that is left, wherever it stands."""
        taken, items = set(used), []
        for item in sorted(self._listed(slot), key=lambda item: -item.score):
            if taken.isdisjoint(range(item.places[0], item.places[-1] + 1)):
                taken.update(item.places)
                items.append(item)
        items.sort()
        places = tuple(place for item in items for place in item.places)
        return _Value(places, ", ".join(item.words for item in items), _IN_A_RUN * sum(item.score for item in items))

    def _listed(self, slot: str) -> list[_Value]:
        if slot not in self._found:
            self._found[slot] = []
            for value in self._names(slot) if slot in _NAMING else self._values(slot):
                if (denial := self._denial(value.places[0], slot)) is not None:
                    self._denied.update(range(denial, value.places[-1] + 1))
                elif value.places[0] not in self._denied or slot in _NAMING:
                    self._found[slot].append(value)
        return self._found[slot]

    def _names(self, slot: str) -> Iterator[_Value]:
        for at, name in self._line.names.items():
            yield _Value((at,), name.title() + ("'s" if slot == "owner" else ""), 1)

    def _values(self, slot: str) -> Iterator[_Value]:
        """A value may have a stray word or two inside it: "two of my sharps"."""
        graph, words = self._language.slot_graph(slot), self._line.plain

        def after(places: Places, at: int) -> Places:
            for word in words[at].split():
                places = graph.after(places, word)
            return places

        def onward(places: Places, taken: tuple[int, ...], at: int, skipped: int) -> Iterator[_Value]:
            if at == len(words):
                return
            if following := after(places, at):
                if graph.ends(following):
                    said = (words[p].title().replace("'S", "'s") if p in names else words[p] for p in (*taken, at))
                    yield _Value((*taken, at), " ".join(said), len(taken) + 1 + _SKIP * skipped)
                yield from onward(following, (*taken, at), at + 1, skipped)
            if taken and skipped < _MOST_SKIPPED and at in skippable:
                yield from onward(places, taken, at + 1, skipped + 1)

        opening, names = graph.opening(), self._line.names
        stray = (at for at, word in enumerate(self._shape) if word not in _NEVER_SKIPPED)
        skippable = {at for at in stray if not graph.ends(after(opening, at)) and not self._line.pause_before(at)}
        for start in range(len(words)):
            yield from onward(opening, (), start, 0)

    def _denial(self, at: int, slot: str) -> int | None:
        """The place of a word that denies a value, as in "line five, without my asset"."""
        while at > 0 and not self._line.pause_before(at):
            at -= 1
            word = self._shape[at]
            if word not in _AFTER_A_NEGATOR:
                denies = word in _NEGATORS or (word == "no" and isinstance(self._language.slots[slot], Several))
                return at if denies else None
        return None

    def _own_words(self, cues: Cues) -> Iterator[_Value]:
        """Each stretch that the wordings cannot account for, such as a city that is on no list."""
        framing = {*cues.frame, *self._manners, NAME, OWNER, *NUMBERS}
        for is_frame, group in itertools.groupby(range(len(self._shape)), lambda at: self._shape[at] in framing):
            if not is_frame:
                places = tuple(group)
                words = self._line.piece(places[0], places[-1] + 1).rstrip(".!?")
                capital = _CAPITAL if places[0] and words[:1].isupper() else 0
                yield _Value(places, words, _OWN_WORD * len(places) + capital)

    def _dictated(self, slot: str, cues: Cues, others: Collection[int]) -> list[_Value]:
        """The stretch whose surroundings are most like those in the wordings. `others` are other values' places."""
        shape, count, mark = [START, *self._shape, END], len(self._shape), f"{{{slot}}}"
        framing = [
            0.2 if word in cues.frame or at in others else 0 if word in self._manners else -1.2
            for at, word in enumerate(self._shape)
        ]

        def opening(at: int) -> float:
            one, two = (" ".join((*shape[max(0, at + 1 - n) : at + 1], mark)) in cues.beside for n in (1, 2))
            pause = self._line.pause_before(at)
            cued = 1 + (two and at > 0) if one else -1
            leads_in = f"{shape[at + 1]} {mark}" in cues.beside and shape[at + 1] not in _ARTICLES
            return sum(framing[:at]) + cued - leads_in + (3 if ":" in pause else 0.7 if pause else 0)

        def closing(at: int) -> float:
            if at == count:
                return 0
            cued = " ".join((mark, *shape[at + 1 : at + 3])) in cues.beside
            return sum(framing[at:]) + (0.5 if self._line.pause_before(at) else -0.5) if cued else -count

        starts, ends = [opening(at) for at in range(count)], [closing(at) for at in range(count + 1)]
        spans = [(start, end) for start in range(count) for end in range(start + 1, count + 1)]
        ranked = sorted(((starts[start] + ends[end], start, end) for start, end in spans), key=lambda each: -each[0])
        score, start, end = ranked[0] if ranked else (0, 0, 0)
        inside, outside = self._shape[start:end], [*self._shape[:start], *self._shape[end:]]
        only_framing = len(inside) < 3 and all(word in cues.frame or word in self._manners for word in inside)
        announced = others or any(word in cues.frame and word not in self._manners for word in outside)
        cued = self._line.pause_before(start) or f"{shape[start]} {mark}" in cues.beside
        if only_framing or not (announced and cued):
            return []
        clear = all(score - other >= _CLEARLY for other, _, _ in ranked[1:2])
        return [_Value(tuple(range(start, end)), self._line.piece(start, end), 1, clear)]


@lru_cache(64)
def _frame_vectors(cues: Cues) -> Floats:
    return vectors().of(list(cues.frame))
