"""What a line may mean as one command, and how likely each meaning is."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.language.classifier import NAME, OWNER, Classifier, Cues, key_of, trained
from assistant.language.compound import Unnamed
from assistant.language.filling import SOMEONE, Filled, Filler
from assistant.language.language import Language
from assistant.language.likeness import likeliest_forms
from assistant.language.line import Line
from assistant.language.phrase import Command, Phrase, Typed
from assistant.language.wordings import NEGATED, NO_COMMAND, OTHER, Form, forms, slot_of

Fit = Callable[[Command], float]
"""How well a command suits the moment: 1 for one that is allowed, more for an answer, less for one that is refused."""

_MOST_HEADINGS = 6
_LEAST_ODDS = 0.004
_LACKS_A_VALUE = 0.3
"""How much of a heading's odds go to "no command" when the line cannot fill it. The rest is shared out."""
_UNTIDY, _FOR_EACH_STRAY = 0.4, 0.4
_IN_OTHER_WORDS = 3.0
"""The weight of a listed phrase with only synonyms or slips in it, beside the classifier's total of 1."""
_AMID_MANNERS = 1.2
_ASSENT = frozenset(("yes", "yeah", "yep", "sure"))
_BY_LIKENESS = 2.0
_LONGEST_OPENING, _ANY_DICTATION, _ANNOUNCES = 12, ("a", "stolen", "key"), 0.9


@dataclass(frozen=True)
class Guess:
    """One thing that a line may mean."""

    command: Command | None
    gist: str
    """The listed phrase that says it; with no command, the heading that the line falls under."""
    odds: float = 1.0
    doubtful: bool = False
    """Whether it must be asked about, whatever the odds."""
    strays: int = 0
    """How many of the line's words it cannot account for."""
    values: int = 0
    """How many are names, numbers and the like that it uses."""
    free_words: int = 0


def guesses(language: Language, text: str, fit: Fit, as_listed: bool = True) -> list[Guess]:
    """The likeliest first. One of them is that it is no command. `as_listed` gives a listed phrase its due weight."""
    classifier = trained(language.wordings)
    if not classifier:
        return [Guess(None, OTHER)]
    said = Line.of(text, language, classifier.words)
    line = said.in_listed_words(language, classifier.words)
    filler = Filler(language, line, classifier.manners)
    pooled: dict[object, Guess] = {}
    for guess in (
        *(_in_other_words(language, line, classifier.manners) if as_listed else ()),
        *_classified(language, classifier, (said, line), filler),
        *_by_likeness(language, classifier, line, filler),
    ):
        if first := pooled.get(key := guess.command or guess.gist):
            guess = replace(first, odds=first.odds + guess.odds, values=max(first.values, guess.values))
        pooled[key] = guess
    weights = [guess.odds * (fit(guess.command) if guess.command else 1) for guess in pooled.values()]
    # The moment may settle which was meant, but never bends a command that is out of place into one that fits.
    plainly = sum(guess.odds for guess in pooled.values()) / 2
    weighed = (
        replace(guess, odds=weight / sum(weights), doubtful=guess.doubtful or line.doubtful or guess.odds < plainly)
        for guess, weight in zip(pooled.values(), weights, strict=True)
    )
    return sorted(weighed, key=lambda guess: -guess.odds)


def is_taught(language: Language, phrase: Phrase | None) -> bool:
    classifier = trained(language.wordings)
    return bool(classifier and phrase and key_of(phrase) in classifier.taught)


def _in_other_words(language: Language, line: Line, manners: frozenset[str]) -> Iterator[Guess]:
    """A listed phrase, but for its synonyms and slips, and perhaps the manners around it."""
    words, plain = line.named, line.plain
    opening = len(list(itertools.takewhile((manners | _ASSENT).__contains__, plain)))
    closing = len(list(itertools.takewhile(manners.__contains__, reversed(plain))))
    for before, after in sorted(itertools.product(range(min(opening, 4) + 1), range(min(closing, 2) + 1)), key=sum):
        kept = words[before : len(words) - after]
        bare = not (before or after)
        parse = language.parse(" ".join(kept)) if bare or len(kept) > 1 else None
        if parse and parse.value and not parse.free_words:
            yield Guess(parse.value, " ".join(kept), _IN_OTHER_WORDS if bare else _AMID_MANNERS)
            return


def _classified(language: Language, classifier: Classifier, lines: Sequence[Line], filler: Filler) -> Iterator[Guess]:
    each = [classifier.odds(shape) for shape in dict.fromkeys(tuple(line.shape) for line in lines)]
    odds = {heading: sum(one[heading] for one in each) / len(each) for heading in classifier.headings}
    odds = _with_dictation(language, classifier, lines[0], odds)
    likeliest = sorted(odds, key=lambda heading: -odds[heading])[:_MOST_HEADINGS]
    left = 1.0
    for heading in (heading for heading in likeliest if odds[heading] > _LEAST_ODDS):
        left -= odds[heading]
        if heading in NO_COMMAND:
            yield Guess(None, heading, odds[heading])
        elif guess := _filled(language, filler, forms(heading), classifier.headings[heading]):
            yield replace(guess, odds=odds[heading] * guess.odds)
            left += odds[heading] * (1 - guess.odds) * _LACKS_A_VALUE
        else:
            left += odds[heading] * _LACKS_A_VALUE
    yield Guess(None, OTHER, max(left, _LEAST_ODDS))


def _with_dictation(language: Language, classifier: Classifier, line: Line, odds: dict[str, float]) -> dict[str, float]:
    """Dictated words may sound like anything, so what comes before a pause is also weighed without them."""
    pauses = [at for at in range(2, min(len(line.words), _LONGEST_OPENING)) if line.pause_before(at)]
    for at in pauses[:2]:
        opening = classifier.odds([*line.shape[:at], *_ANY_DICTATION])
        heading = max(opening, key=opening.__getitem__)
        slots = (language.slots.get(slot_of(part) or "") for form in forms(heading) for part in form[-1:])
        if opening[heading] > max(_ANNOUNCES, odds[heading]) and any(isinstance(slot, Typed) for slot in slots):
            return opening
    return odds


def _by_likeness(language: Language, classifier: Classifier, line: Line, filler: Filler) -> Iterator[Guess]:
    """For the phrases that have no wordings. Such a guess is always asked about."""
    untaught = tuple(phrase for phrase in language.phrases if key_of(phrase) not in classifier.taught)
    words = [word for word in line.shape if word not in (NAME, OWNER)]
    for form, likeness in likeliest_forms(untaught, words, classifier.manners):
        cues = Cues.of([part for part in form for part in part.split()])
        if (guess := _filled(language, filler, [form], cues)) and guess.command and not guess.free_words:
            yield replace(guess, odds=_BY_LIKENESS * likeness * guess.odds, doubtful=True)


def _filled(language: Language, filler: Filler, ways: Sequence[Form], cues: Cues) -> Guess | None:
    for filled in filler.fill(ways, cues):
        command, free_words = _command(language, filled)
        if command and filled.negated:
            return Guess(None, NEGATED)
        if command:
            gist = filled.phrase.replace(SOMEONE, "someone")
            odds = (1 if filled.tidy else _UNTIDY) * _FOR_EACH_STRAY ** max(0, filled.strays - 1)
            return Guess(command, gist, odds, not filled.tidy, filled.strays, len(filled.used), free_words)
    return None


def _command(language: Language, filled: Filled) -> tuple[Command | None, int]:
    """With how many of its words are free."""
    names = language.names if SOMEONE in filled.phrase else {"": ""}
    parses = {str(name): language.parse(filled.phrase.replace(SOMEONE, words)) for words, name in names.items()}
    whole = {name: parse for name, parse in parses.items() if parse and parse.value}
    if not whole:
        return None, 0
    first = next(iter(whole.values()))
    if all(parse.value == first.value for parse in whole.values()):
        return first.value, first.free_words
    return Unnamed(tuple((name, parse.value) for name, parse in whole.items())), first.free_words
