"""Minds the songs folder during a game: notices what is dropped in, and has scores read behind the game's back."""

import glob
import logging
import os
import sqlite3
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from functools import cache
from pathlib import Path

from assistant.errors import UserError
from assistant.games.commands import GiveSheet
from assistant.games.plan import Refused
from assistant.jobs import Worker, apart
from assistant.music.entries import Kind
from assistant.music.library import Library
from assistant.music.speech import say
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet

log = logging.getLogger(__name__)

_LOOK_EVERY = 3.0


class Importer:
    """A typed or recorded game must come out the same each time, so it waits for the index wherever that could
    change an answer. A live one never waits."""

    def __init__(self, library: Library, worker: Worker):
        self.library = library
        self._worker = worker
        self._patient = not getattr(worker, "in_background", False)
        self._unwatched = 0.0
        self._reading: deque[tuple[str, Future[Sheet]]] = deque()
        self._looking: Future[None] | None = None
        library.open(wait=self._patient)
        self._look()
        self._seen = library.catalogue

    def notices_new_songs(self, seconds: float) -> bool:
        self._unwatched += seconds
        if self._unwatched >= _LOOK_EVERY:
            self._look()
        known, self._seen = self._seen, self.library.catalogue
        return known is not self._seen

    def include(self, songs: Iterable[str]) -> None:
        """Songs from outside the folder, whose tags and playlists are wanted too."""
        if self.library.include(songs):
            self._look()

    def find(self, song: str | None, sheets: bool = False) -> str:
        """By its file, number or title."""
        catalogue = self.library.catalogue
        if song and self._patient and self._looking and not (catalogue.exactly(song) or catalogue.numbered(song)):
            self._looking.result()
        if not (found := self.library.find(song, sheets)):
            raise Refused(say("library.no_such", words=song[:60]) if song else say("library.not_found"))
        if (entry := self.library.entry(found)).fault:
            raise Refused(say("library.faulty", title=entry.title, fault=entry.fault))
        return found

    def find_song(self, song: str | None) -> str:
        entry = self.library.entry(found := self.find(song))
        if not entry.is_song:
            raise Refused(say("library.no_timing", title=entry.title))
        if entry.kind is Kind.PLAYLIST and not self.library.catalogue.songs_in(found):
            raise Refused(say("library.empty_playlist", title=entry.title))
        return found

    def find_score(self, song: str | None) -> str:
        entry = self.library.entry(found := self.find(song, sheets=True))
        if not entry.is_sheet:
            raise Refused(say("library.no_score", title=entry.title))
        return found

    def read(self, player: str, song: str) -> None:
        if ready := next((sheet for sheet in troupe.characters().values() if sheet.source == song), None):
            return self._reading.append((player, Worker().submit(lambda: ready)))
        path = self.library.path(song)
        return self._reading.append((player, self._worker.submit(apart, "assistant.sheets.reader:read", path)))

    def finished(self) -> GiveSheet | None:
        """The next sheet that has been read. Raises Refused if it could not be."""
        if not self._reading or not self._reading[0][1].done():
            return None
        player, future = self._reading.popleft()
        try:
            future.result().check_seatable()
        except UserError as error:
            raise Refused(str(error)) from error
        return GiveSheet(player, future.result())

    def forget(self) -> None:
        self._reading.clear()

    def _look(self) -> None:
        self._unwatched = 0.0
        if not self._looking or self._looking.done():
            self._looking = _indexer(self._patient).submit(self._scan)
            if self._patient and not self.library.catalogue.index.path:
                self._looking.result()

    def _scan(self) -> None:
        """MAESTRO_MEDIA is a pattern for the folders where sticks are mounted. Only the installed service sets it."""
        library, mounted = self.library, map(Path, glob.glob(os.environ.get("MAESTRO_MEDIA", "")))  # noqa: PTH207
        present = {stick for stick in mounted if glob.glob("*", root_dir=stick)}  # noqa: PTH207
        for stick in present - set(library.sticks):
            library.copy_from(stick)
        library.sticks = tuple(sorted(present))
        try:
            library.scan()
        except (UserError, sqlite3.Error) as error:
            log.warning("Cannot index %s: %s", library.folder, error)


@cache
def _indexer(is_waited_for: bool) -> Worker:
    """Of its own, so that a large stick holds up nothing else."""
    return Worker(in_background=True, niceness=0 if is_waited_for else 15)
