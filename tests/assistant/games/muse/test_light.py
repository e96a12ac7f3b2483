"""Playing light, and how much less it asks of the table."""

import pytest

from tests.rig.muse import WRITTEN, at_table

# One short game, in each way: two Subplots and the Crisis, with one Jump In. Every utterance is here.
COUNTED = """
use The Lighthouse; Ana narrates; check off Maren; card on yes; check the caves; card on no; check Tobias; card on yes
check the storm; jump in; Ben bids one; no more bids; card on no; start showdown
yes shows the six of spades; no shows the queen of clubs; Ana plays the king of hearts; no takers
raise a question: will Isak confess; check Isak; card on no; check the inn; card on yes; token on no; card on no
check the lamp room; card on yes; start showdown; yes shows the nine of clubs; no shows the four of hearts; no takers
bring on the climax; token on yes; end turn; token on no; token on yes; crisis showdown
yes shows the ten of diamonds; no shows the four of spades; Cleo plays a pair of sevens; no takers
"""
LIGHT = """
use The Lighthouse; play light; Ana narrates; Cleo wins for yes with Ana
raise a question: will Isak confess; Ana wins for yes; Cleo wins the crisis for no
"""


def utterances(script):
    return [line.strip() for line in script.strip().replace("\n", ";").split(";")]


@pytest.fixture
def game(sit):
    return at_table(sit, f"{WRITTEN}; play light; Ana narrates")


def test_the_same_story_takes_under_a_third_of_the_utterances(sit):
    answered = []
    for script in (COUNTED, LIGHT):
        game = sit("Ana Ben Cleo", "muse")
        game.say(";".join(utterances(script)))
        assert game.waiting == "nothing"
        answered.append(game.state["answered"])
    assert answered[0] == answered[1]
    counted, light = len(utterances(COUNTED)), len(utterances(LIGHT))
    assert (counted, light) == (41, 7)
    assert light < counted / 3


def test_it_asks_only_for_what_it_cannot_do_without(game):
    assert game.asked("yes wins") == "Who won it?"
    assert game.say("Cleo").startswith("Yes: Tom will sell the ferry. Cleo, tell us how.")
    assert game.asked("Ben wins") == "Did Ben win for yes, or no?"
    assert game.type("no").said == "No Subplot is open. Is this the Crisis, and the ending?"
    game.say("yes")
    assert game.state["result"] == {"side": "no", "winner": "Ben", "draws": {}}


def test_a_verdict_may_name_its_question_by_its_words(game):
    game.say("raise a question: will the bell ring; Dev wins for no on the bell")
    assert [each.get("text") for each in game.state["questions"]][1:] == ["Will Tom sell the ferry?"]


def test_it_still_keeps_the_sheet_and_the_music(game):
    game.say("check the flood")
    assert [line["text"] for line in game.state["story"] if line["checked"]] == ["the flood"]
    calm = game.state["music"]
    game.say("start showdown")
    assert game.state["music"]["intensity"] > calm["intensity"]


def test_a_card_needs_no_reporting_and_the_full_count_can_be_taken_up_again(game):
    assert "No need" in game.refused("card on yes")
    game.say("count every card; card on yes")
    assert game.state["questions"][1]["yes"] == {"owner": "Ana", "count": 1}


def test_a_house_rule_makes_it_the_usual_way(sit):
    assert sit("Ana Ben", "muse", toml="[muse]\nlight = true").state["light"]
