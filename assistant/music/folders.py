"""Finds the songs and scores under some folders."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from assistant.music.entries import ENDINGS, RECORDINGS, Kind, examine, supposed

MOST_FILES = 100_000
_DEEPEST = 8
_SYSTEM_FOLDERS = ("__macosx", "system volume information", "$recycle.bin")


@dataclass(frozen=True)
class Places:
    """Where the library's files are. One in the songs folder is named from there, and any other by its whole path."""

    folder: Path
    sticks: tuple[Path, ...] = ()
    outside: frozenset[str] = frozenset()
    """Players' songs that are in neither."""

    def files(self, folders: dict[str, str] | None = None) -> Iterator[str]:
        """Those nearest the top first. `folders` gets the stamp of each folder that is looked in."""
        return islice(self._files({} if folders is None else folders), MOST_FILES)

    def _files(self, folders: dict[str, str]) -> Iterator[str]:
        yield from _with_their_songs(self.outside)
        yield from _walk(str(self.folder), "", _DEEPEST, folders)
        for stick in self.sticks:
            yield from self.only_on(stick, folders)

    def only_on(self, stick: Path, folders: dict[str, str]) -> Iterator[str]:
        return (file for file in _walk(str(stick), f"{stick}/", _DEEPEST, folders) if not self._is_copied(file))

    def _is_copied(self, file: str) -> bool:
        copy = stamp(self.folder / Path(file).name)
        return bool(copy) and copy.split()[0] == stamp(file).partition(" ")[0]


def stamp(path: str | Path) -> str:
    """Its size and when it last changed. Empty if it is not there."""
    try:
        found = os.stat(path)  # noqa: PTH116 (a Path for each of many thousands is slow)
    except (OSError, ValueError):
        return ""
    return f"{found.st_size} {found.st_mtime_ns}"


def _walk(folder: str, prefix: str, depth: int, folders: dict[str, str]) -> Iterator[str]:
    folders[folder] = stamp(folder)
    try:
        # Names with a leading dot are the shadows that macOS leaves beside real files.
        inside = [found for found in os.scandir(folder) if not found.name.startswith(".")]
        files = [found.name for found in inside if found.name.lower().endswith(ENDINGS) and found.is_file()]
        below = sorted(found.name for found in inside if found.is_dir() and found.name.lower() not in _SYSTEM_FOLDERS)
    except OSError:
        return
    if prefix and any(name.lower().endswith(RECORDINGS) for name in files):
        files = [name for name in files if supposed(name).kind is not Kind.PAGE]  # an album's cover and booklet
    yield from (prefix + name for name in sorted(files))
    for name in below if depth else ():
        yield from _walk(f"{folder}/{name}", f"{prefix}{name}/", depth - 1, folders)


def _with_their_songs(outside: Iterable[str]) -> Iterator[str]:
    for file in sorted(outside):
        yield file
        if supposed(file).kind is Kind.PLAYLIST:
            yield from (os.path.normpath(Path(file).parent / line) for line in examine(Path(file), file).listed)
