"""Adding songs, and finding them."""

import io
import os

import pytest
import soundfile

from assistant.errors import UserError
from assistant.music import library as module
from assistant.music.entries import title
from assistant.music.library import Library
from audio.pcm import PLAY_RATE
from tests.rig import ROOT, complaint, maestro
from tests.rig.ears import sine
from tests.rig.scores import FIVE_LINES
from tests.rig.songs import TUNE, encode

PDF = ROOT / "tests/fixtures/smoke-and-sapphires-musescore.pdf"


def record(path, **tags):
    path.parent.mkdir(parents=True, exist_ok=True)
    return encode(path, sine(440, 0.1, PLAY_RATE), "ipod", "aac", **tags)


def scanned(folder):
    (library := Library(folder)).scan()
    return library


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("songs")
    record(folder / "1-03 Harbour Rain.m4a")
    record(folder / "Albums/F04/XKCD.m4a", title="Café au Lait (Live)", artist="Zoë & the Owls")
    record(folder / "Nina Vale - 99 Red Doors.mp3")
    record(folder / os.fsdecode(b"Se\xf1or Blue.m4a"))
    record(folder / "Night Owl.m4a", title="Track 01")
    (folder / "Night Owl.abc").write_text(TUNE)
    (folder / "score_0042.xml").write_text(FIVE_LINES)
    for unwanted in ("._Night Owl.m4a", "Albums/F04/cover.jpg", "notes.txt"):
        (folder / unwanted).write_text("x")
    return scanned(folder)


@pytest.mark.parametrize(
    ("file", "called"),
    [
        ("1-03 Harbour Rain.mp3", "Harbour Rain"),
        ("07. Harbour_Rain [HQ] (1).m4a", "Harbour Rain"),
        ("12 - Harbour Rain.flac", "Harbour Rain"),
        ("99 Red Doors.mp3", "99 Red Doors"),
        ("1979.mp3", "1979"),
    ],
)
def test_a_name_loses_its_track_number(file, called):
    assert title(file) == called


@pytest.mark.parametrize(
    ("words", "file"),
    [
        ("harbour rain", "1-03 Harbour Rain.m4a"),
        ("harbour bells", None),
        ("harbor rain", "1-03 Harbour Rain.m4a"),
        ("the song called Harbour", "1-03 Harbour Rain.m4a"),
        ("number one", "1-03 Harbour Rain.m4a"),
        ("cafe au lait", "Albums/F04/XKCD.m4a"),
        ("zoe and the owls", "Albums/F04/XKCD.m4a"),
        ("ninety nine red doors", "Nina Vale - 99 Red Doors.mp3"),
        ("senor blue", os.fsdecode(b"Se\xf1or Blue.m4a")),
        ("night owl", "Night Owl.m4a"),
        ("café noir", "score_0042.xml"),
        ("smoke and sapphires", "character:Vera"),
        ("cover", None),
        ("'; DROP TABLE files; \ud800 %", None),
    ],
)
def test_a_song_is_found_by_what_people_call_it(shelf, words, file):
    assert shelf.find(words) == file


def test_of_two_with_one_title_a_sheet_is_the_score(shelf):
    assert shelf.find("night owl", sheets=True) == "Night Owl.abc"


def test_titles_come_from_tags_unless_those_say_nothing(shelf):
    titles = [entry.title for entry in shelf.entries()]
    assert titles[:4] == ["Harbour Rain", "Café au Lait (Live)", "Night Owl", "Night Owl"]
    assert shelf.entry("score_0042.xml").title == "Café Noir"


def test_a_player_has_the_files_the_folder_and_the_playlist_with_their_name(tmp_path):
    for file in ("vera.m4a", "Vera 2.m4a", "Otto/b.m4a", "Otto/a.m4a", "Jazz/01 Été.m4a", "Pop/01 Été.m4a", "x y.m4a"):
        record(tmp_path / file)
    (tmp_path / "Vera.pdf").write_bytes(PDF.read_bytes())
    lines = [
        "#EXTM3U",
        "#EXTINF:3,x.m4a",
        "C:\\Music\\POP\\01 E\u0301te\u0301.m4a",
        "gone.mp3",
        "file:///home/l/x%20y.m4a",
    ]
    (tmp_path / "Lola.m3u").write_text("\r\n".join([*lines, "http://example.invalid/vera.m4a"]), "utf-8-sig")
    library = scanned(tmp_path)
    assert [list(library.songs_of(name, {})) for name in ("Vera", "Otto", "Lola")] == [
        ["vera.m4a", "Vera 2.m4a"],
        ["Otto/a.m4a", "Otto/b.m4a"],
        ["Pop/01 Été.m4a", "x y.m4a"],
    ]


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("a.mp3", b"", "it is empty"),
        ("a.mp3", b"<html>Not found</html>", "it is not a recording"),
        ("a.m4a", b"\0\0\0\x20ftypM4A " + bytes(99), "cut off"),
        ("a.mp3", PDF.read_bytes(), "a sheet but not a song"),
        ("a.pdf", PDF.read_bytes(), "a sheet but not a song"),
        ("a.m3u", b"#EXTM3U\n", "no song files"),
        ("a.xml", FIVE_LINES[:-99].encode(), "cut off or damaged"),
        ("a.mid", b"MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\4\0\xff\x2f\0", "no notes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_song_is_refused_by_its_name_and_cause(tmp_path, name, contents, cause):
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        Library(tmp_path).add(name, io.BytesIO(contents), as_song=True)
    assert not any(tmp_path.iterdir())


def test_a_file_whose_ending_lies_is_kept_as_what_it_is(tmp_path):
    library = scanned(tmp_path / "songs")
    assert library.add("Tune.mp3", io.BytesIO(TUNE.encode())) == "Tune.xml"
    assert library.add("Voice.pdf", io.BytesIO(record(tmp_path / "a").read_bytes())) == "Voice.mp3"
    assert [entry.kind for entry in library.entries()] == ["score", "recording"]


def test_songs_are_added_by_command_and_never_over_another(tmp_path):
    for hertz in (300, 400):
        soundfile.write(tmp_path / "a.wav", sine(hertz, 1, 8000), 8000)
        assert maestro("add", tmp_path / "a.wav", "--for", "../Vera", "--data", tmp_path).returncode == 0
    assert sorted(path.name for path in (tmp_path / "songs").iterdir()) == ["Vera 2.wav", "Vera.wav"]
    (tmp_path / "b.mp3").touch()
    assert "b.mp3" in complaint(maestro("add", tmp_path / "b.mp3", "--data", tmp_path))


def test_a_few_songs_are_copied_from_a_stick_and_its_albums_are_played_where_they_are(tmp_path):
    record(tmp_path / "stick/Vera.m4a")
    album_track = record(tmp_path / "stick/Music/Album/01.m4a", title="Fog")
    library = scanned(tmp_path / "songs")
    library.create()
    library.copy_from(tmp_path / "stick")
    library.sticks = (tmp_path / "stick",)
    library.scan()
    assert (library.files(), library.find("fog")) == ([str(album_track), "Vera.m4a"], str(album_track))
    library.sticks = ()
    library.scan()
    assert library.files() == ["Vera.m4a"]


def test_a_collection_is_indexed_apart_kept_for_the_next_night_and_rebuilt_if_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_A_FEW", 2)
    monkeypatch.setattr(module, "_SCAN_SECONDS", (30,))
    for number, name in enumerate(("Fog", "Ash", "Ice")):
        record(tmp_path / f"Album/{number}.m4a", title=name)
    index = scanned(tmp_path).catalogue.index
    assert Library(tmp_path).open(wait=False).exactly("ash")[0].file == "Album/1.m4a"
    index.close()
    for file in index.path.parent.glob(f"{index.path.name}*"):
        file.unlink()
    index.path.write_bytes(b"junk" * 999)
    (tmp_path / "Album/1.m4a").rename(tmp_path / "moved.m4a")
    assert scanned(tmp_path).find("ash") == "moved.m4a"


def test_a_search_reads_no_more_entries_of_a_large_library(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_A_FEW", 10_000)
    for number in range(900):
        (tmp_path / f"Rain in the night, take {number}.mp3").touch()
    (tmp_path / "Rain in the harbour.mp3").touch()
    library, read = Library(tmp_path), []
    numbered = library.catalogue.index.numbered
    monkeypatch.setattr(library.catalogue.index, "numbered", lambda ids: read.extend(ids) or numbered(ids))
    assert library.find("rain in the harbor") == "Rain in the harbour.mp3"
    assert len(read) <= 50
