"""Scores play as they are written."""

import io
import json

import mido
import pytest

from assistant.sheets.performance import perform
from tests.rig import SHARED, needs_shared
from tests.rig.scores import note, score

LETTERS = dict(zip((60, 62, 64, 65, 66, 67, 69, 71), "CDEF#GAB", strict=True))


def onsets(path):
    now, notes = 0, []
    for message in mido.MidiFile(file=io.BytesIO(perform(path)[0])):
        now += message.time
        if message.type == "note_on":
            notes.append((round(now, 3), message.note))
    return notes


@pytest.fixture
def abc(tmp_path):
    def played(music, header=""):
        (path := tmp_path / "a.abc").write_text(f"X:1\nM:2/4\nL:1/4\n{header}K:C\n{music}\n")
        return onsets(path)

    return played


@pytest.fixture
def xml(tmp_path):
    def played(*bars):
        (path := tmp_path / "a.xml").write_text(score(*bars))
        return onsets(path)

    return played


def spelt(notes):
    return "".join(LETTERS[key] for _, key in notes)


def direction(sign, sound=""):
    return f"<direction><direction-type>{sign}</direction-type>{sound}</direction>"


@pytest.mark.parametrize(
    ("music", "played"),
    [
        ("C2|:D2|E2:|F2|", "CDEDEF"),
        ("C2|D2:|E2|F2:|", "CDCDEFEF"),
        ("C2::D2::E2:|", "CCDDEE"),
        ("|:C2|1 D2:|2 E2|]", "CDCE"),
        ("|:C2|1 D2|E2:|2 F2||G2|:A2:|", "CDECFGAA"),
        ("|:C2|[1,2 D2:|[3 E2|]", "CDCDCE"),
        ("|:C2|[1-3 D2:|[4 E2|]", "CDCDCDCE"),
        ("|:C2|1 D2:|E2|", "CDCE"),
        ("|:C2|1 D2:|2 E2|:F2|1 G2:|2 A2|]", "CDCEFGFA"),
        ("C2|[3 D2|E2|", "CDE"),
        ("|:C2:|!fine!D2|!D.C.!E2|", "CCDECD"),
        ("|:C2|1 D2:|2 !fine!E2||!D.C.!F2|", "CDCEFCE"),
        ("C2|!segno!D2|!dacoda!E2|!D.S.!F2|!coda!G2|:A2:|", "CDEFDEGAA"),
        ("C ^F-|F F|", "C#F"),
        ("|:C D-|1 D E:|2 D F|", "CDECDF"),
    ],
)
def test_repeats_endings_jumps_and_ties(abc, music, played):
    assert spelt(abc(music)) == played


def test_an_overlay_sounds_with_its_bar(abc):
    assert abc("G A & C D|B2|", "Q:1/4=60\n") == [(0, 67), (0, 60), (1, 69), (1, 62), (2, 71)]


@pytest.mark.parametrize(
    ("tempo", "pace"), [('"Allegro"', 132), ('"Adagio" 1/4=100', 100), ("3/8=40", 60), ('"Sadly"', 96)]
)
def test_a_tempo_in_words_or_numbers(abc, tempo, pace):
    assert abc("C D|", f"Q:{tempo}\n")[1][0] == pytest.approx(60 / pace, abs=0.002)


def test_a_repeat_goes_back_to_the_tempo_that_it_began_with(abc):
    assert [at for at, _ in abc("|:C2|[Q:1/4=120] D2:|", "Q:1/4=60\n")] == [0, 2, 3, 5]


def test_a_hedged_metronome_mark(xml):
    mark = "<metronome><beat-unit>half</beat-unit><per-minute>c. 60</per-minute></metronome>"
    assert xml(direction("<words>Largo</words>") + direction(mark) + note("C4") + note("D4"))[1][0] == 0.5


def test_a_repeat_may_say_how_many_times(xml):
    thrice = '<barline><repeat direction="backward" times="3"/></barline>'
    assert spelt(xml(note("C4", "half") + thrice, note("D4", "half"))) == "CCCD"


def test_a_tie_carries_an_accidental_that_the_file_leaves_out(xml):
    sharp = note("F4").replace("<octave>", "<alter>1</alter><octave>").replace("<type>", '<tie type="start"/><type>')
    assert spelt(xml(note("C4") + sharp, note("F4") + note("G4"))) == "C#G"


def test_chord_names_bring_in_a_bass_on_their_roots(abc):
    assert [key for at, key in abc('"F"A2|"G7"B2|', "Q:1/4=60\n") if key < 48 and at in (0, 2) and key != 44] == [
        41,
        43,
    ]


@needs_shared
def test_the_outside_scores():
    answers = json.loads((SHARED / "files/answers.json").read_text())
    checked = {name: answer for name, answer in answers.items() if answer.keys() & {"plays", "last_note_at"}}
    assert len(checked) >= 5
    for name, answer in checked.items():
        notes = onsets(SHARED / "files" / name)
        heard = {"plays": [key for _, key in notes], "last_note_at": pytest.approx(notes[-1][0], abs=0.01)}
        assert answer == {key: heard[key] for key in answer}, name
