import numpy as np
import pytest
import soundfile

from audio.files import SoundFileError
from audio.mixer import Mixer
from audio.pcm import PLAY_RATE, rms, silence
from audio.released import SongFile
from audio.songs import Clip
from tests.rig.ears import pitch, sine


def render(mixer, seconds):
    return np.concatenate([mixer.render(960)[0] for _ in range(int(seconds * 50))])


def test_songs_crossfade_with_no_click_and_no_hole():
    mixer = Mixer()
    mixer.play(Clip(sine(220, 9, PLAY_RATE)))
    before = render(mixer, 3)
    mixer.play(Clip(sine(330, 9, PLAY_RATE)))
    during, after = render(mixer, 2), render(mixer, 1)
    assert (pitch(before[-PLAY_RATE:], PLAY_RATE), pitch(after, PLAY_RATE)) == (220, 330)
    assert min(map(rms, during.reshape(10, -1))) > 0.9 * rms(after)
    assert np.abs(np.diff(np.concatenate([before, during, after]))).max() < 0.02


def test_music_ducks_under_speech_and_comes_back():
    mixer = Mixer()
    mixer.play(Clip(sine(220, 9, PLAY_RATE)))
    level = rms(render(mixer, 3)[-4800:])
    mixer.speak(silence(PLAY_RATE))
    assert rms(render(mixer, 1)[-4800:]) == pytest.approx(level / 4, rel=0.02)
    assert rms(render(mixer, 2)[-4800:]) == pytest.approx(level, rel=0.02)


def test_hush_stops_speech_within_a_block():
    mixer = Mixer()
    mixer.speak(sine(220, 9, PLAY_RATE))
    render(mixer, 0.1)
    mixer.hush()
    assert not render(mixer, 0.1)[960:].any()


@pytest.mark.parametrize("ending", ["mp3", "ogg", "flac", "wav"])
def test_every_format_plays_at_its_pitch_and_loops(tmp_path, ending):
    soundfile.write(tmp_path / f"a.{ending}", np.stack([sine(440, 1, 44_100)] * 2, axis=1), 44_100)
    song = SongFile(tmp_path / f"a.{ending}", loop=True)
    played = np.concatenate([song.read(960) for _ in range(150)])
    assert len(played) == 3 * PLAY_RATE
    assert pitch(played[-PLAY_RATE // 2 :], PLAY_RATE) == pytest.approx(440, abs=3)


@pytest.mark.parametrize("contents", [b"", b"not a song" * 99])
def test_a_broken_song_is_named(tmp_path, contents):
    (tmp_path / "a.mp3").write_bytes(contents)
    with pytest.raises(SoundFileError, match=r"a\.mp3"):
        SongFile(tmp_path / "a.mp3", loop=True)
