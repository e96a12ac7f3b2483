"""Reads the Story Sheet: who its characters are, what it lacks, and which line some words name."""

import re
from collections.abc import Sequence

from assistant.games.muse import naming
from assistant.games.muse.state import KINDS, Element, State
from assistant.language.words import capital, spelled

COUNTS = {"seed": (1, 1), "character": (3, 3), "scene": (2, 3), "threat": (1, 2)}
"""The least and the most that the book asks for. Goals and relationships are one for each character."""

_GIVEN_NAME = re.compile(r"\b(?:named|called|name is) ([^\W\d][\w'-]*(?: [A-Z][\w'-]*)?)")
_DESCRIPTION = re.compile(
    r"[,:;(!]| [-\N{EN DASH}\N{EM DASH}] | (?:the|an?|who|who's|whose|is|with|from|in|that|of) "
    r"|(?<!\b[DMS][rst])(?<!\bMrs)\."  # a full stop, but not a title's
)
_HE_OR_SHE = re.compile(r"s?he(?= )", re.IGNORECASE)
_LONGEST_NAME = 4
_HEADINGS = ("character", "scene", "threat")


def bare(text: str) -> str:
    """A line as it stands inside a sentence."""
    return text.rstrip(". ") or text


def name_of(text: str) -> str:
    """What to call a character: "Mara" for "Mara the keeper", and "the forger" for "A forger who cannot lie"."""
    if given := _GIVEN_NAME.search(text):
        return capital(given[1])
    first, *rest = _DESCRIPTION.split(text, maxsplit=1)[0].split()[:_LONGEST_NAME] or text.split()[:1]
    return " ".join(["the" if rest and first.casefold() in ("a", "an", "the") else capital(first), *rest])


def names(state: State) -> list[str]:
    return list(dict.fromkeys(name_of(each.text) for each in state.lines("character")))


def whose(state: State, text: str) -> str | None:
    """The character whom a goal or a relationship is about: the first that it mentions."""
    cast, words = names(state), naming.key_words(text)
    if heading := next((name for name in cast if text.casefold().startswith(f"{name}:".casefold())), None):
        return heading
    for at in range(len(words)):
        if mentioned := naming.named(words[at], {name: name for name in cast}):
            return max(mentioned, key=lambda name: naming.fit(" ".join(words[at : at + _LONGEST_NAME]), name))
    return None


def as_theirs(who: str, text: str) -> str:
    """A goal or a relationship, under the name of the character whose it is, or with that for its "he" or "she"."""
    if pronoun := _HE_OR_SHE.match(text):
        return f"{capital(who)}{text[pronoun.end() :]}"
    return f"{capital(who)}: {text}"


def without(state: State, kind: str) -> list[str]:
    """The characters who have no goal, or no relationship."""
    having = {whose(state, each.text) for each in state.lines(kind)}
    return [name for name in names(state) if name not in having]


def unchecked(state: State) -> list[Element]:
    return [each for each in state.elements if not each.checked and each.kind != "seed"]


def lines_named(state: State, words: str) -> list[Element]:
    """The lines that fit best. "Mara" is the character, and "Mara's goal" is her goal."""
    sought = naming.key_words(words)
    kind = next((word for word in sought if word in KINDS), None)
    rest = " ".join(word for word in sought if word != kind)
    lines = state.lines(kind) if kind else state.elements
    if exact := [each for each in state.elements if spelled(each.text) == spelled(words)]:
        return exact
    if kind and not rest:
        return list(lines)
    found = naming.named(rest, {each: each.text for each in lines})
    found = found or naming.named(words, {each: each.text for each in state.elements})
    person = whose(state, rest)
    theirs = [each for each in found if subject(state, each) == person and person]
    if kind or not (headings := [each for each in found if each.kind in _HEADINGS]):
        return theirs or [each for each in found if each.kind != "seed"] or found
    return [each for each in headings if each in theirs] or headings


def about(state: State, name: str) -> list[Element]:
    """A character's own line, goal and relationship."""
    return [each for each in state.elements if subject(state, each) == name]


def in_order(lines: Sequence[Element]) -> tuple[Element, ...]:
    return tuple(sorted(lines, key=lambda each: KINDS.index(each.kind)))


def subject(state: State, line: Element) -> str | None:
    """The character whom a line is about."""
    if line.kind == "character":
        return name_of(line.text)
    return whose(state, line.text) if line.kind in ("goal", "relationship") else None
