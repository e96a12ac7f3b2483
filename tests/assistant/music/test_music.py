"""Songs of every kind, from the folder to the loudspeaker."""

import os
import shutil
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from assistant.errors import UserError
from assistant.music.rendering import press
from assistant.runtime.sound_output import SoundOutput
from assistant.sheets import troupe
from audio import tunes
from audio.pcm import PLAY_RATE, rms
from audio.songs import SongFile
from audio.synthesis import mime
from tests.rig import complaint, maestro
from tests.rig.ears import pitch, sine
from tests.rig.scores import note, score


def listen(game, seconds):
    played = []
    for _ in range(seconds * 10):
        game.app.pass_time(0.1)
        played.append(game.app.sound_output.mixer.render(PLAY_RATE // 10)[0])
    return np.concatenate(played)


@pytest.fixture
def game(sit, tmp_path):
    (tmp_path / "songs").mkdir()
    soundfile.write(tmp_path / "songs/vera.WAV", np.concatenate([sine(hz, 12, 8000) for hz in (300, 400, 500)]), 8000)
    soundfile.write(tmp_path / "songs/Otto.flac", sine(700, 5, 8000) / 10, 8000)
    (tmp_path / "songs/Lola.mp3").write_text("not a song")
    game = sit("Vera Otto Lola")
    game.app.sound_output = SoundOutput(mime, "Maestro", live=False)
    return game


def test_the_directors_song_plays_songs_are_levelled_and_each_goes_on_from_where_it_stopped(game):
    game.say("Vera directs; start scene")
    veras = listen(game, 11)[-PLAY_RATE:]
    game.say("play Otto's song")
    ottos = listen(game, 20)[-PLAY_RATE:]
    game.say("play the music")
    assert [pitch(sound, PLAY_RATE) for sound in (veras, ottos, listen(game, 4)[-PLAY_RATE:])] == [300, 700, 400]
    assert rms(veras) == pytest.approx(rms(ottos), rel=0.05)


def test_a_broken_song_is_mentioned_once_and_the_game_goes_on(game):
    game.say("Lola directs; start scene; stop the music; play the music; end scene")
    assert [reply.said for reply in game.replies if reply.status == "notice"][1:] == ["I can't play Lola."]


def test_a_loop_has_no_click(tmp_path):
    soundfile.write(tmp_path / "a.wav", sine(100, 0.5025, PLAY_RATE), PLAY_RATE)
    song = SongFile(tmp_path / "a.wav", loop=True)
    assert np.abs(np.diff(np.concatenate([song.read(960) for _ in range(150)]))).max() < 0.01


def test_a_score_is_played_once_and_kept_even_with_broken_repeats(tmp_path):
    ending = '<barline><ending number="3" type="start"/><repeat direction="forward"/></barline>'
    (tmp_path / "a.xml").write_text(score(note("A4", "half") * 2 + ending, note("E5", "half") * 2))
    record = press(tmp_path / "a.xml")
    sound, rate = soundfile.read(record.file)
    assert pitch(sound[:rate], rate) == pytest.approx(440, abs=3)
    assert record.opening[0][0] == 440
    made = record.file.stat().st_mtime_ns
    assert press(tmp_path / "a.xml").file.stat().st_mtime_ns == made


def test_a_ready_made_tune_has_a_bass_line():
    sound, rate = soundfile.read(press(troupe.locate("character:Mickey")).file)
    power, hertz = np.abs(np.fft.rfft(sound)) ** 2, np.fft.rfftfreq(len(sound), 1 / rate)
    assert 0.1 < power[hertz < 160].sum() / power.sum() < 0.8


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="m4a is optional, and ffmpeg is not installed")
@pytest.mark.parametrize(("kind", "name"), [("ipod", "-a b.m4a"), ("adts", "a.mp3"), ("webm", "a.mp3")])
def test_ffmpeg_plays_m4a_and_its_kin_under_any_ending(tmp_path, kind, name):
    subprocess.run(["ffmpeg", "-v", "0", "-f", "lavfi", "-i", "sine=440:d=2", "-f", kind, tmp_path / name], check=True)
    assert press(tmp_path / name).opening[0][0] == 440


@pytest.mark.parametrize("start", [b"\0\0\0\x20ftypM4A ", b"\x1aE\xdf\xa3", b"\xff\xf1"])
def test_with_no_ffmpeg_it_says_what_to_install(tmp_path, monkeypatch, start):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "a.m4a").write_bytes(start)
    with pytest.raises(UserError, match="apt install ffmpeg"):
        press(tmp_path / "a.m4a")


MP3S = {
    "as encoded": lambda mp3: mp3,
    "with no length header": lambda mp3: mp3[mp3.index(mp3[:2], mp3.index(b"Xing") + 200) :],
    "padded after its tag": lambda mp3: b"ID3\3\0\0\0\0\0\x10" + bytes(900) + mp3,
    "cut inside a frame": lambda mp3: mp3[600:],
}


@pytest.mark.parametrize("saved", MP3S)
def test_an_mp3_plays_whole_and_levelled_however_it_was_saved(tmp_path, saved):
    hiss = np.random.default_rng(0).normal(0, 0.03, 44_100)  # costly frames first, so that a guessed length is short
    sound = np.concatenate([hiss, sine(440, 9, 44_100) / 10])
    soundfile.write(tmp_path / "a.mp3", np.stack([sound] * 2, axis=1), 44_100, bitrate_mode="VARIABLE")
    song = tmp_path / os.fsdecode(b"Caf\xe9.mp3")
    song.write_bytes(MP3S[saved]((tmp_path / "a.mp3").read_bytes()))
    record = press(song)
    played = SongFile(record.file, loop=False, gain=record.gain).read(20 * PLAY_RATE)
    assert len(played) / PLAY_RATE == pytest.approx(10, abs=0.15)
    assert pitch(played[-PLAY_RATE:], PLAY_RATE) == pytest.approx(440, abs=3)
    assert rms(played) == pytest.approx(0.15, rel=0.1)
    assert (record.file == song) == (saved == "as encoded")


def test_songs_are_added_by_command_and_never_over_another(tmp_path):
    for hertz in (300, 400):
        soundfile.write(tmp_path / "a.wav", sine(hertz, 1, 8000), 8000)
        assert maestro("add", tmp_path / "a.wav", "--for", "../Vera", "--data", tmp_path).returncode == 0
    assert sorted(path.name for path in (tmp_path / "songs").iterdir()) == ["Vera 2.wav", "Vera.wav"]
    (tmp_path / "b.mp3").touch()
    assert "b.mp3" in complaint(maestro("add", tmp_path / "b.mp3", "--data", tmp_path))


def test_a_reveal_climbs_and_sinks_in_its_time():
    sound = tunes.reveal([[4, 11, 4]], 4.5)
    assert len(sound) == 4.5 * PLAY_RATE
    assert [round(pitch(sound[n * PLAY_RATE :][:PLAY_RATE], PLAY_RATE)) for n in range(3)] == [440, 880, 440]


def test_the_last_seconds_and_the_winners_opening_bars_go_to_the_buzzer(game):
    tunes_played = []
    game.app.panel = SimpleNamespace(play=tunes_played.append, beep=len, show=lambda *_: None)
    game.asked("start showdown")
    game.say("yes; line one; line two; line three; start showdown")
    game.app.pass_time(896)
    game.say("Vera wins; line one; line two")
    listen(game, 15)
    countdown, fanfare = tunes_played
    assert sum(seconds for _, seconds in countdown) == pytest.approx(5)
    assert fanfare[0][0] == pytest.approx(300, rel=0.03)


def test_change_the_song_goes_round_the_table(game):
    game.say("Vera directs; start scene")
    assert [game.say("change the song") for _ in range(3)] == ["Otto's song.", "Lola's song.", "Vera's song."]


def test_play_my_song_asks_whose(game):
    game.say("Vera directs; start scene")
    assert game.asked("play my song") == "Who's asking?"
    assert game.say("Otto") == "Otto's song."
