"""The one path from text to a command, whether it was typed, transcribed or sent from a phone.

A listed phrase means what it says. Anything else is guessed at: whole, as a slip and its mending, and as several
commands.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields, is_dataclass, replace
from functools import cache
from typing import Any

from assistant.language.classifier import trained
from assistant.language.compound import Instead, Together, steps, together
from assistant.language.graph import Parse
from assistant.language.guessing import Fit, Guess, guesses, is_taught
from assistant.language.heard import Heard
from assistant.language.language import LONGEST_LINE, Language
from assistant.language.mending import mended
from assistant.language.phrase import Command, Dictated
from assistant.language.vectors import vectors
from assistant.language.wordings import NEGATED, OTHER

SURE = 0.9
LIKELY = 0.5
WORTH_ASKING = 0.2
_SURE_IF_HARMLESS = 0.8
_FOR_A_STRAY = 0.12
_OTHER_SENSE = 0.3
_PART = 0.6
"""The least odds of each command in a breath."""
_LATER_TRANSCRIPT = 0.5
_MOST_TRANSCRIPTS = 3
_MOST_BREAKS = 5
_MOST_IN_A_BREATH = 4
_LONGEST_TO_GUESS = 120
"""Words."""

_TRAILING = ("then", "now", "next", "again", "instead", "too")
_JOINT = re.compile(r"[,;.!?]*\s+(?:(?:and |oh,? and )?(?:then|also|after that)|and)\b,?\s+|[,;.!?]+\s+", re.I)
_WONDERING = re.compile(
    r"\W*(?:\w+,\s*){0,2}(?:maybe|perhaps|should|did|does|is|was|if|what if|suppose|would (?:i|it)|why)\b", re.I
)
_SECOND_THOUGHT = re.compile(
    r"(?:\W+(?:no,? wait|wait,? no|oh no|oops|sorry|i mean|i meant|or rather|actually|make (?:that|it)"
    r"|scratch that|(?<=[,.—…-] )no(?=,))\b)+\W+",
    re.I,
)


@dataclass(frozen=True)
class Meaning:
    """What a line is taken for."""

    command: Command | None
    gist: str
    """As for a Guess."""
    odds: float = 1.0
    sure: bool = True
    listed: bool = False
    """Whether the line is a listed phrase, and no guess."""
    nearest: tuple[Guess, ...] = ()
    """With no command, those that it is least unlike."""
    values: int = 0
    free_words: int = 0
    tidy: bool = True
    """Whether every name and number in the line has its place in the command."""


def _anything_fits(command: Command) -> float:
    return 1.0


def understand(language: Language, heard: Heard) -> Heard:
    """With the command that its text means away from any game, if it had none."""
    if heard.command:
        return heard
    found = meaning(language, heard)
    return replace(heard, command=found.command, sure=heard.sure and found.sure)


def meaning(language: Language, heard: Heard, fit: Fit = _anything_fits) -> Meaning:
    """Of its first transcript; or of a later one that makes more sense, which is then in doubt."""
    reader = _Reader(language, fit)
    best = reader.meaning(heard.text)
    if not (best.command and best.sure):
        for other in map(reader.meaning, heard.alternatives[: _MOST_TRANSCRIPTS - 1]):
            if other.command and other.odds * _LATER_TRANSCRIPT > (best.odds if best.command else best.odds / 3):
                best = replace(other, odds=other.odds * _LATER_TRANSCRIPT, sure=False)
    return replace(best, sure=False) if heard.in_a_din and best.command and not best.command.harmless else best


def get_ready(language: Language) -> None:
    """Loads what a first guess would have to wait for. Any thread may do so."""
    if trained(language.wordings):
        vectors()


def as_json(value: Any) -> Any:
    """Of a command: equal for equal meanings, and different otherwise."""
    if isinstance(value, Command):
        compared = (each.name for each in fields(value) if each.compare)
        return {"do": type(value).__name__, **{name: as_json(getattr(value, name)) for name in compared}}
    if isinstance(value, tuple):
        return [*map(as_json, value)]
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value


class _Reader:
    """Reads one line and its parts, each once."""

    def __init__(self, language: Language, fit: Fit):
        self._language, self._fit = language, cache(fit)
        self._guesses = cache(lambda text, now: guesses(language, text, self._fit if now else _anything_fits))

    def meaning(self, text: str) -> Meaning:
        if len(text) > LONGEST_LINE:
            return Meaning(None, OTHER)
        parse = self._language.parse(text)
        too_long = len(text.split()) > _LONGEST_TO_GUESS
        if parse and parse.value and (too_long or not parse.free_words):
            return self._in_its_place(text, parse) or Meaning(parse.value, text, listed=True)
        if too_long:
            return Meaning(None, OTHER)
        whole = self._one(text)
        if whole.listed and isinstance(whole.command, Dictated):
            return whole
        return self._second_thought(text) or self._several(text, whole) or self._last_clause(text, whole) or whole

    def _in_its_place(self, text: str, parse: Parse) -> Meaning | None:
        """Where "we're ready" cannot mean what it is listed for, it may mean something else, which is asked about."""
        if parse.value.is_answer or self._fit(parse.value) >= 1:
            return None
        ranked = guesses(self._language, text, _anything_fits, as_listed=False)
        for guess in (guess for guess in ranked if guess.odds >= _OTHER_SENSE):
            if guess.command and type(guess.command) is not type(parse.value) and self._fit(guess.command) >= 1:
                return Meaning(guess.command, guess.gist, LIKELY, sure=False)
        return None

    def _one(self, text: str, now: bool = True) -> Meaning:
        """`now` is false for what is to follow another command, when the moment will have changed."""
        parse = self._language.parse(text)
        if not (parse and parse.value):
            found = _likeliest(self._guesses(text, now))
            wonders = found.command and not found.command.harmless and _WONDERING.match(text)
            return replace(found, sure=False) if wonders else found
        if parse.free_words:
            return self._open_phrase(text, parse, now)
        return Meaning(parse.value, text, listed=True)

    def _open_phrase(self, text: str, parse: Parse, now: bool) -> Meaning:
        """A phrase that takes any words also takes "let's go to the finale" and "we're in trouble"."""
        listed = Meaning(parse.value, text, listed=True, free_words=parse.free_words)
        best, plain = self._guesses(text, now)[0], _are_plain_words(parse.free_text, text)
        if self._reads_better(best, parse, plain, now):
            return _likeliest([best])
        talk = not best.command and best.odds >= LIKELY and is_taught(self._language, parse.phrase)
        if (talk or plain) and not (isinstance(parse.value, Dictated) or parse.value.harmless):
            return replace(listed, odds=LIKELY, sure=False)
        return listed

    def _reads_better(self, guess: Guess, parse: Parse, plain: bool, now: bool) -> bool:
        """Whether a guess makes more sense of a phrase's free words than taking them as they are."""
        if not guess.command or guess.odds < LIKELY or guess.free_words >= parse.free_words:
            return False
        gain = self._fit(guess.command) - self._fit(parse.value) if now else 0
        wholly = guess.odds >= _SURE_IF_HARMLESS and not (guess.doubtful or guess.strays)
        dictated = isinstance(parse.value, Dictated)
        if type(guess.command) is type(parse.value):
            trimmed = not guess.free_words or parse.free_text[-1] in _TRAILING
            return plain and trimmed and not (dictated or guess.strays) and gain >= 0
        return not isinstance(parse.value, Instead) and (wholly or gain > 0 or not (dictated or guess.strays))

    def _second_thought(self, text: str) -> Meaning | None:
        """As in "line four, no wait, line five"."""
        if not (mark := _SECOND_THOUGHT.search(text)) or len(text[: mark.start()].split()) < 2:
            return None
        first, then = self._one(text[: mark.start()]), text[mark.end() :]
        second = self._one(then)
        if not first.command or first.odds < _PART or isinstance(first.command, Dictated):
            return None
        if ways := mended(self._language, first.command, first.gist, then, second.command):
            return Meaning(*ways[0], first.odds, first.sure and len(ways) == 1)
        return replace(second, sure=False) if second.command and second.odds >= _PART else None

    def _last_clause(self, text: str, whole: Meaning) -> Meaning | None:
        """As in "she slams the door, end the scene". What went before may change it, so it is asked about."""
        if whole.command or whole.gist == NEGATED or not (breaks := [each for each in _breaks(text) if not each[2]]):
            return None
        last = self._one(clause := breaks[-1][1])
        plain = last.command and last.sure and not (last.command.is_answer or last.free_words)
        return replace(last, odds=LIKELY, sure=False, listed=False) if plain and len(clause.split()) > 1 else None

    def _several(self, text: str, whole: Meaning, before: int = 0) -> Meaning | None:
        found = []
        for opening, remainder, joined_aloud in _breaks(text):
            first = self._one(opening, now=not before)
            if not _is_a_part(first, opening, joined_aloud):
                continue
            rest = self._one(remainder, now=False)
            if before + 2 < _MOST_IN_A_BREATH and not (rest.listed and isinstance(rest.command, Dictated)):
                rest = self._several(remainder, rest, before + 1) or rest
            if _is_a_part(rest, remainder, joined_aloud):
                found.append(_joined(first, rest, whole, joined_aloud))
        return max(filter(None, found), key=lambda each: each.odds, default=None)


def _likeliest(ranked: list[Guess]) -> Meaning:
    commands = tuple(guess for guess in ranked if guess.command)
    if not commands or (best := commands[0]).odds < WORTH_ASKING:
        talk = next(guess for guess in ranked if not guess.command)
        return Meaning(None, talk.gist, talk.odds, nearest=commands)
    if best.command and best.command.harmless:
        sure = best.odds >= _SURE_IF_HARMLESS + _FOR_A_STRAY * best.strays
    else:
        sure = best.odds >= SURE and not best.strays
    return Meaning(
        best.command, best.gist, best.odds, sure and not best.doubtful, values=best.values, tidy=not best.doubtful
    )


def _are_plain_words(words: Sequence[str], text: str) -> bool:
    """Whether any is common, and not written as a name or a place would be."""
    return any(vectors().is_common(word) and word in text for word in words)


def _breaks(text: str) -> Iterator[tuple[str, str, bool]]:
    """Where a line might part, and whether a word such as "then" says so."""
    joints = [joint for joint in _JOINT.finditer(text) if not text[joint.end() :].lower().startswith("not ")]
    for joint in joints[:_MOST_BREAKS]:
        yield text[: joint.start()], text[joint.end() :], any(map(str.isalpha, joint[0]))


def _is_a_part(part: Meaning, text: str, joined_aloud: bool) -> bool:
    """Between mere commas, one word is a name or a manner of speaking."""
    if not part.command or isinstance(part.command, Instead) or part.command.is_answer:
        return False
    if isinstance(part.command, Together) or joined_aloud:
        return part.odds >= _PART
    return part.sure and (part.listed or len(text.split()) > 1)


def _joined(first: Meaning, rest: Meaning, whole: Meaning, joined_aloud: bool) -> Meaning | None:
    if not (first.command and rest.command) or any(first.command == step for step, _ in steps(rest.command)):
        return None
    both_listed = first.listed and rest.listed
    if whole.listed and type(whole.command) is type(rest.command):  # "next stop Little Rock, staff three"
        return None
    if whole.command and whole.tidy and whole.odds >= _PART and not whole.free_words:
        # One command may have the values of both halves, as a declaration has its note and its bumps.
        if whole.values > 1 and type(whole.command) is type(first.command) and whole.command != first.command:
            return None
        # "It's too loud, turn it down" and "Felix is here and wants to play" say one thing twice.
        twice = type(first.command) is type(rest.command) or (whole.odds >= SURE and not joined_aloud)
        if (twice and not both_listed) or (whole.sure and not (first.sure and rest.sure)):
            return None
    sure = first.sure and rest.sure and (joined_aloud or both_listed)
    command = together((first.command, first.gist), (rest.command, rest.gist))
    return Meaning(command, f"{first.gist}, then {rest.gist}", first.odds * rest.odds, sure, both_listed)
