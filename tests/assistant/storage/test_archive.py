"""Exports, imports and case files."""

import pytest

from assistant.errors import UserError
from assistant.storage.journal import Journal
from tests.rig import complaint, json_lines, maestro
from tests.rig.macguffin import play_to
from tests.rig.muse import SUPPORTED, at_table


def test_a_game_is_exported_imported_and_listed(sit, tmp_path):
    state = play_to(sit("Zoë <Otto>"), "2.3").state
    assert maestro("export", "--data", tmp_path, "--to", tmp_path).returncode == 0
    exported, elsewhere = tmp_path / "game-1.jsonl", tmp_path / "elsewhere"
    exported.write_text(exported.read_text().replace("\n", "\r\n"), encoding="utf-16")
    assert "--resume 1" in maestro("import", exported, "--data", elsewhere).stdout
    assert "Zoë, <Otto>: Scene 2.3" in maestro("games", "--data", elsewhere).stdout
    assert json_lines(maestro("--resume", 1, "--data", elsewhere, "--typed", "--json"))[0]["state"] == state


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no game"),
        ("hello", "line 1"),
        ('{"format": 99}', "newer Maestro"),
        ('{"format":1,"game":"muse","began":""}\n{"entry":1,"events":[["Teleported",{}]]}', "newer Maestro"),
        ('{"format":2,"game":"muse","began":"","checksum":1}', "line 1 is damaged"),
        ('{"format":1,"game":"muse","began":""}\n{"entry":1,"events":[["Drew",{}]]}', "do not make a game"),
    ],
)
def test_a_bad_import_adds_nothing(tmp_path, text, cause):
    (tmp_path / "a.jsonl").write_text(text)
    assert cause in complaint(maestro("import", tmp_path / "a.jsonl", "--data", tmp_path))
    assert maestro("games", "--data", tmp_path).stdout == ""


def test_the_case_files(sit, tmp_path):
    game = play_to(sit("<Vera> Otto Lola"), "5")
    (tmp_path / "songs/Vera.mp3").touch()
    game.say("next stop Cairo; line one; line two; line three; start showdown; Vera wins")
    at_table(sit, f"use The Lighthouse; {SUPPORTED}; start showdown; no wins, two cards")
    for number in (1, 2):
        assert maestro("case-file", number, "--data", tmp_path, "--to", tmp_path).returncode == 0
    noir, muse = ((tmp_path / f"case-file-{number}.html").read_text() for number in (1, 2))
    for fact in (
        "&lt;Vera&gt; has the MacGuffin",
        "Otto died",
        "Cairo",
        "Who gets the head start?",
        "<polyline",
        "<i>Vera</i>",
    ):
        assert fact in noir
    assert "<Vera>" not in noir
    assert "http" not in noir + muse
    assert "No: Tobias will not find the wrecked ship&#39;s log." in muse
    assert "The tidal caves" in muse


def test_a_second_copy_is_turned_away(sit, tmp_path):
    sit()
    assert "Another Maestro" in complaint(maestro("--data", tmp_path, "--typed"))
    with pytest.raises(UserError):
        Journal(tmp_path)
