"""The six worked examples of the rulings. Ana owns Yes and Ben owns No."""

import pytest

from tests.rig.muse import SUPPORTED, at_table


@pytest.fixture
def game(sit):
    return at_table(sit, f"{SUPPORTED}; start showdown")


def test_the_lowest_card_opens(game):
    game.say("yes shows the three of diamonds")
    assert game.say("no shows the four of clubs") == "No shows the four of clubs. No leads. Any takers?"
    assert game.say("no takers") == "The answer is No. A token for Ben. Ana draws two. Ben, tell us how."
    assert game.state["result"] == {"side": "no", "winner": "Ben", "draws": {"Ana": 2}}
    assert game.each("tokens") == [1, 2, 1, 1]


def test_suits_and_the_reserve(game):
    assert "Yes leads" in game.say("yes shows the seven of hearts; no shows the seven of diamonds")
    cards = game.each("cards")
    game.say("Ben plays the nine of spades from the reserve; Ana plays the king of clubs from the reserve")
    assert game.each("cards") == cards
    game.say("no takers")
    assert game.state["result"] == {"side": "yes", "winner": "Ana", "draws": {"Ben": 4}}


def test_with_dead_cards_there_is_no_reserve(sit):
    game = at_table(sit, f"{SUPPORTED}; start showdown", toml="[muse]\nreserve = false")
    game.say("yes shows the seven of hearts; no shows the seven of diamonds")
    assert "dead" in game.refused("Ben plays the nine of spades from the reserve")
    game.say("no takers")
    assert game.state["result"] == {"side": "yes", "winner": "Ana", "draws": {"Ben": 2}}


def test_equal_pairs(game):
    game.say("yes shows the ten of clubs; no shows the four of spades; Ben plays the eights of hearts and diamonds")
    assert "suits decide" in game.refused("Cleo plays a pair of eights")
    game.say("Cleo turns the tide for yes with the eight of spades and the eight of clubs")
    assert "doesn't beat" in game.refused("Dev plays the ace of spades")
    assert "one rank" in game.refused("Dev plays the king of hearts and the queen of hearts")
    game.say("no takers")
    assert game.state["result"] == {"side": "yes", "winner": "Ana", "draws": {"Ben": 6}}
    assert (game.state["narrator"], game.each("tokens")) == ("Ana", [2, 1, 2, 1])


def test_the_owner_takes_the_remainder(game):
    game.say("Cleo has six cards; yes shows the five of diamonds; no shows the six of clubs")
    game.say("Cleo plays the ten of hearts for yes; Ben plays the queen of spades; Dev plays the king of diamonds")
    assert "nobody changes sides" in game.refused("Cleo plays the ace of hearts for no")
    assert "Cleo discards one" in game.say("Ben plays three twos; no takers")
    assert game.state["result"] == {"side": "no", "winner": "Ben", "draws": {"Ana": 4, "Cleo": 2, "Dev": 2}}
    assert game.state["players"]["Cleo"]["cards"] == 6


def test_jump_in(game):
    game.say("Ana has three cards; Ben has three cards; jump in; Cleo bids one; Dev bids two; Ana matches")
    assert game.each("cards") == [1, 3, 3, 5]
    game.say("yes shows the nine of clubs; no shows the nine of hearts")
    game.say(
        "Ana plays the jack of diamonds from the reserve; Ben plays the king of spades from the reserve; no takers"
    )
    assert game.state["result"] == {"side": "no", "winner": "Ben", "draws": {"Ana": 4}}

    game.say("; ".join(["undo"] * 6) + "; no more bids")
    assert (game.state["narrator"], game.each("cards")) == ("Dev", [5, 4, 4, 1])
    game.say("cancel that")
    assert game.waiting == "turn"


def test_the_crisis(sit):
    game = at_table(sit, "Ana narrates; Ana has four tokens; Ben has two tokens; bring on the climax")
    for side in ("yes", "no", "yes", "no", "yes", "yes"):
        game.say(f"{'Ana' if side == 'yes' else 'Ben'} narrates; token on {side}")
    assert game.state["questions"][0] == {
        "number": 0,
        "yes": {"owner": "Ana", "count": 4},
        "no": {"owner": "Ben", "count": 2},
    }
    game.say("crisis showdown; yes shows the two of hearts; no shows the six of diamonds")
    game.say("Ana plays the king of diamonds from the reserve; Ben plays the ace of clubs from the reserve")
    game.say("Ana plays two nines from the reserve; Dev plays two jacks for no; Cleo plays two queens for yes")
    assert "Cleo will add to the ending. Ana, tell the Epilogue" in game.say("no takers")
    assert (game.waiting, game.each("tokens"), game.state["result"]["draws"]) == ("nothing", [0, 0, 1, 1], {})
