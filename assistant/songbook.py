"""The songs folder, and which file is whose song."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from assistant.language.words import number, spelled

ENDINGS = (".mp3", ".ogg", ".flac", ".wav", ".opus", ".oga")
_MOST_NUMBERED = 99


class Songbook:
    def __init__(self, folder: Path):
        self.folder = folder

    def create(self) -> None:
        """So that there is a folder to drop songs into."""
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)

    def files(self) -> list[str]:
        try:
            # Names with a leading dot are the shadows that macOS leaves beside real files.
            found = [p.name for p in self.folder.iterdir() if p.suffix.lower() in ENDINGS and p.name[0] != "."]
        except OSError:
            return []
        return sorted(found, key=str.casefold)

    def song_of(self, player: str, chosen: Mapping[str, str]) -> Path | None:
        """The song chosen for the player, or else a file with their name."""
        if player in chosen:
            return self.folder / chosen[player]
        name = spelled(player) or player
        named = (file for file in self.files() if (spelled(Path(file).stem) or Path(file).stem) == name)
        return next((self.folder / file for file in named), None)

    def wordings(self) -> dict[str, str]:
        """Each way to name a file: its number in the list, its title, or one side of "Artist - Title"."""
        names: dict[str, str] = {}
        for place, file in enumerate(self.files(), start=1):
            for part in (Path(file).stem, title(file), *title(file).split(" - ")):
                names.setdefault(spelled(part), file)
            if place <= _MOST_NUMBERED:
                names[spelled(f"number {number(place)}")] = file
        names.pop("", None)
        return names


def title(file: str) -> str:
    """The file's name with no ending, track number or bracketed remark."""
    stem = "".join(filter(str.isprintable, Path(file).stem)).replace("_", " ")
    return re.sub(r"^\d{1,3}[ .-]+|\s*[(\[].*?[)\]]", "", stem).strip() or stem
