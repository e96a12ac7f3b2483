"""The set-up, led for a table that has never played."""

import pytest

from assistant.games.commands import Idea
from assistant.games.muse import commands as c
from assistant.games.muse import ideas, story_sheet
from assistant.games.muse import story_commands as s
from assistant.games.muse.questions import claim
from assistant.games.muse.state import KINDS, Side, Step
from assistant.games.muse.stories import STORIES
from tests.rig.muse import WRITTEN, at_table


def lines(game, kind):
    return [line["text"] for line in game.state["story"] if line["kind"] == kind]


def at_step(sit, step):
    game = at_table(sit, "set us up")
    while game.state["step"] != step:
        game.say("next")
    return game


def own_words(game, text):
    session = game.table.session
    return session.game.own_words(session.state, text)


def test_it_leads_from_the_materials_to_the_first_turn_with_the_book_s_counts(sit):
    game = sit("Ana Ben Cleo", "muse")
    assert "without jokers" in game.say("set us up")
    assert game.say("yes").endswith("Shall we play light?")
    assert game.say("no").endswith("What kind of story is this?")
    assert "A warm-up." in game.say("let's do a ghost story")
    assert game.state["clock"]["length"] == 300
    assert "criticise nothing" in game.say("we're done warming up")
    assert game.state["clock"]["length"] == 900
    game.say("here's an idea: a drowned bell tower; next")
    assert game.state["clock"] is None
    game.say("add a character: Mara the keeper; add a character: Old Tom; add a character: a forger who cannot lie")
    assert game.say("use our idea about the bell; add a scene: the inn").endswith("A third place, or next?")
    assert game.say("no").endswith("What does Mara want?")
    assert game.say("add a goal: to leave; add a goal: Tom wants his boat back").endswith("What does the forger want?")
    game.say("give us an idea; use that")
    game.say("; ".join(["give us an idea; yes"] * 3))
    game.say("add a threat: the flood; next")
    assert "will someone do something" in game.say("the crisis is Mara and the lighthouse")
    game.say("the crisis is will Mara reach the lighthouse")
    review = "With Mara, Old Tom and the forger. Will Mara reach the lighthouse? Do you like this story?"
    assert game.say("the subplot is will Tom sell the ferry").endswith(review)
    assert "only a Showdown answers a Question" in game.say("yes")
    assert game.waiting == "story"
    game.say("yes")
    assert game.waiting == "turn"
    assert lines(game, "scene") == ["a drowned bell tower", "the inn"]
    assert lines(game, "goal")[0] == "Mara: to leave"
    assert len(lines(game, "relationship")) == 3


def test_every_step_can_be_skipped(sit):
    game, steps = at_table(sit, "teach us"), []
    while game.waiting == "story":
        steps.append(game.state["step"])
        game.say("skip that")
    assert steps == [step for step in Step if step not in (Step.GOAL, Step.RELATIONSHIP, Step.REVISE)]


def test_a_step_is_skipped_by_name_only_while_it_is_the_one_in_hand(sit):
    game = at_step(sit, "seed")
    assert game.refused("skip the warm up") == "We're not at that step. What kind of story is this?"
    game.say("a circus on the moon; skip the warm up; we're done brainstorming")
    assert (game.state["step"], lines(game, "seed")) == ("character", ["a circus on the moon"])


def test_each_step_can_say_why(sit):
    game = at_table(sit, f"{WRITTEN}; set us up")
    while game.waiting == "story":
        assert "No Question" not in game.say("why")
        game.say("next")


@pytest.mark.parametrize("step", ["materials", "warm-up", "character", "crisis", "review"])
def test_the_story_can_start_at_any_step(sit, step):
    game = at_step(sit, step)
    game.say("Ben narrates")
    assert (game.waiting, game.state["step"], game.state["clock"]) == ("turn", None, None)


def test_the_review_names_what_the_book_would_add_and_a_no_lets_the_sheet_be_mended(sit):
    game = at_step(sit, "subplot")
    game.say(WRITTEN.rpartition(";")[0])
    lacking = "one more character, one more scene, a goal for Old Tom and a relationship for Mara and Old Tom."
    assert lacking in game.say("the subplot is: Will Tom sell the ferry?")
    game.say("no; rewrite the flood to a forest fire; cross out the lamp room")
    assert (lines(game, "threat"), lines(game, "scene")) == (["a forest fire"], [])
    assert game.say("next").endswith("Do you like this story?")


@pytest.mark.parametrize(
    ("step", "said", "meant"),
    [
        ("seed", "Um, how about a heist on the moon?", c.Write("seed", "a heist on the moon")),
        ("seed", "The lighthouse.", c.ChooseStory("The Lighthouse")),
        ("scene", "The lighthouse.", c.Write("scene", "The lighthouse.")),
        ("character", "Mara, the lighthouse keeper.", c.Write("character", "Mara, the lighthouse keeper.")),
        ("character", "Great Aunt Agnes", c.Write("character", "Great Aunt Agnes")),
        ("character", "Good one.", None),
        ("character", "I don't know, what do you think?", None),
        ("character", "Can you pass the crisps?", None),
        ("brainstorm", "What if the cook is a spy?", s.Jot("What if the cook is a spy?")),
        ("crisis", "Okay, will Mara get home?", c.Word("will Mara get home?", 0)),
        ("warm-up", "A three-legged giraffe", None),
    ],
)
def test_an_answer_is_taken_in_the_table_s_own_words_and_their_talk_is_not(sit, step, said, meant):
    assert own_words(at_step(sit, step), said) == meant


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("seed", "a ghost story by the sea"),
        ("seed", "an adventure story"),
        ("seed", "science fiction"),
        ("scene", "a street in the rain"),
    ],
)
def test_an_answer_that_names_a_genre_or_a_sound_is_written_down(sit, step, said):
    game = at_step(sit, step)
    game.say(said)
    assert [line.lower() for line in lines(game, step)] == [said]


@pytest.mark.parametrize("said", ["pitch us a horror premise", "give us a ghost story", "a different idea"])
def test_a_request_for_a_seed_gets_an_idea(sit, said):
    game = at_step(sit, "seed")
    game.say(said)
    assert not lines(game, "seed")
    game.say("use that")
    assert len(lines(game, "seed")) == 1


def test_no_more_ends_a_step_that_is_short_of_the_book_s_count(sit):
    game = at_step(sit, "scene")
    game.say("the saloon; no more")
    assert (game.state["step"], lines(game, "scene")) == ("threat", ["the saloon"])


@pytest.mark.parametrize("said", ["another threat", "the music is too loud", "some rain please"])
def test_a_request_is_not_written_on_the_sheet(sit, said):
    game = at_step(sit, "threat")
    game.say(said)
    assert (game.state["step"], lines(game, "threat")) == ("threat", [])


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Tom's goal is to get his boat back", c.Write("goal", "Old Tom: to get his boat back")),
        ("Ben's goal is to win", None),
        ("change the flood to a fire", s.Change("the flood to a fire")),
        ("change the music to something sad", None),
        ("Who is Mara again?", s.TellAbout("Mara")),
        ("who is next", None),
        ("Will this take long?", None),
    ],
)
def test_some_words_count_only_where_they_name_what_is_on_the_sheet(sit, said, meant):
    assert own_words(at_table(sit, f"{WRITTEN}; Ana narrates"), said) == meant


def test_a_ready_made_story_asks_before_it_replaces_the_table_s_own_words(sit):
    game = at_table(sit, "use The Lighthouse; use Dry Creek; add a threat: locusts")
    assert "replace" in game.asked("use The Night Train")
    game.say("no")
    assert "locusts" in lines(game, "threat")
    game.asked("use The Night Train")
    game.say("yes")
    assert (game.state["title"], "locusts" in lines(game, "threat")) == ("The Night Train", False)


def test_there_are_eight_ready_made_stories_and_each_passes_the_book_s_tests(sit):
    game = at_table(sit, "set us up")
    assert len(STORIES) >= 8
    for title, story in STORIES.items():
        assert "The book would add" not in game.say(f"use {title}")
        state = game.table.session.state
        assert [len(state.lines(kind)) for kind in KINDS] == [1, 3, 3, 3, 3, 2]
        assert all(claim(state, text, Side.NO) for text in (story.crisis, story.subplot)), title


def test_ideas_follow_the_seed_s_genre_name_the_cast_and_do_not_repeat(sit):
    game = at_table(sit, f"the seed is a haunted hotel; {WRITTEN}")
    ghostly = ideas.genres()["ghost"]["scene"]
    offered = {game.say("give us a scene").removeprefix("How about this? ").removesuffix(".") for _ in ghostly}
    assert offered == set(ghostly)
    assert "Old Tom wants" in game.say("give us a goal")


def test_every_idea_can_be_written_down_as_the_line_that_it_is_for(sit):
    game = at_table(sit, WRITTEN)
    for genre, table in ideas.genres().items():
        game.say(f"the seed is {table['cues'][0]}")
        state = game.table.session.state
        for turn in range(6):
            goal, bond, crisis, subplot = (
                ideas.taken(state, Idea(kind, turn)).text for kind in ("goal", "relationship", "crisis", "subplot")
            )
            assert (story_sheet.whose(state, goal), story_sheet.whose(state, bond)) == ("Old Tom", "Mara"), genre
            assert claim(state, crisis, Side.NO), crisis
            assert claim(state, subplot, Side.NO), subplot


def test_an_idea_is_on_offer_only_until_the_game_changes(sit):
    game = at_table(sit, "give us a threat; add a scene: the inn")
    assert "haven't offered" in game.refused("use that")


def test_an_answer_about_he_or_she_is_written_with_the_name(sit):
    game = at_step(sit, "character")
    game.say("Tobias, a surveyor; Martha, a bell ringer; next; next")
    game.say("He wants to finish the dam; to ring the bell; he is Martha's son; She blames Tobias")
    assert lines(game, "goal") == ["Tobias wants to finish the dam", "Martha: to ring the bell"]
    assert lines(game, "relationship") == ["Tobias is Martha's son", "Martha blames Tobias"]
