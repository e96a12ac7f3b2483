"""Minds the songs folder during a game: notices what is dropped in, and has scores read behind the game's back."""

import glob
import os
from collections import deque
from concurrent.futures import Future
from pathlib import Path

from assistant.commands import GiveSheet
from assistant.errors import UserError
from assistant.games.protocol import Refused
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet
from assistant.songbook import Songbook, is_score, title
from assistant.workshop import Workshop, apart

_LOOK_EVERY = 3.0


class Librarian:
    def __init__(self, songbook: Songbook, workshop: Workshop):
        self._songbook = songbook
        self._workshop = workshop
        self._files = songbook.files()
        self._unwatched = 0.0
        self._sticks: set[Path] = set()
        self._reading: deque[tuple[str, Future[Sheet]]] = deque()

    def notices_new_songs(self, seconds: float) -> bool:
        self._unwatched += seconds
        if self._unwatched < _LOOK_EVERY:
            return False
        self._look_for_sticks()
        known, self._files, self._unwatched = self._files, self._songbook.files(), 0.0
        return known != self._files

    def find(self, song: str | None) -> str:
        if not song or song not in (*self._songbook.files(), *(s.source for s in troupe.characters().values())):
            raise Refused("I can't find that song. Ask what songs there are.")
        return song

    def read(self, player: str, song: str) -> None:
        path = troupe.locate(song, self._songbook.folder)
        if ready := next((sheet for sheet in troupe.characters().values() if sheet.source == song), None):
            return self._reading.append((player, Workshop().submit(lambda: ready)))
        if not is_score(song):
            raise Refused(f"{title(song)} is a recording. A sheet takes a score.")
        return self._reading.append((player, self._workshop.submit(apart, "assistant.sheets.reader:read", path)))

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
        present = {stick for stick in mounted if Songbook(stick).files() or any(stick.glob("*/"))}
        for stick in present - self._sticks:
            self._workshop.submit(self._songbook.copy_from, stick)
        self._sticks = present
