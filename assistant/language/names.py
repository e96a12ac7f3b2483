"""Finds people's names in a line, whatever they are, and whether they were said or spelled."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from rapidfuzz import fuzz

from assistant.language.classifier import trained
from assistant.language.language import Language
from assistant.language.line import NUMBERS
from assistant.language.roster import CALL_NAMES, LONGEST_NAME, first_names
from assistant.language.sounds import sound_alike, sound_of
from assistant.language.vectors import vectors
from assistant.language.words import spelled

_LETTER = r"(?:double[ -])?[^\W\d_](?![\w'’])"  # noqa: RUF001 (a typed apostrophe)
_LETTERS = re.compile(rf"(?<![\w'’]){_LETTER}(?:(?:[-.,]? |[-.]){_LETTER})+", re.I)  # noqa: RUF001
_SAID_THEN_SPELLED = re.compile(r"\b(?P<said>[A-Z]\w+)[,.:]? (?P<cue>(?:that's |it's )?spel(?:led|t),? |that's )?\0")
_GAP = re.compile(r"\s*(?:[,;&+/:!?\n]|\.(?:\s|$)(?<!\b[A-Z]\.\s)(?<!\b[DM]r\.\s)|\b(?:and|then|plus)\b)\s*", re.I)
_INTRODUCING = frozenset(("add", "i'm", "am", "is", "it's", "me", "with", "are", "we're", "called", "said", "meant"))
_CONTRACTED = ("'s", "n't", "'re", "'ve", "'ll", "'d")
_AFTER_A_NAME = ("is", "wants", "here", "too", "as", "not")
_ALIKE, _SAME_INITIAL = 60, 15
_MOST = 12


def is_spelling(text: str) -> bool:
    return bool(_LETTERS.fullmatch(text.strip(" .!")))


def respelled(text: str, transcribed: bool = False) -> str:
    """With letters joined into the name that they spell. A name that is said and then spelled stands once."""
    if transcribed:
        text = re.sub(r"\b[A-Z]{3,}\b", lambda word: "-".join(word[0]), text)
    while (run := next((run for run in _LETTERS.finditer(text) if _is_a_name(run[0], text)), None)) is not None:
        name = re.sub(r"double[ -](\w)", r"\1\1", run[0], flags=re.I)
        name, before = "".join(filter(str.isalpha, name)).title(), text[: run.start()]
        said = _SAID_THEN_SPELLED.search(f"{before}\0")
        if (
            said
            and said["said"] not in ("It", "No")
            and (said["cue"] or sound_alike(said["said"].lower(), name.lower()))
        ):
            before = before[: said.start()]
        text = before + name + text[run.end() :]
    return text


def _is_a_name(letters: str, text: str) -> bool:
    """Two letters may be initials, or "I" and "a"."""
    return sum(map(str.isalpha, letters)) > 2 or (is_spelling(text) and "." not in letters)


def names_in(text: str, language: Language, seated: Sequence[str] = (), transcribed: bool = False) -> list[str]:
    """In the order given. `language` says which words are Maestro's own."""
    text = text.lower() if text.isupper() and len(text) > 3 else text
    pieces = [piece for piece in _GAP.split(text) if piece]
    at_table = {spelled(name): name for name in seated}
    found: list[str] = []
    for at, piece in enumerate(pieces):
        words = piece.split()
        if not transcribed and "," in text and all(_is_written_as_a_name(each, language) for each in pieces):
            found.append(piece)
            continue
        run: list[str] = []
        for place, word in enumerate([*words, ""]):
            opens = not place and (not at or bool(re.search(rf"[.!?:]\s*{re.escape(piece)}", text)))
            word = word.strip('"“”().')
            introduced = bool(run) or not place or spelled(words[place - 1]) in _INTRODUCING
            if word and (spelled(word) in at_table or _may_be_a_name(word, opens, words, introduced, language)):
                run.append(word)
            elif run:
                listed = all(is_listed(each) for each in run)
                apart = transcribed or len(run) > 2 or (listed and "," not in text)
                found += run if apart and spelled(" ".join(run)) not in at_table else [" ".join(run)]
                run = []
    tidy = (at_table.get(spelled(name)) or (name.title() if name.islower() else name) for name in found)
    return [name for name in tidy if spelled(name) and name.isprintable() and len(name) <= LONGEST_NAME][:_MOST]


def _is_written_as_a_name(piece: str, language: Language) -> bool:
    first, *rest = piece.split()
    if not first[0].isupper() or len(rest) > 2 or language.read(piece) or spelled(first) == " ".join(language.wake):
        return False
    if not rest:
        classifier = trained(language.wordings)
        return is_listed(first) or not (classifier and spelled(first) in classifier.manners)
    return rest[-1].isdigit() or (rest[-1][0].isupper() and _may_be_a_name(first, True, [first, *rest], True, language))


def _may_be_a_name(word: str, opens: bool, piece: Sequence[str], introduced: bool, language: Language) -> bool:
    """Where it `opens` a sentence, a capital tells nothing. `introduced` is whether a name might well stand there."""
    plain = spelled(word)
    if not plain or plain in NUMBERS or plain in language.wake or language.read(word):
        return False
    if plain.endswith(_CONTRACTED) or plain.split("'")[0] == "i":
        return False
    ordinary, capital = plain in _ordinary(language.wordings), word[0].isupper()
    if (capital and not opens) or (is_listed(plain) and (len(piece) == 1 or not ordinary)):
        return True
    if ordinary or (vectors().is_common(plain) and not (capital and len(piece) == 1)):
        return False
    # Any other English word counts only in a list, or straight after "add" and the like.
    if plain not in vectors() or (introduced and word in piece[-1] and len(piece) < 4):
        return True
    return capital and (len(piece) == 1 or piece[1][0].isupper() or piece[1] in _AFTER_A_NAME)


def closest(name: str, among: Sequence[str]) -> str | None:
    """The one that it may be a mishearing of, or the mending."""
    best = max(among, key=lambda other: likeness(name, other), default=None)
    return best if best and likeness(name, best) >= _ALIKE else None


def likeness(one: str, other: str) -> float:
    """Out of about 100, by spelling and by sound."""
    one, other = spelled(one), spelled(other)
    initial = _SAME_INITIAL if one[:1] == other[:1] else 0
    return (fuzz.ratio(one, other) + fuzz.ratio(sound_of(one), sound_of(other))) / 2 + initial


def is_listed(name: str) -> bool:
    return spelled(name) in _listed()


@cache
def _listed() -> frozenset[str]:
    return frozenset(map(spelled, (*first_names(), *CALL_NAMES)))


@cache
def _ordinary(wordings: tuple[Path, ...]) -> frozenset[str]:
    """The words of any command's wordings."""
    classifier = trained(wordings)
    if not classifier:
        return frozenset()
    return classifier.manners.union(*(cues.frame for cues in classifier.headings.values()))
