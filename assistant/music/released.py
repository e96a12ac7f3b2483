"""What programs written against an earlier release may call, and Maestro itself no longer does."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from assistant.errors import UserError
from assistant.music import sources
from assistant.music.entries import RECORDINGS as RECORDINGS
from assistant.music.library import vetted
from audio import measures
from audio.files import SoundFileError
from audio.released import write_flac
from hardware.panel import Beep
from plumbing.files import written_whole

Renderer = Callable[[Path, Path], list[Beep] | None]


@dataclass(frozen=True)
class Record:
    """A song as a recording."""

    file: Path
    gain: float
    opening: list[Beep]


def press(song: Path) -> Record:
    """A score is played into the cache, once. Raises UserError, naming the cause."""
    try:
        if not vetted(song).is_sheet:
            return Record(song, measures.levelling_gain(song), measures.opening_tune(song))
        name = hashlib.sha256(song.read_bytes()).hexdigest()[:32]
        kept = platformdirs.user_cache_path("maestro", ensure_exists=True) / f"played-{name}.flac"
        if not kept.exists():
            with written_whole(kept) as draft:
                play_score(song, draft)
        return Record(kept, measures.levelling_gain(kept), sources.opening(song, is_score=True))
    except SoundFileError as error:
        raise UserError(str(error)) from error


def play_score(score: Path, to: Path) -> list[Beep]:
    write_flac(sources.as_written(score), to)
    return sources.opening(score, is_score=True)
