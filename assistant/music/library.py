"""The songs folder, and which file is whose song."""

import filecmp
import hashlib
import re
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, count, islice, repeat, takewhile
from pathlib import Path
from typing import BinaryIO

import platformdirs

from assistant.errors import UserError
from assistant.jobs import apart
from assistant.music.catalogue import Catalogue
from assistant.music.entries import ENDINGS as ENDINGS
from assistant.music.entries import Entry, Kind, examine, true_ending
from assistant.music.entries import is_score as is_score
from assistant.music.entries import title as title
from assistant.music.folders import Places, stamp
from assistant.music.index import Index
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet
from plumbing.files import written_whole

_NO_TIMING = "it shows the notes but not their timing, so it can be a sheet but not a song"
_COPIED_FROM = (".", "songs", "maestro")
_A_FEW = 100
_PAGE = 200
_SCAN_SECONDS = (0, 10, 30)
"""Of each round of a collection's scan, after which the table sees what has been found. The last is repeated."""
_INDEX_FORMAT = 1
_KEPT_FREE = 200_000_000


class Library:
    """Only `scan`, `add` and `copy_from` are slow, and any thread may call them.

    A few files are indexed here, in memory. A collection is indexed by another process, into the cache."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.sticks: tuple[Path, ...] = ()
        self._outside: frozenset[str] = frozenset()
        self._catalogue: Catalogue | None = None
        self._scanning, self._adding = threading.Lock(), threading.Lock()
        self._settled_on: Places | None = None

    def create(self) -> None:
        """So that there is a folder to drop songs into."""
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)

    @property
    def places(self) -> Places:
        return Places(self.folder, self.sticks, self._outside)

    @property
    def catalogue(self) -> Catalogue:
        """Until a file has been scanned, only its name is known."""
        return self._catalogue or self.open()

    def open(self, wait: bool = True) -> Catalogue:
        """Unless it may `wait`, a collection is taken to be as it last was."""
        index = _opened(_index_file(self.places))
        if wait or not index.path:
            index.list_files(self.places)
        self._catalogue = Catalogue(index)
        return self._catalogue

    def entries(self) -> Iterator[Entry]:
        """In the order of their numbers, and only as many as are taken."""
        pages = (self.catalogue.index.in_order(start, _PAGE) for start in count(0, _PAGE))
        return chain.from_iterable(takewhile(bool, pages))

    def files(self) -> list[str]:
        return [entry.file for entry in self.entries()]

    def entry(self, file: str) -> Entry:
        return (_ready_made() if file.startswith(troupe.BUILT_IN) else self.catalogue).entry(self._key(file))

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

    def include(self, files: Iterable[str]) -> bool:
        """Songs from outside the folder, at the next scan. Returns whether any is new."""
        new = {file for file in map(self._key, files) if file.startswith("/")} - self._outside
        self._outside |= new
        return bool(new)

    def scan(self) -> None:
        """Brings the catalogue up to date. In a collection, only a folder that has changed sets it going."""
        with self._scanning:
            places, index = self.places, self.catalogue.index
            if index.path and places == self._settled_on and not index.disturbed():
                return
            if (file := _index_file(places)) != index.path:
                index = _opened(file)
            if index.path:
                changed = self._scan_apart(index, index.path, places)
            elif changed := index.list_files(places) or bool(index.unexamined()) or index is not self.catalogue.index:
                index.examine_files(self.folder)
                self._catalogue = Catalogue(index)
            self._settled_on = None if changed else places  # a file may still be being copied in

    def copy_from(self, stick: Path) -> None:
        """A few files at its top, or in a folder there named "songs" or "maestro". A whole collection is left on it."""
        uncopied = map(Path, self.places.only_on(stick, {}))
        files = [path for path in uncopied if str(path.parent.relative_to(stick)).lower() in _COPIED_FROM]
        for path in files if len(files) <= _A_FEW else ():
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
                with self._adding:
                    path = self._keep(arrived, called or stem, true_ending(entry))
        except OSError as error:
            raise UserError(f"Cannot add {_file_name(stem, ending)} to {self.folder}: {error.strerror}.") from error
        if self._catalogue:
            index = self._catalogue.index
            index.put([(examine(path, path.name), stamp(path))], examined=True)
            index.find_listed_songs()
            self._catalogue = Catalogue(index)
        return path.name

    def _scan_apart(self, index: Index, path: Path, places: Places) -> bool:
        changed = False
        for seconds in chain(_SCAN_SECONDS, repeat(_SCAN_SECONDS[-1])):
            had_work = bool(index.unexamined(1))
            changed |= apart("assistant.music.index:update", path, places, seconds) or had_work
            if changed or index is not self.catalogue.index:
                self._catalogue = Catalogue(index)
            if not index.unexamined(1):
                break
        return changed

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
        raise UserError(f"{path.name} is not a song{'' if as_song else ' or a score'}: {entry.fault or _NO_TIMING}.")
    if entry.kind is Kind.PAGE:
        apart("assistant.sheets.reader:read", path)
    elif entry.kind is Kind.SCORE:
        from assistant.music import scores

        scores.as_written(path)
    return entry


def _index_file(places: Places) -> Path | None:
    """None for a few files, or if there can be no cache."""
    if next(islice(places.files(), _A_FEW, None), None):
        name = hashlib.sha256(repr((places.folder.absolute(), places.sticks)).encode()).hexdigest()[:16]
        with suppress(OSError):
            return platformdirs.user_cache_path("maestro", ensure_exists=True) / f"songs-{_INDEX_FORMAT}-{name}.db"
    return None


def _opened(file: Path | None) -> Index:
    """One that is damaged is removed, to be made afresh."""
    try:
        return Index(file)
    except sqlite3.Error:
        if file:
            with suppress(OSError):
                file.unlink()
        return Index()


def _file_name(stem: str, ending: str) -> str:
    stem = re.sub(r"[/\\]", " ", "".join(filter(str.isprintable, stem))).strip(". ")
    return (stem.encode()[:200].decode(errors="ignore") or "Untitled") + ending


@cache
def _ready_made() -> Catalogue:
    tunes = (Entry(sheet.source, Kind.SCORE, sheet.title) for sheet in troupe.characters().values())
    (index := Index()).put(((tune, "") for tune in tunes), examined=True)
    return Catalogue(index)
