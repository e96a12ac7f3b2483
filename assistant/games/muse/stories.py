"""Ready-made Story Sheets, from `stories.toml`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.games.muse.state import KINDS, Element


@dataclass(frozen=True)
class Story:
    """A whole Story Sheet, with its two Questions."""

    elements: tuple[Element, ...]
    crisis: str
    subplot: str


def _story(table: dict[str, Any]) -> Story:
    return Story(
        tuple(Element(kind, text) for kind in KINDS for text in table[kind]), table["crisis"], table["subplot"]
    )


_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
STORIES = {title: _story(table) for title, table in _TABLES.items()}
