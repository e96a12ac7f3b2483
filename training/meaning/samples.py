"""Turns wordings into the lines that a classifier is trained on."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

import hassil

from assistant.errors import UserError
from assistant.language import wordings
from assistant.language.classifier import END, NAME, OWNER, START, Cues, key_of, negates
from assistant.language.graph import ANY_WORD, template
from assistant.language.language import Language
from assistant.language.line import NUMBERS
from assistant.language.phrase import Open, Phrase, Several, Typed
from assistant.language.wordings import NEGATED, NO_COMMAND, OTHER, STORY, forms, slot_of
from assistant.language.words import numbers, split

_LEAST, _PER_SHARE, _MOST = 700, 6, 3000
"""Lines for each heading."""
_OF_NO_COMMAND = {STORY: 26000, OTHER: 24000, NEGATED: 22000}
_SMALLEST_SHARE, _LARGEST_SHARE = 2, 30
_VALUES_OF_A_SLOT, _WAYS_OF_A_RULE = 4, 12
_WAYS_OF_A_COMMAND = 900
_ORDER = re.compile(r"<(?:do|lets|ill)> (.+)")
_OPENED, _CLOSED, _UNLISTED = 0.3, 0.12, 0.3
_WITH_AN_ASIDE, _OPTIONAL, _CLIPPED = 0.1, 0.45, 0.06
_CLIPPABLE = frozenset(("a", "the", "i", "we", "my", "is", "to", "that", "it's"))
_BUILT_IN = {"number": list(numbers(1, 9))}

_Said = list[tuple[str, str]]
"""Words, each with the slot that it fills, if any."""
_words = cache(split)
_slots_in = cache(re.compile(r"{(\w+)").findall)


@dataclass(frozen=True)
class Samples:
    """All that training needs of some wordings."""

    lines: list[tuple[list[str], str]]
    """The words of each, and its heading."""
    headings: dict[str, Cues]
    taught: frozenset[str]
    manners: frozenset[str]
    foreign: list[str]
    """The headings that are no phrase of this language, and whose wordings count as other talk."""


class Sampler:
    """Says the wordings at random, with the values of one language."""

    def __init__(self, language: Language, chance: Random):
        self._language, self._chance = language, chance
        self._wordings = wordings.read(language.wordings)
        self._marks = {name + end: OWNER if end else NAME for name in language.names for end in ("s", "'s", "")}

    def samples(self) -> Samples:
        written = self._wordings.headings
        meant = {heading: self._phrases(heading) for heading in written if heading not in NO_COMMAND}
        foreign = [heading for heading, phrases in meant.items() if not phrases]
        commands = [way for heading in meant if heading not in foreign for way in written[heading]]
        self._wordings.rules["command"] = [way for way in commands if len(way.split()) > 2]
        self._wordings.rules["order"] = [order[1] for way in commands if (order := _ORDER.fullmatch(way))]
        ways = {heading: list(written[heading]) for heading in written if heading not in foreign}
        ways[OTHER] += [way for heading in foreign for way in written[heading][:3]]
        for heading in (heading for heading in meant if heading in ways):
            own = (phrase for phrase in meant[heading] if sum(phrase in other for other in meant.values()) == 1)
            ways[heading] += [heading, *(wording for phrase in own for wording in phrase.wordings)]
        lines, headings = [], {}
        for heading in ways:
            usable = list(filter(self._has_slots, ways[heading]))
            shares = [_share(way) for way in usable]
            count = _OF_NO_COMMAND.get(heading) or min(max(_LEAST, _PER_SHARE * sum(shares)), _MOST)
            times = (math.ceil(count * share / sum(shares)) for share in shares)
            said = [self._say(way) for way, often in zip(usable, times, strict=True) for _ in range(often)]
            lines += [(_shape(self._padded(each)), heading) for each in said]
            headings[heading] = self._cues(heading, usable, said)
        headings[OTHER] = Cues(frozenset(self._words_in(way for heading in foreign for way in written[heading])))
        # A phrase with no example is a spare wording of another.
        spare = (phrase for phrase in self._language.phrases if not phrase.example)
        taught = frozenset(map(key_of, itertools.chain(spare, *meant.values())))
        manners = frozenset(self._words_in(["<opener> <closer> <do> <small>"])) - NUMBERS
        return Samples(lines, headings, taught, manners, foreign)

    def _cues(self, heading: str, ways: list[str], lines: list[_Said]) -> Cues:
        if heading in NO_COMMAND:
            return Cues()
        slots = {slot for form in forms(heading) for slot in map(slot_of, form) if slot}
        naming = slots & {"player", "owner"}
        frame, beside, negated = set(self._words_in(ways)), set(), set()
        for line in lines:
            # A wording may name a player where its heading has the possessive, and the reverse.
            filled = [min(naming) if len(naming) == 1 and slot in ("player", "owner") else slot for _, slot in line]
            words, filled = [START, START, *_shape(line), END, END], ["", "", *filled, "", ""]
            for at, slot in enumerate(filled):
                if slot not in slots:
                    frame.add(words[at])
                    negated |= {words[at + 1]} if negates(words[at]) else set()
                    continue
                if filled[at - 1] != slot:
                    beside |= {f"{words[at - 1]} {{{slot}}}", f"{words[at - 2]} {words[at - 1]} {{{slot}}}"}
                if filled[at + 1] != slot:
                    beside |= {f"{{{slot}}} {words[at + 1]}", f"{{{slot}}} {words[at + 1]} {words[at + 2]}"}
        return Cues(frozenset(frame), frozenset(beside), frozenset(negated))

    def _words_in(self, ways: Iterable[str]) -> Iterator[str]:
        for way in ways:
            yield from re.findall(r"[a-z']+", re.sub(r"<\w+>|{[\w:]+}", "", way))
            for rule in re.findall(r"<(\w+)>", way):
                yield from self._words_in(self._wordings.rules[rule])

    def _phrases(self, heading: str) -> list[Phrase]:
        """Those that a heading is read as. None, unless every form of it is one."""
        if not self._has_slots(heading):
            return []
        found: dict[Phrase, None] = {}
        for form in forms(heading):
            lines = (" ".join(word for word, _ in self._say("".join(form), named=True)) for _ in range(16))
            parses = [parse for line in lines if (parse := self._language.parse(line)) and parse.phrase]
            if not any(isinstance(self._language.slots.get(slot_of(part) or ""), Open | Typed) for part in form):
                parses = [parse for parse in parses if not parse.free_words]
            if not parses:
                return []
            phrases = [parse.phrase for parse in parses if parse.phrase]
            found |= {phrase: None for phrase in phrases if phrases.count(phrase) > 1}
        return list(found)

    def _has_slots(self, wording: str) -> bool:
        return all(slot in self._language.slots or slot in _BUILT_IN for slot in _slots_in(wording))

    def _padded(self, said: _Said) -> _Said:
        opener = self._rule("opener") if self._chance.random() < _OPENED else []
        closer = self._rule("closer") if self._chance.random() < _CLOSED else []
        if self._chance.random() < _WITH_AN_ASIDE:
            self._chance.choice((opener, opener, closer)).extend(self._rule("aside"))
        kept = [each for each in said if each[0] not in _CLIPPABLE or self._chance.random() > _CLIPPED]
        return [*opener, *(kept or said), *closer]

    def _say(self, wording: str, named: bool = False) -> _Said:
        said = list(self._expand(template(wording)))
        return said if named else [(self._marks.get(word, word), slot) for word, slot in said]

    def _rule(self, name: str) -> _Said:
        if name not in self._wordings.rules:
            raise UserError(f"The wordings use <{name}>, and none of their files says what that is.")
        while not self._has_slots(way := self._chance.choice(self._wordings.rules[name])):
            pass
        return list(self._expand(template(way)))

    def _expand(self, expression: hassil.Expression) -> Iterator[tuple[str, str]]:
        match expression:
            case hassil.TextChunk():
                yield from ((word, "") for word in _words(expression.text))
            case hassil.Alternative(is_optional=True) if self._chance.random() > _OPTIONAL:
                return
            case hassil.Alternative():
                yield from self._expand(self._chance.choice(expression.items[: -1 if expression.is_optional else None]))
            case hassil.Sequence():
                for item in expression.items:
                    yield from self._expand(item)
            case hassil.RuleReference():
                yield from self._rule(expression.rule_name)
            case hassil.ListReference():
                yield from ((word, expression.list_name) for word in self._value(expression.list_name))

    def _value(self, name: str) -> list[str]:
        chance, slot = self._chance, self._language.slots.get(name)
        if slot is None:
            return [chance.choice(_BUILT_IN[name])]
        if name == "owner":
            return [chance.choice(list(self._language.names)) + "'s"]
        if isinstance(slot, Typed):
            return [word for word, _ in self._rule("dictation")]
        if isinstance(slot, Open) and (not slot.choices or chance.random() < _UNLISTED):
            return [word for word, _ in self._rule("title")]
        words: list[str] = []
        for _ in range(chance.choice((1, 1, 1, 2, 2, 3)) if isinstance(slot, Several) else 1):
            words += ["and"] if words and chance.random() < 0.5 else []
            words += [word for word in self._language.slot_graph(name).sample(chance) if word != ANY_WORD]
        return words


def _share(wording: str) -> float:
    """A wording that can be said in many ways is said more often than a plain sentence."""
    return min(max(_SMALLEST_SHARE, math.sqrt(_ways(template(wording))), wording.count("|")), _LARGEST_SHARE)


def _ways(expression: hassil.Expression) -> int:
    match expression:
        case hassil.Alternative():
            return sum(map(_ways, expression.items))
        case hassil.Sequence():
            return math.prod(map(_ways, expression.items))
        case hassil.RuleReference():
            return _WAYS_OF_A_COMMAND if expression.rule_name in ("command", "order") else _WAYS_OF_A_RULE
    return _VALUES_OF_A_SLOT if isinstance(expression, hassil.ListReference) else 1


def _shape(said: _Said) -> list[str]:
    return [word for word, _ in said]
