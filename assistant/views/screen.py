"""Puts a Snapshot on the table's screen."""

from functools import cache

import segno

from assistant.games.controls import Tableau
from assistant.games.look import Look
from assistant.games.shelf import GAMES
from assistant.views.snapshot import Snapshot
from hardware.screen import Screen
from hardware.title_card import Card, Slip, Style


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
    board, phones, game = standing.board, standing.phones, GAMES.get(standing.public["game"])
    tableau = game.controls.tableau(standing.public) if game and standing.players else Tableau()
    hints = "listen" if standing.asleep else " · ".join(standing.hints[:3])
    wifi = phones.wifi if phones else None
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
        f"{'2. Open' if wifi else 'Phones:'}\n{phones.address}\ncode {phones.code}" if phones else "",
        _qr(wifi.qr) if wifi else (),
        f"1. Join Wi-Fi\n{wifi.name}\n{wifi.password}" if wifi else "",
        tuple(Slip(**vars(plaque)) for plaque in tableau.plaques),
        tableau.story,
        _style(game.look if game else Look()),
    )


def _style(look: Look) -> Style:
    colours = look.night, look.text, look.dim, look.accent, look.paper, look.ink, look.pen
    return Style(*colours, look.heading.path, look.words.path, look.capitals, blinds=look.light == "blinds")


@cache
def _qr(text: str) -> tuple[bytes, ...]:
    return tuple(map(bytes, segno.make(text, error="L", micro=False).matrix))
