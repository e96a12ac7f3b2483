"""Dealt hands that only their own phones see."""

import json

import pytest

from assistant.games.commands import FromSeat
from assistant.games.muse import cards
from assistant.games.muse import commands as c
from assistant.games.plan import Refused
from tests.rig.muse import at_table, named


@pytest.fixture
def game(sit):
    return at_table(sit, "deal secret hands; Ana narrates")


def hand(game, player):
    return game.table.session.state.hand(player)


def from_phone(game, seat, line):
    return game.app.dialogue.from_phone(seat, line)[0]


@pytest.mark.parametrize("seat", [None, "Cleo"])
@pytest.mark.parametrize(
    ("before", "probe"),
    [
        ("why", "Ana plays {} on yes"),
        ("why", "play {} on yes"),
        ("end turn", "Ana bids {}"),
        ("jump in; Ben bids one", "Ana matches with {}"),
        ("why", "Ana discards {}"),
    ],
)
def test_another_phone_can_neither_play_a_hand_nor_learn_what_is_in_it(game, seat, before, probe):
    game.say(before)
    standing = game.table.session.state
    held, lacked = hand(game, "Ana")[0], hand(game, "Dev")[0]
    replies = [from_phone(game, seat, probe.format(named(card))) for card in (held, lacked)]
    assert {reply.status for reply in replies} == {"refused"}
    assert replies[0].said == replies[1].said
    assert game.table.session.state == standing


@pytest.mark.parametrize("line", ["card on yes", "card on yes for the log", "draw a card", "what does Ana have"])
def test_a_phone_with_no_seat_cannot_use_a_hand_without_naming_a_card_either(game, line):
    assert from_phone(game, None, line).status == "refused"


def test_the_seat_and_the_voice_at_the_table_both_can(game):
    assert from_phone(game, "Ana", f"play {named(hand(game, 'Ana')[0])} on yes").status == "done"
    game.say("card on no")
    assert game.each("cards") == [2, 2, 3, 3]


def test_a_jump_in_that_cancels_a_support_shows_nobody_the_card_or_the_bid(game):
    dealt, session = {name: set(hand(game, name)) for name in game.state["players"]}, game.table.session
    for line in ("card on yes", "jump in", "Cleo bids one", "no more bids", "cancel that"):
        said = game.say(line)
        assert not any(named(card)[4:] in said for card in cards.DECK)
        seen = json.dumps([game.state, *(session.game.seat_view(session.state, seat) for seat in ("Ben", "Dev"))])
        assert not any(f'"{card}"' in seen for card in dealt["Ana"] | dealt["Cleo"])
    assert dealt["Ana"] < set(hand(game, "Ana")) < dealt["Ana"] | dealt["Cleo"]
    assert game.state["questions"][1]["yes"] == {"owner": None, "count": 0}


def test_the_narrator_whose_support_is_at_stake_may_match_from_her_phone(game):
    assert game.say("card on yes; jump in; Cleo bids one").endswith("does Ben or Ana match?")
    assert from_phone(game, "Ana", "I match").status == "done"
    assert (game.state["narrator"], game.state["questions"][1]["yes"]["owner"]) == ("Ben", "Ana")


def test_the_bidder_cannot_close_the_auction(game):
    game.say("jump in; Cleo bids one")
    assert isinstance(game.table.outcome(FromSeat("Cleo", c.CloseBids())), Refused)
    assert "not the bidder" in game.refused("Cleo lets it go")
    assert from_phone(game, "Ana", "no more bids").status == "done"
    assert game.state["narrator"] == "Cleo"


def test_a_deal_asked_for_aloud_is_secret_once_everyone_has_a_phone(sit):
    game = sit("Ana Ben Cleo", "muse")
    game.table.on_phones = frozenset({"Ana", "Ben"})
    assert "Cleo would need a phone" in game.asked("deal the cards")
    game.say("no")
    game.table.on_phones |= {"Cleo"}
    game.say("deal the cards")
    assert game.state["deal"] == "secret"
