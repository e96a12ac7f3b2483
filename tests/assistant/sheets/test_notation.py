"""ABC, MIDI and MusicXML as their standards allow them, and as people have them."""

import io

import mido
import pytest

from assistant.sheets import reader, troupe
from assistant.sheets.seen import KINDS
from tests.rig import ROOT
from tests.rig.scores import NEW_LINE, SCALE, note, score


def heights(sheet):
    return [height for staff in sheet.staffs for height, _ in staff.notes]


@pytest.mark.parametrize(
    ("tune", "expected"),
    [
        ("K:C\n|:EF::GA:|:Bc:||:de:|]", [1, 2, 3, 4, 5, 6, 7, 8]),
        ("K:C\nHE !fermata!F +fermata+G TA ~B uc vd Le", [1, 2, 3, 4, 5, 6, 7, 8]),
        ("K:C\n|:E|1F:|2G:|[3A:|[4,5B||", [1, 2, 3, 4, 5]),
        ("K:C\nEF|\n\nA bad cabbage faded.\n\nX:2\nK:C\nGA|", [1, 2]),
        ('K:C\n"Am"E "^a bad edge"F {gab}G [r:a cab] A % faded', [1, 2, 3, 4]),
        ("K:C\nE [K:bass] G,, [K:clef=alto] F, |\nK:G treble\nE", [1, 1, 1, 1]),
        ("K:C clef=bass middle=d\nGAB", [1, 2, 3]),
        ("K:C treble-8\nEFG", [1, 2, 3]),
        ("K:C bass octave=-2\nGAB", [1, 2, 3]),
        ('V:1 name="Double bass" snm=bass\nK:C\nEFG', [1, 2, 3]),
        ("V:bass\nK:C\n[V:bass] EFG", [1, 2, 3]),
        ("K:Bb\nE>F (3GAB [Ec]2- [Ec] x z Z2|", [1, 2, 3, 4, 5, 6, 6]),
        ("M:2048/4\nK:C\nEFG|", [1, 2, 3]),
        ("K:C\nE2F2 & c4|", [1, 6, 2]),
        ("K:C\nEF\\\n%%vskip 2\nGA|\nW:a faded badge", [1, 2, 3, 4]),
    ],
)
def test_abc_loses_no_note_and_invents_none(reading, tune, expected):
    assert heights(reading(f"A bag of tunes\n\nX:1\nT:Test\n{tune}\n")) == expected


def test_an_abc_line_is_a_staff_unless_it_is_continued(reading):
    assert [len(staff.notes) for staff in reading("X:1\nK:C\nEF|\\\nGA|\nBc|\n").staffs] == [4, 2]


def test_a_huge_collection_reads_as_its_first_tune(reading):
    tune = "X:1\nK:C\n" + "EFGABc|\n" * 5
    assert reading(f"{tune}\n" * 40_000).staffs == reading(tune).staffs


@pytest.mark.parametrize("lines", [["EFGA|" * 8] * 2, ["EFGABcde|" * 5], ["EFGAB|" * 3] * 2, ["EFGABc" * 3 + "|"] * 2])
def test_a_short_tune_is_laid_out_to_fill_five_staffs(reading, lines):
    sheet = reading("X:1\nK:C\n" + "\n".join(lines))
    assert (sheet.chosen, sheet.laid_out) == ((0, 1, 2, 3, 4), True)
    assert heights(sheet) == ["EFGABcde".index(letter) + 1 for letter in "".join(lines).replace("|", "")]
    assert len(reader.pictures(sheet)) == 5


def midi(*tones, key=None, ended=True):
    """Each tone is its start and length in ticks, at 480 to the quarter, its key and its channel."""
    edges = [(start, 80, *rest) for start, _, *rest in tones] + [
        (start + length, 0, *rest) for start, length, *rest in tones
    ]
    track, now = [mido.MetaMessage("key_signature", key=key)] if key else [], 0
    for time, force, pitch, channel in sorted(edges):
        track.append(mido.Message("note_on", note=pitch, velocity=force, channel=channel, time=time - now))
        now = time
    mido.MidiFile(type=0, tracks=[mido.MidiTrack(track)]).save(file=(file := io.BytesIO()))
    data = file.getvalue()
    return data if ended else data[:18] + (len(data) - 26).to_bytes(4) + data[22:-4]


def quarters(*keys, length=480, channel=0):
    return [(480 * at, length, key, channel) for at, key in enumerate(keys)]


@pytest.mark.parametrize("key", ["Ab", None])
def test_midi_is_spelt_in_its_key(reading, key):
    (staff,) = reading(midi(*quarters(68, 70, 72, 73, 75, 77, 79, 80), key=key)).staffs
    assert (staff.letters, staff.sharps, staff.flats) == ("ABCDEFGA", 0, 0)


def test_each_channel_of_one_track_has_its_staff_but_the_drums(reading):
    sheet = reading(midi(*quarters(64, 65), *quarters(43, 45, channel=1), *quarters(36, 38, channel=9)))
    assert [staff.notes for staff in sheet.staffs] == [((1, 1), (2, 1))] * 2


@pytest.mark.parametrize("length", [240, 360, 455])
def test_a_key_let_go_early_makes_no_dot(reading, length):
    (staff,) = reading(midi(*quarters(64, 65, 67, 69, length=length))).staffs
    assert (len(staff.notes), staff.dots, staff.rests) == (4, 0, 0)


def test_a_true_dot_stays(reading):
    assert reading(midi((0, 700, 64, 0), (720, 230, 65, 0), (960, 950, 67, 0))).staffs[0].dots == 1


def test_a_track_needs_no_end_mark(reading):
    assert heights(reading(midi(*quarters(64, 65), ended=False))) == [1, 2]


def altered(pitch, alter):
    return note(pitch).replace("<octave>", f"<alter>{alter}</alter><octave>")


def test_an_accidental_that_is_only_implied_is_printed_once_a_bar(reading):
    bar = altered("F4", 1) + altered("G4", 1) + altered("G4", 1) + altered("B4", -1)  # the key has F sharp
    (staff,) = reading(score(bar, bar)).staffs
    assert (staff.sharps, staff.flats) == (2, 2)


def test_invisible_heads_are_not_ink(reading):
    unseen = note("A5", extra="<notehead>none</notehead>") + note("B5").replace("<note>", '<note print-object="no">')
    assert heights(reading(score(note("E4") + unseen))) == [1]


def test_tablature_alone_is_rewritten_as_notes(reading):
    sheet = reading(score(SCALE, *[NEW_LINE + SCALE] * 4).replace("<sign>G</sign>", "<sign>TAB</sign>"))
    assert (sheet.laid_out, len(sheet.chosen), heights(sheet)[0]) == (True, 5, 8)


@pytest.mark.parametrize(("work", "movement"), [("Op. 83", "Prison"), ("Two Songs", "Prison"), ("Prison", "No. 1")])
def test_the_title_is_the_songs_own(reading, work, movement):
    named = score(SCALE, title=movement).replace("<movement", f"<work><work-title>{work}</work-title></work><movement")
    assert reading(named).title == "Prison"


@pytest.mark.parametrize("path", [troupe.locate("character:Vera"), *sorted(ROOT.glob("tests/fixtures/smoke-*.pdf"))])
def test_a_strip_has_a_box_for_each_thing_and_each_note_is_at_its_height(path):
    sheet = reader.read(path)
    for staff, strip in zip(sheet.staffs, reader.staff_pictures(sheet), strict=True):
        counts = len(staff.notes), staff.sharps, staff.flats, staff.staccati, staff.dots, staff.rests, len(staff.lyrics)
        assert tuple(len(strip[kind]) for kind in KINDS) == counts
        drawn = [round(2 * (strip["bottom"] - top) / strip["space"]) for _, top, _, _ in strip["notes"]]
        assert drawn == [height for height, _ in staff.notes]
