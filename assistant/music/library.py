"""The songs folder, and which file is whose song."""

import filecmp
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from assistant.errors import UserError
from assistant.language.words import number, spelled
from assistant.music.rendering import RECORDINGS
from assistant.sheets.files import ENDINGS as SCORES
from assistant.sheets.sheet import Sheet
from assistant.sheets.troupe import locate

ENDINGS = (*RECORDINGS, *SCORES)
_MOST_NUMBERED = 99
_KEPT_FREE = 200_000_000


class Library:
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
            return locate(chosen[player], self.folder)
        name = spelled(player) or player
        named = (file for file in self.files() if (spelled(Path(file).stem) or Path(file).stem) == name)
        playable = sorted((file for file in named if not file.lower().endswith(".pdf")), key=is_score)
        return self.folder / playable[0] if playable else None

    def stand_in(self, player: str, sheet: Sheet, chosen: Mapping[str, str]) -> dict[str, str]:
        """A player who has no recording has their score played."""
        silent = not self.song_of(player, chosen) and not sheet.source.lower().endswith(".pdf")
        return {player: sheet.source} if silent else {}

    def copy_from(self, stick: Path) -> None:
        """The songs and scores at its top, or in a folder there named "songs" or "maestro". One that fails is left."""
        with suppress(OSError):
            folders = [stick, *(path for path in stick.iterdir() if path.name.lower() in ("songs", "maestro"))]
            for path in [folder / file for folder in folders for file in Library(folder).files()][:_MOST_NUMBERED]:
                with suppress(OSError, UserError), path.open("rb") as contents:
                    if path.stat().st_size + _KEPT_FREE < shutil.disk_usage(self.folder).free:
                        self.add(path.name, contents)

    def add(self, name: str, contents: BinaryIO) -> str:
        """Never over another file. Returns the name that it was given."""
        ending = Path(name).suffix.lower()
        if ending not in ENDINGS:
            raise UserError(f"{name[:80]!r} is not a song or a score: I take {', '.join(ENDINGS)}.")
        stem = re.sub(r"[/\\]", " ", "".join(filter(str.isprintable, name[: -len(ending)]))).strip(". ")
        stem = stem.encode()[:200].decode(errors="ignore") or "Untitled"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self.folder, prefix=".") as partial:
                shutil.copyfileobj(contents, partial)
                partial.flush()
                names = (self.folder / f"{stem}{f' {n}' * (n > 1)}{ending}" for n in count(1))
                path = next(p for p in names if not p.exists() or filecmp.cmp(p, partial.name, shallow=False))
                if not path.exists():
                    os.fchmod(partial.fileno(), 0o644)
                    os.link(partial.name, path)
        except OSError as error:
            raise UserError(f"Cannot add {stem}{ending} to {self.folder}: {error.strerror}.") from error
        return path.name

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


def is_score(file: str) -> bool:
    return file.lower().endswith(SCORES)


def title(file: str) -> str:
    """The file's name with no ending, track number or bracketed remark."""
    stem = "".join(filter(str.isprintable, Path(file).stem)).replace("_", " ")
    return re.sub(r"^\d{1,3}[ .-]+|\s*[(\[].*?[)\]]", "", stem).strip() or stem
