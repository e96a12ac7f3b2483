"""Late arrivals and changes of name, in any game. The table checks the names; the game says what follows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

from assistant.games.commands import TableCommand
from assistant.language.phrase import Dictated, Open, Phrase, Slot
from assistant.language.roster import CALL_NAMES, first_names
from assistant.language.words import spelled

T = TypeVar("T")


@dataclass(frozen=True)
class Join(TableCommand):
    """Someone arrives late. A game's `decide` gets it confirmed, and with a name that is free."""

    player: str | None = None
    """None for a name that was not given, or could not be made out."""
    confirmed: bool = False


@dataclass(frozen=True)
class Rename(TableCommand):
    """A player wants another name. A game's `decide` gets it with a player who is seated, and a name that is free."""

    player: str | None = None
    """None for "me", who must be asked."""
    name: str | None = None


@dataclass(frozen=True)
class Pronounce(Dictated, TableCommand):
    """Tells how a player's name is said."""

    player: str | None = None


PRONOUNCE = Phrase(
    Pronounce,
    "({player} is|it's) pronounced {dictated:text}",
    example="Otto is pronounced oh toe",
    does="Mends how Maestro says a name, in this game and later ones.",
    odds=0.1,
)

SLOTS: dict[str, Slot] = {"new_name": Open({spelled(name): name for name in (*first_names(), *CALL_NAMES)})}

PHRASES = (
    Phrase(
        Join,
        "{new_name:player} (is joining|joins|wants to join|is here to play|just arrived) [us|the game]"
        " [deal (him|her|them) in]",
        "deal {new_name:player} in",
        example="Felix is joining",
        does="Seats a late arrival. Asks first.",
        odds=0.1,
    ),
    Phrase(Join, "add (a|another) player|(someone|somebody) (is joining|just arrived)", odds=0.1),
    Phrase(
        Rename,
        "(call (me|{player})|rename {player} [to|as]|change (my|{owner:player}) name to"
        "|{owner:player} name is [actually|now]) {new_name:name}",
        example="call Otto Sam",
        does="Gives a player another name.",
        odds=0.1,
    ),
)


def renamed(value: T, old: str, new: str, holders: Collection[str]) -> T:
    """A state with one name changed wherever a field called one of `holders` has it, however deep.

    Other fields are text, and stay: a player may be called Paris.
    """

    def walk(part: Any, holds_names: bool) -> Any:
        if is_dataclass(part) and not isinstance(part, type):
            return replace(part, **{f.name: walk(getattr(part, f.name), f.name in holders) for f in fields(part)})
        if isinstance(part, Mapping):
            return {walk(key, holds_names): walk(each, holds_names) for key, each in part.items()}
        if isinstance(part, tuple | frozenset):
            return type(part)(walk(each, holds_names) for each in part)
        return new if holds_names and type(part) is str and part == old else part

    changed: T = walk(value, holds_names=False)
    return changed
