"""Fits the table's own words into a sentence of Maestro's. Words that will not fit are quoted whole, or left out."""

import re
from functools import lru_cache

_OPENING = re.compile(
    r"(?:(?:it|he|she|they|that|this|its name)(?: is| was| are| were|['’]s|['’]re) )?"  # noqa: RUF001
    r"(?:(?:called|named|known as|last seen) )?",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(
    r"[,;:!?(—]|(?<=\w{4})\.| - | (?:that|which|who|whose|called|named|because|full of|and (?:it|he|she)) "
)
_DETAIL = re.compile(r" (?:with|from|in|and|made) ")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][\w-]+(?: [A-Z][\w-]+)*")
_GIVEN_NAME = re.compile(r"\b(?:called|named) ((?:the )?[A-Z][\w-]+(?: [A-Z][\w-]+)*)")
_INDEFINITE = frozenset({"a", "an", "some"})
_DEFINITE = frozenset({"the", "this", "his", "her", "their", "my", "our"})
_PREPOSITIONS = frozenset(
    "aboard above at behind below beneath between by down in inside near off on outside over under up with".split()  # noqa: SIM905
)
_OF_A_SENTENCE = frozenset(
    """i we you he she it they nobody someone somebody everyone there nothing is are was were has have had does do did
    can could would not looks took stole kept held saw knows it's he's she's don't""".split()  # noqa: SIM905
)
_LONGEST = 7
"""Words in a name that can be said again and again."""


@lru_cache(16)
def thing(answer: str) -> str | None:
    """What to call it once it is known: "a jade monkey with one eye missing" is "the jade monkey"."""
    if not (words := _phrase(answer, _DETAIL)) or words[0].casefold() in _PREPOSITIONS:
        return None
    first, *rest = words
    if first.casefold() in _INDEFINITE:
        return " ".join(["the", *rest]) if rest else None
    if first.casefold() in _DEFINITE:
        return " ".join([first.casefold(), *rest])
    if not rest and answer.startswith(f"{first},"):  # as in "small, green and heavy"
        return None
    return " ".join(words if first[0].isupper() or first.endswith("'s") else ["the", *words])


def name(answer: str) -> str | None:
    """The same, but only if it is a proper name. A transcriber may have left one in lower case, after "the"."""
    found = thing(answer)
    titled = _OPENING.sub("", answer, count=1).casefold().startswith("the ")
    return found if found and (titled or found.removeprefix("the ")[0].isupper()) else None


def person(answer: str) -> str | None:
    """As `thing`, but "a piano tuner called Emil" is "Emil"."""
    given, kind = _GIVEN_NAME.search(answer), thing(answer)
    # Further on, the name may be that of a ship or a bar.
    return (
        given[1] if given and kind and _AFTERTHOUGHT.split(answer)[0] == answer[: given.start()].rstrip(", ") else kind
    )


def place(answer: str) -> str | None:
    """With its preposition: "Lisbon" is "in Lisbon"."""
    if not (words := _phrase(answer)):
        return None
    first, *rest = words
    if first.casefold() in _PREPOSITIONS:
        return " ".join([first.casefold(), *rest])
    if first.casefold() in _INDEFINITE | _DEFINITE:
        return " ".join(["at" if first.casefold() == "the" else "in", first.casefold(), *rest])
    return " ".join(["in", *words]) if first[0].isupper() or not rest else None


def names_in(text: str) -> list[str]:
    """Each run of capitalised words, but for one that may only be opening a sentence."""
    return _NAME.findall(text)


def plural(named: str) -> bool:
    head = re.split(r" (?:of|to|for) ", named)[0]
    return head.startswith("the ") and bool(re.search(r"[^suia']s$", head))


def short(text: str, most: int) -> str:
    """All of it or, if that is over `most` words, its first clause. Empty if that is still too long."""
    clause = _AFTERTHOUGHT.split(text)[0].strip()
    return next((each for each in (text, clause) if len(each.split()) <= most), "")


def clipped(text: str, most: int) -> str:
    """As `short`, but it trails off sooner than say nothing."""
    clause = short(text, most)
    return (
        clause
        if clause == text or len(clause.split()) > most // 3
        else " ".join(text.split()[:most]).rstrip(",;:") + "..."
    )


def _phrase(answer: str, detail: re.Pattern[str] | None = None) -> list[str]:
    """Its opening words, if they name something and make no sentence."""
    phrase = _AFTERTHOUGHT.split(_OPENING.sub("", answer, count=1))[0].strip(' ."“”')
    if detail and len(phrase.split()) > _LONGEST - 2:
        phrase = detail.split(phrase)[0]
    words = phrase.split()
    return words if len(words) <= _LONGEST and _OF_A_SENTENCE.isdisjoint(map(str.casefold, words)) else []
