"""How a whole game sounds."""

import re
from random import Random

import pytest

from assistant.games.commands import Rule
from assistant.games.muse import cards
from assistant.games.muse.game import GAME
from assistant.games.muse.speech import say
from assistant.games.muse.vocabulary import slots
from assistant.language.speech import Wording
from tests.rig.muse import at_table, named

_FACT = re.compile(r"\{([^}:]+)")
SUBPLOTS = ("Isak confess", "Maren find the cave", "Tobias trust Isak", "the boat arrive", "Maren climb the stairs")


def whole_game(game, chance):
    """Six Subplots and the Crisis, by a table that draws, jumps in and turns tides."""
    subplots = iter(SUBPLOTS)
    yield from ("use The Lighthouse", "start the story")
    while (state := game.state)["waiting"]["for"] != "nothing":
        hint, others = game.table.hints[0], [name for name in state["players"] if name != state["narrator"]]
        if state["waiting"]["for"] == "openers":
            low, middle, high, top = sorted(chance.sample(cards.DECK, 4), key=cards.worth)
            yes, no = (state["questions"][0 if state["climax"] else 1][side]["owner"] for side in ("yes", "no"))
            yield from (f"yes shows {named(middle)}", f"no shows {named(low)}")
            yield from [f"{no} plays {named(high)}", f"{yes} plays {named(top)}"][: chance.randrange(3)]
            yield "no takers"
        elif len(state["questions"]) == 1 and not state["climax"]:
            yield f"raise a question: will {subplot}" if (subplot := next(subplots, None)) else "bring on the climax"
        else:
            if chance.random() < 0.6:
                yield "draw a card"
            if chance.random() < 0.12:
                yield from ("jump in", f"{others[-1]} bids one", f"{state['narrator']} matches")
            yield hint


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_is_brief_and_seldom_repeats_itself(sit, seed):
    game = sit("Ana Ben Cleo Dev", "muse")
    game.table.wording = Wording(seed=seed)
    said = [game.say(line) for line in whole_game(game, Random(seed))]
    sentences = [each for reply in said for each in re.split(r"(?<=[.?!]) ", reply) if len(each.split()) >= 4]
    assert len(said) > 80
    assert len(set(sentences)) >= 0.9 * len(sentences)
    assert sum(len(reply.split()) for reply in said) < 10 * len(said)


def test_all_of_a_line_s_variants_give_the_same_facts():
    for key, variants in say.templates.items():
        plain = say.templates[key.removeprefix("first.")][0]
        dropped = [each for each in variants if not set(_FACT.findall(plain)) - {"side"} <= set(_FACT.findall(each))]
        assert key.startswith("nudge.") or not dropped, key


def test_every_topic_that_can_be_asked_about_has_its_rule():
    state = GAME.blank
    assert all(GAME.answer(state, Rule(topic)).endswith(".") for topic in slots(state)["topic"].values())


def test_a_question_says_what_it_is_about_and_how_to_answer(sit):
    game = at_table(sit, "add a character: Mara the keeper; set us up")
    while game.state["step"] != "crisis":
        said = game.say("next")
    assert "will Mara do" in said
    said = game.say("Ana narrates; card on yes; Cleo bids one; no more bids")
    assert said.endswith("Cancel Ana's Support, yes or no?")
    game.say("let it stand")
    assert "the epilogue is" in game.say("play light; Ana wins the crisis for yes")
    assert "the title is" in game.say("the end")
