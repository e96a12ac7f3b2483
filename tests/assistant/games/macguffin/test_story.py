"""What the table tells is kept as it was said, used in later lines, and holds nothing up."""

import pytest

from assistant.games.macguffin import gist
from assistant.games.macguffin.genres import GENRES
from assistant.games.story import LONGEST_TEXT, GiveAnswer, RewordNote
from tests.rig import maestro
from tests.rig.macguffin import REVEAL, play_to

HOSTILE = "<b>{thing}</b> & {0} $(ls) ../x"


@pytest.fixture
def game(sit):
    game = sit("Mickey Vera Otto")
    game.say("Vera directs")
    return game


def test_a_trait_is_written_read_back_and_undone(game):
    assert game.say("Vera's asset is Lips of Fire") == "Vera's asset: Lips of Fire."
    game.say("Vera's weakness is gin; Vera wants it because it was her mother's")
    assert game.state["characters"]["Vera"] == {
        "description": None,
        "asset": "Lips of Fire",
        "liability": "gin",
        "motivation": "it was her mother's",
    }
    assert game.say("what's Vera's liability") == "Vera's liability: gin. It stands at one."
    assert game.say("undo").startswith("Undone: Vera's motivation.")
    assert game.say("tell me about Vera") == "Vera. Asset: Lips of Fire. Liability, size one: gin. Zero Desire."


def test_a_liability_that_is_a_number_is_its_size(game):
    game.say("Otto's liability is three")
    assert game.each("liability") == [1, 1, 3]


def test_an_answer_fills_the_scene_just_settled_and_the_macguffin_always_the_first(game):
    game.say("start scene; the answer is a statue; Vera wins; start scene")
    game.say("Otto wins; Mickey; the answer is green and cold; start scene; the MacGuffin is a jade monkey")
    game.say("the answer to scene one four is the Blue Ape")
    assert game.state["answers"] == {"1.1": "a jade monkey", "1.2": "green and cold", "1.4": "the Blue Ape"}
    assert game.say("what is the MacGuffin") == "The MacGuffin: a jade monkey. Its name: the Blue Ape."
    assert game.say("who had it last") == "We don't know yet. That's for scene two-two."


@pytest.mark.parametrize("before", ["start scene", "start scene; end scene", f"{REVEAL}; line one"])
def test_the_story_never_changes_what_the_game_waits_for(game, before):
    game.say(before)
    waiting = game.waiting
    game.say("take a note: the Swede has the key; the answer is a key; Otto's description is tall")
    assert (game.waiting, game.state["notes"]) == (waiting, ["the Swede has the key"])


def test_a_note_can_be_looked_up_reworded_and_removed(game):
    game.say("take a note: the Swede has the key; take a note: trust nobody")
    assert game.say("what do we know about the Swede") == "The Swede has the key."
    game.table.obey(RewordNote("the Dane has it", "the Swede has the key"))
    game.table.obey(RewordNote("", "trust nobody"))
    assert game.say("read the notes") == "One note. The Dane has it."


def test_introductions_are_built_on_the_answers(game):
    game.say("the MacGuffin is a jade monkey with one eye missing; Mickey's liability is gin")
    assert "How would you know the jade monkey on sight?" in play_to(game, "1.2").say("start scene")
    play_to(game, "2.1").say("the answer is Lisbon; next stop Cairo, staff two; Otto pays")
    assert "The jade monkey was last seen in Lisbon. Why is it gone?" in game.say("start scene")
    play_to(game, "2.3").say("the answer is a night porter")
    assert "You met the night porter once." in game.say("start scene")
    play_to(game, "3.1").say("next stop Paris, staff three; Otto pays")
    assert "Mickey's liability: gin. Years ago, how did it begin?" in game.say("start scene")


def test_an_introduction_stays_short_however_long_the_answers(game):
    for entry in game.state["script"]:
        game.table.obey(GiveAnswer("the very long and winding story of a dog, " * 20, entry["scene"]))
    for entry in game.state["script"][:-1]:
        assert len(play_to(game, entry["scene"]).say("what scene is this").split()) < 32
    assert len(game.say("where were we").split()) < 90


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        ("A jade monkey.", "the jade monkey"),
        ("it's a music box that plays one wrong note", "the music box"),
        ("the Nightingale of Prague, stolen in 1911", "the Nightingale of Prague"),
        ("Rosebud", "Rosebud"),
        ("small, green and heavy", None),
        ("nobody knows what it is", None),
        ("...", None),
    ],
)
def test_only_words_that_name_a_thing_are_fitted_into_a_sentence(answer, name):
    assert gist.thing(answer) == name


def test_a_characters_words_are_used_when_they_matter(game):
    game.say("Vera's asset is lips of fire; Vera's liability is gin; Vera's motivation is revenge")
    game.say(f"set Vera's liability to three; {REVEAL}")
    assert "Vera's demon: gin." in game.say("line five, liability on Vera")
    assert "impaired. Gone for good: lips of fire." in game.say("line one; line two")
    game.asked("skip to the showdown")
    assert "Vera: revenge." in game.say("yes; line one; line two; line three")
    game.say("set Mickey's desire to nine; set Vera's desire to five; start showdown")
    assert "Vera lives, damaged by an old demon: gin." in game.say("Mickey wins")


def test_the_recap_tells_the_plot_and_then_the_standing(game):
    game.say("we start in Chicago; the MacGuffin is a jade monkey")
    play_to(game, "2.1").say("the answer is on a ship; take a note: the Swede has the key")
    assert game.say("where were we") == (
        "Previously. The MacGuffin: a jade monkey. Last seen: on a ship. Remember: the Swede has the key. "
        "The trail: Chicago. Desire: Mickey seven, Otto one, Vera zero. Now, scene two-one."
    )


def test_a_misheard_city_can_be_mended_later(game):
    play_to(game, "2.2").say("start scene; this city is Istanbul")
    assert (game.state["route"], game.state["open_staffs"], game.waiting) == (["Istanbul"], [3, 4, 5], "narration")


def test_maestro_leads_the_making_of_characters(sit):
    game = sit("Priya Tom")
    assert game.say("help us make characters").endswith("Priya, what's your character called?")
    game.say("call me Sam Spade; skip; my description is a tired man")
    assert "signature feat" in game.say("skip")
    idea = game.say("give me an idea")
    game.say("use that; my asset is one punch")
    assert game.state["characters"]["Sam Spade"]["asset"].capitalize() + "." == idea
    assert game.state["characters"]["Tom"]["asset"] == "one punch"
    assert game.waiting == "director"
    game.say("stop making characters; Tom directs; start scene; Tom wins; help us make characters; skip; skip")
    assert game.say("skip").endswith("Sam Spade, why do you want it?")


def test_characters_are_made_in_the_tables_own_words_and_a_shrug_is_no_answer(sit):
    game = sit("Priya Tom")
    game.say("help us make characters; I'm Sam Spade; no thanks; A tired man in a wet hat; pass")
    assert "signature feat" in game.say("what makes a good one?")
    game.say("I can smell a lie a mile away; give me an idea; sure")
    sam, tom = (game.state["characters"][name] for name in ("Sam Spade", "Tom"))
    assert (sam["description"], sam["asset"]) == ("A tired man in a wet hat", "I can smell a lie a mile away")
    assert tom["description"] is None
    assert tom["asset"] in GENRES["noir"].ideas["asset"]


def test_ready_made_characters_are_whole(sit):
    game = sit(None)
    game.say("quick game for six")
    assert [len(list(filter(None, each.values()))) for each in game.state["characters"].values()] == [4] * 6


def test_a_guided_game_invites_answers_until_they_are_ignored(sit):
    game = sit("Vera Otto")
    game.say("teach us; Vera directs")
    assert "the MacGuffin is" in game.say("start scene; Vera wins")
    assert "the answer is" not in game.say("what's the score")
    assert "answer" in game.say("start scene; Vera wins")
    assert "answer" not in play_to(game, "1.5").say("start scene; Vera wins")


def test_words_stay_text_and_have_a_limit(game):
    assert game.table.obey(GiveAnswer(HOSTILE, "1.1")) == f"The MacGuffin: {HOSTILE}."
    game.table.obey(GiveAnswer("x" * LONGEST_TEXT, "1.2"))
    assert "1,000 characters" in game.table.outcome(GiveAnswer("x" * (LONGEST_TEXT + 1))).reason
    assert game.state["answers"]["1.1"] == HOSTILE


def test_the_story_survives_a_restart_and_an_export(game, sit, tmp_path):
    game.say("the MacGuffin is a café's key; take a note: Zoë lies; Otto's asset is luck; call Otto Sam")
    told = {key: game.state[key] for key in ("answers", "notes", "characters")}
    assert told["characters"]["Sam"]["asset"] == "luck"
    assert told.items() <= sit(None).state.items()
    maestro("export", "--data", tmp_path, "--to", tmp_path / "out")
    (file,) = (tmp_path / "out").iterdir()
    assert maestro("import", file, "--data", tmp_path / "other").returncode == 0
    maestro("case-file", 1, "--data", tmp_path / "other", "--to", tmp_path)
    assert "Zoë lies" in (tmp_path / "case-file-1.html").read_text()


def test_answers_are_said_back_by_the_names_that_the_story_has_given(sit):
    game = sit("Vera Otto")
    assert game.say("Otto's liability is that he gambles") == "Otto's liability: he gambles."
    play_to(game, "2.3").say("the answer is a blind piano tuner called Emil")
    assert "You met Emil once." in game.say("start scene")
    assert play_to(game, "2.5").say("the answer is Tangier") == "Where Emil went: Tangier."
    play_to(game, "3.3").say("the answer is at the races")
    assert "How Otto's demon began: at the races." in game.say("where were we")
    assert gist.person("a sailor, last seen on a ship called Hope") == "the sailor"
