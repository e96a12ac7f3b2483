"""Finds the files under some folders and examines each once, remembering them from one night to the next."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs
from pydantic import TypeAdapter

from assistant.music.entries import ENDINGS, RECORDINGS, Entry, Kind, examine, supposed
from plumbing.files import written_whole

MOST_FILES = 50_000
_DEEPEST = 8
_SYSTEM_FOLDERS = ("__macosx", "system volume information", "$recycle.bin")

Stamp = tuple[int, int]
"""A file's size, and when it last changed."""
_Known = dict[str, tuple[Stamp, Entry]]


class Index:
    """For one thread at a time, which is never the game's once it has begun."""

    def __init__(self, folder: Path):
        self._folder = folder
        self._known: _Known | None = None
        self._folders: dict[Path, Stamp | None] = {}

    @property
    def disturbed(self) -> bool:
        """Whether a file has come or gone since they were listed."""
        return any(_stamp(folder) != stamp for folder, stamp in self._folders.items())

    def listing(self, sticks: Sequence[Path] = ()) -> list[str]:
        """A file on a stick is named by its whole path."""
        self._folders = {}
        roots = [(self._folder, ""), *((stick, f"{stick}/") for stick in sticks)]
        return [file for folder, prefix in roots for file in self._walk(folder, prefix, _DEEPEST)][:MOST_FILES]

    def examined(self, files: Sequence[str]) -> tuple[list[Entry], bool]:
        """Their entries, and whether any was new or had changed, as one that is still being copied in has."""
        before = self._remembered() if self._known is None else self._known
        known: _Known = {}
        for file in files:
            if stamp := _stamp(path := self._folder / file):
                known[file] = (
                    before[file] if file in before and before[file][0] == stamp else (stamp, examine(path, file))
                )
        self._known, changed = known, known != before
        if changed:
            with suppress(OSError, ValueError), written_whole(self._memory()) as draft:
                # A name that is not UTF-8, as on an old stick, has no place in JSON.
                draft.write_bytes(TypeAdapter(_Known).dump_json({f: known[f] for f in known if f.isprintable()}))
        return [entry for _, entry in known.values()], changed

    def _walk(self, folder: Path, prefix: str, depth: int) -> Iterator[str]:
        self._folders[folder] = _stamp(folder)
        try:
            # Names with a leading dot are the shadows that macOS leaves beside real files.
            inside = {found.name: found.is_dir() for found in os.scandir(folder) if not found.name.startswith(".")}
        except OSError:
            return
        files = [name for name, is_folder in inside.items() if not is_folder and name.lower().endswith(ENDINGS)]
        if prefix and any(name.lower().endswith(RECORDINGS) for name in files):
            files = [name for name in files if supposed(name).kind is not Kind.PAGE]  # an album's cover and booklet
        yield from (prefix + name for name in files)
        for name, is_folder in inside.items():
            if is_folder and depth and name.lower() not in _SYSTEM_FOLDERS:
                yield from self._walk(folder / name, f"{prefix}{name}/", depth - 1)

    def _remembered(self) -> _Known:
        try:
            return TypeAdapter(_Known).validate_json(self._memory().read_bytes())
        except (OSError, ValueError):
            return {}

    def _memory(self) -> Path:
        name = hashlib.sha256(os.fsencode(self._folder.absolute())).hexdigest()[:16]
        return platformdirs.user_cache_path("maestro", ensure_exists=True) / f"library-{name}.json"


def _stamp(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_size, found.st_mtime_ns
