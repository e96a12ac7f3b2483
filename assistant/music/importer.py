"""Minds the songs folder during a game: notices what is dropped in, and has scores read behind the game's back."""

import glob
import os
from collections import deque
from concurrent.futures import Future
from pathlib import Path

from assistant.errors import UserError
from assistant.games.commands import GiveSheet
from assistant.games.plan import Refused
from assistant.jobs import Worker, apart
from assistant.music.library import Library, is_score, title
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet

_LOOK_EVERY = 3.0


class Importer:
    def __init__(self, library: Library, worker: Worker):
        self._library = library
        self._worker = worker
        self._files = library.files()
        self._unwatched = 0.0
        self._sticks: set[Path] = set()
        self._reading: deque[tuple[str, Future[Sheet]]] = deque()

    def notices_new_songs(self, seconds: float) -> bool:
        self._unwatched += seconds
        if self._unwatched < _LOOK_EVERY:
            return False
        self._look_for_sticks()
        known, self._files, self._unwatched = self._files, self._library.files(), 0.0
        return known != self._files

    def find(self, song: str | None) -> str:
        if not song or song not in (*self._library.files(), *(s.source for s in troupe.characters().values())):
            raise Refused("I can't find that song. Ask what songs there are.")
        return song

    def find_score(self, song: str | None) -> str:
        found = self.find(song)
        if not is_score(troupe.locate(found).name):
            raise Refused(f"{title(found)} is a recording. A sheet takes a score.")
        return found

    def read(self, player: str, song: str) -> None:
        path = troupe.locate(song, self._library.folder)
        if ready := next((sheet for sheet in troupe.characters().values() if sheet.source == song), None):
            return self._reading.append((player, Worker().submit(lambda: ready)))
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

    def _look_for_sticks(self) -> None:
        """MAESTRO_MEDIA is a pattern for the folders where they are mounted. Only the installed service sets it."""
        mounted = [Path(found) for found in glob.glob(os.environ.get("MAESTRO_MEDIA", ""))]  # noqa: PTH207
        present = {stick for stick in mounted if Library(stick).files() or any(stick.glob("*/"))}
        for stick in present - self._sticks:
            self._worker.submit(self._library.copy_from, stick)
        self._sticks = present
