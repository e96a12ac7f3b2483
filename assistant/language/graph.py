"""Phrases compiled to a graph of words, and the walk that parses an utterance along it.

hassil reads the templates. Its own matcher cannot repeat a slot, tell a finished phrase from the start of
a longer one, or feed a recogniser, so matching is done here.
"""

import threading
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial, reduce
from random import Random
from typing import Any, Literal, NamedTuple

import hassil

from assistant.language.phrase import OneOf, Open, Phrase, Several, Slot, Typed
from assistant.language.words import as_typed, rest_as_typed

ANY_WORD = "[unk]"
"""Spelt as recognisers spell a word that they cannot make out."""
DICTATED_WORD = "[typed]"
_LONGEST_OPEN_VALUE = 4
_OTHER_WORDING = 0.25
_OTHER_CHOICE = 0.5
_GROWING = threading.RLock()
"""A recogniser reads the graph on a thread of its own."""


class _Step(NamedTuple):
    """Something to do when a finished walk is turned into a value."""

    do: Literal["begin", "set", "text", "rest", "end", "append"]
    argument: str = ""
    value: Any = None


@dataclass(eq=False)
class _Node:
    """A place in the graph. Words lead on from it, or else free edges do."""

    words: dict[str, list["_Node"]] = field(default_factory=dict)
    free: list[tuple["_Node", _Step | None]] = field(default_factory=list)
    odds: list[float] = field(default_factory=list)
    """How often each free edge is taken."""
    reach: list[tuple["_Node", tuple[_Step, ...]]] | None = None
    """Where the free edges lead, worked out on first use."""
    pausing: bool = False
    grow: Callable[[], object] | None = None
    """Adds what follows. Most of a graph is never walked, so making one costs next to nothing."""

    def grown(self) -> "_Node":
        if self.grow is not None:
            with _GROWING:
                if self.grow is not None:
                    self.grow()
                    self.grow = None
        return self

    def after(self, word: str) -> "_Node":
        node = _Node()
        self.words.setdefault(word, []).append(node)
        return node

    def then(self, step: _Step | None = None, node: "_Node | None" = None, odds: float = 1.0) -> "_Node":
        node = node or _Node()
        self.free.append((node, step))
        self.odds.append(odds)
        return node


@dataclass(frozen=True)
class Parse:
    """What some words mean, and what may follow them."""

    value: Any
    """None unless the words make a whole phrase."""
    standalone: bool
    may_continue: bool
    may_add: bool
    """Whether what may follow has a value in it, such as a staff after a city. People stop to think before one."""
    may_pause: bool
    """Whether what may follow is another item of a run."""
    dictates: bool = False
    """Whether dictated words may follow."""
    free_words: int = 0
    """How many of the words were dictated, or filled an open slot with none of its choices."""
    phrase: Phrase | None = None
    free_text: tuple[str, ...] = ()
    """Those words."""


Places = frozenset[_Node]
_Walks = dict[_Node, tuple[int, tuple[_Step, ...]]]
"""Each place that some words lead to, with how many were free text, and the steps taken."""

template = cache(lambda wording: hassil.parse_sentence(f"({wording})").expression)


class Graph:
    """Every way through some phrases."""

    def __init__(self, phrases: Iterable[Phrase], slots: Mapping[str, Slot]):
        self._slots = slots
        self._closure = cache(lambda nodes: frozenset(reached for node in nodes for reached, _ in _reach(node)))
        # A recogniser's guesses share their openings, and grow a word at a time.
        # Through a proxy, so that a graph which is done with need not wait for the garbage collector.
        self._walks = lru_cache(200)(partial(Graph._walk, weakref.proxy(self)))
        self._start = _Node()
        self._end = self._phrases(self._start, phrases, _Step("end"))

    def parse(self, words: Sequence[str], typed: str | None = None) -> Parse | None:
        """None if no phrase even begins with these words. Of two readings, the one with less free text wins."""
        walks = self._walks((), bool(typed))
        for count in range(1, len(words) + 1):
            if not (walks := self._walks(tuple(words[:count]), bool(typed))):
                return None
        best = min(cost for cost, _ in walks.values())
        live = [node for node, (cost, _) in walks.items() if cost == best]
        free_words, trail = walks.get(self._end, (0, ()))
        value, phrase = _build(trail, typed) if trail else (None, None)
        return Parse(
            value,
            standalone=bool(phrase and phrase.standalone),
            may_continue=any(node.words and DICTATED_WORD not in node.words for node in live),
            may_add=value is not None and len(words) > 1 and any(map(_leads_to_a_value, live)),
            may_pause=any(node.pausing for node in live),
            dictates=any(DICTATED_WORD in node.words for node in walks),
            free_words=free_words,
            phrase=phrase,
            free_text=tuple(step.value for step in trail if step.do == "text" and not step.argument),
        )

    def _walk(self, words: tuple[str, ...], typed: bool) -> _Walks:
        if not words:
            return {node: (0, steps) for node, steps in _reach(self._start)}
        word, onward = words[-1], _Walks()
        for node, (cost, trail) in self._walks(words[:-1], typed).items():
            moves = [(target, cost, trail) for target in node.words.get(word, ())]
            for target in node.words.get(ANY_WORD) or (typed and node.words.get(DICTATED_WORD)) or ():
                moves.append((target, cost + 1, (*trail, _Step("text", value=word))))
            for target, new_cost, new_trail in moves:
                for reached, steps in _reach(target):
                    if reached not in onward or new_cost < onward[reached][0]:
                        onward[reached] = (new_cost, new_trail + steps)
        return onward

    def opening(self) -> Places:
        """The places that no words lead to. With `onward` and `ends`, this shows the graph as an automaton."""
        return frozenset(node for node, _ in _reach(self._start))

    def onward(self, places: Places) -> dict[str, Places]:
        targets: dict[str, list[_Node]] = {}
        for node in places:
            for word, nodes in node.words.items():
                targets.setdefault(word, []).extend(map(_next_fork, nodes))
        return {word: self._closure(frozenset(targets[word])) for word in sorted(targets)}

    def after(self, places: Places, word: str) -> Places:
        """Where one listed word leads."""
        return self._closure(frozenset(_next_fork(to) for node in places for to in node.words.get(word, ())))

    def ends(self, places: Places) -> bool:
        return self._end in places

    def sample(self, chance: Random) -> list[str]:
        """A random utterance. Of any alternatives the first is likeliest, and optional words are mostly left out."""
        node, words = self._start, []
        while node is not self._end:
            if node.grown().words:
                word = chance.choice(list(node.words))
                words.append(word)
                node = chance.choice(node.words[word])
            else:
                node = chance.choices(node.free, node.odds)[0][0] if len(node.free) > 1 else node.free[0][0]
        return words

    def _phrases(self, start: _Node, phrases: Iterable[Phrase], close: _Step) -> _Node:
        end = _Node()
        for phrase in phrases:
            for place, wording in enumerate(phrase.wordings):
                begun = start.then(_Step("begin"), odds=phrase.odds * (_OTHER_WORDING if place else 1))
                last = self._expression(begun, template(wording))
                last.then(close._replace(value=phrase), end)
        return end

    def _expression(self, node: _Node, expression: hassil.Expression) -> _Node:
        match expression:
            case hassil.TextChunk():
                return _spell(node, expression.text)
            case hassil.Alternative():
                end = _Node()
                likeliest = expression.items[-1 if expression.is_optional else 0]
                for item in expression.items:
                    odds = 1 if item is likeliest else _OTHER_CHOICE / (len(expression.items) - 1)
                    self._expression(node.then(odds=odds), item).then(None, end)
                return end
            case hassil.Sequence(items=[first, *rest]) if rest:
                entry, end = self._expression(node, first).then(), _Node()
                entry.grow = lambda: reduce(self._expression, rest, entry).then(None, end)
                return end
            case hassil.Sequence():
                return reduce(self._expression, expression.items, node)
            case hassil.ListReference():
                entry, end = node.then(), _Node()
                entry.grow = partial(self._slot, entry, end, self._slots[expression.list_name], expression.slot_name)
                return end
        raise ValueError(f"unsupported in a wording: {expression}")

    def _slot(self, entry: _Node, end: _Node, slot: Slot, argument: str) -> None:
        if isinstance(slot, OneOf):
            self._phrases(entry, slot.phrases, _Step("end", argument)).then(None, end)
        elif isinstance(slot, Several):
            item = entry.then()
            item.pausing = True
            one = self._phrases(item, slot.phrases, _Step("append", argument))
            self._expression(one.then(), template(slot.joined_by)).then(None, item)
            one.then(None, end)
        elif isinstance(slot, Typed):
            said = (again := entry.then()).after(DICTATED_WORD)
            said.then(None, again)
            said.then(_Step("rest", argument), end)
        else:
            if choices := slot.choices if isinstance(slot, Open) else slot:
                first = entry.then(odds=len(choices))
                for words, value in choices.items():
                    _spell(first, words).then(_Step("set", argument, value), end)
            if isinstance(slot, Open):
                node = entry
                for _ in range(_LONGEST_OPEN_VALUE):
                    node = node.then().after(ANY_WORD)
                    node.then(_Step("text", argument), end)


def _spell(node: _Node, text: str) -> _Node:
    for word in text.split():
        node = node.after(word)
    return node


def _next_fork(node: _Node) -> _Node:
    """A slot's many values all lead to one place, whose reach need be found only once."""
    while len(node.grown().free) == 1 and not node.words and not node.pausing:
        node = node.free[0][0]
    return node


def _reach(start: _Node) -> list[tuple[_Node, tuple[_Step, ...]]]:
    if start.reach is None:
        found: dict[_Node, tuple[_Step, ...]] = {}

        def visit(node: _Node, steps: tuple[_Step, ...]) -> None:
            if node not in found:
                found[node] = steps
                for target, step in node.grown().free:
                    visit(target, (*steps, step) if step else steps)

        visit(start, ())
        start.reach = [(node, steps) for node, steps in found.items() if node.words or node.pausing or not node.free]
    return start.reach


def _leads_to_a_value(node: _Node) -> bool:
    return node.pausing or any(
        any(step.do in ("begin", "set") for step in steps) or _leads_to_a_value(reached)
        for word, targets in node.words.items()
        if word not in (ANY_WORD, DICTATED_WORD)
        for target in targets
        for reached, steps in _reach(target)
    )


def _build(trail: Sequence[_Step], typed: str | None) -> tuple[Any, Phrase | None]:
    frames: list[dict[str, Any]] = [{}]
    text: list[str] = []
    for do, argument, value in trail:
        if do == "begin":
            frames.append({})
        elif do == "set":
            frames[-1][argument] = value
        elif do == "text" and not argument:
            text.append(value)
        elif do == "text":
            frames[-1][argument] = None if typed is None else as_typed(text, typed)
            text = []
        elif do == "rest":
            frames[-1][argument] = rest_as_typed(text, typed or "")
        else:
            built = value.build(**frames.pop())
            frames[-1][argument] = (*frames[-1].get(argument, ()), built) if do == "append" else built
    return frames[0][""], trail[-1].value
