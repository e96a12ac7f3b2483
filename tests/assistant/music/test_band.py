"""Themes, and what the band makes of them."""

from collections import Counter
from itertools import groupby, islice, pairwise

import mido
import numpy as np
import pytest
import soundfile

from assistant.games.soundtrack import Feel, Mood, Sting
from assistant.music import sources
from assistant.music.band.arranger import Arranger
from assistant.music.band.harmony import theme_of
from assistant.music.band.parts import Channel
from assistant.music.band.styles import bands
from assistant.sheets import troupe
from assistant.sheets.performance import listen
from audio.measures import LEVEL
from audio.pcm import PLAY_RATE, rms
from audio.soundfont import NOTE_OFF, NOTE_ON
from tests.rig import complaint, maestro
from tests.rig.songs import TUNE

LEADS = (0, 1, 2)
NAMES = ["C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"]


@pytest.fixture
def theme(tmp_path):
    def found(music, header="M:4/4\nK:C"):
        (path := tmp_path / "a.abc").write_text(music if music.startswith("X:") else f"X:1\nL:1/4\n{header}\n{music}")
        return theme_of(listen(path))

    return found


def arranged(mood, intensity=0.5, seconds=300, **themes):
    return list(Arranger(lambda: Feel(mood, intensity, "noir"), "0", **themes).passages(seconds))


def struck(bar, channels=range(16)):
    return [cue for cue in sorted(bar.cues) if cue.status & 0xF0 == NOTE_ON and cue.status & 15 in channels]


def steps(bars, channels=LEADS):
    return [b.first - a.first for a, b in pairwise(cue for bar in bars for cue in struck(bar, channels))]


def test_the_ready_made_tunes_keys_and_meters():
    themes = {name: theme_of(listen(troupe.locate(sheet.source))) for name, sheet in troupe.characters().items()}
    found = {name: (NAMES[theme.tonic], theme.minor, theme.beats) for name, theme in themes.items()}
    assert (found["Mickey"], found["Vera"], found["Felix"]) == (("A", True, 4), ("D", True, 3), ("C", False, 4))


def test_a_bare_tune_is_given_chords_from_its_first_downbeat(theme):
    found = theme("A|D F A F|G B d B|A c e c|d A F D|]", "M:4/4\nK:D")
    assert [NAMES[bar.changes[0].tones[0]] for bar in found.bars] == ["D", "G", "A", "D"]


@pytest.mark.parametrize(
    ("meter", "bar", "beats", "lilts"), [("6/8", "C/E/G/ c/G/E/", 4, True), ("3/4", "CEG", 3, False)]
)
def test_a_meter_becomes_the_bands(theme, meter, bar, beats, lilts):
    found = theme(f"{bar}|" * 4, f"M:{meter}\nK:C")
    assert (found.beats, found.lilts) == (beats, lilts)


def test_the_tune_is_first_heard_as_it_is_and_a_dark_mood_puts_it_in_the_minor(theme):
    tune = theme(TUNE)
    assert steps(arranged(Mood.CALM, theme=tune)[1:3]) == [2, 2, 3, 2, -2, -2, -3]
    assert steps(arranged(Mood.SAD, theme=tune)[1:3]) == [2, 1, 4, 1, -1, -2, -3]


def test_in_a_duel_the_themes_answer_each_other_on_two_instruments(theme):
    bars = arranged(Mood.DUEL, theme=theme("CDEF|" * 4), answer=theme("cAF|" * 4, "M:3/4\nK:F"))[1:9]
    assert [channel for channel, _ in groupby(c.status & 15 for bar in bars for c in struck(bar, LEADS))] == [0, 1]
    assert (steps(bars[:1]), steps(bars[4:5])) == ([2, 2, 1], [-3, -4])


@pytest.mark.parametrize("mood", Mood)
@pytest.mark.parametrize("music", [None, "C4|", "C E G E|F A G2|"])
def test_no_ten_seconds_come_more_than_twice_in_five_minutes_and_every_note_ends(theme, mood, music):
    bars = arranged(mood, theme=music and theme(music))
    notes = [tuple((cue.status, cue.first) for cue in struck(bar)) for bar in bars]
    in_ten_seconds = round(10 / bars[1].seconds)
    assert max(Counter(tuple(notes[at : at + in_ten_seconds]) for at in range(len(notes))).values()) <= 2
    kinds = Counter(cue.status & 0xF0 for bar in bars for cue in bar.cues)
    assert kinds[NOTE_ON] == kinds[NOTE_OFF]


@pytest.mark.parametrize("mood", Mood)
def test_more_intensity_is_faster_and_fuller(mood):
    calm, fierce = (arranged(mood, intensity, seconds=60)[:16] for intensity in (0.05, 0.95))
    assert sum(bar.seconds for bar in fierce) < 0.85 * sum(bar.seconds for bar in calm)
    assert sum(len(struck(bar)) for bar in fierce) > 1.4 * sum(len(struck(bar)) for bar in calm)


def test_a_change_of_mood_comes_at_the_next_bar():
    feel = Feel(Mood.INTERLUDE, 0.05)
    bars = Arranger(lambda: feel, "0").passages()
    assert not any(struck(bar, [Channel.KIT]) for bar in islice(bars, 3))
    feel = Feel(Mood.SHOWDOWN, 0.8)
    assert struck(bar := next(bars), [Channel.KIT])
    assert bar.seconds < 2


@pytest.mark.parametrize("genre", [*bands(), "a genre with no band"])
def test_every_band_is_softer_than_a_recording_and_never_clips(genre):
    feel = Feel(Mood.SHOWDOWN, 1.0, genre)
    sound = np.concatenate(list(sources.arranged(islice(Arranger(lambda: feel, genre).passages(), 6), lambda: feel)))
    assert LEVEL / 2 < rms(sound) < LEVEL
    assert np.abs(sound).max() < 1


@pytest.mark.parametrize("kind", Sting)
def test_a_sting_is_short_and_dies_away(kind):
    sound = np.concatenate(list(sources.sting(kind, "noir", tonic=2)))
    assert len(sound) < 5 * PLAY_RATE
    assert rms(sound[:PLAY_RATE]) > 20 * rms(sound[-PLAY_RATE // 10 :])


def test_the_soundtrack_command_writes_sound_or_notes(tmp_path):
    for name in ("a.wav", "a.mid"):
        run = maestro("soundtrack", "showdown", "--minutes", 0.1, "--ambience", "rain", "--to", name, cwd=tmp_path)
        assert run.stdout == f"{name}\n"
    assert soundfile.info(tmp_path / "a.wav").duration == pytest.approx(mido.MidiFile(tmp_path / "a.mid").length, abs=2)
    assert "no polka band" in complaint(maestro("soundtrack", "--genre", "polka", cwd=tmp_path))
