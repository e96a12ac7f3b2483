import subprocess
import sys

import pytest

from assistant.games.commands import GiveSheet
from assistant.sheets.sheet import Sheet, Staff
from tests.rig import complaint, maestro
from tests.rig.macguffin import REVEAL, known_sheet, totals
from tests.rig.scores import FIVE_LINES, SCALE, score


@pytest.fixture
def game(sit):
    """Vera's sheet is known. Otto and Lola play from paper."""
    game = sit("Vera Otto Lola")
    game.table.obey(GiveSheet("Vera", known_sheet(9)))
    game.say("Otto directs")
    return game


def test_a_note_that_is_not_there_or_is_spent_is_refused_with_what_is_left(game):
    game.say(REVEAL)
    assert game.refused("Vera, above one") == (
        "Vera has no above one. Left: line five, line four twice, space two twice and three notes at line one."
    )
    game.say(f"line five; above nine; line one; {REVEAL}")
    assert "Left: line four twice" in game.refused("Vera, line five")
    assert "must play one" in game.refused("Vera, no note")


def test_marks_are_counted_and_a_struck_one_is_refunded(game):
    game.say("start scene; Vera burns two staccato")
    assert game.refused("Vera burns a staccato") == "Vera has only two staccato on staff one."
    assert game.refused("Vera burns a flat on Otto") == "Vera has no flat on staff one."
    assert game.say("what do I have left").endswith("One sharp, one chord and one lyric.")
    game.say("strike Vera's staccato; Vera burns a staccato")


def test_dots_need_not_count_as_staccato(sit):
    game = sit("Vera Otto", toml="[macguffin]\ndots_are_staccato = false")
    game.table.obey(GiveSheet("Vera", known_sheet(9)))
    game.say("Vera directs; start scene")
    assert "only one staccato" in game.refused("Vera burns two staccato")


def test_a_player_may_overrule_it(game):
    game.say(REVEAL)
    game.refused("Vera, above three, two sharps")
    assert game.say("it's on my sheet").startswith("Vera, fourteen.")
    game.refused("overrule")


def test_it_knows_the_chords(game):
    game.say(REVEAL)
    assert "no chord on line five" in game.refused("Vera, line five, chord")
    assert "no chord of two" in game.refused("Vera, line four, chord of two")
    game.say("line four, chord; line one; line two")
    assert totals(game) == [9, 1, 3]


def test_a_lyric_is_struck_from_every_staff_that_it_spans_and_the_toll_takes_the_top_note(game):
    game.say(f"{REVEAL}; line one, lyric; line five; line four; start scene; Otto wins; Vera; start scene; end scene")
    game.say("start scene; Otto wins; Lola; start scene; Otto wins; next stop Paris, staff two")
    assert game.say("Vera pays").startswith("Vera pays line five.")
    assert game.say("what does Vera have left") == (
        "Vera: line four twice, space two twice and three notes at line one. "
        "Two staccato, one sharp, one chord and one lyric."
    )


def test_lyrics_are_off_if_a_known_sheet_has_none(game):
    game.table.obey(GiveSheet("Lola", known_sheet(9, lyrics=[()] * 5)))
    game.say("start scene")
    assert "No lyrics" in game.refused("Otto burns a lyric")


def test_it_finds_the_first_director_once_every_sheet_is_known(sit):
    game = sit("Vera Otto")
    assert game.table.obey(GiveSheet("Vera", known_sheet(9))).endswith("Vera has line five.")
    assert "Otto directs." in game.table.obey(GiveSheet("Otto", known_sheet(8)))


def test_a_score_dropped_in_the_folder_becomes_a_sheet_and_a_song(game, tmp_path):
    (tmp_path / "songs/Night Owl.xml").write_text(FIVE_LINES)
    (tmp_path / "songs/Short.xml").write_text(score(SCALE))
    game.app.pass_time(5)
    assert game.say("Otto's sheet is night owl").startswith("Otto plays Café Noir.")
    assert "a character needs five" in game.refused("Lola's sheet is short")
    game.say("start scene")
    assert game.table.selection.music.song.name == "Night Owl.xml"


def test_a_quick_game_deals_characters_and_resumes_without_music21(sit, tmp_path):
    game = sit(None)
    game.say("quick game for four")
    assert list(game.state["sheets"]) == ["Mickey", "Vera", "Otto", "Lola"]
    assert game.waiting == "start"
    game.stand_up()
    command = [sys.executable, "-X", "importtime", "-c", "from assistant.cli import main; main()"]
    run = subprocess.run([*command, "--typed", "--data", tmp_path], input="", capture_output=True, text=True)
    assert "Back to MacGuffin" in run.stdout
    assert "music21" not in run.stderr


def test_a_player_may_choose_other_staffs(tmp_path):
    (tmp_path / "a.xml").write_text(FIVE_LINES)
    new = ("--game", "macguffin", "--players", "A,B", "--typed", "--data", tmp_path, "--sheet")
    assert maestro(*new, f"A={tmp_path}/a.xml@5,4,3,2,1").returncode == 0
    assert "five different staffs" in complaint(maestro(*new, f"A={tmp_path}/a.xml@1,2,3,4,9"))


def test_a_reveal_sounds_each_note_with_its_bumps_and_drops(game):
    game.say(f"{REVEAL}; line five, asset; line one, two flats on Vera; line two")
    assert game.replies[-1].flourish == [[1], [3], [9, 12, 10]]


def test_a_note_is_named_by_letter_or_as_the_highest_or_lowest(game):
    game.say(REVEAL)
    assert game.refused("Vera, a G").startswith("Vera has no G.")
    assert game.say("Vera, an F sharp, asset").startswith("Vera, twelve.")
    assert game.say("Vera, my lowest").startswith("Vera, one.")
    assert game.asked("Otto, a G") == "Which G: line two or above one?"
    assert game.say("the high one").startswith("Otto, ten.")
    assert "can't see Lola's page" in game.refused("Lola, my highest")
    assert game.say("Lola, a sharp").startswith("Lola burns one sharp.")


def test_a_last_note_is_remarked_on(sit):
    game = sit("Vera Otto")
    game.table.obey(GiveSheet("Vera", Sheet("Short", (Staff(1, ((9, 1),)),) * 5, (0, 1, 2, 3, 4))))
    assert game.say(f"Vera directs; {REVEAL}; my highest") == "Vera, nine. Vera's last note here. Otto?"


def test_badly_unequal_sheets_get_a_warning(game):
    assert "unequal" not in game.table.obey(GiveSheet("Otto", known_sheet(10)))
    feeble = Sheet("Drone", (Staff(1, ((1, 1),) * 8),) * 5, (0, 1, 2, 3, 4))
    assert "unequal. Otto's beats Lola's" in game.table.obey(GiveSheet("Lola", feeble))
