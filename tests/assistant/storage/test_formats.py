"""Each released format opens whole, from a frozen copy of what that release wrote."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from assistant import settings
from assistant.games.commands import OpenGame
from assistant.games.shelf import GAMES
from assistant.storage import rows
from assistant.storage.journal import Journal
from assistant.table import archive
from assistant.table.session import kinds
from tests.rig import ROOT, complaint, maestro

FIXTURES = ROOT / "tests/fixtures"
FORMATS = sorted(FIXTURES.glob("format-*"))


def within(stored, now):
    """Later releases may add keys, at any depth."""
    if isinstance(stored, dict) and isinstance(now, dict):
        return {key: within(value, now.get(key)) for key, value in stored.items()}
    if isinstance(stored, list) and isinstance(now, list) and len(stored) == len(now):
        return list(map(within, stored, now))
    return now


def check_states(game, fixture, numbers=None):
    for number, stored in json.loads((fixture / "states.json").read_text()).items():
        game.table.obey(OpenGame(numbers[number] if numbers else int(number)))
        assert within(stored, json.loads(json.dumps(game.state)) | {"id": int(number)}) == stored


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / "journal.sqlite3")) as journal, journal:
        return journal.execute(statement).fetchall()


@pytest.mark.parametrize("fixture", FORMATS, ids=lambda path: path.name)
def test_a_released_journal_opens_whole_and_again_once_migrated(sit, tmp_path, fixture):
    shutil.copytree(fixture, tmp_path, dirs_exist_ok=True)
    assert settings.load(tmp_path).macguffin.marks[0].name == "accent"
    for _ in range(2):
        check_states(game := sit(None), fixture)
        assert not game.table.journal.news
    assert run_sql(tmp_path, "PRAGMA user_version") == [(rows.FORMAT,)]


@pytest.mark.parametrize("fixture", FORMATS, ids=lambda path: path.name)
def test_a_released_backup_restores_every_game(sit, tmp_path, fixture):
    shutil.copytree(fixture / "backup", tmp_path / "backup")
    game = sit(None)
    assert game.table.journal.news == "My journal was damaged. I restored it from the backup."
    check_states(game, fixture)


@pytest.mark.parametrize("fixture", FORMATS, ids=lambda path: path.name)
def test_a_released_export_is_imported(sit, fixture):
    game = sit(None)
    files = {path.stem.removeprefix("game-"): path for path in (fixture / "backup").iterdir()}
    check_states(
        game, fixture, {number: archive.import_game(game.table.journal, file) for number, file in files.items()}
    )


def test_the_fixtures_hold_every_kind_of_event():
    stored = "".join(file.read_text() for fixture in FORMATS for file in (fixture / "backup").iterdir())
    assert [kind for game in GAMES.values() for kind in kinds(game) if f'["{kind.__name__}",' not in stored] == []


def test_format_1_is_untouched_by_reading_and_kept_when_migrated(sit, tmp_path):
    shutil.copytree(FIXTURES / "format-1", tmp_path, dirs_exist_ok=True)
    before = (tmp_path / "journal.sqlite3").read_bytes()
    with closing(Journal(tmp_path, playing=False)) as journal:
        assert all(archive.summary(journal, listing.id) != "unreadable" for listing in journal.games())
    assert (tmp_path / "journal.sqlite3").read_bytes() == before
    sit().say("Vera directs")
    assert (tmp_path / "format-1/journal.sqlite3").read_bytes() == before


def test_format_1_that_differs_from_its_backup_is_not_passed_over(tmp_path):
    shutil.copytree(FIXTURES / "format-1", tmp_path, dirs_exist_ok=True)
    run_sql(tmp_path, """UPDATE entries SET events = replace(events, '"songs"', '"sungs"') WHERE id = 1""")
    with closing(Journal(tmp_path)) as journal:
        assert journal.news.startswith("Game one differs from its backup")


def test_a_newer_journal_is_left_alone(tmp_path):
    run_sql(tmp_path, "PRAGMA user_version = 99")
    before = (tmp_path / "journal.sqlite3").read_bytes()
    assert "newer Maestro" in complaint(maestro("--data", tmp_path, "--typed"))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize("events", [[["Teleported", {}]], [["PaceSet", {"pace": "glacial"}]]])
def test_a_game_with_a_newer_event_is_left_alone(sit, tmp_path, events):
    sit().stand_up()
    with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as journal, journal:
        rows.put(journal, rows.EntryRow(2, 1, 1, json.dumps(events), 0.0, rows.now()))
        rows.put(journal, rows.read(journal, rows.GameRow)[0]._replace(head=2))
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    assert "Game 1 is from a newer Maestro" in complaint(maestro("--data", tmp_path, "--typed"))
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before
