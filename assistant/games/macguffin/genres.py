"""The genres. Their words, and their ideas for a table that is stuck, are in `speech/`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from assistant.games.macguffin.speech import say

IDEAS = ("macguffin", "city", "name", "description", "asset", "liability", "motivation", "mishap")


@dataclass(frozen=True)
class Genre:
    """One way of telling the game."""

    words: Mapping[str, str]
    """What stands in for noir's words."""
    ideas: Mapping[str, Sequence[str]]
    name: str = "noir"

    def ideas_for(self, kind: str) -> Sequence[str]:
        """`kind` may also be a scene's number."""
        return say.variants(f"ideas.{kind}", self.name)

    def retell(self, line: str) -> str:
        """For programs written against an earlier release. Maestro's own lines are worded by genre from the start."""
        for noir, own in self.words.items():
            line = line.replace(noir, own)
        return line


def _genre(name: str) -> Genre:
    keys = (f"word.{word}" for word in ("thing", "holder", "scene", "clue", "rumour"))
    words = {say.variants(key)[0]: say.variants(key, name)[0] for key in keys}
    return Genre(words, {kind: say.variants(f"ideas.{kind}", name) for kind in IDEAS}, name)


GENRES = {name: _genre(name) for name in ("noir", "fantasy", "western", "space", "historical")}
