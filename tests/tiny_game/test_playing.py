"""A game in one folder gets the voice, undo, resume, settings and phones, and the core names no game."""

import re

import numpy as np
import soundfile
from playwright.sync_api import expect

from assistant.games.shelf import GAMES
from audio.pcm import HEAR_RATE, silence
from bench import room, voices
from tests.rig import ROOT, json_lines, maestro
from tests.rig.live import Live
from tests.rig.phones import browser, invitation

ADDED = {"MAESTRO_GAMES": "tests.tiny_game", "PYTHONPATH": str(ROOT)}
NEW = ("--game", "fortunately", "--players", "Vera,Otto")


def play(folder, *arguments, typed=""):
    return json_lines(maestro(*arguments, "--data", folder, "--json", typed=typed, env=ADDED))


def test_it_is_played_by_voice_undone_and_resumed(tmp_path):
    lines = ("that was the good news", "that was the good news", "that was the bad news", "undo")
    speech = [room.from_a_seat(voices.speak("rms", f"Maestro, {line}."), 1) for line in lines]
    gap = silence(6 * HEAR_RATE)
    sound = np.concatenate([part for line in speech for part in (gap, line)] + [gap])
    soundfile.write(tmp_path / "in.wav", sound + room.hiss(len(sound), 0), HEAR_RATE)
    replies = [line for line in play(tmp_path, *NEW, "--input", tmp_path / "in.wav") if line["heard"]]
    assert [(line["status"], line["state"]["twists"]) for line in replies] == [
        ("done", 1),
        ("refused", 1),
        ("done", 2),
        ("done", 1),
    ]
    back, help_, redone = play(tmp_path, "--typed", typed="what can I say\nredo")
    assert back["said"].endswith("Otto, the bad news?")
    assert "bad news" in help_["said"]
    assert "good news" not in help_["said"]
    assert redone["state"]["twists"] == 2


def test_it_is_chosen_in_the_lobby_and_has_house_rules_and_a_case_file(tmp_path):
    (tmp_path / "settings.toml").write_text("[fortunately]\ntwists = 1")
    typed = "let's play Fortunately with Vera and Otto\nyes\nthat was the good news"
    assert play(tmp_path, "--typed", typed=typed)[-1]["said"].endswith("And they all went home.")
    assert maestro("case-file", "--data", tmp_path, "--to", tmp_path, env=ADDED).returncode == 0
    assert "Twists" in (tmp_path / "case-file-1.html").read_text()


def test_a_phone_shows_it_with_a_button_for_what_the_rules_allow(tmp_path):
    with Live(tmp_path, *NEW, env=ADDED) as table, browser() as phone:
        page = phone(*invitation(table), "Vera")
        page.get_by_role("button", name="That was the good news").tap()
        page.get_by_role("button", name="That was the bad news").wait_for()
        expect(page.get_by_role("button", name="That was the good news")).to_have_count(0)
        assert table.replies[-1]["state"]["twists"] == 1


def test_no_code_of_the_core_names_a_game():
    named = re.compile("|".join(rf"""["'./]{name}\b""" for name in (*GAMES, "fortunately")))
    own = [game.folder for game in GAMES.values()]
    files = [file for kind in ("py", "js") for file in (ROOT / "assistant").rglob(f"*.{kind}")]
    core = [file for file in files if not any(map(file.is_relative_to, own))]
    assert len(core) > 50
    assert [file.name for file in core if named.search(file.read_text())] == []
