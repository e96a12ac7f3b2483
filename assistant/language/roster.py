"""The players' names, and the call-names that stand in for those that cannot be heard."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import TypeVar

from assistant.errors import UserError
from assistant.language.phrase import Slot
from assistant.language.words import spelled

T = TypeVar("T")

LONGEST_NAME = 40
_SHARE_RARER = 0.25
_RANKS_BEFORE_THE_RARER = 300

CALL_NAMES = ("Duchess", "Captain", "Velvet", "Gumshoe", "Professor", "Domino", "Whiskey", "Bishop",
              "Magpie", "Cobra", "Jasper", "Tango")  # fmt: skip


def first_names() -> list[str]:
    """Those that the grammar listens for while a game is set up."""
    return files("assistant.language").joinpath("names.txt").read_text().split()


@cache
def name_costs() -> dict[str, float]:
    """Every name that can be heard at all, with minus the log of its odds. The rarer ones are in order of frequency."""
    rarer = files("assistant.language").joinpath("rarer_names.txt").read_text().lower().split()
    odds = [1 / rank for rank, _ in enumerate(rarer, _RANKS_BEFORE_THE_RARER)]
    listed, total = [name.lower() for name in (*first_names(), *CALL_NAMES)], sum(odds)
    costs = {name: -math.log(_SHARE_RARER * each / total) for name, each in zip(rarer, odds, strict=True)}
    return costs | dict.fromkeys(listed, -math.log((1 - _SHARE_RARER) / len(listed)))


def check(players: Sequence[str], seats: range) -> None:
    if len(players) not in seats:
        raise UserError(f"This game seats {seats[0]} to {seats[-1]} players, not {len(players)}.")
    seen: dict[str, str] = {}
    for name in players:
        if not name or len(name) > LONGEST_NAME or not name.isprintable():
            raise UserError(f"A player's name takes 1 to {LONGEST_NAME} printable characters: {name[:60]!r}.")
        if (key := spelled(name) or name) in seen:
            raise UserError(f"{seen[key]} and {name} are the same name aloud. Give one of them a nickname.")
        seen[key] = name


def by_player(given: Mapping[str, T], players: Sequence[str]) -> dict[str, T]:
    """The same mapping, with each name spelt as it is at the table."""
    seated = {name.casefold(): name for name in players}
    for name in given:
        if name.casefold() not in seated:
            raise UserError(f"{name} is not one of the players: {', '.join(players)}.")
    return {seated[name.casefold()]: value for name, value in given.items()}


def call_names(players: Sequence[str], sound: Callable[[str], str | None], reserved: Collection[str]) -> dict[str, str]:
    """A call-name for each player whose name is unknown, is a command word, or sounds like an earlier one.

    `sound` gives a word's pronunciation, or None if the recogniser lacks the word.
    """
    taken = {spelled(name) for name in players}
    spare = (name for name in CALL_NAMES if spelled(name) not in taken)
    heard: set[tuple[str | None, ...]] = set()
    given = {}
    for name in players:
        sounds = tuple(map(sound, spelled(name).split()))
        if not sounds or None in sounds or sounds in heard or spelled(name) in reserved:
            given[name] = next(spare)
        heard.add(sounds)
    return given


def slots(players: Sequence[str], call_names: Mapping[str, str]) -> dict[str, Slot]:
    """`{player}` and its possessive, `{owner}`. Recognisers lack many possessives, so the plain name serves too."""
    names = {spelled(name): name for name in players if spelled(name)}
    names |= {spelled(call_name): name for name, call_name in call_names.items()}
    owners = {words + ending: name for ending in ("s", "'s", "") for words, name in names.items()}
    return {"player": names, "owner": owners}
