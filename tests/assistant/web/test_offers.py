"""Random games, played only by what the phones are offered."""

import json
from contextlib import suppress
from random import Random

import pytest

from assistant.errors import UserError
from assistant.games.plan import Refused
from assistant.web.bridge import Bridge
from assistant.web.orders import Order
from assistant.web.pairing import Pairing

PLAYERS = ("Vera", "Otto", "Lola")
TABLES = [
    ("macguffin", "Vera directs"),
    ("macguffin", "deal us characters"),
    ("muse", "Vera narrates"),
    ("muse", "use The Lighthouse; play light"),
    ("muse", "use The Lighthouse"),
]
NONSENSE = (None, "", "Otto", "??", "AS", "x" * 50, -1, 0, 7, 900, True, [], ["AS", "AS"], [-1], {}, {"height": 500})
SIDESHOWS = ("volume", "pace", "music", "history", "undo", "clock", "story", "check")


@pytest.fixture(params=TABLES, ids=str)
def phones(request, sit, tmp_path):
    """Two seats have phones, and a third phone has no seat."""
    game = sit(" ".join(PLAYERS), request.param[0])
    game.say(request.param[1])
    bridge = Bridge(game.app, Pairing(tmp_path / "phones.json"), 0)
    for name in PLAYERS[:2]:
        bridge.sit(name, name)
    return game, bridge, Random(str(request.param))


def offered(bridge, phone):
    picture = bridge.picture(phone)
    return [*picture["buttons"], *(picture["question"] or {"answers": []})["answers"]]


def some_offer(game, bridge, chance):
    """Mostly moves. Declarations have no button, so now and then the table follows a hint."""
    if chance.random() < 0.3:
        game.type(game.table.hints[0])
    phone = chance.choice(PLAYERS)
    offers = offered(bridge, phone)
    return phone, chance.choices(offers, [1 if each.get("place") in SIDESHOWS else 20 for each in offers])[0]


def test_no_button_is_refused_and_no_move_is_made_twice(phones):
    game, bridge, chance = phones
    kinds = set()
    for _ in range(80):
        phone, offer = some_offer(game, bridge, chance)
        reply = bridge.take(phone, Order(**offer["order"]))
        assert reply.status in ("done", "asked"), (offer, reply.said)
        kinds.add(offer["order"]["do"])
        if reply.status == "done" and offer["order"]["do"] not in ("Volume", "Intensity", "NextSong"):
            once = game.state
            bridge.take(phone, Order(**offer["order"]))
            assert game.state == once, offer
    assert len(kinds) >= 10


def test_an_order_with_nonsense_in_it_is_refused_or_leaves_a_game_that_can_be_shown(phones):
    game, bridge, chance = phones
    orders = game.table.session.game.controls.orders
    for _ in range(30):
        phone, offer = some_offer(game, bridge, chance)
        for kind in chance.sample(orders, 8):
            names = [name for name in kind.__dataclass_fields__ if chance.random() < 0.7]
            order = Order(do=kind.__name__, fields={name: chance.choice(NONSENSE) for name in names})
            with suppress(Refused, UserError):
                bridge.take(phone, order)
        bridge.take(phone, Order(**offer["order"]))
        assert json.loads(json.dumps(bridge.picture(phone)))["state"]["players"].keys() == set(PLAYERS)
