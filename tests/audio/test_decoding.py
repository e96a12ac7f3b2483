"""Any recording that people own."""

import os

import numpy as np
import pytest
import soundfile

from audio import decoding, measures
from audio.files import SoundFileError
from audio.pcm import PLAY_RATE, rms, silence
from tests.rig.ears import pitch, sine
from tests.rig.songs import encode

FORMATS = [
    ("ipod", "aac"), ("ipod", "alac"), ("mp4", "aac"), ("adts", "aac"), ("asf", "wmav2"), ("webm", "libopus"),
    ("aiff", "pcm_s16be"), ("ogg", "vorbis"), ("ogg", "libopus"), ("ogg", "flac"), ("mp3", "libmp3lame"),
    ("flac", "flac"), ("wav", "pcm_u8"), ("wav", "pcm_s24le"),
]  # fmt: skip
MP3S = {
    "as encoded": lambda mp3: mp3,
    "with no length header": lambda mp3: mp3[mp3.index(mp3[:2], mp3.index(b"Xing") + 200) :],
    "padded after its tag": lambda mp3: b"ID3\3\0\0\0\0\0\x10" + bytes(900) + mp3,
    "cut inside a frame": lambda mp3: mp3[600:],
}


def decoded(path, start=0):
    return np.concatenate(list(decoding.blocks(path, start)))


@pytest.mark.parametrize(("container", "codec"), FORMATS)
def test_every_format_plays_whole_and_from_the_middle_under_a_false_ending(tmp_path, container, codec):
    sound = np.concatenate([sine(440, 2, PLAY_RATE), sine(660, 6, PLAY_RATE)])
    song = encode(tmp_path / "-a b.wav", sound, container, codec)
    played = decoded(song)
    assert len(played) / PLAY_RATE == pytest.approx(8, abs=0.1)
    assert pitch(played[:PLAY_RATE], PLAY_RATE) == 440
    assert rms(played) == pytest.approx(rms(sound), rel=0.1)
    assert pitch(decoded(song, start=6)[:PLAY_RATE], PLAY_RATE) == 660


@pytest.mark.parametrize(("container", "codec"), [FORMATS[at] for at in (0, 4, 5, 8, 10, 11)])
def test_title_and_artist_come_from_the_tags(tmp_path, container, codec):
    song = encode(tmp_path / "a", sine(440, 0.5, PLAY_RATE), container, codec, title="Café Noir", artist="Zoë")
    assert (decoding.tags(song).title, decoding.tags(song).artist) == ("Café Noir", "Zoë")


@pytest.mark.parametrize("saved", MP3S)
def test_an_mp3_plays_whole_and_levelled_however_it_was_saved(tmp_path, saved):
    hiss = np.random.default_rng(0).normal(0, 0.03, 44_100)  # costly frames first, so that a guessed length is short
    sound = np.concatenate([hiss, sine(440, 9, 44_100) / 10])
    soundfile.write(tmp_path / "a.mp3", np.stack([sound] * 2, axis=1), 44_100, bitrate_mode="VARIABLE")
    song = tmp_path / os.fsdecode(b"Caf\xe9.mp3")
    song.write_bytes(MP3S[saved]((tmp_path / "a.mp3").read_bytes()))
    played = decoded(song) * measures.levelling_gain(song)
    assert len(played) / PLAY_RATE == pytest.approx(10, abs=0.15)
    assert pitch(played[-PLAY_RATE:], PLAY_RATE) == pytest.approx(440, abs=3)
    assert rms(played) == pytest.approx(measures.LEVEL, rel=0.1)


def test_a_list_of_other_files_is_not_followed(tmp_path):
    soundfile.write(tmp_path / "b.wav", sine(440, 1, 8000), 8000)
    (tmp_path / "a.mp3").write_text("ffconcat version 1.0\nfile b.wav\n")
    with pytest.raises(SoundFileError, match=r"a\.mp3: it is not a recording"):
        decoding.tags(tmp_path / "a.mp3")


def test_silence_is_cut_from_the_ends_and_shortened_inside():
    second, note = silence(PLAY_RATE), sine(440, 1, PLAY_RATE)
    pieces = [second] * 4 + [note, second, note] + [second] * 20 + [note] + [second] * 9
    assert "".join("x" if piece.any() else "." for piece in measures.trimmed(pieces)) == "x.x...x"
