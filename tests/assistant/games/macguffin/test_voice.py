"""How it talks, and what it teaches."""

import ast
import re
from random import Random

import pytest

from assistant.games.commands import GiveSheet
from assistant.games.macguffin.game import GAME
from assistant.games.macguffin.genres import GENRES, IDEAS
from assistant.games.macguffin.script import SCRIPT
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.terms import position
from assistant.language.speech import Wording
from tests.rig.macguffin import REVEAL, known_sheet, play_to

PRICES = {
    "staccato": "violence",
    "sharp": "obscure knowledge",
    "flat": "one-liner",
    "rest": "hesitate",
    "chord": "memory",
}


def whole_game(game, chance):
    """Everything said in a game of random notes and claims, some of which the rules forbid."""
    while game.waiting != "nothing":
        kind, *called = game.waiting.split()
        note = position(chance.randint(1, 11))
        if kind == "declaration":
            rival = chance.choice([name for name in game.state["cast"] if name != called[0]])
            claims = ["asset", "locale", "desire", "two staccato", f"a flat on {rival}", f"liability on {rival}"]
            game.say(", ".join([note, *chance.sample(claims, chance.randint(0, 3))]))
        else:
            game.say(note if kind in ("tiebreak", "bid") else game.table.hints[0])
    return " ".join(reply.said for reply in game.replies)


@pytest.mark.parametrize(("seed", "genre"), list(enumerate(GENRES)))
def test_a_whole_game_is_brief_and_seldom_repeats_itself(sit, seed, genre):
    game = sit(toml=f'[macguffin]\ngenre = "{genre}"')
    game.table.wording = Wording(genre, seed)
    said = whole_game(game, Random(seed))
    long = [sentence for sentence in re.split(r"(?<=[.?!]) ", said) if len(sentence.split()) >= 4]
    repeats = 1 - len(set(long)) / len(long)
    print(f"{len(said.split())} words, {repeats:.1%} repeats")
    assert repeats <= 0.1
    assert len(said.split()) <= 1400
    assert said.count("MacGuffin") == 1 or genre == "noir"


def test_every_line_that_the_code_names_is_in_the_phrasebook():
    sections = {key.split(".")[0] for key in say.templates if "." in key}
    texts = (
        node.value
        for file in GAME.folder.glob("*.py")
        for call in ast.walk(ast.parse(file.read_text()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "say"
        for node in ast.walk(call.args[0])
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    )
    whole = {text for text in texts if text.split(".")[0] in sections and re.fullmatch(r"[\w.]+\.\w*[a-z]", text)}
    assert whole - say.templates.keys() == set()


def test_a_genre_only_rewords_lines_and_needs_no_other_facts():
    def facts(key):
        return {name for text in say.templates[key] for name in re.findall(r"\{([\w.]+)", text)} - say.templates.keys()

    for key in say.templates:
        if key.startswith("genre."):
            assert facts(key) <= facts(key.split(".", 2)[2]), key


@pytest.mark.parametrize("genre", GENRES.values(), ids=list(GENRES))
def test_there_are_ideas_for_everything(genre):
    scenes = SCRIPT.keys() - {"1.1", "3.2", "4.4"}
    assert min(len(genre.ideas_for(kind)) for kind in (*IDEAS, *scenes)) >= 3


def test_a_result_reads_the_situation(sit):
    game = sit("Vera Otto Lola")
    assert "A rout." in game.say(f"Vera directs; {REVEAL}; line five, asset; line two; line one")
    game.say(f"{REVEAL}; line two; line three; line one; start scene; end scene")
    assert "Lola's third loss running." in game.say(f"{REVEAL}; line three; line two; line one")
    game.say("set Vera's desire to nine")
    assert "An upset." in game.say("start scene; Otto wins")
    play_to(game, "4.5", Vera=20, Otto=10, Lola=0)
    assert game.say("can Lola still win").startswith("No. Lola is twenty behind, with only thirteen")
    assert "Nobody can catch Vera now." in game.say("start scene; Vera wins")


@pytest.mark.parametrize(("claim", "price"), PRICES.items())
def test_a_mark_is_explained_and_printed_with_its_price(sit, claim, price):
    assert price in sit().say(f"what does a {claim} do")
    assert any(claim in said and price in narrate.lower() for said, narrate, _ in GAME.reference["Bumps and drops"])


def test_the_guide_teaches_each_price_while_it_can_still_be_narrated(sit):
    game = sit()
    game.say("teach us; Vera directs")
    introductions = " ".join(play_to(game, scene).say("start scene") for scene in ("1.1", "1.2", "1.4", "1.5"))
    assert [price for price in PRICES.values() if price not in introductions.lower()] == []


def test_it_asks_for_what_the_book_asks_for(sit):
    game = sit("Vera Otto Lola")
    assert game.say("Vera directs").endswith("Which city do we start in? Name one, or say start scene.")
    assert game.say("Chicago").startswith("Chicago, staff one.")
    assert re.search("secret", game.say(f"{REVEAL}; line five; line five; line one"), re.IGNORECASE)
    assert "Your ending, Otto." in game.say("line one; line two")
    play_to(game, "2.1").say("next stop Paris, staff two")
    assert "Lola, tell us the mishap." in game.say("Lola pays")
    game.asked("skip to the showdown")
    assert "in secret" in game.say("yes")
    assert "any earlier scene" in game.say("what is experience")
    assert "those outside the scene decide" in game.say("we can't agree")


def test_a_guided_quick_game_leads_to_phones_a_printout_or_neither(sit):
    game = sit(None)
    said = game.say("teach us; quick game for four")
    assert all(way in said for way in ("table code", "maestro print", "my highest"))
    game.say(f"{REVEAL}; my highest, asset; my lowest; my highest")
    assert "wins" in game.say("my lowest")


def test_a_guided_table_with_no_music_is_dealt_some_and_told_once_how_to_play_it(sit):
    game = sit("Priya Tom")
    assert "deal us sheets" in game.say("teach us")
    said = game.say("deal us sheets")
    assert said.startswith("Dealt. ")
    assert (said.count("table code"), said.count("directs"), game.waiting) == (1, 1, "start")


def test_a_total_is_said_with_the_drops_already_made_and_a_lesser_tie_with_its_place(sit):
    game = play_to(sit("Vera Otto Lola"), "1.2")
    game.say(f"{REVEAL}; line five, two flats on Otto")
    assert game.say("line three").startswith("Otto, five, down to three.")
    assert "Otto and Lola tie for last." in game.say("line two")


def test_figures_are_said_and_shown_with_what_they_count(sit):
    game = sit("Vera Otto")
    game.table.obey(GiveSheet("Vera", known_sheet(9)))
    assert "three notes at line one" in game.say("what does Vera have")
    board = play_to(game, "1.3", "Otto Vera").table.board
    assert (board.details[-1], board.spotlight[-1]) == ("Vera, alone. For 1 Desire.", "Otto wins scene 1.2")


def test_the_guide_names_whoever_reaches_the_showdown_first(sit):
    game = sit("Vera Otto")
    game.say("teach us")
    play_to(game, "5").say("next stop Paris; line one")
    assert "Vera is here first" in game.say("line two")
