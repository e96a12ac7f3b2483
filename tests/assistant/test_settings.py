import pytest

from assistant import settings
from assistant.errors import UserError

TEXT = 'wake_word = "Jarvis"  # café\n[pins]\nbuzzer_type = "passive"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "settings.toml").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    loaded = settings.load(tmp_path)
    assert (loaded.wake_word, loaded.pins.buzzer_type) == ("Jarvis", "passive")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[pins]\nbuzer = 5", "no setting pins.buzer; the nearest is pins.buzzer"),
        ("[pins]\nred = 17", "pin 17 is given to two parts"),
        ("[sound]\nmusic_volume = 11", "sound.music_volume"),
        ('clock = "slow"', "'full', 'short' or 'none'"),
        ("clock = short", "line 1"),
        ('wake_word = "!"', "holds no word"),
        pytest.param("#" * 100_001, "larger than 100 kB", id="oversized"),
    ],
)
def test_a_mistake_names_its_cause(tmp_path, text, cause):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(UserError, match=cause):
        settings.load(tmp_path)
