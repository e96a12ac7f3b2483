"""Works out what a command becomes when someone adds "I meant line five"."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from assistant.language.classifier import trained
from assistant.language.graph import Parse
from assistant.language.language import Language
from assistant.language.line import NUMBERS, Line
from assistant.language.phrase import Command, Dictated

_MEANT_NOT = re.compile(r"(?P<meant>.+?)\W+(?:and not|not|instead of|rather than)\s+(?P<slip>.+)", re.I)
_NOT_BUT = re.compile(r"\W*not\s+(?P<slip>.+?)(?:\W+but|,)\s+(?:it's |it was )?(?P<meant>.+)", re.I)
_LEAD_IN = re.compile(r"^\W*(?:(?:it|that)(?:'s| is| was| should be| should have been)|make (?:it|that))\s+", re.I)
_APOLOGY = re.compile(r"^(?:\W*(?:no|sorry|oops|wait|oh|actually|my bad)\b)+\W*", re.I)
_LONGEST = 24
_SAID_AGAIN = 70


def mended(language: Language, last: Command, gist: str, text: str, meant: Command | None) -> list[tuple[Command, str]]:
    """The likeliest ways to put `text` into `last`, each with its words; `meant` is what `text` means alone.

    What `text` leaves unsaid stays as it was.
    """
    if isinstance(last, Dictated):
        if isinstance(meant, Dictated) and language.read(text) == meant:
            return [(meant, text)]
        return [(replace(last, text=_redictated(last.text, text)), text)]
    old, slip = _words(language, gist), None
    if contrast := _NOT_BUT.fullmatch(text) or _MEANT_NOT.fullmatch(text):
        text, slip = contrast["meant"], _words(language, contrast["slip"])
        meant = language.read(text)
    ways = _spliced(language, last, old, _words(language, _LEAD_IN.sub("", text)), slip)
    if type(meant) is type(last) and meant and not (slip and ways):
        merged = _merged(last, meant)
        return [next((way for way in ways if way[0] == merged), (merged, text))]
    return ways


def _redictated(old: str, text: str) -> str:
    """All of it again, unless the slip is named ("jade, not jet"), or only what follows a comma is said again."""
    if contrast := _NOT_BUT.fullmatch(text) or _MEANT_NOT.fullmatch(text):
        slip = re.compile(rf"\b{re.escape(contrast['slip'].strip(' .!'))}\b", re.I)
        if found := slip.search(old):
            return old[: found.start()] + contrast["meant"].strip(" .!") + old[found.end() :]
    opening, comma, rest = old.partition(", ")
    if comma and "," not in text and fuzz.ratio(rest, text) > max(_SAID_AGAIN, fuzz.ratio(old, text)):
        return opening + comma + text
    return text


def _merged(last: Command, meant: Command) -> Command:
    """A confirmation is not carried over."""
    unsaid = (each for each in fields(meant) if getattr(meant, each.name) == each.default is not False)
    return replace(meant, **{each.name: getattr(last, each.name) for each in unsaid})


def _spliced(
    language: Language, last: Command, old: Sequence[str], new: Sequence[str], slip: Sequence[str] | None
) -> list[tuple[Command, str]]:
    """Puts the new words in place of those that they are most like, wherever that still makes a phrase."""
    if len(old) > _LONGEST or not 0 < len(new) <= _LONGEST:
        return []

    def kinds(words: Sequence[str]) -> list[str]:
        return ["1" if word in NUMBERS else "A" if word[0].isupper() else word for word in words]

    names = {name.capitalize() for name in language.names}
    spans = [(start, end) for start in range(len(old) + 1) for end in range(start, min(len(old), start + 6) + 1)]
    named = [(start, end) for start, end in spans if slip and _bare(old[start:end]) == _bare(slip)]
    ranked: dict[tuple[int, bool, int], list[tuple[int, int]]] = {}
    for start, end in named or spans:
        rank = Levenshtein.distance(kinds(old[start:end]), kinds(new)), start == end, end - start
        ranked.setdefault(rank, []).append((start, end))
    for rank in sorted(ranked):
        ways: dict[Command, str] = {}
        for start, end in ranked[rank]:
            words = [*old[:start], *new, *old[end:]]
            owning = [*old[:start], *new[:-1], f"{new[-1]}'s", *old[end:]]
            gist = " ".join(owning if start < end and old[end - 1].endswith("'s") and new[-1] in names else words)
            parse = language.parse(gist)
            if parse and type(parse.value) is type(last) and parse.value != last and (named or _is_firm(parse, new)):
                ways.setdefault(parse.value, gist)
        if ways:
            return list(ways.items())
    return []


def _is_firm(parse: Parse, new: Sequence[str]) -> bool:
    """An open slot would take any words, so it must take just these."""
    return parse.free_words in (0, len(new))


def _bare(words: Sequence[str]) -> list[str]:
    return [word.removesuffix("'s") for word in words]


def _words(language: Language, text: str) -> list[str]:
    """In listed words, with capitals on the names alone."""
    classifier = trained(language.wordings)
    known = classifier.words if classifier else {}
    return Line.of(text, language, known).in_listed_words(language, known).named


def changes_more_than_a_name(language: Language, old: str, new: str) -> bool:
    """Whether the new words bring in another player, and something else too."""
    added = set(_bare(_words(language, new))) - set(_bare(_words(language, old)))
    return any(word[0].isupper() for word in added) and any(word[0].islower() for word in added)


def contrast_with(language: Language, gist: str, text: str) -> str:
    """`text` without its apology, if it says "this, not that" of something in `gist`."""
    text = _LEAD_IN.sub("", _APOLOGY.sub("", text))
    contrast = _NOT_BUT.fullmatch(text) or _MEANT_NOT.fullmatch(text)
    slip = set(_bare(_words(language, contrast["slip"]))) if contrast else None
    return text if slip and slip <= set(_bare(_words(language, gist))) else ""
