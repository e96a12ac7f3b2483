"""What Maestro says, as values: a line is a key and its facts, and its words are chosen last.

The words live in TOML files. A key holds a template or a list of them; the first is the plain one. The same key
under `[first]` is said the first time instead, and under `[genre.NAME]` in that genre. In a template:

    {total}          a number is spelled out, a list is joined with "and", a line is worded in turn
    {cards:card}     "one card", "two cards"; an irregular plural follows a slash, as in {n:staccato/staccati}
    {names:or}       a list joined with "or"
    {other.key}      a name that is no fact is another key, so that a genre can change one word everywhere
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from string import Formatter
from typing import Any, Self

from assistant.language.words import capital, counted, listed, number, sentences

_SENTENCE_ENDED = re.compile(r"[.?!]\s+$")

Chooser = Callable[["Phrasebook", str], str]
"""Picks the template for a key."""


class Phrasebook:
    """The lines in one folder's TOML files. Calling it makes a line."""

    def __init__(self, folder: Path):
        self._folder = folder

    def __call__(self, key: str, /, **facts: object) -> "Line":
        return Line(self, key, facts)

    def __contains__(self, key: str) -> bool:
        return key in self.templates

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @cached_property
    def templates(self) -> dict[str, Sequence[str]]:
        files = sorted(self._folder.glob("*.toml"))
        return dict(pair for file in files for pair in _flattened(tomllib.loads(file.read_text(encoding="utf-8"))))

    def variants(self, key: str, genre: str = "", first: bool = False) -> Sequence[str]:
        keys = [f"first.{key}", key] if first else [key]
        own = (self.templates.get(f"genre.{genre}.{each}") or self.templates.get(each) for each in keys)
        return next(filter(None, own), None) or self.templates[key]


class Line(str):
    """One thing to say. As a string it reads in its plain wording, which is what programs and logs get."""

    book: Phrasebook
    key: str
    facts: Mapping[str, object]

    def __new__(cls, book: Phrasebook, key: str, facts: Mapping[str, object]) -> Self:
        line = super().__new__(cls, _filled(book, key, facts, lambda book, key: book.variants(key)[0]))
        line.book, line.key, line.facts = book, key, facts
        return line

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.book, self.key, self.facts


class Reply(str):
    """Lines, then the prompt: what is asked comes last, so that the answer can follow it. Empty lines are dropped."""

    lines: tuple[str, ...]
    prompt: str
    flourish: Sequence[Sequence[int]]
    """Runs of notes to sound before the words, as steps of a scale."""

    def __new__(cls, *lines: str, prompt: str = "", flourish: Sequence[Sequence[int]] = ()) -> Self:
        """A reply among the lines gives its own, and its prompt and flourish unless others are given."""
        flat: list[str] = []
        for line in lines:
            if isinstance(line, Reply):
                flat += line.lines
                prompt, flourish = prompt or line.prompt, flourish or line.flourish
            elif line:
                flat.append(line)
        reply = super().__new__(cls, sentences(*map(capital, (*flat, prompt))))
        reply.lines, reply.prompt, reply.flourish = tuple(flat), prompt, flourish
        return reply

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        return self.lines, {"prompt": self.prompt}


class Wording:
    """Chooses the words for one evening. It goes through all of a line's variants before it repeats one."""

    def __init__(self, genre: str = "", seed: int = 0):
        self.genre, self.seed = genre, seed
        self._uses: Counter[tuple[Phrasebook, str]] = Counter()

    def say(self, reply: str) -> str:
        return self._words(reply, self._uses)

    def peek(self, reply: str) -> str:
        """What `say` would give now."""
        return self._words(reply, self._uses.copy())

    def _words(self, reply: str, uses: Counter[tuple[Phrasebook, str]]) -> str:
        def choose(book: Phrasebook, key: str) -> str:
            variants = book.variants(key, self.genre, first=not uses[book, key])
            shuffled = Random(f"{self.seed} {key}").sample(variants, len(variants))
            uses[book, key] += 1
            return shuffled[uses[book, key] % len(shuffled)]

        return _worded(Reply(reply), choose)


class PlainWording(Wording):
    """Always the plain wording of its genre, as a screen or a page wants."""

    def say(self, reply: str) -> str:
        return _worded(reply, lambda book, key: book.variants(key, self.genre)[0])

    peek = say


def _worded(text: str, choose: Chooser) -> str:
    if isinstance(text, Reply):
        return sentences(*(capital(_worded(line, choose)) for line in (*text.lines, text.prompt)))
    return _filled(text.book, text.key, text.facts, choose) if isinstance(text, Line) else text


def _filled(book: Phrasebook, key: str, facts: Mapping[str, object], choose: Chooser) -> str:
    """Facts are never read as templates, so whatever a player dictates stays text."""
    template, text = choose(book, key), ""
    is_sentence = template.endswith((".", "?", "!"))
    for literal, name, form, _ in Formatter().parse(template):
        text += literal.removeprefix(".") if text.endswith((".", "?", "!")) else literal
        if name:
            words = _fact(facts[name], form or "", choose) if name in facts else _filled(book, name, facts, choose)
            opens_sentence = _SENTENCE_ENDED.search(text) if text else is_sentence
            text += capital(words) if opens_sentence else words
    return text.strip()


def _fact(value: object, form: str, choose: Chooser) -> str:
    if isinstance(value, int):
        return counted(value, *form.split("/")) if form else number(value)
    if isinstance(value, list | tuple):
        return listed((_fact(each, "", choose) for each in value), form or "and")
    return _worded(value, choose) if isinstance(value, str) else str(value)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Sequence[str]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, [value] if isinstance(value, str) else value
