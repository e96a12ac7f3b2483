"""Minds the songs folder during a game: notices what is dropped in, and has scores read behind the game's back."""

from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future

from assistant.commands import GiveSheet
from assistant.errors import UserError
from assistant.games.protocol import Refused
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
        self._reading: deque[tuple[str, Future[Sheet]]] = deque()

    def notices_new_songs(self, seconds: float) -> bool:
        self._unwatched += seconds
        if self._unwatched < _LOOK_EVERY:
            return False
        known, self._files, self._unwatched = self._files, self._songbook.files(), 0.0
        return known != self._files

    def find(self, song: str | None) -> str:
        if not song or song not in self._songbook.files():
            raise Refused("I can't find that song. Ask what songs there are.")
        return song

    def read(self, player: str, song: str) -> None:
        if not is_score(song):
            raise Refused(f"{title(song)} is a recording. A sheet takes a score.")
        path = self._songbook.folder / song
        self._reading.append((player, self._workshop.submit(apart, "assistant.sheets.reader:read", path)))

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

    def as_song(self, player: str, sheet: Sheet, chosen: Mapping[str, str]) -> dict[str, str]:
        """A player who has no recording has their score played."""
        silent = not self._songbook.song_of(player, chosen) and not sheet.source.lower().endswith(".pdf")
        return {player: sheet.source} if silent else {}
