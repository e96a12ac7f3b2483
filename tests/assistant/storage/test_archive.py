"""What is stored: case files, exports, damage, and the formats that every later version must open."""

import json
import shutil
import sqlite3

import pytest

from assistant import settings
from assistant.errors import UserError
from assistant.games.shelf import GAMES
from assistant.storage.backup import parse
from assistant.storage.journal import Journal
from tests.rig import ROOT, complaint, json_lines, maestro
from tests.rig.macguffin import play_to
from tests.rig.muse import SUPPORTED, at_table

FORMAT_1 = ROOT / "tests/fixtures/format-1"


def test_format_1_opens_whole(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    assert settings.load(tmp_path).macguffin.marks[0].name == "accent"
    for expected in json_lines(maestro("games", "--data", tmp_path, "--json")):
        resumed = json_lines(maestro("--resume", expected["id"], "--data", tmp_path, "--typed", "--json"))[0]["state"]
        stored = json.loads((FORMAT_1 / "states.json").read_text())[str(expected["id"])]
        assert {key: resumed[key] for key in stored} == stored


def test_the_fixture_holds_every_kind_of_event():
    with sqlite3.connect(f"file:{FORMAT_1}/journal.sqlite3?immutable=1", uri=True) as journal:
        for name, game in GAMES.items():
            query = (
                "SELECT group_concat(events) FROM entries JOIN games ON games.id = entries.game WHERE games.game = ?"
            )
            (stored,) = journal.execute(query, (name,)).fetchone()
            assert [kind.__name__ for kind in game.events if f'["{kind.__name__}",' not in stored] == []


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
        ('{"format": 2}', "newer Maestro"),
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
    assert "ship&#39;s log?</td><td>No</td>" in muse
    assert "The tidal caves" in muse


@pytest.mark.parametrize("damage", ["garbage", "cut", "empty", "gone", "row"])
def test_a_damaged_journal_is_kept_aside_and_restored(sit, tmp_path, damage):
    game = play_to(sit(), "2.3")
    game.say("start scene; undo")
    state, path = game.state, tmp_path / "journal.sqlite3"
    game.stand_up()
    if damage == "row":
        with sqlite3.connect(path) as journal:
            journal.execute("UPDATE entries SET events = '[[' WHERE id = 9")
    else:
        path.write_bytes({"garbage": b"x" * 9000, "cut": path.read_bytes()[:13000]}.get(damage, b""))
    damaged = path.read_bytes()
    if damage == "gone":
        path.unlink()
    lines = json_lines(maestro("--data", tmp_path, "--typed", "--json"))
    assert lines[0]["state"] == state
    assert sum("restored" in line["said"] for line in lines) == 1
    assert [kept.read_bytes() for kept in tmp_path.glob("journal.damaged-?")] == [damaged] * bool(damaged)


def test_a_backup_is_restored_as_far_as_it_goes(sit, tmp_path):
    sit().say("Vera directs; start scene")
    assert len(parse((tmp_path / "backup/game-1.jsonl").read_text()[:-20], forgiving=True).entries) == 2


def test_a_newer_journal_is_left_alone(tmp_path):
    with sqlite3.connect(path := tmp_path / "journal.sqlite3") as journal:
        journal.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "newer Maestro" in complaint(maestro("--data", tmp_path, "--typed"))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_a_second_copy_is_turned_away(sit, tmp_path):
    sit()
    assert "Another Maestro" in complaint(maestro("--data", tmp_path, "--typed"))
    with pytest.raises(UserError):
        Journal(tmp_path)
