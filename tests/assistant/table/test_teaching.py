"""The guide, questions about the rules, ideas, the recap, and a table's own variants."""

import pytest

from assistant.errors import UserError
from assistant.storage import rows
from tests.rig.macguffin import REVEAL, play_to, totals
from tests.rig.muse import SUPPORTED, at_table

MARKS = """[macguffin]
marks = [{ name = "Accent", effect = "bump", size = 2, cap = 1 }, { name = "long slur", effect = "drop", size = 3 }]"""


def test_the_guide_has_everyone_practise_explains_each_step_once_and_gets_out_of_the_way(sit):
    game = sit("Vera Otto")
    assert game.say("teach us").endswith("Vera, your highest note on staff one?")
    assert game.say("line five") == "Line five is worth nine. Otto, your highest note on staff one?"
    assert "Otto directs." in game.say("space two")
    assert "narrates their own character" in game.say("start scene")
    assert "burns one note" in game.say("end scene")
    assert game.say("pens down").endswith("such as asset or locale. Vera?")
    assert "Your ending, Otto" in game.say("line one; line two")
    said = sit(None).say("start scene")
    assert "Violence earns a staccato" in said
    assert "narrates their own character" not in said


def test_the_guide_teaches_muse_and_can_be_stopped(sit):
    game = at_table(sit, "teach us")
    assert "never answer a Question" in game.say("Ana narrates")
    assert game.say("stop teaching; card on yes") == "Ana backs Yes. Ben narrates."
    assert game.say("how does jumping in work").startswith("Bid cards")


def test_rule_questions_are_answered_from_the_state_of_the_game(sit):
    game = sit()
    game.say("Vera directs; start scene")
    assert game.say("what does a flat do").endswith("each takes one off a rival. Up to three a scene.")
    game.asked("can I use Otto's liability")
    assert game.say("Vera") == "Yes. It takes one off, if you narrate this: their liability at work."
    game.say("Vera burns liability on Otto; Vera wins; start scene")
    assert "once a locale" in game.say("can Vera use Otto's liability")
    assert "Last place gets the interlude" in game.say("what happens if I lose")


@pytest.mark.parametrize("kind", ["MacGuffin", "city", "liability", "asset"])
def test_each_idea_is_a_new_one(sit, kind):
    game = sit()
    assert len({game.say(f"give us a {kind}") for _ in range(5)}) == 5


def test_a_recap_is_offered_on_another_night_and_wins_are_recalled(sit, monkeypatch):
    game = sit()
    game.say("we start in Chicago")
    play_to(game, "2.2")
    assert "where were we" not in sit(None).greeting
    monkeypatch.setattr(rows, "now", lambda: "2100-01-01 00:00:00")
    game = sit(None)
    assert "where were we" in game.greeting
    assert game.say("where were we").startswith("Previously. We asked: No sign of the MacGuffin. Why? Mickey")
    assert "In Chicago: Where did the MacGuffin last turn up?" in game.say("what did Mickey win")


def test_muse_recalls_its_answers(sit):
    game = at_table(sit, f"use The Lighthouse; {SUPPORTED}; start showdown; no wins, two cards")
    assert "Tobias will not find the wrecked ship's log. Still open: Will Maren" in game.say("where were we")


def test_a_tables_own_marks_can_be_said_are_capped_and_outlive_the_setting(sit):
    game = sit("Vera Otto", toml=MARKS)
    assert "the limit is one" in game.say(f"Vera directs; {REVEAL}; line one, two accents, two long slurs on Otto")
    game = sit(None, toml="")
    game.say("line five; line one; line two")
    assert totals(game) == [3, 3]
    assert game.say("what does an accent do") == "Each Accent adds two to your note. Up to one a scene."
    game.say("strike Vera's accent")
    assert totals(game) == [1, 3]


@pytest.mark.parametrize("name", ["flat", "{player}", ""])
def test_a_mark_needs_a_name_of_its_own(sit, name):
    with pytest.raises(UserError, match="a mark's name"):
        sit(toml=f'[macguffin]\nmarks = [{{ name = "{name}", effect = "bump" }}]')


def test_another_genre_has_its_own_words_and_places(sit):
    game = sit(toml='[macguffin]\ngenre = "fantasy"')
    said = game.say("we start in the Goblin Market; Vera directs; start scene")
    assert said.startswith("Chapter one-one, the Goblin Market. What is the relic")
