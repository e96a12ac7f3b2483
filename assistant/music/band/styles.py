"""Who plays, by genre, and how, by mood. bands.toml and styles.toml hold them."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from assistant.games.soundtrack import Mood

_ANY_GENRE = "chamber"

Levels = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]
"""Patterns to choose from when the band is sparse, when it is steady and when it is busy."""


@dataclass(frozen=True)
class Player:
    """A General MIDI instrument."""

    program: int
    middle: int
    """The key that its part lies around."""
    volume: int


@dataclass(frozen=True)
class Band:
    """The players of one genre."""

    leads: tuple[Player, Player, Player]
    keys: Player
    pad: Player
    bass: Player
    kit: Player
    drums: Mapping[str, int]
    """The key for each letter of a drum pattern."""
    swings: bool = False


@dataclass(frozen=True)
class Style:
    """One mood's way of playing."""

    tempo: int
    bass: Levels
    keys: Levels
    drums: Levels
    rhythms: tuple[str, ...]
    progressions: tuple[str, ...]
    minor: bool = True
    """Of the band's own tunes."""
    darkens: bool = False
    """Whether a player's tune is put into the minor."""
    beats: int = 4
    swing: bool = True
    pad_from: float = 0.6
    """The intensity at which the pad comes in."""
    lift: int = 0
    """Semitones by which the keys play above their usual place."""


@cache
def bands() -> dict[str, Band]:
    return TypeAdapter(dict[str, Band]).validate_python(_table("bands.toml"))


def band_for(genre: str) -> Band:
    return bands().get(genre) or bands()[_ANY_GENRE]


@cache
def style_for(mood: Mood) -> Style:
    return TypeAdapter(Style).validate_python(_table("styles.toml")[mood])


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
