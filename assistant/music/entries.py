"""What one file in the library is, judged by what it holds."""

import html
import re
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from assistant.encoding import as_text
from assistant.sheets.files import ENDINGS as SCORES
from assistant.sheets.files import SILENT, open_score
from assistant.sheets.sheet import SheetError
from plumbing.errors import MaestroError

RECORDINGS = (
    ".mp3", ".m4a", ".mp4", ".m4b", ".m4p", ".m4r", ".aac", ".wma", ".webm", ".weba", ".mka", ".ogg", ".oga", ".opus",
    ".spx", ".flac", ".wav", ".aiff", ".aif", ".aifc", ".caf", ".amr", ".3gp", ".ape", ".wv", ".mp2",
)  # fmt: skip
PLAYLISTS = (".m3u", ".m3u8")
ENDINGS = (*RECORDINGS, *SCORES, *PLAYLISTS)

_LONGEST_TITLE = 80
_LONGEST_PLAYLIST = 2_000_000
_TRACK_NUMBER = re.compile(r"^(\d{1,2}[-.]\d{2}[ .-]+|0\d{1,2}[ .-]+|\d{1,3}(\. *| *- +)|[12]?\d[ -])(?=\S)")
_HEADINGS = (r"(?m)^T:(.+)", r"<movement-title>([^<]+)", r"<work-title>([^<]+)")
_SLUG = re.compile(r"\S*[-_\d]\S*")
"""A name that a website or a program gave, such as "faure-prison" or "IMG_04"."""
_PLACEHOLDER = re.compile(
    r"(untitled|unknown|track|audio ?track|music21 fragment|title|no\.?|nr\.?|[ivx]+\.)( score| artist)?[ \d.]*"
    r"|.*\.(xml|mxl)",
    re.IGNORECASE,
)


class Kind(StrEnum):
    """A page is sheet music with no timing to play it by: a PDF or a picture."""

    RECORDING = "recording"
    SCORE = "score"
    PAGE = "page"
    PLAYLIST = "playlist"


@dataclass(frozen=True)
class Entry:
    """A file, by its place in the songs folder or else its whole path."""

    file: str
    kind: Kind
    title: str
    artist: str = ""
    heading: str = ""
    """The title written in a score."""
    listed: tuple[str, ...] = ()
    """A playlist's lines."""
    songs: tuple[str, ...] = ()
    """Those of them that are in the library."""
    fault: str = ""
    """Why it is of no use, in words that follow its name."""

    @property
    def is_song(self) -> bool:
        return self.kind is not Kind.PAGE

    @property
    def is_sheet(self) -> bool:
        return self.kind in (Kind.SCORE, Kind.PAGE)


def is_score(file: str) -> bool:
    return supposed(file).is_sheet


def title(file: str) -> str:
    """The file's name with no ending, track number or bracketed remark."""
    stem = _plain(PurePosixPath(file).stem.replace("_", " "))
    return _plain(re.sub(r"\s*[(\[].*?[)\]]", "", _TRACK_NUMBER.sub("", stem))) or stem


def supposed(file: str) -> Entry:
    """From its name alone, until it has been examined."""
    ending = PurePosixPath(file).suffix.lower()
    kinds = ((PLAYLISTS, Kind.PLAYLIST), (SILENT, Kind.PAGE), (SCORES, Kind.SCORE))
    return Entry(file, next((kind for endings, kind in kinds if ending in endings), Kind.RECORDING), title(file))


def examine(path: Path, file: str) -> Entry:
    """What its name suggests is tried first, and is what the fault speaks of if it is nothing at all."""
    entry, faults = supposed(file), []
    readers = [_recording, _notation]
    if entry.kind is Kind.PLAYLIST:
        readers.append(_playlist)
    elif entry.is_sheet:
        readers.reverse()
    for read in readers:
        try:
            return read(path, entry)
        except MaestroError as error:
            faults.append(str(error).removeprefix(f"Cannot play {path.name}: ").rstrip("."))
    return replace(entry, fault=faults[-1 if entry.kind is Kind.PLAYLIST else 0])


def true_ending(entry: Entry) -> str:
    """Its own, unless that would pass it off as another kind of thing."""
    ending = PurePosixPath(entry.file).suffix.lower()
    if ending in ENDINGS and supposed(entry.file).kind is entry.kind:
        return ending
    return {Kind.RECORDING: ".mp3", Kind.SCORE: ".xml", Kind.PAGE: ".pdf", Kind.PLAYLIST: ".m3u"}[entry.kind]


def _recording(path: Path, entry: Entry) -> Entry:
    from audio import decoding

    tags = decoding.tags(path)
    return replace(entry, kind=Kind.RECORDING, title=_named(tags.title) or entry.title, artist=_named(tags.artist))


def _notation(path: Path, entry: Entry) -> Entry:
    score = open_score(path)
    if score.kind in ("pdf", "picture"):
        return replace(entry, kind=Kind.PAGE)
    if score.kind == "midi":
        return replace(entry, kind=Kind.SCORE)
    head = score.text[:20_000]
    if score.kind == "musicxml" and not re.search(r"<(\w+:)?score-(part|time)wise", head):
        raise SheetError("it is not a MusicXML score")
    written = (_named(html.unescape(found)) for pattern in _HEADINGS for found in re.findall(pattern, head))
    heading = next(filter(None, written), "")
    is_a_slug = bool(heading and _SLUG.fullmatch(PurePosixPath(entry.file).stem))
    return replace(entry, kind=Kind.SCORE, title=heading if is_a_slug else entry.title, heading=heading)


def _playlist(path: Path, entry: Entry) -> Entry:
    try:
        with path.open("rb") as file:
            text = as_text(file.read(_LONGEST_PLAYLIST))
    except OSError as error:
        raise SheetError(str(error.strerror)) from error
    lines = (line.strip().strip('"').replace("\\", "/") for line in text.splitlines())
    files = (re.sub(r"^file:(//[^/]*)?(.*)", lambda url: unquote(url[2]), line) for line in lines)
    listed = tuple(file for file in files if file.lower().endswith(ENDINGS) and not re.match(r"#|\w+://", file))
    if not listed:
        raise SheetError("it is a playlist with no song files in it")
    return replace(entry, listed=listed)


def _named(tag: str) -> str:
    return "" if _PLACEHOLDER.fullmatch(name := _plain(tag)) else name[:_LONGEST_TITLE]


def _plain(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
