"""Puts the evening on the table's screen."""

from functools import cache

import segno

from assistant.runtime.app import App
from hardware.screen import Screen
from hardware.title_card import Card

_REDRAW_SECONDS = 30
"""Even with nothing said: the machine's address may have changed."""


class TableScreen:
    def __init__(self, screen: Screen):
        self._screen = screen
        self._made_for: object = None

    def refresh(self, app: App) -> None:
        clock, dialogue = app.table.clock, app.dialogue
        moment = app.replies, app.attentive, dialogue.asking, dialogue.asleep, app.now // _REDRAW_SECONDS
        if moment != self._made_for:
            self._made_for, self._card = moment, card(app)
        self._screen.show(self._card, (clock.digits, clock.colour, clock.paused) if clock else None)


def card(app: App) -> Card:
    table, phones = app.table, app.dialogue.phones
    board, wake_word = table.board, table.settings.wake_word
    hints = " · ".join(app.dialogue.hints[:3]) if not app.dialogue.asleep else "listen"
    return Card(
        board.heading,
        board.details,
        board.standings,
        board.spotlight,
        app.latest.heard or "",
        app.latest.said,
        f"Listening: {hints}" if app.attentive else f"“{wake_word}…” {hints}",
        app.attentive,
        table.clock is not None,
        _qr(f"http://{phones.address}/#{phones.code}") if phones else (),
        f"{phones.address}\ncode {phones.code}" if phones else "",
    )


@cache
def _qr(address: str) -> tuple[bytes, ...]:
    return tuple(map(bytes, segno.make(address, error="L", micro=False).matrix))
