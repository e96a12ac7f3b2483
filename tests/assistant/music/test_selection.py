"""The music follows the story, and the table has the last word."""

import copy

import pytest
import soundfile

from assistant.games import music_phrases
from assistant.games.soundtrack import Sting
from tests.rig.ears import sine
from tests.rig.songs import TUNE


@pytest.fixture
def game(sit, tmp_path):
    (songs := tmp_path / "songs").mkdir()
    for name in ("Vera", "Lola", "03 Harbour Rain"):
        soundfile.write(songs / f"{name}.wav", sine(300, 1, 8000), 8000)
    (songs / "Otto.abc").write_text(TUNE)
    game = sit("Vera Otto Lola")
    assert game.state["music"] is None
    game.say("Vera directs; start scene")
    return game


def music(game, key):
    return game.state["music"][key]


def test_intensity_rises_as_the_clock_runs_down(game):
    levels = []
    for _ in range(4):
        levels.append(music(game, "intensity"))
        game.app.pass_time(195)
    assert levels == sorted(set(levels))
    assert levels[-1] - levels[0] > 0.2


def test_a_mood_that_is_asked_for_lasts_until_the_next_scene(game):
    game.say("play something tense")
    assert game.state["music"] == {"song": "The Wire", "mood": "tense", "intensity": 0.55}
    game.say("calmer")
    assert music(game, "intensity") == 0.3
    game.say("next song")
    assert game.state["music"] == {"song": "Night Owl", "mood": "tense", "intensity": 0.3}
    game.say("end scene; Otto wins; start scene")
    assert (music(game, "song"), music(game, "mood")) == ("Night Owl", "mystery")


def test_a_score_stays_the_theme_in_any_mood(game):
    game.say("end scene; Otto wins; start scene")
    arrangement = game.table.selection.music
    game.say("play something sad")
    assert (game.table.selection.music, music(game, "mood")) == (arrangement, "sad")


def test_a_song_by_its_title_plays_once_and_then_the_scenes_music_is_back(game):
    assert game.say("play harbour rain") == "Harbour Rain."
    assert (game.say("what's playing"), game.table.selection.music.as_written) == ("Harbour Rain.", True)
    game.table.selection.move_on()
    assert game.say("what's playing") == "Vera's song."
    assert "I can't find" in game.refused("play a song that nobody has")


def test_just_rain_stays_so_when_asked_to_be_calmer(game):
    game.say("just rain; calmer")
    assert (game.table.selection.music, game.say("what's playing")) == (None, "Just rain.")
    game.say("play the music")
    assert music(game, "song") == "Vera"


def test_next_song_goes_round_the_table(game):
    assert [game.say("next song") for _ in range(3)] == ["Otto's song.", "Lola's song.", "Vera's song."]


def test_play_my_song_asks_whose(game):
    assert game.asked("play my song") == "Who's asking?"
    assert game.say("Otto") == "Otto's song."


def test_the_winners_own_song_ends_the_game_whatever_was_asked_for(game):
    game.say("end scene; Vera wins")
    game.asked("start showdown")
    game.say("yes; line one; line two; line three; start showdown; play something sad; stop the music")
    game.say("Otto wins")
    assert (music(game, "song"), game.table.selection.music.as_written) == ("Night Owl", True)


def test_a_sting_is_for_a_new_moment_not_for_one_that_is_resumed(game, sit):
    game.say("end scene; pens down")
    assert game.table.selection.stings == [Sting.REVEAL]
    assert sit(None).table.selection.stings == []


def test_planning_changes_nothing(game):
    selection = game.table.selection
    before = {
        name: copy.copy(value) for name, value in vars(selection).items() if name not in ("library", "_repertoire")
    }
    del before["_find_song"]
    for example in filter(None, (phrase.example for phrase in music_phrases.PHRASES)):
        game.table.outcome(game.table.read(example))
    assert {name: vars(selection)[name] for name in before} == before


def test_with_no_songs_the_next_is_another_of_the_bands(sit):
    game = sit("Ana Ben Cleo", "muse")
    game.say("Ana narrates; play something tense")
    assert (game.say("next song"), music(game, "song")) == ("One of mine.", "No Sudden Moves")


def test_next_song_brings_the_music_back_from_just_rain(game):
    game.say("just rain")
    assert game.say("next song") == "Vera's song."
    assert game.table.selection.music.player == "Vera"
