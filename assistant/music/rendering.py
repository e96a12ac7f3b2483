"""Any song, made ready to play: a recording as it is, and a score, an m4a or an odd mp3 rendered once and kept."""

import hashlib
import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from assistant.errors import UserError
from assistant.jobs import apart
from assistant.sheets.files import ENDINGS as SCORES
from audio import measures, mp3, soundfont
from audio.files import SoundFileError
from hardware.panel import Beep

RECORDINGS = (".mp3", ".ogg", ".flac", ".wav", ".opus", ".oga", ".m4a", ".aac")
# How MP4, WebM and bare AAC begin. Phones and downloaders save them under any ending.
_FOR_FFMPEG = re.compile(rb"....ftyp|\x1aE\xdf\xa3|\xff[\xf0\xf1\xf8\xf9]", re.DOTALL)

Renderer = Callable[[Path, Path], list[Beep] | None]
"""Writes a song as flac, and returns its opening notes if it knows them."""


@dataclass(frozen=True)
class Record:
    file: Path
    gain: float
    opening: list[Beep]


def press(song: Path) -> Record:
    """Raises UserError, naming the cause."""
    try:
        opening: list[Beep] = []
        if render := _renderer(song):
            song, opening = _rendered(song, render)
        return Record(song, measures.levelling_gain(song), opening or measures.opening_tune(song))
    except OSError as error:
        raise UserError(f"Cannot play {song}: {error.strerror}.") from error
    except SoundFileError as error:
        raise UserError(str(error)) from error


def _renderer(song: Path) -> Renderer | None:
    if song.suffix.lower() in SCORES:
        return lambda score, to: apart(f"{__name__}:play_score", score, to)
    with song.open("rb") as file:
        if song.suffix.lower() == ".aac" or _FOR_FFMPEG.match(file.read(8)):
            return _convert
    return mp3.to_flac if mp3.is_misread(song) else None


def _rendered(song: Path, render: Renderer) -> tuple[Path, list[Beep]]:
    with song.open("rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest()[:32]
    kept = platformdirs.user_cache_path("maestro", ensure_exists=True) / "songs" / f"{name}.flac"
    notes = kept.with_suffix(".json")
    try:
        return kept.resolve(strict=True), [(pitch, seconds) for pitch, seconds in json.loads(notes.read_text())]
    except (OSError, ValueError):
        kept.parent.mkdir(exist_ok=True)
    partial = kept.with_suffix(f".{os.getpid()}.part")
    try:
        opening = render(song, partial) or []
        partial.replace(kept)
    finally:
        partial.unlink(missing_ok=True)
    notes.write_text(json.dumps(opening))
    return kept, opening


def play_score(score: Path, to: Path) -> list[Beep]:
    from assistant.sheets.performance import perform

    midi, opening = perform(score)
    soundfont.render(midi, to)
    return opening


def _convert(song: Path, to: Path) -> None:
    if not shutil.which("ffmpeg"):
        raise UserError(f"{song.name} needs ffmpeg: sudo apt install ffmpeg, or bring an mp3.")
    # Told the formats, ffmpeg cannot be led by the file into opening others.
    source = ("-format_whitelist", "mov,aac,matroska", "-protocol_whitelist", "file", "-i", f"file:{song.absolute()}")
    command = ["ffmpeg", "-nostdin", "-y", *source, "-vn", "-ac", "1", "-sample_fmt", "s16", "-f", "flac", f"file:{to}"]
    if subprocess.run(command, capture_output=True).returncode:
        raise UserError(f"{song.name} is not a whole m4a, AAC or WebM file, or is copy-protected.")
