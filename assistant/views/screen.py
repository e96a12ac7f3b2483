"""Puts a Snapshot on the table's screen."""

from functools import cache

import segno

from assistant.views.snapshot import Snapshot
from hardware.screen import Screen
from hardware.title_card import Card


class TableScreen:
    """Makes a new card only when something on it has changed."""

    def __init__(self, screen: Screen):
        self._screen = screen
        self._made_for: object = None

    def refresh(self, snapshot: Snapshot) -> None:
        if (shown := (snapshot.standing, snapshot.attentive)) != self._made_for:
            self._made_for, self._card = shown, card(snapshot)
        clock = snapshot.clock
        self._screen.show(self._card, (clock.digits, clock.colour, clock.paused) if clock else None)


def card(snapshot: Snapshot) -> Card:
    standing = snapshot.standing
    board, phones = standing.board, standing.phones
    hints = "listen" if standing.asleep else " · ".join(standing.hints[:3])
    return Card(
        board.heading,
        board.details,
        board.standings,
        board.spotlight,
        standing.heard or "",
        standing.said,
        f"Listening: {hints}" if snapshot.attentive else f"“{standing.wake_word}…” {hints}",
        snapshot.attentive,
        snapshot.clock is not None,
        _qr(f"http://{phones.address}/#{phones.code}") if phones else (),
        f"{phones.address}\ncode {phones.code}" if phones else "",
    )


@cache
def _qr(address: str) -> tuple[bytes, ...]:
    return tuple(map(bytes, segno.make(address, error="L", micro=False).matrix))
