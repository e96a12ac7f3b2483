"""The genres. Their words, and their ideas for a table that is stuck, are in `speech/`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from assistant.games.macguffin.speech import say

IDEAS = ("macguffin", "city", "name", "description", "asset", "liability", "motivation", "mishap")


@dataclass(frozen=True)
class Genre:
    """One way of telling the game."""

    name: str

    @property
    def ideas(self) -> Mapping[str, Sequence[str]]:
        return {kind: self.ideas_for(kind) for kind in IDEAS}

    def ideas_for(self, kind: str) -> Sequence[str]:
        """`kind` may also be a scene's number."""
        return say.variants(f"ideas.{kind}", self.name)


GENRES = {name: Genre(name) for name in ("noir", "fantasy", "western", "space", "historical")}
