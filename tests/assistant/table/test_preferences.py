"""What is chosen at the table is there after a restart."""

from assistant import settings
from assistant.games.commands import StartGame

MINE = """# Our table
wake_word = "Maestro"  # don't change

[sound]
music_volume = 3  # the neighbours
"""


def test_volume_clock_and_house_rules_are_kept_with_the_users_comments(sit, tmp_path):
    game = sit(toml=MINE)
    game.say("louder; speak softer; short clock")
    marks = [{"name": "accent", "effect": "bump", "size": 2, "cap": 1}]
    game.table.obey(StartGame("macguffin", ("Ana", "Ben"), {"genre": "western", "marks": marks}))
    kept = settings.load(tmp_path)
    assert kept == game.table.settings
    assert (kept.sound.music_volume, kept.sound.voice_volume, kept.clock) == (4, 7, "short")
    assert (kept.macguffin.genre, kept.macguffin.marks[0].name) == ("western", "accent")
    text = (tmp_path / "settings.toml").read_text()
    assert text.startswith('# Our table\nwake_word = "Maestro"  # don\'t change\n')
    assert "music_volume = 4  # the neighbours" in text
    assert sit(None).table.selection.volume == {"music": 4, "voice": 7}


def test_an_edit_made_while_it_runs_is_not_overwritten(sit, tmp_path):
    game = sit()
    (tmp_path / "settings.toml").write_text("answer_seconds = 30")
    game.say("louder")
    kept = settings.load(tmp_path)
    assert (kept.answer_seconds, kept.sound.music_volume) == (30, 6)


def test_the_template_keeps_every_comment(sit, tmp_path):
    sit().say("no clock; softer")
    assert set(settings.template().splitlines()) <= set((tmp_path / "settings.toml").read_text().splitlines())
    assert settings.load(tmp_path).clock == "none"


def test_a_file_that_cannot_be_changed_is_left_and_the_setting_holds_for_now(sit, tmp_path, caplog):
    game = sit()
    (tmp_path / "settings.toml").write_text("half = [edited")
    game.say("louder")
    assert (tmp_path / "settings.toml").read_text() == "half = [edited"
    assert game.table.settings.sound.music_volume == 6
    assert "lasts only until a restart" in caplog.text
