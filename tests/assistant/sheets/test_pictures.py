"""The page is Vera's tune in Emmentaler, a font that the network was not trained on."""

import base64
import io
import re
from dataclasses import replace

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw, ImageOps
from pydantic import TypeAdapter

from assistant.sheets import mending, reader, troupe
from assistant.sheets.mending import Mend, mend
from assistant.sheets.seen import KINDS
from assistant.sheets.sheet import Sheet, SheetError
from tests.rig import ROOT, complaint, json_lines, maestro
from tests.rig.camera import Shot, photograph, printed

PAGE = printed(ROOT / "tests/fixtures/smoke-and-sapphires-musescore.pdf", 1600)
SCAN = Image.fromarray(PAGE)
BLANK = Image.new("L", SCAN.size, 255)
PHONE = Shot(size=(1350, 1800), blur=0.7)


def ink(staffs):
    return [(s.system, s.notes, s.sharps, s.flats, s.staccati, s.dots, s.rests, bool(s.lyrics)) for s in staffs]


VERA = ink(troupe.characters()["Vera"].staffs)


def saved(picture, kind="PNG", **options):
    pillow_heif.register_heif_opener()
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    (path := tmp_path_factory.mktemp("photo") / "My page.jpg").write_bytes(photograph([PAGE], PHONE))
    return path


@pytest.fixture(scope="module")
def sheet(photo):
    return reader.read(photo)


def test_a_photograph_reads_as_its_tune_and_can_be_stored(sheet):
    assert (ink(sheet.staffs), sheet.title, sheet.from_picture) == (VERA, "My page", True)
    stored = TypeAdapter(Sheet)
    assert stored.validate_json(stored.dump_json(sheet)) == sheet


@pytest.mark.parametrize(
    "way",
    [
        {"size": (1800, 1350), "turn": 90},
        {"size": (1800, 1350), "turn": 270},
        {"turn": 190},
        {"curl": 0.05},
        {"shadow": 0.6},
    ],
    ids=str,
)
def test_however_it_was_taken(reading, way):
    assert ink(reading(photograph([PAGE], replace(PHONE, **way))).staffs) == VERA


def test_a_staff_that_glare_breaks_in_two_is_still_one(reading):
    glared = PAGE.copy()
    glared[: third_staffs_end(), 520:640] = 255
    staffs = reading(photograph([glared], PHONE)).staffs
    assert [(staff.notes[0], staff.notes[-1]) for staff in staffs] == [(notes[0], notes[-1]) for _, notes, *_ in VERA]


def test_a_staff_is_found_though_beams_hide_a_line_for_most_of_the_way(reading):
    beamed, line = PAGE.copy(), np.flatnonzero((PAGE < 200).mean(1) > 0.7)[0]
    beamed[line - 2 : line + 4, 250:950] = 0
    assert len(reading(saved(Image.fromarray(beamed))).staffs) == 5


def test_a_long_row_of_ledger_lines_neither_shifts_its_staff_nor_makes_another(reading):
    crowded, lines = PAGE.copy(), np.flatnonzero((PAGE < 200).mean(1) > 0.7)
    space = (lines[np.flatnonzero(np.diff(lines) > 30)[0]] - lines[0]) / 4
    for ledger in range(1, 5):
        crowded[round(lines[0] - ledger * space), 400:700] = 0
    staffs = reading(saved(Image.fromarray(crowded))).staffs
    assert [(staff.notes[0], staff.notes[-1]) for staff in staffs] == [(notes[0], notes[-1]) for _, notes, *_ in VERA]


def test_the_right_hand_page_follows_only_if_the_left_has_too_few_staffs(reading):
    book, short = replace(PHONE, size=(2600, 1950), curl=0.03), PAGE.copy()
    assert ink(reading(photograph([PAGE, PAGE], book)).staffs) == VERA
    short[third_staffs_end() :] = 255
    both = reading(photograph([short, PAGE], book))
    assert [staff.page for staff in both.staffs] == [1] * 3 + [2] * 5
    assert [staff.notes for staff in both.staffs] == [notes for _, notes, *_ in VERA[:3] + VERA]


def third_staffs_end():
    lines = np.flatnonzero((PAGE < 200).mean(1) > 0.7)
    return lines[np.flatnonzero(np.diff(lines) > 30)[2] + 1] - 30


def turned_by_its_label():
    (label := Image.Exif())[0x0112] = 6
    return saved(SCAN.rotate(90, expand=True), "JPEG", exif=label)


@pytest.mark.parametrize(
    "contents",
    [
        turned_by_its_label,
        lambda: saved(SCAN.convert("RGB"), "HEIF", enc_params={"preset": "ultrafast"}),
        lambda: saved(SCAN, "WEBP"),
        lambda: saved(SCAN, "AVIF", speed=10),
        lambda: saved(SCAN, "GIF"),
        lambda: saved(SCAN, "BMP"),
        lambda: saved(SCAN.convert("CMYK"), "JPEG"),
        lambda: saved(Image.merge("LA", [ImageOps.invert(BLANK), ImageOps.invert(SCAN)])),
        lambda: saved(Image.fromarray(PAGE.astype(np.uint16) * 257)),
        lambda: saved(BLANK, "TIFF", save_all=True, append_images=[SCAN]),
        lambda: saved(BLANK, "PDF", save_all=True, append_images=[SCAN]),
    ],
    ids=["exif", "heic", "webp", "avif", "gif", "bmp", "cmyk", "transparent", "16 bits", "tiff pages", "pdf pages"],
)
def test_however_it_was_saved(reading, contents):
    found = reading(contents())
    assert ink(found.staffs) == VERA
    assert len(reader.pictures(found)) == 5


def ruled(lines):
    pen = ImageDraw.Draw(page := BLANK.copy())
    for staff in range(6):
        for line in range(lines):
            pen.line([(80, y := 200 + 200 * staff + 12 * line), (1000, y)], 0)
    return saved(page)


@pytest.mark.parametrize(
    ("contents", "advice"),
    [
        (lambda: saved(BLANK), "no staffs.*fill the picture"),
        (lambda: saved(Image.new("L", (1, 1))), "no staffs"),
        (
            lambda: saved(Image.fromarray(np.random.default_rng(0).integers(256, size=(900, 900), dtype="u1"))),
            "no staffs",
        ),
        (lambda: ruled(6), "no staffs"),
        (lambda: ruled(5), "no staffs"),
        (lambda: photograph([PAGE], replace(PHONE, blur=2.7)), "too blurred.*hold still"),
        (lambda: photograph([PAGE], replace(PHONE, blur=6)), "too blurred.*hold still"),
        (lambda: saved(SCAN.resize((460, 650))), "small"),
        (lambda: saved(Image.new("1", (11_000, 11_000))), "more than 110 megapixels"),
        (lambda: saved(Image.new("1", (14_000, 14_000))), "more than 110 megapixels"),
        (lambda: saved(SCAN, "JPEG")[:9000], "cut off"),
    ],
)
def test_a_refusal_says_what_to_do(reading, contents, advice):
    with pytest.raises(SheetError, match=advice):
        reading(contents())


def test_each_strip_is_the_picture_with_ink_under_every_note(sheet):
    for staff, strip in zip(sheet.staffs, reader.staff_pictures(sheet), strict=True):
        pixels = np.array(Image.open(io.BytesIO(base64.b64decode(strip["src"].partition(",")[2]))))
        assert pixels.shape == (strip["height"], strip["width"])
        assert all(pixels[y : y + tall, x : x + wide].mean() < 200 for x, y, wide, tall in strip["notes"])
        assert {key: strip[key] for key in (*KINDS, "doubtful")} == mending.boxes(staff)


def test_a_tap_adds_a_note_on_its_line_and_the_others_move_along(sheet):
    before = sheet.staff(2)
    after = mend(sheet, 2, Mend("add", "notes", x=0, y=before.seen.bottom - 38)).staff(2)
    assert after.notes == ((5, 1), *before.notes)
    assert mending.moved(before, after, "notes") == {at: at + 1 for at in range(len(before.notes))}


def test_marks_and_notes_are_removed_and_changed(sheet):
    before = sheet.staff(1)
    assert mend(sheet, 1, Mend("remove", "sharps", 0)).staff(1).sharps == before.sharps - 1
    assert mend(sheet, 1, Mend("remove", "lyrics")).staff(1).lyrics == ()
    changed = mend(sheet, 1, Mend("change", "notes", 3, height=12, size=2)).staff(1)
    assert changed.notes == (*before.notes[:3], (12, 2), *before.notes[4:])
    assert mending.moved(before, changed, "notes")[3] == 3


def test_confirming_ends_a_doubt(sheet):
    seen = sheet.staff(1).seen
    unsure = replace(seen, spots=tuple(replace(spot, doubtful=spot.kind == "rests") for spot in seen.spots))
    doubted = replace(sheet, staffs=(replace(sheet.staff(1), seen=unsure), *sheet.staffs[1:]))
    assert ("rests", 0) in doubted.staff(1).seen.doubtful
    assert ("rests", 0) not in mend(doubted, 1, Mend("change", "rests", 0)).staff(1).seen.doubtful


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (Mend("remove", "notes"), "at least one note"),
        (Mend("remove", "flats", 99), "no longer"),
        (Mend("add", "dots"), "Say where"),
        (Mend("add", "dots", x=float("nan")), "off the staff"),
        (Mend("change", "notes", 0, height=40), "within twelve"),
    ],
)
def test_a_mend_that_makes_no_sense_is_refused(sheet, change, reason):
    with pytest.raises(SheetError, match=reason):
        mend(sheet, 1, change)


def test_the_sheet_command_draws_what_it_read_but_never_over_the_picture(tmp_path):
    SCAN.save(scan := tmp_path / "scan.png")
    (found,) = json_lines(maestro("sheet", scan, "--json", "--overlay", tmp_path / "read.png"))
    assert (found["chosen"], found["from_picture"]) == ([0, 1, 2, 3, 4], True)
    assert (0, 0x72, 0xB2) in {colour for _, colour in Image.open(tmp_path / "read.png").getcolors(10**6)}
    assert "a name of its own" in complaint(maestro("sheet", scan, "--overlay", scan))


def test_a_photograph_is_seated_from_the_command_line_or_the_songs_folder(photo, tmp_path):
    assert maestro("add", photo, "--data", tmp_path).returncode == 0
    table = ("play", "--game", "macguffin", "--players", "Vera,Otto,Mickey", "--typed", "--json", "--data", tmp_path)
    json_lines(maestro(*table, "--sheet", f"Vera={photo}", typed="Otto's sheet is my page\n"))
    (journal,) = tmp_path.glob("backup/*.jsonl")
    assert len(re.findall(r'"from_picture": ?true', journal.read_text())) == 2
