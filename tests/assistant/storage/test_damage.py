"""A damaged journal never changes a game unnoticed, and never costs its backup."""

import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from assistant.errors import UserError
from assistant.storage.backup import parse
from assistant.storage.journal import Damaged, Journal
from tests.rig.macguffin import play_to

RESTORED = "My journal was damaged. I restored it from the backup."


def spoil(folder, entry):
    with closing(sqlite3.connect(folder / "journal.sqlite3")) as journal, journal:
        journal.execute("UPDATE entries SET events = events || ' ' WHERE id = ?", (entry,))


@pytest.mark.parametrize("damage", ["garbage", "cut", "empty", "gone", "row", "missing row", "missing game"])
def test_a_damaged_journal_is_kept_aside_and_restored(sit, tmp_path, damage):
    game = play_to(sit(), "2.3")
    game.say("start scene; undo")
    state, path = game.state, tmp_path / "journal.sqlite3"
    game.stand_up()
    if damage == "row":
        spoil(tmp_path, 9)
    elif damage.startswith("missing"):
        with closing(sqlite3.connect(path)) as journal, journal:
            journal.execute("DELETE FROM games" if damage == "missing game" else "DELETE FROM entries WHERE id = 9")
    else:
        path.write_bytes({"garbage": b"x" * 9000, "cut": path.read_bytes()[:13000]}.get(damage, b""))
    damaged = path.read_bytes()
    if damage == "gone":
        path.unlink()
    game = sit(None)
    assert (game.state, list(game.table.tend(0))) == (state, [RESTORED])
    assert [kept.read_bytes() for kept in tmp_path.glob("journal.damaged-?")] == ([damaged] if damaged else [])


def test_no_flipped_bit_changes_a_game_or_its_backup(sit, tmp_path):
    game = play_to(sit(), "1.3")
    game.say("start scene; undo")
    played = game.table.journal.transcript(1)
    game.stand_up()
    path, backup = tmp_path / "journal.sqlite3", tmp_path / "backup/game-1.jsonl"
    sound, chance, restored = path.read_bytes(), Random(1), 0
    for at in chance.sample([at for at, byte in enumerate(sound) if byte], 150):
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 1 << chance.randrange(8)]) + sound[at + 1 :])
        try:
            journal = Journal(tmp_path)
        except UserError:  # the header's own versions cannot be told from a newer program's
            assert at < 100
            continue
        with closing(journal):
            with suppress(Damaged):
                journal.transcript(journal.last_game().id)
            assert journal.transcript(journal.last_game().id) == played
            journal.shelve(1, False)
            restored += journal.news == RESTORED
        assert parse(backup.read_text()) == played
    assert restored > 100


def test_a_sound_game_with_no_backup_survives_damage_to_another(sit, tmp_path):
    sit("Ana Ben", "muse").say("Ana narrates")
    sit().say("Vera directs")
    (tmp_path / "backup/game-1.jsonl").unlink()
    spoil(tmp_path, 4)
    journal = sit(None).table.journal
    assert (journal.news, [len(journal.transcript(number).entries) for number in (1, 2)]) == (RESTORED, [2, 2])


@pytest.mark.parametrize("backup_is", ["damaged", "behind"])
def test_it_says_when_only_part_of_a_game_could_be_saved(sit, tmp_path, backup_is):
    game = sit()
    game.say("Vera directs; start scene")
    so_far = (backup := tmp_path / "backup/game-1.jsonl").read_text()
    game.say("end scene; pens down")
    game.stand_up()
    spoilt = so_far + backup.read_text().removeprefix(so_far).replace("events", "evenst", 1)
    backup.write_text(spoilt if backup_is == "damaged" else so_far)
    spoil(tmp_path, 2)
    game = sit(None)
    assert game.table.journal.news == f"{RESTORED} Of game one, I could save only two moves."
    assert game.waiting == "narration"


def test_damage_in_mid_game_is_mended_and_the_command_can_be_said_again(sit, tmp_path):
    game = sit()
    game.say("Vera directs; start scene")
    spoil(tmp_path, 3)
    assert "Say it again" in game.refused("undo")
    game.say("undo; redo; end scene")
    assert sit(None).waiting == "circling"


def test_a_backup_is_read_as_far_as_it_goes(sit, tmp_path):
    sit().say("Vera directs; start scene")
    kept = parse((tmp_path / "backup/game-1.jsonl").read_text()[:-20], forgiving=True)
    assert (len(kept.entries), kept.whole) == (2, False)
