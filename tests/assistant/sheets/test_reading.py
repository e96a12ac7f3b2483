import json
import zipfile
from collections import Counter

import pytest
from PIL import Image

from assistant.sheets import files, troupe
from assistant.sheets.reader import read
from assistant.sheets.recount import count_afresh
from assistant.sheets.sheet import SheetError, Staff
from tests.rig import ROOT, SHARED, complaint, json_lines, maestro, needs_shared
from tests.rig.scores import FIVE_LINES, NEW_LINE, NEW_PAGE, SCALE, clef, lyric, note, score

FIXTURES = ROOT / "tests/fixtures"


def zipped(tmp_path, **members):
    with zipfile.ZipFile(tmp_path / "zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name.replace("_", "."), text)
    return (tmp_path / "zip").read_bytes()


def test_only_ink_is_counted(reading):
    staccato, wedge = (
        f"<notations><articulations><{mark}/></articulations></notations>" for mark in ("staccato", "staccatissimo")
    )
    bar = [
        note("E4", extra="<accidental>flat-flat</accidental>" + staccato),
        note("B4", extra=staccato, first="<chord/>"),
        note("F4", extra="<dot/><accidental>sharp</accidental>" + wedge),
        note("C5", extra="<accidental>natural</accidental>"),
        note("A5", extra="<accidental>sharp</accidental>", first="<grace/>"),
        note("A5", first="<cue/>"),
        "<harmony><root><root-step>C</root-step></root><kind>major</kind></harmony>",
        note(None),
        note(None, "half"),
    ]
    assert reading(score("".join(bar))).staffs == (Staff(1, ((5, 2), (2, 1), (6, 1)), 1, 1, 1, 1, 1, letters="BFC"),)


def test_height_is_position_whatever_the_clef_or_octave_line(reading):
    up, stop = (
        f'<direction><direction-type><octave-shift type="{t}"/></direction-type></direction>' for t in ("down", "stop")
    )
    bars = [note("E4") + clef("F", 4) + note("G2"), clef("G", 2, -1) + note("E3"), clef("C", 3) + note("F3")]
    sheet = reading(score(*bars, clef("G", 2) + up + note("E5") + stop + note("E4")))
    assert sheet.staffs[0].notes == ((1, 1),) * 6


def test_the_first_five_playable_staffs_are_chosen_and_page_two_only_if_needed(reading):
    short = reading(score(note("E4"), *[NEW_LINE + SCALE] * 3, NEW_PAGE + SCALE, NEW_LINE + SCALE))
    assert short.chosen == (1, 2, 3, 4, 5)
    assert [staff.get("page") for staff in short.public()["staffs"]] == [None] * 4 + [2, 2]
    assert len(reading(score(SCALE, *[NEW_LINE + SCALE] * 4, NEW_PAGE + SCALE)).staffs) == 5


def test_a_file_with_no_breaks_is_laid_out_unless_it_is_one_line(reading):
    assert (reading(score(*[SCALE] * 4)).laid_out, len(reading(score(*[SCALE] * 4)).staffs)) == (False, 1)
    assert (reading(score(*[SCALE] * 20)).laid_out, len(reading(score(*[SCALE] * 20)).staffs)) == (True, 5)


def test_a_lyric_is_on_every_staff_that_it_spans(reading):
    first, second = (
        "".join(note("E4", extra=lyric(word)) for word in line.split())
        for line in ("the stars are", "bright. Go on home.")
    )
    sheet = reading(score(first, NEW_LINE + second))
    assert sheet.lyrics == ("the stars are bright.", "Go on home.")
    assert [staff.lyrics for staff in sheet.staffs] == [(0,), (0, 1)]


ABC = """X:1
T:Café Noir
L:1/4
%%score (1 2) 3
V:1
V:2
V:3 clef=bass
K:G
[V:1] .[EB]^Gz A3/2B/|
w:o-ver the hill
[V:2] C4 C|
[V:3] G,,4 _A,,|
"""


def test_abc_keeps_its_voices_and_words(reading):
    sheet = reading(ABC, "song.abc")
    assert Counter(sheet.staffs[0].notes) == Counter([(5, 2), (3, 1), (4, 1), (5, 1), (-1, 1), (-1, 1)])
    assert [(s.sharps, s.flats, s.staccati, s.dots, s.rests) for s in sheet.staffs] == [
        (1, 0, 1, 1, 1),
        (0, 1, 0, 0, 0),
    ]
    assert (sheet.staffs[1].notes, sheet.lyrics) == (((1, 1), (2, 1)), ("over the hill",))


@pytest.mark.parametrize("text", [FIVE_LINES, ABC], ids=["xml", "abc"])
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-32", "\n")]
)
def test_it_reads_the_same_however_it_was_saved(reading, text, encoding, line_end):
    saved = reading(text.replace("\n", line_end).encode(encoding), "SONG.TXT")
    assert (saved.title, saved.staffs) == ("Café Noir", reading(text).staffs)


def test_compressed_musicxml(reading, tmp_path):
    assert reading(zipped(tmp_path, a_xml=FIVE_LINES), "song.MXL").chosen == (0, 1, 2, 3, 4)


def test_midi_is_laid_out(reading):
    from assistant.sheets.performance import perform

    sheet = reading(perform(troupe.locate("character:Mickey"))[0], "song.mid")
    assert sheet.laid_out
    assert len(sheet.chosen) == 5


@pytest.mark.parametrize("program", ["musescore", "lilypond"])
def test_a_pdf_reads_as_the_tune_that_it_was_engraved_from(program):
    def ink(sheet):
        return [
            (s.system, s.notes, s.sharps, s.flats, s.staccati, s.dots, s.rests, bool(s.lyrics)) for s in sheet.staffs
        ]

    assert ink(read(FIXTURES / f"smoke-and-sapphires-{program}.pdf")) == ink(troupe.characters()["Vera"])


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "it is empty"),
        (FIVE_LINES[:900], "cut off"),
        ("Dear Vera, the money is in the piano.", "not MusicXML, ABC, MIDI or PDF"),
        ("<html><body/></html>", "not a MusicXML score"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "song.txt">]><score-partwise>&e;</score-partwise>', "never expanded"),
        (b"PK\3\4 and no more", "damaged zip"),
        (b"MThd\0\0\0\6\0\1\0\1\1\xe0MTrk\0\0\1\0\0\x90\x40", "cut.off"),
        (b"%PDF-1.4 and no more", "cut off"),
        (b"\xff\xd8\xff\xe0", "damaged picture"),
        ("X:1\nK:C\n", "no notes"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_gets_one_clear_message(reading, contents, cause):
    with pytest.raises(SheetError, match=rf"Cannot read song\.musicxml: .*{cause}"):
        reading(contents)


def test_oversized_files_and_zip_bombs_are_refused(reading, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST", 2_000_000)
    for contents in (" " * 2_000_001, zipped(tmp_path, a_xml=" " * 9_000_000)):
        with pytest.raises(SheetError, match="larger than 2 MB"):
            reading(contents)


def test_a_blank_scan_is_refused(tmp_path):
    Image.new("L", (99, 99)).save(tmp_path / "scan.pdf")
    assert "no staffs" in complaint(maestro("sheet", tmp_path / "scan.pdf"))


def test_an_mscz_is_converted_if_musescore_is_installed(reading, tmp_path, monkeypatch):
    mscz = zipped(tmp_path, a_mscx="<museScore/>")
    monkeypatch.setattr(files, "_MUSESCORE", [str(tmp_path / "mscore")])
    with pytest.raises(SheetError, match="choose File, Export, MusicXML"):
        reading(mscz, "song.mscz")
    (tmp_path / "exported").write_text(FIVE_LINES)
    (tmp_path / "mscore").write_text(f'#!/bin/sh\n/bin/cp "{tmp_path}/exported" "$2"')
    (tmp_path / "mscore").chmod(0o755)
    assert reading(mscz, "song.mscz").title == "Café Noir"


def test_the_sheet_command(tmp_path):
    (tmp_path / "a.xml").write_text(FIVE_LINES)
    (sheet,) = json_lines(maestro("sheet", tmp_path / "a.xml", "--json"))
    notes = [[height, 1] for height in range(1, 7)]
    marks = dict.fromkeys(("sharps", "flats", "staccati", "dots", "rests"), 0)
    assert sheet["staffs"][4] == {"system": 5, "notes": notes, **marks, "lyrics": False}
    assert "staff 5" in maestro("sheet", tmp_path / "a.xml").stdout


def test_the_ready_made_characters_are_counted_full_of_ink_and_evenly_matched():
    assert troupe.characters() == count_afresh()
    strengths = []
    for sheet in troupe.characters().values():
        assert len(sheet.chosen) == 5
        for staff in sheet.staffs:
            assert all([staff.sharps, staff.flats, staff.staccati, staff.rests, staff.lyrics])
            assert any(size > 1 for _, size in staff.notes)
        strengths.append(
            sum(sum(sorted(h for h, _ in staff.notes)[-5:]) + staff.sharps + staff.flats for staff in sheet.staffs)
        )
    assert len(strengths) == 6
    assert max(strengths) < 1.15 * min(strengths)


def test_a_printed_sheet_has_five_engravings_and_names_stay_text(tmp_path):
    (tmp_path / "a.xml").write_text(FIVE_LINES.replace("Café", "&lt;script&gt;"))
    run = maestro("print", "--sheet", f"<b>={tmp_path / 'a.xml'}", "--to", tmp_path)
    page = (tmp_path / "characters.html").read_text()
    assert page.count("data:image/svg+xml") == 5
    assert "<script>" not in page
    assert "<h1>&lt;b&gt;</h1>" in page
    assert "pens down" in (tmp_path / "macguffin-reference.html").read_text()
    assert len(run.stdout.splitlines()) == 2


def matches(path):
    def comparable(staff):
        return {**staff, "notes": sorted(map(tuple, staff["notes"])), "dots": None}

    expected = json.loads(path.with_suffix(".json").read_text())["staffs"]
    found = [staff for staff in read(path).public()["staffs"] if "page" not in staff]
    return [comparable(a) == comparable(b) for a, b in zip(found, expected, strict=True)]


@needs_shared
def test_the_outside_scores_match_their_answers():
    answered = [path for path in SHARED.glob("scores/*.*ml") if path.with_suffix(".json").exists()]
    answered += [path for path in SHARED.glob("scores/*.mxl") if path.with_suffix(".json").exists()]
    assert answered
    # That one's answer has no sharps, though its F and G are raised and it says that it leaves accidentals unwritten.
    assert [path.name for path in answered if not all(matches(path))] == ["suite-99a-sibelius.xml"]
    staffs = [match for path in SHARED.glob("scores/pdf/*.pdf") for match in matches(path)]
    assert sum(staffs) >= 0.95 * len(staffs)
