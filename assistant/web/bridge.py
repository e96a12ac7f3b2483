"""The table's side of the phones: what they ask is done here, and what they see is made. All on the game's thread."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, Protocol

from assistant.games.plan import Plan, Question, Refused
from assistant.language.phrase import Command
from assistant.language.speech import PlainWording, Reply
from assistant.sheets.sheet import Sheet
from assistant.table.clock import Alarm
from assistant.table.dialogue import Dialogue, Response
from assistant.table.table import Table
from assistant.views.checkup import Checkup
from assistant.views.snapshot import Snapshot, Standing
from assistant.web import addresses, options, staffs
from assistant.web.offers import Offers
from assistant.web.orders import Order, Stamps
from assistant.web.pairing import Pairing
from assistant.web.speech import say

_RESEND_SECONDS = 5
_REMEMBERED_TAPS = 200
_GONE_AFTER = 20 * 60
"""Seconds. A phone may sleep through the longest scene, and its player is still waited for."""


class Host(Protocol):
    """What phones may ask of the running application."""

    table: Table
    dialogue: Dialogue
    now: float
    checkup: Checkup | None

    @property
    def snapshot(self) -> Snapshot: ...

    def from_phone(self, seat: str | None, order: str | Command) -> Response: ...

    def notice(self, text: str) -> None: ...


class Bridge:
    """Between the phones and the table. A picture is made only when a phone wants it, and once for each seat."""

    def __init__(self, app: Host, pairing: Pairing, port: int):
        self.app, self.pairing, self.port = app, pairing, port
        self.on_change: Callable[[], object] = int
        self._stamps = Stamps()
        self._offers = Offers(app.dialogue, self._stamps)
        self._pictures: dict[str | None, dict[str, Any]] = {}
        self._standing: Standing | None = None
        self._sent_at = 0.0
        self._roster: tuple[object, Sequence[str]] = None, ()
        self._last_seen: dict[str, float] = {}
        self._taps: OrderedDict[tuple[str, str], Response] = OrderedDict()

    @property
    def code(self) -> str:
        return self.pairing.code

    @property
    def address(self) -> str:
        return addresses.for_phones(self.app.table.settings.phones.address, self.port)

    # What phones see

    def refresh(self, snapshot: Snapshot) -> None:
        """A picture goes out every few seconds even if nothing has changed, so that silence means a lost line."""
        if snapshot.standing is not self._standing:
            self._standing = snapshot.standing
            self._follow_renaming(snapshot.standing)
            self._redraw()
        elif snapshot.now - self._sent_at >= _RESEND_SECONDS:
            self._sent_at = snapshot.now
            self.on_change()

    def picture(self, phone: str) -> dict[str, Any]:
        """This is the one place where a seat's view meets a phone."""
        seat, snapshot = self._attend(phone), self.app.snapshot
        if seat not in self._pictures:
            self._pictures[seat] = self._draw(snapshot.standing, seat)
        return {**self._pictures[seat], "state": snapshot.state}

    def sheet(self, phone: str) -> Sheet | None:
        return self._sheet_of(self._attend(phone))

    def options(self) -> dict[str, Any]:
        return {**options.for_set_up(self.app.table), "checkup": self.app.checkup is not None}

    # What phones do

    def sit(self, phone: str, seat: str) -> str:
        """It is said aloud, so that nobody looks at another's cards unseen."""
        if held := self._attend(phone):
            raise Refused(say("seat.held", player=held))
        if seat not in self.app.snapshot.standing.players:
            raise Refused(say("seat.none"))
        said = say("seat.taken" if self.pairing.sit(phone, seat) else "seat.wanted", player=seat)
        self.app.notice(said)
        self._attend(phone)
        return said

    def leave(self, phone: str) -> None:
        if seat := self._attend(phone):
            self.pairing.leave(phone)
            self.app.notice(say("seat.left", player=seat))
            self._attend(phone)

    def hand_over(self, seat: str) -> None:
        self.pairing.hand_over(seat)

    def take(self, phone: str, order: Order) -> Response:
        return self.act(phone, order.tap, order.for_table(self.app.table), order.against)

    def act(self, phone: str, tap: str, order: str | Command, against: str | None = None) -> Response:
        """A tap that arrives twice acts once, and one made against a state that has passed does nothing."""
        seat = self._attend(phone)
        if tap and (earlier := self._taps.get((phone, tap))):
            return earlier
        if against and not self._stamps.holds(against):
            return Response(None, "refused", say("order.stale"))
        response = self._taps[phone, tap] = self.app.from_phone(seat, order)
        if len(self._taps) > _REMEMBERED_TAPS:
            self._taps.popitem(last=False)
        self.refresh(self.app.snapshot)
        self._redraw()  # a question for one seat changes nothing that the table sees
        return response

    def weigh(self, phone: str, order: Order) -> Response:
        """Whether an order would be taken, and if not, why. Nothing changes."""
        seat, table = self._attend(phone), self.app.table
        if not isinstance(command := order.for_table(table), Command):
            raise Refused(say("order.malformed"))
        match self.app.dialogue.outcome_for(seat, command):
            case Plan():
                return Response(None, "done", "")
            case Question(text=text):
                return Response(None, "asked", table.wording.peek(text))
            case Refused(reason=reason):
                return Response(None, "refused", table.wording.peek(reason))

    def _attend(self, phone: str) -> str | None:
        """Notes that the phone is here, and gives its seat in this game."""
        self.refresh(self.app.snapshot)
        self._last_seen[phone] = self.app.now
        if self._present() != self.app.table.on_phones:
            self._redraw()
        seat = self.pairing.seat(phone)
        return seat if seat in self._roster[1] else None

    def _present(self) -> frozenset[str]:
        """A seat outlasts the evening, so only phones that have been here lately count."""
        here = (phone for phone, seen in self._last_seen.items() if self.app.now - seen < _GONE_AFTER)
        return frozenset(seat for seat in map(self.pairing.seat, here) if seat and seat in self._roster[1])

    def _follow_renaming(self, standing: Standing) -> None:
        (game, before), self._roster = self._roster, (standing.public.get("id"), standing.players)
        if game == self._roster[0] and before != standing.players:
            self.pairing.rename(dict(zip(before, standing.players, strict=False)))

    def _redraw(self) -> None:
        self.app.table.on_phones = self._present()
        self._stamps.follow(self.app.dialogue)
        self._offers, self._pictures = Offers(self.app.dialogue, self._stamps), {}
        self._sent_at = self.app.now
        self.on_change()

    def _draw(self, standing: Standing, seat: str | None) -> dict[str, Any]:
        session, taken, sheet = self.app.table.session, self.pairing.taken(), self._sheet_of(seat)
        return {
            "board": asdict(standing.board),
            "heard": standing.heard,
            "said": standing.said,
            "prompt": PlainWording(self.app.table.wording.genre).say(Reply(self.app.table.prompt)),
            "hints": list(standing.hints),
            "asking": standing.asking,
            "seats": [{"name": name, "taken": name in taken} for name in standing.players],
            "warnings": {"amber": Alarm.AMBER.value, "red": Alarm.RED.value},
            "volume": standing.volume,
            "pace": session and session.seating.pace,
            "page": bool(session and session.game.has_page),
            "stamps": self._stamps.now,
            "buttons": self._offers.buttons(seat),
            "question": self._offers.question(seat),
            "seat": seat,
            "mine": session.game.seat_view(session.state, seat) if session and seat else None,
            "sheet": sheet and staffs.summary(sheet),
        }

    def _sheet_of(self, seat: str | None) -> Sheet | None:
        session = self.app.table.session
        return session.game.sheets(session.state).get(seat) if session and seat else None
