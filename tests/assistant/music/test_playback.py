"""Songs of every kind, from the folder to the loudspeaker."""

import threading
from itertools import groupby
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from assistant.music import playback, scores
from assistant.music.released import press
from assistant.runtime.sound_output import SoundOutput
from audio import tunes
from audio.pcm import PLAY_RATE, rms, silence
from audio.synthesis import mime
from tests.rig.ears import pitch, sine
from tests.rig.songs import TUNE, listen, with_sound
from tests.rig.sound_card import until

TO_THE_END = "yes; line one; line two; line three; start showdown"


def last_pitch(sound):
    return pitch(sound[-PLAY_RATE:], PLAY_RATE)


def complaints(game):
    return [reply.said for reply in game.replies[1:] if reply.status == "notice" and reply.said]


@pytest.fixture
def songs(tmp_path):
    (folder := tmp_path / "songs").mkdir()
    rising = [silence(8000 * 30), *(sine(hz, 12, 8000) for hz in (300, 400, 500)), silence(8000 * 30)]
    soundfile.write(folder / "vera.WAV", np.concatenate(rising), 8000)
    soundfile.write(folder / "Otto.flac", sine(700, 25, 8000) / 10, 8000)
    (folder / "Lola.mp3").write_text("not a song")
    return folder


@pytest.fixture
def game(sit, songs):
    return with_sound(sit("Vera Otto Lola"))


def test_the_directors_song_plays_trimmed_and_levelled_and_goes_on_from_where_it_stopped(game):
    game.say("Vera directs; start scene")
    veras = listen(game, 11)
    game.say("play Otto's song")
    ottos = listen(game, 10)
    game.say("play the music")
    assert [last_pitch(sound) for sound in (veras, ottos, listen(game, 4))] == [300, 700, 400]
    assert rms(veras[-PLAY_RATE:]) == pytest.approx(rms(ottos[-PLAY_RATE:]), rel=0.05)


def test_a_scene_moves_through_a_players_songs_and_a_bed_with_no_gap(sit, songs, monkeypatch):
    monkeypatch.setattr(playback, "PIECE_SECONDS", 1)
    soundfile.write(songs / "Otto 2.wav", sine(900, 8, 8000), 8000)
    game = with_sound(sit("Vera Otto Lola"))
    game.say("Otto directs; start scene")
    listen(game, 15)
    heard = [(listen(game, 1), game.state["music"]["song"]) for _ in range(30)]
    assert [song for song, _ in groupby(song for _, song in heard)] == [
        "Otto",
        "Otto 2",
        "Footsteps on the Stair",
        "Otto",
    ]
    assert min(rms(second) for second, _ in heard) > rms(heard[0][0]) / 10


def test_a_broken_song_is_mentioned_once_and_the_band_plays_instead(game):
    game.say("Lola directs; start scene; stop the music; play the music; end scene")
    assert rms(listen(game, 12)[-PLAY_RATE:]) > 0.002
    assert complaints(game) == ["I can't play Lola."]


def test_with_no_soundfont_it_says_so_once_and_recordings_still_play(game, monkeypatch):
    monkeypatch.setenv("MAESTRO_SOUNDFONT", "/nowhere.sf2")
    game.say("Otto directs; start scene")
    assert last_pitch(listen(game, 40)) == 700
    assert complaints(game) == ["I have no instruments here, so only recordings will play."]


def test_the_winners_song_is_played_once_from_its_start_and_its_opening_goes_to_the_buzzer(game):
    tunes_played = []
    game.app.panel = SimpleNamespace(play=tunes_played.append, beep=len, show=lambda *_: None)
    game.say("play Vera's song")
    assert last_pitch(listen(game, 15)) == 400
    game.asked("start showdown")
    game.say(TO_THE_END)
    game.app.pass_time(896)
    game.say("Vera wins; line one; line two")
    while len(tunes_played) < 2:
        listen(game, 0.1)
    assert [last_pitch(listen(game, 11.5)) for _ in range(3)] == [300, 400, 500]
    listen(game, 3)
    assert not listen(game, 1).any()
    assert game.state["music"] is None
    countdown, fanfare = tunes_played
    assert sum(seconds for _, seconds in countdown) == pytest.approx(5)
    assert fanfare[0][0] == pytest.approx(300, rel=0.03)


def test_a_score_that_is_asked_for_is_played_as_written(sit, songs):
    (songs / "a.abc").write_text("X:1\nT:Plain Song\nL:1/1\nQ:1/4=120\n%%MIDI program 73\nK:C\nA|e|a|")
    game = with_sound(sit("Vera Otto Lola"))
    listen(game, 15)
    game.say("play plain song")
    assert [last_pitch(listen(game, 2)[: -PLAY_RATE // 5]) for _ in range(3)] == pytest.approx(
        [440, 659, 880], rel=0.01
    )


def test_just_rain_is_only_rain(game):
    def hiss(sound):
        power = np.abs(np.fft.rfft(sound[-PLAY_RATE:])) ** 2
        return power[2000:].sum() / power.sum()

    game.say("Otto directs; start scene")
    assert hiss(listen(game, 12)) < 0.01
    game.say("just rain")
    assert hiss(listen(game, 5)) > 0.5
    game.say("stop the music")
    assert not listen(game, 4)[-PLAY_RATE:].any()


def test_a_sting_marks_the_reveal(game):
    game.say("Otto directs; start scene; end scene")
    before = listen(game, 20)[-PLAY_RATE:]
    game.say("pens down")
    sting = listen(game, 1)
    assert pitch(before, PLAY_RATE) == 700 != pitch(sting, PLAY_RATE)
    assert rms(sting) > rms(before) / 2


def test_live_the_old_song_goes_on_until_the_new_one_is_ready(sit, songs, monkeypatch):
    read, theme = threading.Event(), scores.theme
    monkeypatch.setattr(scores, "theme", lambda score: read.wait() and theme(score))
    (songs / "Lola.mp3").unlink()
    (songs / "Lola.abc").write_text(TUNE)
    game = sit("Vera Otto Lola")
    game.app.sound_output = output = SoundOutput(mime, "Maestro", live=True)

    def playing():
        game.app.pass_time(0)
        return output.playback.music and output.playback.music.player

    game.say("Otto directs; start scene")
    until(lambda: playing() == "Otto", what="Otto's song")
    game.say("play Lola's song")
    assert playing() == "Otto"
    read.set()
    until(lambda: playing() == "Lola", what="Lola's song")
    output.playback.close()
    output.voice.close()


def test_a_released_program_still_gets_a_score_as_a_recording(tmp_path):
    (tmp_path / "a.abc").write_text("X:1\nL:1/2\nK:C\nA A|e e|")
    record = press(tmp_path / "a.abc")
    sound, rate = soundfile.read(record.file)
    assert pitch(sound[:rate], rate) == pytest.approx(440, abs=3)
    assert record.opening[0][0] == 440


def test_a_reveal_climbs_and_sinks_in_its_time():
    sound = tunes.reveal([[4, 11, 4]], 4.5)
    assert len(sound) == 4.5 * PLAY_RATE
    assert [round(pitch(sound[n * PLAY_RATE :][:PLAY_RATE], PLAY_RATE)) for n in range(3)] == [440, 880, 440]
