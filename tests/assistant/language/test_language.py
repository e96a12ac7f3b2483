from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.games import common
from assistant.games.shelf import GAMES
from assistant.language.automaton import automaton
from assistant.table.grammar import game_language

PLAYERS = ["Vera", "Otto", "Ana", "Ben", "Cleo", "Dev", "Lola", "Mickey"]
LANGUAGES = {name: game_language(game, PLAYERS, "Maestro", {"number two": "a.mp3"})[0] for name, game in GAMES.items()}
read = LANGUAGES["macguffin"].read


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "Vera, line five, asset, two flats on Otto",
            "MAESTRO, vera plays the top line with 2 flats on otto and asset.",
        ),
        (
            "Vera, line five, asset, liability on Otto",
            "Vera has a line five using my asset and I invoke Otto's liability",
        ),
        ("line five, one flat on Otto", "line five, a flat for Otto"),
        ("next stop Paris, staff two", "Paris, staff two"),
        ("pause the clock", "Um, Maestro, could you please pause the clock, thanks"),
        ("burn staccato", "I'd like to burn a staccato"),
        ("Vera, total twelve", "Vera got twelve"),
        ("Vera, total twelve", "Vera has twelve"),
        ("line five, one flat on Otto, one rest on Ana", "line five, flat Otto, rest Ana"),
        ("line five, liability on Otto", "line five, Otto's liability"),
        ("start scene", "start scene two"),
        ("above two", "the first ledger line above"),
        ("start scene", "begin"),
        ("Otto sits out", "Otto's out"),
        ("burn staccato", "I burn one staccato"),
        ("start showdown", "okay Maestro, let's begin the showdown please"),
        ("two more minutes", "add 2 minutes"),
        ("play Vera's song", "play Vera\N{RIGHT SINGLE QUOTATION MARK}s theme"),
        ("Vera, total -3", "Vera total minus three"),
    ],
)
def test_equal_meanings_are_equal_values(one, other):
    assert read(one) == read(other) is not None


@pytest.mark.parametrize("line", ["", "Maestro", "line six", "burn", "Zed wins", "undo the top button", "undo " * 200])
def test_what_is_no_command(line):
    assert read(line) is None


@pytest.mark.parametrize(
    ("line", "may_add"),
    [("next stop paris", True), ("undo", False), ("vera wins", False), ("strike vera asset", False)],
)
def test_a_phrase_knows_whether_a_value_may_follow(line, may_add):
    assert LANGUAGES["macguffin"].hear(line.split()).may_add is may_add


def test_a_polite_phrase_does_not_stand_alone():
    hear = LANGUAGES["macguffin"].hear
    assert hear(["start", "the", "scene"]).standalone
    assert not hear(["can", "we", "start", "the", "scene"]).standalone


@pytest.mark.parametrize("game", GAMES)
def test_every_example_is_understood(game):
    examples = [phrase.example for phrase in (*common.ANYWHERE, *common.IN_A_GAME, *GAMES[game].phrases)]
    assert [example for example in examples if example and not LANGUAGES[game].read(example)] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_recognisers_automaton_accepts_what_the_parser_does(game):
    graph, chance = LANGUAGES[game].graph, Random(1)
    arcs, finals = automaton(graph, lambda word: True)
    for _ in range(500):
        words, state = graph.sample(chance), 0
        for word in words:
            state = arcs[state][word][0]
        assert state in finals
        assert graph.parse(words, typed=" ".join(words)).value


@pytest.mark.parametrize("name", ["{player}", "(a|b)", "[unk]", "O'Neil", "李", "R2-D2", "*"])
def test_a_name_is_only_ever_text(name):
    language, call_names = game_language(GAMES["macguffin"], [name, "Vera"], "Maestro", {})
    assert language.read(f"{call_names.get(name, name)} wins").player == name


@given(
    st.text(max_size=80) | st.lists(st.sampled_from(["next", "stop", "9" * 90, "Vera", "-", "ß", "\0"])).map(" ".join)
)
def test_any_text_is_read_the_same_with_or_without_the_wake_word(text):
    assert len(text) > 400 or read(f"Maestro, {text}") == read(f"please {text}")
