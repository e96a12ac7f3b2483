"""The story in the table's own words: its lines, Questions, answers, Epilogue and book."""

import json
import sqlite3
from contextlib import closing

import pytest

from assistant.games.muse import commands as c
from assistant.games.muse import story_commands as s
from assistant.games.muse.questions import claim
from assistant.games.muse.state import Element, Side, State
from assistant.games.muse.story_sheet import name_of
from assistant.games.plan import Refused
from assistant.table import archive
from tests.rig.muse import SUPPORTED, WRITTEN, at_table

CRISIS_CALLED = (
    "bring on the climax; yes has two tokens; no has two tokens; "
    "Ana owns yes on the crisis; Ben owns no on the crisis; crisis showdown"
)


@pytest.fixture
def game(sit):
    return at_table(sit, f"{WRITTEN}; Ana narrates")


def checked(game):
    return [line["text"] for line in game.state["story"] if line["checked"]]


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("check off Mara", "Mara the keeper"),
        ("check the keeper", "Mara the keeper"),
        ("check off Marra", "Mara the keeper"),
        ("check the flood", "the flood"),
        ("check Mara's goal", "Mara wants to leave the island"),
        ("I described the lamp room", "the lamp room"),
        ("tick off the ferryman", "Old Tom, a ferryman"),
    ],
)
def test_a_line_is_checked_by_name_and_earns_the_draw(game, said, line):
    game.say(said)
    assert (checked(game), game.each("cards")[0]) == ([line], 4)


def test_a_second_checkmark_in_a_turn_is_kept_and_draws_nothing(game):
    game.say("check off Mara; check the flood")
    assert (len(checked(game)), game.each("cards")[0]) == (2, 4)
    assert game.say("what's left to check") == "Still to check: Old Tom, the lamp room and Mara's goal."
    assert "can't find" in game.refused("check the dragon")


def test_words_that_fit_two_lines_ask_which(game):
    game.say("add a scene: the map room")
    assert game.asked("check the room") == "One: the lamp room. Two: the map room. Which one?"
    game.say("two")
    assert checked(game) == ["the map room"]


def test_an_order_names_its_line_so_a_stale_one_harms_no_other(game):
    erase, rewrite = c.Erase("character", line="Mara the keeper"), s.Rewrite("Mara", "character", "Mara the keeper")
    game.table.obey(erase)
    for stale in (erase, rewrite, c.Check("character", line="Mara the keeper"), s.Withdraw(1, "Will it rain?")):
        assert isinstance(game.table.outcome(stale), Refused)
    assert game.state["story"][0]["text"] == "Old Tom, a ferryman"


def test_questions_go_by_their_words_both_ways(game):
    assert game.say("raise a question: will the bell ring?") == "A new Question: Will the bell ring?"
    assert game.say("a card on no for the ferry") == "Ana says Tom will not sell the ferry. Ben narrates."
    game.say("card on yes for the bell")
    assert [(each["yes"]["count"], each["no"]["count"]) for each in game.state["questions"]] == [(0, 0), (0, 1), (1, 0)]
    assert game.asked("card on yes") == "Which Question? One: Will Tom sell the ferry? Two: Will the bell ring?"
    assert game.say("one").startswith("Cleo says Tom will sell the ferry.")
    assert game.asked("card on yes for the lighthouse") == "That's the Crisis, and it takes tokens. A token on Yes?"
    game.say("yes")
    assert game.state["questions"][0]["yes"] == {"owner": "Dev", "count": 1}


def test_what_now_says_whose_turn_it_is_and_what_is_at_stake(game):
    assert game.say("what now").startswith("Ana narrates. Will Tom sell the ferry? Say: card on yes")
    assert game.refused("yes wins") == "There's no Showdown. Not yet: each side needs two cards."


def test_an_answer_told_too_soon_does_not_replace_the_last_one(game):
    game.say("play light; Ben wins for yes; the answer is he sells; raise a question: will it rain; start showdown")
    assert "verdict comes first" in game.refused("the answer is it pours all night")


@pytest.mark.parametrize(
    ("question", "no"),
    [
        ("Will Mara reach the lighthouse?", "Mara will not reach the lighthouse"),
        ("will the old cook betray the captain", "the old cook will not betray the captain"),
        ("Will Mara and Tom make up?", "Mara and Tom will not make up"),
        ("Will Mara's brother come home?", "Mara's brother will not come home"),
        ("will mara outfox the duke", "mara will not outfox the duke"),
        ("Will they ever learn?", "they will not ever learn"),
        ("Will the cook poison the captain?", "the cook will not poison the captain"),
        ("Will the thing under the stairs escape?", "the thing under the stairs will not escape"),
        ("Will the man holding the key talk?", "the man holding the key will not talk"),
        ("Will anyone survive?", ""),
        ("Will Mara not come?", ""),
        ("Does the flood come?", ""),
        ("Will the man who knew talk?", ""),
    ],
)
def test_a_question_becomes_a_sentence_only_where_that_is_safe(question, no):
    assert claim(State(elements=(Element("character", "Mara the keeper"),)), question, Side.NO) == no


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Mara the keeper.", "Mara"),
        ("Dr. Zoë O'Neil, a vet", "Dr. Zoë O'Neil"),
        ("A forger who cannot lie", "the forger"),
        ("a baker called Finn", "Finn"),
        ("李明", "李明"),
    ],
)
def test_a_character_is_called_by_the_start_of_its_line(line, name):
    assert name_of(line) == name


def test_the_answer_is_announced_and_what_the_winner_dictates_is_kept(sit):
    game = at_table(sit, f"{WRITTEN}; {SUPPORTED}")
    assert "No Question has been answered" in game.refused("the answer is he burns it")
    assert game.say("start showdown; no wins, two cards").startswith("No: Tom will not sell the ferry.")
    assert "he burns it instead" in game.say("the answer is he burns it instead")
    game.say("take a note: the duke saw the smoke")
    assert (game.waiting, game.state["answers"]) == ("turn", {"1": "he burns it instead"})
    assert sit(None).say("where were we") == (
        "The story so far. With Mara and Old Tom. Tom will not sell the ferry. He burns it instead."
        " You noted: the duke saw the smoke. Still open: Will Mara reach the lighthouse? Ben narrates."
    )


def test_a_recap_of_a_long_story_takes_half_a_minute(sit):
    game = at_table(sit, "use The Lighthouse; play light; Ana narrates; Ana wins for yes")
    for room in ("attic", "cellar", "kitchen", "chapel", "stable", "tower", "garden", "library"):
        game.say(f"raise a question: will Maren search the {room}; Ben wins for yes")
        game.say(f"the answer is she goes through the {room} by candlelight and finds only salt")
    recap = game.say("where were we")
    assert ("library" in recap, "attic" in recap, len(recap.split()) < 100) == (True, False, True)


def test_a_stuck_narrator_is_nudged_towards_what_is_unchecked(game):
    game.say("check off Mara; check Tom; check the lamp room; check the goal")
    assert game.say("I'm stuck") == "The flood. Bring that one step closer."
    assert game.say("give me an idea") == "The flood. Bring that one step closer."


def test_the_epilogue_goes_from_the_winner_to_the_supporters_clockwise(game):
    game.say(CRISIS_CALLED)
    said = game.say("no wins, Dev for no, Cleo for no")
    assert said.startswith("No: Mara will not reach the lighthouse. Cleo and Dev will add to the ending. Ben, tell")
    assert game.say("the answer is the tide takes the road").endswith("Cleo, add your part.")
    assert "belongs to Ben, Cleo and Dev" in game.refused("Ana adds it was all a dream")
    assert game.say("next") == "Dev, add your part."
    assert "The end." in game.say("the epilogue is Tom keeps the light")
    assert (game.waiting, game.state["epilogue"][-1]) == ("nothing", {"player": "Dev", "text": "Tom keeps the light"})


def test_the_book_holds_the_whole_story_in_order_as_text(sit):
    game = at_table(sit, f"{WRITTEN}; the title is <b>Salt</b> & {{{{ 7 * 7 }}}}; {SUPPORTED}")
    game.say("take a note: a gull watches; start showdown; yes wins, two cards; the answer is Tom sells for a song")
    game.say(f"{CRISIS_CALLED}; yes wins, Cleo for yes; the answer is She climbs at dawn; Cleo adds Tom waves")
    book = archive.case_file(game.table.journal, game.table.library, game.state["id"])
    in_order = [
        "<h1>&lt;b&gt;Salt&lt;/b&gt; &amp; {{ 7 * 7 }}</h1>",
        *("Mara the keeper", "Mara wants to leave the island", "The lamp room", "The flood"),
        *("Will Tom sell the ferry?", "A gull watches", "Yes: Tom will sell the ferry.", "Tom sells for a song"),
        *("Will Mara reach the lighthouse?", "She climbs at dawn", "Tom waves", "The End"),
    ]
    assert sorted(in_order, key=book.index) == in_order


def test_the_story_s_words_are_offered_to_the_transcriber(game):
    session = game.table.session
    assert {"Mara", "Tom", "lighthouse", "ferryman", "Subplot"} <= set(session.game.vocabulary(session.state))


def test_the_journal_holds_facts_and_no_sentence_of_maestro_s(sit, tmp_path):
    game = at_table(sit, "set us up; next; next; next; Ana narrates; Ben has four cards; Cleo owns yes")
    game.say("Ana takes a token; jump in; Cleo bids one; no more bids; cancel that")
    with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as journal:
        stored = json.dumps([json.loads(events) for (events,) in journal.execute("SELECT events FROM entries")])
    texts = {text for text in stored.split('"')[1::2] if " " in text}
    assert texts == {f"hand of {name}" for name in game.state["players"]}
