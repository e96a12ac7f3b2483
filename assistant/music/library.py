"""The songs folder, and which file is whose song."""

import filecmp
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from assistant.errors import UserError
from assistant.jobs import apart
from assistant.music.catalogue import Catalogue
from assistant.music.entries import ENDINGS as ENDINGS
from assistant.music.entries import Entry, Kind, examine, supposed, true_ending
from assistant.music.entries import is_score as is_score
from assistant.music.entries import title as title
from assistant.music.index import Index
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet
from plumbing.files import written_whole

NO_TIMING = "it shows the notes but not their timing, so it can be a sheet but not a song"
_COPIED_FROM = ("", "songs", "maestro")
_MOST_COPIED = 99
_KEPT_FREE = 200_000_000


class Library:
    """Questions are answered from memory. Only `scan`, `add` and `copy_from` are slow, and any thread may call them."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.sticks: Sequence[Path] = ()
        """Their songs are played from where they are."""
        self.outside: frozenset[str] = frozenset()
        """Players' songs that are in neither place."""
        self._index = Index(folder)
        self._catalogue: Catalogue | None = None
        self._scanning, self._changing = threading.Lock(), threading.Lock()
        self._settled_on: object = None

    def create(self) -> None:
        """So that there is a folder to drop songs into."""
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)

    @property
    def catalogue(self) -> Catalogue:
        """Until the first `scan` is done, it has only the files' names."""
        if self._catalogue is None:
            self._catalogue = Catalogue(map(supposed, Index(self.folder).listing()))
        return self._catalogue

    def files(self) -> list[str]:
        return self.catalogue.files

    def entry(self, file: str) -> Entry:
        return _ready_made().entries.get(file) or self.catalogue.entry(self._key(file))

    def path(self, file: str) -> Path:
        return troupe.locate(file, self.folder)

    def search(self, words: str, most: int = 20) -> list[Entry]:
        """By title, artist, file name or number, the likeliest first. The ready-made tunes are among them."""
        own, ready = self.catalogue, _ready_made()
        exact = own.exactly(words) or own.numbered(words) or ready.exactly(words)
        return list(exact or [*own.search(words), *ready.search(words)])[:most]

    def find(self, words: str | None, sheets: bool = False) -> str | None:
        """Of a recording and a score with one title, the one that suits."""
        found = self.search(words or "")
        alike = (entry for entry in found if entry.title == found[0].title or title(entry.file) == title(found[0].file))
        best = min(alike, key=lambda e: (bool(e.fault), e.is_sheet != sheets, e.kind is Kind.PAGE), default=None)
        return best.file if best else None

    def wordings(self) -> dict[str, str]:
        return self.catalogue.wordings

    def songs_of(self, player: str, chosen: Mapping[str, str]) -> Sequence[str]:
        """The song or playlist chosen for the player, or else the files with their name."""
        if player in chosen:
            return self.catalogue.songs_in(self._key(chosen[player]))
        return self.catalogue.songs_named(player)

    def song_of(self, player: str, chosen: Mapping[str, str]) -> Path | None:
        return next(map(self.path, self.songs_of(player, chosen)), None)

    def stand_in(self, player: str, sheet: Sheet, chosen: Mapping[str, str]) -> dict[str, str]:
        """A player who has no recording has their score played."""
        silent = player not in chosen and not self.songs_of(player, chosen)
        return {player: sheet.source} if silent and sheet.source and self.entry(sheet.source).is_song else {}

    def include(self, files: Iterable[str]) -> None:
        """At the next scan."""
        self.outside |= {file for file in map(self._key, files) if file.startswith("/")}

    def scan(self, thorough: bool = False) -> None:
        """Brings the catalogue up to date. Only a `thorough` scan notices a file that was written over in place."""
        with self._scanning:
            sticks, outside = places = self.sticks, self.outside
            if not thorough and places == self._settled_on and not self._index.disturbed:
                return
            began_with = self.catalogue
            entries, changed = self._index.examined([*self._index.listing(sticks), *_with_their_songs(outside)])
            own = {entry.file: entry for entry in entries if not entry.file.startswith("/")}
            found = {e.file: e for e in entries if e.file in outside or not _is_copy(e, own)}
            self._settled_on = None if changed else places
            with self._changing:
                added = {file: e for file, e in self.catalogue.entries.items() if file not in began_with.entries}
                if found | added != self.catalogue.entries:
                    self._catalogue = Catalogue((found | added).values()).prepared()
            self.catalogue.prepared()

    def copy_from(self, stick: Path) -> None:
        """A few files at its top, or in a folder there named "songs" or "maestro". A whole collection is left on it."""
        files = [stick / file for file in Index(stick).listing() if file.lower().rpartition("/")[0] in _COPIED_FROM]
        for path in files if len(files) <= _MOST_COPIED else ():
            with suppress(OSError, UserError), path.open("rb") as contents:
                if path.stat().st_size + _KEPT_FREE < shutil.disk_usage(self.folder).free:
                    self.add(path.name, contents)

    def add(self, name: str, contents: BinaryIO, as_song: bool = False, called: str = "") -> str:
        """Never over another file. Returns the name that it was given, which begins with `called` if there is one."""
        stem, ending = (parts[1], parts[2]) if (parts := re.fullmatch(r"(?s)(.*)(\.\w{1,8})", name)) else (name, "")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder, prefix=".") as scratch:
                with (arrived := Path(scratch, _file_name(stem, ending))).open("wb") as file:
                    shutil.copyfileobj(contents, file)
                entry = vetted(arrived, as_song)
                with self._changing:
                    path = self._keep(arrived, called or stem, true_ending(entry))
                    known = self.catalogue.entries | {path.name: examine(path, path.name)}
                    self._catalogue = Catalogue(known.values()).prepared()
        except OSError as error:
            raise UserError(f"Cannot add {_file_name(stem, ending)} to {self.folder}: {error.strerror}.") from error
        return path.name

    def _key(self, file: str) -> str:
        return file.removeprefix(f"{self.folder}/")

    def _keep(self, arrived: Path, stem: str, ending: str) -> Path:
        endings = chain([ending], (f" {copy}{ending}" for copy in count(2)))
        paths = (self.folder / _file_name(stem, each) for each in endings)
        path = next(path for path in paths if not path.exists() or filecmp.cmp(path, arrived, shallow=False))
        if not path.exists():
            with written_whole(path) as draft:
                arrived.rename(draft)
        return path


def vetted(path: Path, as_song: bool = True) -> Entry:
    """Raises UserError, with the file's name and the cause, if it is of no use."""
    entry = examine(path, path.name)
    if entry.fault or (as_song and not entry.is_song):
        raise UserError(f"{path.name} is not a song{'' if as_song else ' or a score'}: {entry.fault or NO_TIMING}.")
    if entry.kind is Kind.PAGE:
        apart("assistant.sheets.reader:read", path)
    return entry


def _file_name(stem: str, ending: str) -> str:
    stem = re.sub(r"[/\\]", " ", "".join(filter(str.isprintable, stem))).strip(". ")
    return (stem.encode()[:200].decode(errors="ignore") or "Untitled") + ending


def _with_their_songs(outside: Iterable[str]) -> Iterable[str]:
    for file in sorted(outside):
        yield file
        if supposed(file).kind is Kind.PLAYLIST:
            yield from (os.path.normpath(Path(file).parent / line) for line in examine(Path(file), file).listed)


def _is_copy(entry: Entry, own: Mapping[str, Entry]) -> bool:
    """Whether a file on a stick is in the folder too."""
    copy = own.get(Path(entry.file).name) if entry.file.startswith("/") else None
    return copy is not None and (copy.title, copy.artist) == (entry.title, entry.artist)


@cache
def _ready_made() -> Catalogue:
    return Catalogue(Entry(sheet.source, Kind.SCORE, sheet.title) for sheet in troupe.characters().values())
