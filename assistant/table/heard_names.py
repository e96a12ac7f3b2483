"""Settles spoken names. The recogniser's search among thousands of them has most say, and the transcripts weigh in."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.language.heard import Heard, Named
from assistant.language.names import is_listed, likeness
from assistant.language.phrase import Command
from assistant.language.roster import name_costs
from assistant.table.lobby import AddPlayers, ChooseGame, Meant, Replace

Knows = Callable[[str], bool]
"""Whether the recogniser has a word at all."""

# Log ratios, chosen on the tuning half of bench.rosters.
_TRANSCRIBED, _EACH_LATER = 4.0, 0.8
_LISTED = 2.0
_IN_THE_GRAMMAR = 2.0
_UNGUESSED = 6.0
_AS_LONG = 2.0
_A_WORD_OF_TALK = 2.0
_BEYOND_DOUBT = 1.5

_THE_SAME = 115
_ALIKE, _ALIKE_WITH_AND = 70, 45
"""Likenesses."""
_RHYMES = ("bcdegptvz", "ajk", "mn", "fs", "iy", "qu")
_SHORTEST_TO_RESPELL = 4
_OPENING = re.compile(
    r"^(?:\W*(?:no|sorry|i think|i said|i meant|it's|we're|we are|add|okay|um|uh|(?:the )?players are)\b)+", re.I
)
_CHANGES = re.compile(r"\W*(chang|replac)", re.I)


class Vote(NamedTuple):
    """The name that won one place in a list."""

    name: str
    sure: bool


def names_of(command: Command) -> list[str]:
    """The new ones."""
    if isinstance(command, Replace):
        return [name for name in command.new if name]
    return [name for name in command.players if name] if isinstance(command, AddPlayers | ChooseGame | Meant) else []


def voted_list(heard: Heard, seated: Collection[str], seats: int) -> list[Vote]:
    """First how many names, then each. A name that is given alone is none of those that are seated."""
    fitting = tuple(guess for guess in heard.named if len(guess.names) <= seats)
    length = len(_likeliest(replace(heard, named=fitting or heard.named)).names)
    guesses = [(guess.names, _behind(guess)) for guess in heard.named if len(guess.names) == length]
    written = [_words(text) for text in _texts(heard)]
    listed = [name.lower() for rival in heard.rivals[:1] for name in names_of(rival)]
    votes = []
    for at in range(length):
        behind = {words[at]: _UNGUESSED for words in (*written, listed) if len(words) == length}
        behind |= {names[at]: cost for names, cost in reversed(guesses)}
        near = [_about(at, length, words) for words in written]
        votes.append(_vote(behind, near, _about(at, length, listed), seated if length == 1 else ()))
    return [vote for vote in votes if vote]


def is_a_list(heard: Heard, names: Sequence[str]) -> bool:
    """Whether speech that a transcriber took for other words is only names, and sounds like these."""
    least = {("and",): _ALIKE_WITH_AND, (): _ALIKE}.get(_likeliest(heard).talk)
    return least is not None and likeness("".join(names), "".join(_words(heard.text))) >= least


def voted_change(heard: Heard, seated: Sequence[str]) -> Replace | None:
    """For "change this to that", where the old name can only be one that is seated, and the new one cannot."""
    changes = [guess for guess in heard.named if len(guess.names) > 1 and "to" in guess.talk]
    if not (seated and changes and any(map(_CHANGES.match, (*_texts(heard), *changes[0].talk)))):
        return None
    written = [_words(text) for text in _texts(heard)]
    rivals = [rival for rival in heard.rivals[:1] if isinstance(rival, Replace)]
    listed = [name.lower() for rival in rivals for name in names_of(rival)]
    behind = {words[-1]: _UNGUESSED for words in (*written, listed) if words}
    behind |= {guess.names[-1]: guess.behind - changes[0].behind for guess in reversed(changes)}
    if not (new := _vote(behind, [words[-1:] for words in written], listed, seated)):
        return None
    olds = [*(guess.names[-2] for guess in changes), *(word for words in written for word in words[1:-2])]
    old = max(seated, key=lambda name: likeness(name, new.name) + 2 * max(likeness(name, old) for old in olds))
    return Replace(old, (new.name,))


def as_spelled(name: str, knows: Knows) -> str:
    """Letters rhyme. If these make no word, and one that rhymes with one of them would, that was meant."""
    letters = name.lower()
    groups = ((at, group) for at, letter in enumerate(letters) for group in _RHYMES if letter in group)
    near = {letters[:at] + other + letters[at + 1 :] for at, group in groups for other in group}
    known = [each for each in near if knows(each)]
    return known[0].title() if len(known) == 1 and len(letters) > _SHORTEST_TO_RESPELL else name


def _likeliest(heard: Heard) -> Named:
    length = len(_words(heard.text))
    return min(heard.named, key=lambda guess: _behind(guess) - _AS_LONG * (len(guess.names) == length))


def _behind(guess: Named) -> float:
    return guess.behind + _A_WORD_OF_TALK * sum(word != "and" for word in guess.talk)


def _about(at: int, length: int, words: Sequence[str]) -> Sequence[str]:
    """The words that may stand for one name of so many."""
    if len(words) == length:
        return words[at : at + 1]
    return words[max(0, at - 1) : at + 2 + max(0, len(words) - length)]


def _vote(
    behind: dict[str, float], written: Sequence[Sequence[str]], listed: Sequence[str], taken: Collection[str]
) -> Vote | None:
    def score(name: str) -> float:
        alike = (likeness(name, word) * _EACH_LATER**rank for rank, words in enumerate(written) for word in words)
        support = _TRANSCRIBED * max(alike, default=0) / _THE_SAME
        return support + _LISTED * is_listed(name) + _IN_THE_GRAMMAR * (name in listed) - behind[name]

    names = (name for name in behind if name in name_costs() and name.title() not in taken)
    if not (ranked := sorted(names, key=score, reverse=True)):
        return None
    return Vote(ranked[0].title(), all(score(ranked[0]) - score(other) >= _BEYOND_DOUBT for other in ranked[1:2]))


def _texts(heard: Heard) -> list[str]:
    return [heard.text, *heard.alternatives]


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_][\w'-]*", _OPENING.sub("", text).lower()) if word != "and"]
