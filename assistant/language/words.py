"""Text to plain words, and numbers and lists to speakable text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from unicode_rbnf import RbnfEngine

ORDINALS = ("first", "second", "third", "fourth", "fifth")

_TOKEN = re.compile(r"(?P<ordinal>[1-5])(?:st|nd|rd|th)\b|(?P<number>(?:(?<!\w)-)?[0-9]+)|[^\W0-9_]+(?:'[^\W_]+)*")

_PIECE = re.compile(r"[^\s:,;—…]+[:,;—…]*")
_IN_QUOTES = re.compile(r'["“]([^"“”]+)["”]\.?')


@cache
def _english() -> RbnfEngine:
    return RbnfEngine.for_language("en")


@lru_cache(256)
def number(value: int) -> str:
    """From a hundred up, digits are easier to read, and a voice says them as well."""
    if value < -99:
        return f"minus {-value}"
    return _english().format_number(value).text if value < 100 else str(value)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(items) or ["nobody"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def sentences(*parts: str) -> str:
    """Joins the parts that are not empty."""
    return " ".join(filter(None, parts))


def capital(text: str) -> str:
    """Unlike str.capitalize, leaves the names inside alone."""
    return text[:1].upper() + text[1:]


def split(text: str) -> list[str]:
    """The words as a recogniser would spell them: lower case, no accents, no digits."""
    decomposed = unicodedata.normalize("NFKD", text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    plain = "".join(c for c in decomposed if not unicodedata.combining(c)).casefold()
    words: list[str] = []
    for token in _TOKEN.finditer(plain):
        if token["ordinal"]:
            words.append(ORDINALS[int(token["ordinal"]) - 1])
        elif token["number"]:
            words += number(int(token["number"])).replace("-", " ").split()
        else:
            words.append(token[0])
    return words


class Word(NamedTuple):
    """A plain word, and the piece of its line that it came from."""

    text: str
    start: int
    end: int


def located(line: str) -> list[Word]:
    """As `split`, with each word's place."""
    return [Word(text, *piece.span()) for piece in _PIECE.finditer(line) for text in split(piece[0])]


def spelled(text: str) -> str:
    return " ".join(split(text))


def numbers(low: int, high: int) -> dict[str, int]:
    """The choices for a slot that takes `low` to `high`, inclusive."""
    return {number(value).replace("-", " "): value for value in range(low, high + 1)}


def as_typed(words: list[str], line: str) -> str:
    """The piece of `line` that `words` came from, with its accents and capitals."""
    pieces = line.replace(",", " ").split()
    for start in reversed(range(len(pieces))):
        for end in range(start + 1, min(start + len(words), len(pieces)) + 1):
            if split(text := " ".join(pieces[start:end])) == words:
                text = "".join(filter(str.isprintable, text)).strip(".!?;:")
                return text.title() if text.islower() else text
    return " ".join(words).title()


def rest_as_typed(words: list[str], line: str) -> str:
    """The end of `line`, from where `words` last begin, with its punctuation."""
    found = located(line)
    texts = [word.text for word in found]
    starts = [word.start for at, word in enumerate(found) if texts[at : at + len(words)] == words]
    return quoted(line, starts[-1], len(line)) if starts else " ".join(words)


def quoted(line: str, start: int, end: int) -> str:
    """A piece of a line, fit to be kept: printable, on one line, and out of any quotation marks around it."""
    text = "".join(filter(str.isprintable, " ".join(line[start:end].split()))).strip(" :,;")
    inside = _IN_QUOTES.fullmatch(text)
    return inside[1] if inside else text
