"""What a game offers to fingers and eyes. A game may keep its own, as CONTROLS in a `controls.py`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic, Literal

from assistant.games.events import S
from assistant.language.phrase import Command

Span = Literal["moment", "step", "game"]
"""How long an order holds: until anything at all changes, until the game takes a step, or all game."""


@dataclass(frozen=True)
class Button:
    """One that a phone might show. It does only if the table's plan allows the command."""

    label: str
    command: Command
    place: str = "main"
    """Where the page puts it. The page may fill in a field, such as the text, before it sends the order."""
    holds: Span = "step"
    about: str = ""


@dataclass(frozen=True)
class Way:
    """A way to begin, to be chosen at the end of set-up."""

    label: str
    about: str
    command: Command | None = None


@dataclass(frozen=True)
class Plaque:
    """One thing that is face up on the table's screen."""

    title: str
    figure: str
    lines: tuple[str, ...] = ()
    lit: bool = False
    cards: tuple[str, ...] = ()
    """Playing cards to show in place of the figure, each a rank and a suit, as in "TS"."""


@dataclass(frozen=True)
class Tableau:
    """What the table's screen shows beside the board."""

    plaques: tuple[Plaque, ...] = ()
    story: tuple[tuple[str, str], ...] = ()
    """A label and the table's own words. The screen keeps the last, if not all fit."""


class Controls(Generic[S]):
    """With these defaults, a phone shows the board and a button for each hint."""

    orders: Sequence[type[Command]] = ()
    """The commands that a phone may send as JSON. With none, it sends the hints as words."""
    ways: Sequence[Way] = ()
    about = ""
    """A line for its poster."""
    house_rules: Mapping[str, tuple[str, str]] | None = None
    """Those that set-up offers, each with a label and a remark. With None it offers all, under their names."""
    printouts: Mapping[str, str] = MappingProxyType({})
    """The title of each page to print, by the name of its template in `page/`."""

    def buttons(self, state: S, seat: str | None) -> Iterable[Button]:
        return ()

    def step(self, state: S) -> object:
        """Changes whenever a move that was meant before would mean something else."""
        return state

    def well_formed(self, command: Command) -> bool:
        """Whether a phone's order holds only values that the game's phrases could have given."""
        return True

    def tables(self, house_rules: Any) -> Mapping[str, Sequence[Sequence[str]]]:
        """Those of the game's `reference` that the house rules change, as they are to be printed."""
        return {}

    def teaser(self, public: Mapping[str, Any]) -> str:
        """A line of the story, to tell one stored game from another."""
        return ""

    def tableau(self, public: Mapping[str, Any]) -> Tableau:
        return Tableau()
