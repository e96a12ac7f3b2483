"""Reads a `wordings` folder: the many ways in which people put each phrase. docs/understanding.md has the format."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import hassil

from assistant.errors import UserError
from assistant.language.graph import template

STORY, NEGATED, HELLO, THANKS, OTHER = NO_COMMAND = "(story)", "(negated)", "(hello)", "(thanks)", "(other)"
"""The headings of what is no command."""
WEIGHTS = "weights.npz"
SYNONYMS = "synonyms.txt"

_RULE = re.compile(r"<(\w+)> = (.+)")

Form = tuple[str, ...]
"""One way through a template: literal text, and slots in braces."""


@dataclass
class Wordings:
    """What some folders hold. The same heading or rule in several files is one."""

    headings: dict[str, list[str]] = field(default_factory=dict)
    rules: dict[str, list[str]] = field(default_factory=dict)


def read(folders: Sequence[Path]) -> Wordings:
    wordings = Wordings()
    for file in _files(folders):
        under = None
        for line in _lines(file):
            if rule := _RULE.fullmatch(line):
                wordings.rules.setdefault(rule[1], []).append(rule[2])
            elif line.startswith("= "):
                under = wordings.headings.setdefault(line[2:], [])
            elif under is None:
                raise UserError(f"{file}: “{line}” comes before any heading.")
            else:
                under.append(line)
    return wordings


@cache
def synonyms(folders: tuple[Path, ...]) -> list[tuple[str, str]]:
    """Listed words, each with a template for what is said in their place."""
    files = [folder / SYNONYMS for folder in folders if (folder / SYNONYMS).exists()]
    pairs = (line.partition("=") for file in files for line in _lines(file))
    return [(listed.strip(), said.strip()) for listed, _, said in pairs]


@cache
def forms(wording: str, most: int = 48) -> list[Form]:
    return list(itertools.islice(_forms(template(wording)), most))


def slot_of(part: str) -> str | None:
    return part[1:-1] if part.startswith("{") else None


def _forms(expression: hassil.Expression) -> Iterator[Form]:
    match expression:
        case hassil.TextChunk():
            yield (expression.text,)
        case hassil.ListReference():
            yield (f"{{{expression.list_name}}}",)
        case hassil.Alternative():
            for item in expression.items:
                yield from _forms(item)
        case hassil.Sequence():
            for parts in itertools.product(*map(_forms, expression.items)):
                yield tuple(itertools.chain(*parts))


def _files(folders: Sequence[Path]) -> list[Path]:
    return [file for folder in folders for file in sorted(folder.glob("*.txt")) if file.name != SYNONYMS]


def _lines(file: Path) -> list[str]:
    lines = map(str.strip, file.read_text(encoding="utf-8-sig").splitlines())
    return [line for line in lines if line and not line.startswith("#")]
