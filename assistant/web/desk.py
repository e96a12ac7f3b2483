"""The table's side of the phones: what they ask is done here, on the game's own thread, and what they see is made."""

import fcntl
import socket
from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from assistant.clock import Alarm
from assistant.dialogue import Reply
from assistant.evening import Evening
from assistant.games.protocol import Refused
from assistant.games.shelf import GAMES
from assistant.language.phrase import Command
from assistant.sheets import troupe
from assistant.songbook import is_score, title
from assistant.web.door import Door

_RESEND_SECONDS = 5
_ADDRESS_SECONDS = 20
_GET_ADDRESS = 0x8915  # SIOCGIFADDR
_REMEMBERED_TAPS = 200


class Desk:
    def __init__(self, evening: Evening, door: Door, port: int):
        self.evening, self.door, self.port = evening, door, port
        self.on_change: Callable[[], object] = int
        self._pictures: tuple[dict[str, Any], Mapping[str, Any]] = {}, {}
        self._drawn: tuple[int, float] | None = None
        self._taps: OrderedDict[tuple[str, str], Reply] = OrderedDict()

    @property
    def code(self) -> str:
        return self.door.code

    @property
    def address(self) -> str:
        listening_on = self.evening.table.settings.phones.address
        host = _own_address(self.evening.now // _ADDRESS_SECONDS) if listening_on == "0.0.0.0" else listening_on
        return f"{host}:{self.port}"

    def hand_over(self, seat: str) -> None:
        self.door.hand_over(seat)

    def picture(self, phone: str) -> dict[str, Any]:
        """Called from the server's thread. This is the one place where a seat's view meets a phone."""
        (shared, seats), seat = self._pictures, self.door.seat(phone)
        return {**shared, "seat": seat if seat in seats else None, "mine": seats.get(seat or "")}

    def refresh(self, evening: Evening) -> None:
        if self._drawn == (drawn := (evening.replies, evening.now // _RESEND_SECONDS)):
            return
        table, sitting, self._drawn = evening.table, evening.table.sitting, drawn
        players = sitting.seating.players if sitting else ()
        shared = {
            "state": table.public(),
            "board": asdict(table.board),
            "heard": evening.latest.heard,
            "said": evening.latest.said,
            "hints": list(evening.dialogue.hints),
            "asking": evening.dialogue.asking,
            "seats": [{"name": name, "taken": name in self.door.taken()} for name in players],
            "warnings": {"amber": Alarm.AMBER.value, "red": Alarm.RED.value},
            "volume": dict(table.jukebox.volume),
        }
        self._pictures = shared, {name: sitting.game.seat_view(sitting.state, name) for name in players if sitting}
        self.on_change()

    def options(self) -> dict[str, Any]:
        table = self.evening.table
        files, chosen = table.jukebox.songbook.files(), table.sitting.seating.songs if table.sitting else {}
        songs = {name: table.jukebox.songbook.song_of(name, chosen) for name in table.public()["players"]}
        return {
            "games": [
                {"name": name, "title": game.title, "rules": asdict(getattr(table.settings, name))}
                for name, game in GAMES.items()
            ],
            "files": [{"file": file, "title": title(file), "score": is_score(file)} for file in files],
            "characters": [{"file": sheet.source, "title": sheet.title} for sheet in troupe.characters().values()],
            "songs": {name: title(song.name) for name, song in songs.items() if song},
            "earlier": [asdict(listing) for listing in table.journal.games(most=50)],
        }

    def sit(self, phone: str, seat: str) -> str:
        sitting = self.evening.table.sitting
        players = sitting.seating.players if sitting else ()
        if seat not in players:
            raise Refused("There is no such seat.")
        if self.door.seat(phone) in players:
            raise Refused(f"This phone is {self.door.seat(phone)}'s.")
        # Both are said aloud, so that nobody looks at another's cards unseen.
        seated = self.door.sit(phone, seat)
        asked = f"A new phone wants {seat}'s seat. If that's right, say: hand over {seat}'s seat."
        self.evening.notice(said := f"{seat}'s phone is in." if seated else asked)
        self.refresh(self.evening)
        return said

    def act(self, phone: str, tap: str, order: str | Command) -> Reply:
        """A tap that arrives twice acts once."""
        if (phone, tap) not in self._taps:
            self._taps[phone, tap] = self.evening.from_phone(self.picture(phone)["seat"], order)
            if len(self._taps) > _REMEMBERED_TAPS:
                self._taps.popitem(last=False)
            self.refresh(self.evening)
        return self._taps[phone, tap]


@lru_cache(maxsize=1)
def _own_address(_when: float) -> str:
    """The first that an interface has, besides loopback. Wi-Fi may come up long after the table does."""
    with socket.socket() as probe:
        for _, interface in sorted(socket.if_nameindex(), key=lambda each: not each[1].startswith(("w", "e"))):
            with suppress(OSError):
                answer = fcntl.ioctl(probe, _GET_ADDRESS, interface.encode().ljust(40, b"\0"))
                if not (address := socket.inet_ntoa(answer[20:24])).startswith("127."):
                    return address
    return "localhost"
