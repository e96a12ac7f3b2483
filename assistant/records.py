"""Any song, made ready to play: a recording as it is, and a score or an m4a rendered once and kept."""

import hashlib
import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from assistant.errors import UserError
from assistant.sheets.files import ENDINGS as SCORES
from assistant.workshop import apart
from audio import measures, soundfont
from audio.files import SoundFileError
from hardware.panel import Beep

RECORDINGS = (".mp3", ".ogg", ".flac", ".wav", ".opus", ".oga", ".m4a", ".aac")


@dataclass(frozen=True)
class Record:
    file: Path
    gain: float
    opening: list[Beep]


def press(song: Path) -> Record:
    """Raises UserError, naming the cause."""
    try:
        with song.open("rb") as file:
            start = file.read(12)
        opening: list[Beep] = []
        # Phones save AAC under any ending.
        if song.suffix.lower() in (*SCORES, ".aac") or start[4:8] == b"ftyp":
            song, opening = _rendered(song)
        return Record(song, measures.levelling_gain(song), opening or measures.opening_tune(song))
    except OSError as error:
        raise UserError(f"Cannot play {song}: {error.strerror}.") from error
    except SoundFileError as error:
        raise UserError(str(error)) from error


def _rendered(song: Path) -> tuple[Path, list[Beep]]:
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
        is_score = song.suffix.lower() in SCORES
        opening = apart(f"{__name__}:play_score", song, partial) if is_score else _convert(song, partial)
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


def _convert(song: Path, to: Path) -> list[Beep]:
    if not shutil.which("ffmpeg"):
        raise UserError(f"{song.name} needs ffmpeg: sudo apt install ffmpeg, or bring an mp3.")
    # Told the formats, ffmpeg cannot be led by the file into opening others.
    source = ("-format_whitelist", "mov,aac", "-protocol_whitelist", "file", "-i", f"file:{song.absolute()}")
    command = ["ffmpeg", "-nostdin", "-y", *source, "-vn", "-ac", "1", "-sample_fmt", "s16", "-f", "flac", f"file:{to}"]
    if subprocess.run(command, capture_output=True).returncode:
        raise UserError(f"{song.name} is not a whole m4a file, or is copy-protected.")
    return []
