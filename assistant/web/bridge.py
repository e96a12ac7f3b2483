"""The table's side of the phones: what they ask is done here, on the game's own thread, and what they see is made."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, Protocol

import ifaddr

from assistant.games.plan import Refused
from assistant.games.shelf import GAMES
from assistant.language.phrase import Command
from assistant.music.library import is_score, title
from assistant.sheets import troupe
from assistant.table.clock import Alarm
from assistant.table.dialogue import Response
from assistant.table.table import Table
from assistant.views.snapshot import Snapshot, Standing
from assistant.web.pairing import Pairing

_RESEND_SECONDS = 5
_REMEMBERED_TAPS = 200


class Host(Protocol):
    """What phones may ask of the running application."""

    table: Table

    @property
    def snapshot(self) -> Snapshot: ...

    def from_phone(self, seat: str | None, order: str | Command) -> Response: ...

    def notice(self, text: str) -> None: ...


class Bridge:
    """Between the server's thread and the table's."""

    def __init__(self, app: Host, pairing: Pairing, port: int):
        self.app, self.pairing, self.port = app, pairing, port
        self.on_change: Callable[[], object] = int
        self._pictures: tuple[dict[str, Any], Mapping[str, Any]] = {}, {}
        self._drawn: tuple[Standing, float] | None = None
        self._taps: OrderedDict[tuple[str, str], Response] = OrderedDict()

    @property
    def code(self) -> str:
        return self.pairing.code

    @property
    def address(self) -> str:
        listening_on = self.app.table.settings.phones.address
        host = _own_address() if listening_on == "0.0.0.0" else listening_on
        return f"{host}:{self.port}"

    def hand_over(self, seat: str) -> None:
        self.pairing.hand_over(seat)

    def picture(self, phone: str) -> dict[str, Any]:
        """Called from the server's thread. This is the one place where a seat's view meets a phone."""
        (shared, seats), seat = self._pictures, self.pairing.seat(phone)
        return {**shared, "seat": seat if seat in seats else None, "mine": seats.get(seat or "")}

    def refresh(self, snapshot: Snapshot) -> None:
        standing, session = snapshot.standing, self.app.table.session
        if self._drawn and self._drawn[0] is standing and snapshot.now - self._drawn[1] < _RESEND_SECONDS:
            return
        self._drawn, players = (standing, snapshot.now), standing.players
        shared = {
            "state": snapshot.state,
            "board": asdict(standing.board),
            "heard": standing.heard,
            "said": standing.said,
            "hints": list(standing.hints),
            "asking": standing.asking,
            "seats": [{"name": name, "taken": name in self.pairing.taken()} for name in players],
            "warnings": {"amber": Alarm.AMBER.value, "red": Alarm.RED.value},
            "volume": standing.volume,
        }
        self._pictures = shared, {name: session.game.seat_view(session.state, name) for name in players if session}
        self.on_change()

    def options(self) -> dict[str, Any]:
        table = self.app.table
        files, chosen = table.library.files(), table.session.seating.songs if table.session else {}
        songs = {name: table.library.song_of(name, chosen) for name in table.public()["players"]}
        return {
            "games": [
                {
                    "name": name,
                    "title": game.title,
                    "rules": asdict(getattr(table.settings, name)),
                    "ready_made": game.ready_made,
                }
                for name, game in GAMES.items()
            ],
            "files": [{"file": file, "title": title(file), "score": is_score(file)} for file in files],
            "characters": [{"file": sheet.source, "title": sheet.title} for sheet in troupe.characters().values()],
            "songs": {name: title(song.name) for name, song in songs.items() if song},
            "earlier": [asdict(listing) for listing in table.journal.games(most=50)],
        }

    def sit(self, phone: str, seat: str) -> str:
        session = self.app.table.session
        players = session.seating.players if session else ()
        if seat not in players:
            raise Refused("There is no such seat.")
        if self.pairing.seat(phone) in players:
            raise Refused(f"This phone is {self.pairing.seat(phone)}'s.")
        # Both are said aloud, so that nobody looks at another's cards unseen.
        seated = self.pairing.sit(phone, seat)
        asked = f"A new phone wants {seat}'s seat. If that's right, say: hand over {seat}'s seat."
        self.app.notice(said := f"{seat}'s phone is in." if seated else asked)
        self.refresh(self.app.snapshot)
        return said

    def act(self, phone: str, tap: str, order: str | Command) -> Response:
        """A tap that arrives twice acts once."""
        if (phone, tap) not in self._taps:
            self._taps[phone, tap] = self.app.from_phone(self.picture(phone)["seat"], order)
            if len(self._taps) > _REMEMBERED_TAPS:
                self._taps.popitem(last=False)
            self.refresh(self.app.snapshot)
        return self._taps[phone, tap]


def _own_address() -> str:
    """The first that an interface has, besides loopback. Wi-Fi may come up long after the table does."""
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: not adapter.name.startswith(("w", "e")))
    addresses = (str(each.ip) for adapter in adapters for each in adapter.ips if each.is_IPv4)
    return next((address for address in addresses if not address.startswith("127.")), "localhost")
