"""Settles spoken names by a vote. A transcriber can spell any name, and the recogniser is surer of those it lists."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from assistant.language.heard import Heard
from assistant.language.names import is_listed, likeness, sounds_like_talk
from assistant.language.phrase import Command
from assistant.language.vectors import vectors
from assistant.language.words import capital, spelled
from assistant.table.lobby import AddPlayers, ChooseGame, Meant, Replace

Knows = Callable[[str], bool]
"""Whether the recogniser has a word at all. What it lacks is more often a transcriber's invention than a name."""

_TRANSCRIPTS = (1.0, 0.7, 0.5, 0.3, 0.15, 0.15, 0.15)
_RIVALS = (0.8, 0.15, 0.15)
_LISTED = 0.4
_ALIKE = 80
_ENGLISH, _NO_WORD, _TALK = 0.85, 0.3, 0.25
"""What a vote is worth for an unlisted name that is an English word, no word at all, or a common one."""
_AGREED = 1.15
"""The votes that put a name beyond doubt."""
_RHYMES = ("bcdegptvz", "ajk", "mn", "fs", "iy", "qu")
_SHORTEST_TO_RESPELL = 4
_OPENING = re.compile(
    r"^(?:\W*(?:no|sorry|i think|i said|i meant|it's|we're|we are|add|okay|um|uh|(?:the )?players are)\b)+", re.I
)
_CHANGE = re.compile(r"\W*(?:chang|replac)\w*,? (?P<old>.+?),? (?:to|into|with|for),? (?P<new>\w+)\W*", re.I)


def names_of(command: Command) -> list[str]:
    """The new ones."""
    if isinstance(command, Replace):
        return [name for name in command.new if name]
    return [name for name in command.players if name] if isinstance(command, AddPlayers | ChooseGame | Meant) else []


def voted_list(heard: Heard, knows: Knows) -> tuple[list[str], int]:
    """For speech that is only a list: first how many names, then each. Also gives how many are in doubt."""
    if heard.rivals and _sounds_like(guess := names_of(heard.rivals[0]), heard):
        return guess, 0
    lists = [(_words(text), weight) for text, weight in zip(_texts(heard), _TRANSCRIPTS, strict=False)]
    lists += [(names_of(rival), weight) for rival, weight in zip(heard.rivals, _RIVALS, strict=False)]
    lengths = Counter[int]()
    for names, weight in lists:
        lengths[len(names)] += round(100 * weight * min((_credit(name, knows) for name in names), default=0))
    length = max(lengths, key=lengths.__getitem__)
    lists = [(names, weight) for names, weight in lists if len(names) == length]
    chosen = [_vote([(names[at], weight) for names, weight in lists], knows) for at in range(length)]
    return [name for name, _ in chosen], sum(votes < _AGREED for _, votes in chosen)


def is_a_list(heard: Heard, names: Sequence[str]) -> bool:
    """Whether the transcripts bear out half of the names, and the best is about as long."""
    said = [_words(text) for text in _texts(heard)[: len(names) + 1]]
    borne_out = sum(any(name in words for words in said) and not sounds_like_talk(name) for name in names)
    return len(names) > 1 and borne_out >= max(2, len(names) / 2) and len(said[0]) <= 2 * len(names) - 1


def voted_change(heard: Heard, seated: Sequence[str], knows: Knows) -> Replace | None:
    """For "change this to that", where the old name can only be one that is seated."""
    changes = [_CHANGE.fullmatch(text) for text in _texts(heard)]
    pairs = [
        (each["old"], each["new"].title(), weight) for each, weight in zip(changes, _TRANSCRIPTS, strict=False) if each
    ]
    rivals = (each for each in zip(heard.rivals, _RIVALS, strict=False))
    pairs += [
        (each.old, new, weight)
        for each, weight in rivals
        if isinstance(each, Replace) and each.old
        for new in names_of(each)
    ]
    fresh = [(new, weight) for _, new, weight in pairs if new not in seated]
    if not (fresh and seated and re.match(r"\W*(chang|replac)", heard.text, re.I)):
        return None
    new = _vote(fresh, knows)[0]
    old = max(seated, key=lambda name: likeness(name, new) + 2 * max(likeness(name, old) for old, _, _ in pairs))
    return Replace(old, (new,))


def as_spelled(name: str, knows: Knows) -> str:
    """Letters rhyme. If these make no word, and one that rhymes with one of them would, that was meant."""
    letters = name.lower()
    groups = ((at, group) for at, letter in enumerate(letters) for group in _RHYMES if letter in group)
    near = {letters[:at] + other + letters[at + 1 :] for at, group in groups for other in group}
    known = [each for each in near if knows(each)]
    return known[0].title() if len(known) == 1 and len(letters) > _SHORTEST_TO_RESPELL else name


def _sounds_like(guess: Sequence[str], heard: Heard) -> bool:
    """Whether a transcript bears out each of the recogniser's names, as "Glory" does Gloria."""

    def alike(name: str, written: str) -> bool:
        return likeness(name, written) >= _ALIKE and len(written) <= len(name) + 1  # Kenji is no Ken

    lists = [names for names in map(_words, _texts(heard)) if len(names) == len(guess)]
    return bool(guess) and all(any(alike(name, names[at]) for names in lists) for at, name in enumerate(guess))


def _vote(ballots: Sequence[tuple[str, float]], knows: Knows) -> tuple[str, float]:
    votes = {
        name: (sum(weight for each, weight in ballots if each == name) + (_LISTED if is_listed(name) else 0))
        * _credit(name, knows)
        for name, _ in ballots
    }
    return max(votes.items(), key=lambda each: each[1])


def _credit(name: str, knows: Knows) -> float:
    if sounds_like_talk(name):
        return _TALK
    if is_listed(name):
        return 1
    return _ENGLISH if spelled(name) in vectors() else 1 if knows(spelled(name)) else _NO_WORD


def _texts(heard: Heard) -> list[str]:
    return [heard.text, *heard.alternatives]


def _words(text: str) -> list[str]:
    return [
        capital(word.lower())
        for word in re.findall(r"[^\W\d_][\w'-]*", _OPENING.sub("", text))
        if word.lower() != "and"
    ]
