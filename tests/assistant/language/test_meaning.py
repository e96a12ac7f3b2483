"""From free words to a command, with no game to narrow the meaning."""

import json
from dataclasses import dataclass

import pytest

from assistant.games import common
from assistant.games.shelf import GAMES
from assistant.language import wordings
from assistant.language.classifier import trained
from assistant.language.heard import Heard
from assistant.language.language import Language
from assistant.language.meaning import as_json, meaning, understand
from assistant.language.phrase import Command, Dictated, Phrase
from assistant.table.grammar import game_language
from bench import wordings as bench
from tests.rig import maestro

MACGUFFIN, MUSE = map(bench.language, ("macguffin", "muse"))


def taken(line, language=MACGUFFIN, **more):
    return understand(language, Heard(line, None, **more))


@pytest.mark.parametrize(
    ("language", "said", "meant"),
    [
        (MACGUFFIN, "Okay, let's wrap this scene up", "end scene"),
        (MACGUFFIN, "Vera's going with the top line and she's using her asset", "Vera line five asset"),
        (MACGUFFIN, "I circled space 2, and I hit Otto with two flats", "space two, two flats on Otto"),
        (MACGUFFIN, "I've got line five, but not my asset", "line five"),
        (MACGUFFIN, "line four, no wait, line five", "line five"),
        (MACGUFFIN, "Otto won't pay the toll", "Otto sits out"),
        (MACGUFFIN, "we're flying to Tbilisi on staff 3", "next stop Tbilisi, staff three"),
        (MACGUFFIN, "next stop São Tomé, staff two", "next stop São Tomé staff two"),
        (MACGUFFIN, "could you puase the clock", "pause the clock"),
        (
            MACGUFFIN,
            "Jot this down: Don't trust O'Hara, he ends the scene.",
            "take a note Don't trust O'Hara, he ends the scene.",
        ),
        (MUSE, "I'll put a card on no for the second subplot", "card on no question two"),
        (MUSE, "Let's have a new character, Mara the keeper", "add a character: Mara the keeper"),
        (MACGUFFIN, "change Vera's asset to a way with Otto", "Vera's asset is a way with Otto"),
        (MUSE, "Cleo offers two cards", "Cleo bids two"),
        (MACGUFFIN, "Otto'll pay the toll", "Otto pays"),
        (MACGUFFIN, "Note down that the duke owns the mill", "take a note the duke owns the mill"),
        (MUSE, "play something spooky", "play something tense"),
    ],
)
def test_other_words_give_the_listed_command(language, said, meant):
    assert taken(said, language).command == language.read(meant) is not None


@pytest.mark.parametrize("language", [MACGUFFIN, MUSE], ids=GAMES)
@pytest.mark.parametrize(
    "frame", ["don't {}", "please do not {} yet", "I didn't say {}", "should we {}?", "maybe we could {} at some point"]
)
def test_no_example_is_acted_on_when_negated_or_only_considered(language, frame):
    lines = [
        frame.format(phrase.example)
        for phrase in language.phrases
        if phrase.example and not isinstance(language.read(phrase.example), Dictated)
    ]
    found = {line: taken(line, language) for line in lines if not language.read(line)}
    acted = {line for line, heard in found.items() if heard.command and heard.sure and not heard.command.harmless}
    # These are commands in their own right.
    assert acted <= {"don't count every card", "don't listen", "don't cancel that", "I didn't say that's wrong"}


@pytest.mark.parametrize(
    "line",
    [
        "Vera pays the bartender and slips out the back",
        "The music stops as she walks in",
        "I burn the photograph",
        "He wins her heart with a song",
        "What's the weather like?",
    ],
)
def test_the_story_is_no_command(line):
    assert taken(line).command is None


def test_story_that_opens_with_a_whole_command_is_at_most_asked_about():
    heard = taken("Otto sits out on the porch")
    assert not (heard.command and heard.sure)


def test_a_phrase_that_takes_any_words_is_in_doubt_when_they_are_plain_ones():
    assert (taken("we start in Tbilisi").sure, taken("we're in trouble").sure) == (True, False)


def test_two_commands_in_a_breath_are_both_found_in_order():
    heard = taken("stop the music and then end the scene")
    assert (heard.command.commands, heard.sure) == (tuple(map(MACGUFFIN.read, ("stop the music", "end scene"))), True)
    assert [each["do"] for each in as_json(heard.command)["commands"]] == ["StopMusic", "EndScene"]


def test_a_later_transcript_that_makes_sense_is_asked_about():
    heard = taken("The parrot flew off.", alternatives=("Pause the clock.",))
    assert (heard.command, heard.sure) == (MACGUFFIN.read("pause the clock"), False)


def test_a_phrase_with_no_wordings_works_at_once_and_is_guessed_at():
    @dataclass(frozen=True)
    class Shuffle(Command):
        player: str

    phrase = Phrase(Shuffle, "shuffle {owner:player} dominoes", example="shuffle Vera's dominoes")
    language = Language([*MACGUFFIN.phrases, phrase], MACGUFFIN.slots, "Maestro", MACGUFFIN.wordings)
    exact, guessed = taken("shuffle Otto's dominoes", language), taken("shuffle up all of Otto's dominoes", language)
    assert (exact.command, exact.sure, guessed.command, guessed.sure) == (Shuffle("Otto"), True, Shuffle("Otto"), False)


def test_a_player_named_like_a_word_is_told_from_it():
    language = game_language(GAMES["macguffin"], ["Will", "Mary Ann"], "Maestro", {})[0]
    assert taken("Mary Ann will cough up the toll, I guess", language).command == language.read("Mary Ann pays")
    assert taken("Will wants to pay", language).command == language.read("Will pays")


@pytest.mark.parametrize("line", ["", "?!", "\0", "ß" * 900, "end scene and " * 70, "a, " * 300, "{player} <do> (x|"])
def test_nonsense_is_no_sure_command(line):
    found = meaning(MACGUFFIN, Heard(line, None))
    assert not (found.command and found.sure)


@pytest.mark.parametrize("game", GAMES)
def test_each_classifier_was_trained_on_the_headings_beside_it(game):
    language = bench.language(game)
    written = set(wordings.read(language.wordings).headings)
    assert set(trained(language.wordings).headings) == written, "run scripts/train-meaning"
    assert common.WORDINGS in language.wordings


def test_the_tuning_half_stays_understood():
    lines = bench.wordings(bench.HERE / "wordings-tuning.tsv")
    verdicts = [bench.verdict(line, bench.freely(line)) for line in lines if line.meant != bench.NONE]
    assert sum(each in ("done", "asked") for each in verdicts) > 0.9 * len(verdicts)
    assert verdicts.count("wrong") < 0.02 * len(verdicts)


def test_hear_reads_typed_lines_with_no_model(tmp_path):
    lines = "end scene\nlet's wrap this scene up\nthe answer is A Jade Monkey.\ndon't end the scene"
    options = ("--game", "macguffin", "--players", "Vera,Otto", "--typed")
    run = maestro("hear", *options, typed=lines, env={"MAESTRO_MODELS": str(tmp_path)})
    listed, guessed, dictated, negated = (json.loads(line)["command"] for line in run.stdout.splitlines())
    assert (listed, guessed, dictated["text"], negated) == ({"do": "EndScene"}, listed, "A Jade Monkey.", None)


def test_a_title_keeps_a_word_that_is_also_a_value():
    for line in ("play harbor rain", "Otto's song is harbor rain"):
        assert taken(line).command.song == "Harbor Rain"
