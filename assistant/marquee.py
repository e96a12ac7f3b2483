"""Puts the evening on the table's screen."""

from functools import cache

import segno

from assistant.evening import Evening
from hardware.screen import Screen
from hardware.title_card import Card

_REDRAW_SECONDS = 30
"""Even with nothing said: the machine's address may have changed."""


class Marquee:
    def __init__(self, screen: Screen):
        self._screen = screen
        self._made_for: object = None

    def refresh(self, evening: Evening) -> None:
        clock, dialogue = evening.table.clock, evening.dialogue
        moment = evening.replies, evening.attentive, dialogue.asking, dialogue.asleep, evening.now // _REDRAW_SECONDS
        if moment != self._made_for:
            self._made_for, self._card = moment, card(evening)
        self._screen.show(self._card, (clock.digits, clock.colour, clock.paused) if clock else None)


def card(evening: Evening) -> Card:
    table, phones = evening.table, evening.dialogue.phones
    board, wake_word = table.board, table.settings.wake_word
    hints = " · ".join(evening.dialogue.hints[:3]) if not evening.dialogue.asleep else "listen"
    return Card(
        board.heading,
        board.details,
        board.standings,
        board.spotlight,
        evening.latest.heard or "",
        evening.latest.said,
        f"Listening: {hints}" if evening.attentive else f"“{wake_word}…” {hints}",
        evening.attentive,
        table.clock is not None,
        _qr(f"http://{phones.address}/#{phones.code}") if phones else (),
        f"{phones.address}\ncode {phones.code}" if phones else "",
    )


@cache
def _qr(address: str) -> tuple[bytes, ...]:
    return tuple(map(bytes, segno.make(address, error="L", micro=False).matrix))
