"""Dealt games, played at random from phones and aloud."""

import json
import re
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.games.commands import FromSeat, Query, TableCommand, Yes
from assistant.games.events import applied
from assistant.games.muse import cards
from assistant.games.muse.commands import DealCards
from assistant.games.muse.game import Muse
from assistant.games.muse.state import PLAYED, Side, Wait, sheet
from assistant.games.muse.story_commands import HaveCards
from assistant.games.plan import Question, Refused
from assistant.table.grammar import game_language
from tests.rig.muse import named, towards_the_end

MUSE = Muse()
NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eve", "Finn")
LANGUAGES = {seats: game_language(MUSE, NAMES[:seats], "Maestro", {})[0] for seats in range(2, 7)}


def a_line(state, seat, chance):
    held = named(chance.choice(state.hand(seat) or ["AS"]))
    likely = [
        f"play {held} on yes",
        f"play {held} on no",
        "start showdown",
        f"I play {held}",
        "draw a card",
        "I bid one",
    ]
    anything = " ".join(LANGUAGES[len(state.players)].graph.sample(chance))
    return chance.choice([*likely, anything, anything, chance.choice(MUSE.hints(state))])


def play(seed, seats):
    """Yields each state of a game, with what the table was told on reaching it."""
    chance, read = Random(seed), LANGUAGES[seats].read
    state = applied(MUSE.blank, MUSE.begin(NAMES[:seats], MUSE.blank.house_rules, seed))
    state = applied(state, MUSE.decide(state, read("deal secret hands")))
    for _ in range(chance.randrange(900)):
        seat = chance.choice([state.narrator or "Ana", chance.choice(state.players)])
        command = read(a_line(state, seat, chance))
        if command and not isinstance(command, TableCommand) and command not in (DealCards("open"), HaveCards()):
            with suppress(Refused, Question):
                if isinstance(command, Query):
                    yield state, MUSE.answer(state, command)
                    continue
                try:
                    events = MUSE.decide(state, FromSeat(seat, command) if chance.random() < 0.5 else command)
                except Question as question:
                    leaving = "leaves" in str(question)
                    events = MUSE.decide(state, question.then(Yes()) if leaving else Yes())
                before, state = state, applied(state, events)
                yield state, MUSE.report(before, events, state)
    for _ in range(200):
        if not state.over:
            state = applied(state, MUSE.decide(state, read(towards_the_end(MUSE.public(state)))))
            yield state, ""


def face_up(state):
    showdowns = [result.showdown for result in state.results] + [state.showdown] * bool(state.showdown)
    revealed = [sheet(state.showdown.question, side) for side in Side] if state.waiting is Wait.TIDES else []
    return {card for each in showdowns for card in each.played}, {
        c for p in (PLAYED, *revealed) for c in state.piles.get(p, ())
    }


@settings(max_examples=40)
@given(seed=st.integers(0, 2**32), seats=st.integers(2, 6))
def test_all_cards_are_accounted_for_no_hand_leaks_and_the_game_can_end(seed, seats):
    for state, said in play(seed, seats):
        assert sorted(card for pile in state.piles.values() for card in pile) == sorted(cards.DECK)
        once_played, on_show = face_up(state)
        words = f"{said} {MUSE.board(state)}"
        assert {card for card in cards.DECK if named(card)[4:] in words} <= once_played
        for seat in state.players:
            sent = json.dumps([MUSE.public(state), MUSE.seat_view(state, seat)])
            assert set(re.findall(r'"([2-9TJQKA][CDHS])"', sent)) <= {*state.hand(seat), *on_show}
    assert state.over
