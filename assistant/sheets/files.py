"""Opens a score by what it holds, whatever its name says, and within limits."""

import io
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from assistant.encoding import as_text
from assistant.sheets.sheet import SheetError
from plumbing.children import tied

PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".avif", ".webp", ".tif", ".tiff", ".gif", ".bmp")
SILENT = (".pdf", *PICTURES)
"""These show the notes but not their timing, so they make a sheet and no song."""
ENDINGS = (".musicxml", ".xml", ".mxl", ".abc", ".mid", ".midi", ".kar", ".mscz", *SILENT)
LARGEST = 40_000_000
"""Bytes, packed or unpacked. A long piano piece is about 3 MB of MusicXML."""
PAPER = "It can still be played as paper: print it, and circle your notes with a pen."

_MUSESCORE = ("mscore", "musescore", "mscore4portable", "musescore4", "mscore3", "musescore3")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
_BRANDS = (b"WEBP", b"heic", b"heix", b"hevc", b"mif1", b"msf1", b"avif")


@dataclass(frozen=True)
class ScoreFile:
    """A file's contents, unpacked."""

    kind: Literal["musicxml", "abc", "midi", "pdf", "picture"]
    data: bytes

    @property
    def text(self) -> str:
        declared = re.match(rb"\s*<\?xml[^>]*encoding=.([\w-]+)", self.data)
        return as_text(self.data, declared[1].decode() if declared else None)

    def xml(self) -> Element:
        try:
            root: Element = fromstring(self.text.strip("\0\x1a \t\r\n"))
        except DefusedXmlException as error:
            raise SheetError("it declares XML entities, which are never expanded. Export it again") from error
        except ParseError as error:
            raise SheetError(f"its XML is cut off or damaged ({error})") from error
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
        return root


def open_score(path: Path) -> ScoreFile:
    try:
        with path.open("rb") as file:
            data = _within_limit(file.read(LARGEST + 1))
    except OSError as error:
        raise SheetError(str(error.strerror)) from error
    if not data.strip():
        raise SheetError("it is empty")
    if data.startswith(b"PK"):
        return ScoreFile("musicxml", _unzipped(data))
    if data.startswith(b"MThd") or data[8:12] == b"RMID":
        return ScoreFile("midi", data[data.find(b"MThd") :])
    if b"%PDF-" in data[:1024]:
        return ScoreFile("pdf", data)
    if data.startswith(_PICTURES) or data[8:12] in _BRANDS or (data[:2], data[6:10]) == (b"BM", bytes(4)):
        return ScoreFile("picture", data)
    text = as_text(data)
    if text.lstrip().startswith("<"):
        return ScoreFile("musicxml", data)
    if "\0" not in text and re.search(r"(^|[\r\n])\s*K:", text):
        return ScoreFile("abc", data)
    raise SheetError("it is not MusicXML, ABC, MIDI or PDF, nor a picture")


def _within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST:
        raise SheetError(f"it is larger than {LARGEST // 10**6} MB. Export only its first pages, or a smaller picture")
    return data


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:

            def read(name: str) -> bytes:
                if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise SheetError("it is packed in a way that MusicXML does not allow")
                with archive.open(name) as member:
                    return _within_limit(member.read(LARGEST + 1))

            names = [name for name in archive.namelist() if not name.startswith(("META-INF/", "__MACOSX/"))]
            if any(name.lower().endswith(".mscx") for name in names):
                if sum(member.file_size for member in archive.infolist()) > 4 * LARGEST:
                    raise SheetError(f"it unpacks to more than {4 * LARGEST // 10**6} MB")
                return _exported(data)
            scores = [name for name in names if name.lower().endswith((".xml", ".musicxml"))]
            if "META-INF/container.xml" in archive.namelist():
                listed = ScoreFile("musicxml", read("META-INF/container.xml")).xml().iter("rootfile")
                scores = [name for root in listed if (name := root.get("full-path", "")) in names] or scores
            if not scores:
                raise SheetError("it is a zip file with no score in it")
            return read(scores[0])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise SheetError("it is a cut-off or damaged zip file") from error


def _exported(mscz: bytes) -> bytes:
    advice = "In MuseScore choose File, Export, MusicXML, and bring that"
    program = next(filter(None, map(shutil.which, _MUSESCORE)), None)
    if not program:
        raise SheetError(f"it is MuseScore's own format, and MuseScore is not installed here. {advice}")
    with tempfile.TemporaryDirectory() as scratch:
        source, result = Path(scratch, "score.mscz"), Path(scratch, "score.musicxml")
        source.write_bytes(mscz)
        try:
            headless = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
            command = tied([program, "-o", result, source])
            subprocess.run(command, env=headless, capture_output=True, timeout=120, check=True)
            return _within_limit(result.read_bytes())
        except (OSError, subprocess.SubprocessError) as error:
            raise SheetError(f"the MuseScore installed here cannot convert it. {advice}") from error
