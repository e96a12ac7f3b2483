"""What a game puts on the clock, the screens and paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Timer:
    """What the clock should be timing. A timer unlike the last one starts it afresh."""

    label: str
    full: int
    short: int
    """Seconds, on the full clock and on the short one."""


@dataclass(frozen=True)
class Board:
    """The game as a screen shows it."""

    heading: str
    details: tuple[str, ...] = ()
    standings: tuple[tuple[str, ...], ...] = ()
    """A header row, then a row for each player."""
    spotlight: tuple[str, ...] = ()
    """What all eyes are on when no clock is running."""


@dataclass(frozen=True)
class Chart:
    """A line for each name, over the steps of a game."""

    title: str
    steps: Sequence[str]
    lines: Mapping[str, Sequence[int]]
    height: int = 150


@dataclass(frozen=True)
class CaseFile:
    """What there is to keep of a game. Like the board, it holds no secret."""

    closed: bool
    verdict: Sequence[str]
    tables: Mapping[str, Sequence[Sequence[str]]]
    charts: Sequence[Chart] = ()
    template: Path | None = None
    """The game's own page, in place of the plain one. It gets all this as `file`."""
    facts: object = None
    """Whatever else that page shows."""
