"""Games played at random, aloud and from phones, in each way that Muse can be played."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from assistant.games.commands import FromSeat, Leave, Name, No, Number, Query, TableCommand, Yes
from assistant.games.events import applied
from assistant.games.muse import cards
from assistant.games.muse.commands import DealCards
from assistant.games.muse.game import Muse
from assistant.games.muse.state import CRISIS, PLAYED, OpenQuestion, Side, Wait, sheet
from assistant.games.muse.story_commands import HaveCards
from assistant.games.plan import Question, Refused
from assistant.games.players import Join, Rename
from assistant.language.graph import DICTATED_WORD
from assistant.language.speech import Line, Reply, Wording
from assistant.table.grammar import game_language
from tests.rig.muse import named

MUSE = Muse()
NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus")
WAYS = {"counted": "we have cards", "light": "play light", "open": "deal open hands", "secret": "deal secret hands"}
DICTATED = ("Mara", "the flood", "will Mara reach the lighthouse", "the {lamp} to a <b>", "Maren's goal", "the log")
GAMES_EACH_WAY = 10
LANGUAGE = game_language(MUSE, NAMES, "Maestro", {})[0]
read = cache(LANGUAGE.read)


def after(state, line):
    return applied(state, MUSE.decide(state, read(line)))


def begun(seats, seed=0):
    return applied(MUSE.blank, MUSE.begin(NAMES[:seats], MUSE.blank.house_rules, seed))


def a_command(state, seat, chance):
    spare = next(name for name in NAMES if name not in state.players)
    if chance.random() < 0.02:
        return Join(spare, True) if len(state.players) < 6 and chance.random() < 0.5 else Leave(seat, True)
    held = named(chance.choice(state.hand(seat) if state.dealt and state.hand(seat) else cards.DECK))
    likely = [f"play {held} on yes", f"play {held} on no", f"{seat} plays {held}", f"{seat} bids one", "cancel that"]
    anything = " ".join(LANGUAGE.graph.sample(chance)).replace(DICTATED_WORD, chance.choice(DICTATED))
    line = chance.choice([chance.choice(likely), anything, anything, chance.choice(MUSE.hints(state))])
    command = read(line)
    changes_deck = isinstance(command, DealCards | HaveCards)
    return None if isinstance(command, TableCommand) or changes_deck else command


def outcome(state, command, chance):
    """The events and the words. A question gets some answer."""
    try:
        if isinstance(command, Query):
            return [], MUSE.answer(state, command)
        events = MUSE.decide(state, command)
        return events, MUSE.report(state, events, applied(state, events))
    except Refused as refusal:
        return [], refusal.reason
    except Question as question:
        answer = question.then(chance.choice([Yes(), No(), Number(chance.randrange(4)), Name(state.present[0])]))
        return outcome(state, answer, chance) if answer else ([], question.text)


@cache
def played(way):
    """Each state of some games, with what the table was told on reaching it."""
    moments = []
    for seed in range(GAMES_EACH_WAY):
        chance = Random(f"{way} {seed}")
        state = after(begun(2 + seed % 5, seed), WAYS[way])
        state = after(state, "set us up") if seed % 2 else state
        for turn in range(250):
            if turn == 125:
                state = applied(state, MUSE.decide(state, Rename(state.players[-1], NAMES[-1])))
            seat = chance.choice([state.narrator or state.present[0], chance.choice(state.present)])
            if not state.ended and (command := a_command(state, seat, chance)):
                seated = not isinstance(command, Query | Leave | TableCommand) and chance.random() < 0.3
                events, said = outcome(state, FromSeat(seat, command) if seated else command, chance)
                moments.append((state := applied(state, events), said, bool(events)))
    return moments


def states(way):
    return [state for state, _, changed in played(way) if changed]


def reaches_the_end(state):
    """By the first hint alone, which is the one that "what now" gives first."""
    for _ in range(300):
        if state.ended:
            return True
        state = after(state, MUSE.hints(state)[0])
    return False


def test_the_games_go_everywhere():
    assert {state.waiting for way in WAYS for state in states(way)} == set(Wait)
    assert all(any(state.gone for state in states(way)) for way in WAYS)
    assert any(state.takeover and state.takeover.unpaid for state in states("secret"))


@pytest.mark.parametrize("way", WAYS)
def test_no_hint_is_ever_refused(way):
    for state in states(way):
        for hint in MUSE.hints(state):
            command = read(hint)
            with suppress(Question):
                assert (MUSE.answer if isinstance(command, Query) else MUSE.decide)(state, command), hint


@pytest.mark.parametrize("way", WAYS)
def test_what_now_leads_from_any_state_to_the_end_of_the_epilogue(way):
    for state in states(way)[::4]:
        assert reaches_the_end(state), state


@pytest.mark.parametrize("seats", [2, 3])
def test_what_now_leads_out_of_every_climax_however_the_tokens_lie(seats):
    """Counts above two, on a sheet or in a hand, change nothing."""
    climax = after(after(begun(seats), "Ana narrates"), "bring on the climax")
    sheets = [(None, 0), (None, 2), *product(climax.players, (1, 2))]
    for (yes, no), held in product(product(sheets, repeat=2), product((0, 1, 2)[: 5 - seats], repeat=seats)):
        owners = {side: owner for side, (owner, _) in zip(Side, (yes, no), strict=True) if owner}
        crisis = OpenQuestion("", owners, {Side.YES: yes[1], Side.NO: no[1]})
        tokens = dict(zip(climax.players, held, strict=True))
        assert reaches_the_end(replace(climax, questions={CRISIS: crisis}, tokens=tokens)), (crisis, tokens)


@pytest.mark.parametrize("way", WAYS)
def test_every_reply_is_made_of_lines_and_can_be_worded_in_all_its_variants(way):
    wording = Wording()
    for _, said, _ in played(way):
        reply = Reply(said)
        assert all(isinstance(line, Line) for line in filter(None, (*reply.lines, reply.prompt))), said
        assert wording.say(reply)


def face_up(state):
    showdowns = [*(result.showdown for result in state.results), *filter(None, [state.showdown])]
    revealed = [sheet(state.showdown.question, side) for side in Side] if state.waiting is Wait.TIDES else []
    on_show = {card for pile in (PLAYED, *revealed) for card in state.piles.get(pile, ())}
    return {card for each in showdowns for card in each.played}, on_show


def test_all_cards_are_accounted_for_and_no_secret_hand_leaks():
    for state, said, changed in played("secret"):
        if changed:
            assert sorted(card for pile in state.piles.values() for card in pile) == sorted(cards.DECK)
            once_played, on_show = face_up(state)
            words, public = f"{said} {MUSE.board(state)} {MUSE.hints(state)}", json.dumps(MUSE.public(state))
            assert {card for card in cards.DECK if named(card)[4:] in words} <= once_played
            for seat in state.players:
                sent = public + json.dumps(MUSE.seat_view(state, seat))
                assert set(re.findall(r'"([2-9TJQKA][CDHS])"', sent)) <= {*state.hand(seat), *on_show}
