"""What is worked out from a score: its theme, and its notes as written. Each is done once, apart, and kept."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs
from pydantic import TypeAdapter

from assistant.jobs import apart
from assistant.music.band.theme import Theme
from assistant.sheets.sheet import SheetError
from audio import soundfont
from audio.soundfont import Passage
from hardware.panel import Beep
from plumbing.files import written_whole

_FORMAT = 1
"""Raise it when what is worked out changes, so that nothing older is used."""


def theme(score: Path) -> Theme:
    return TypeAdapter(Theme).validate_json(_kept(score, "find_theme"))


def as_written(score: Path) -> tuple[Iterator[Passage], list[Beep]]:
    """With the opening of its tune, unless it is a MIDI file."""
    opening, _, cues = _kept(score, "find_cues").partition(b"\n")
    return soundfont.in_passages(np.frombuffer(cues).reshape(-1, 4)), TypeAdapter(list[Beep]).validate_json(opening)


def find_theme(score: Path) -> bytes:
    from assistant.music.band.harmony import theme_of
    from assistant.sheets.performance import listen
    from assistant.sheets.reader import blaming

    piece = listen(score)
    with blaming(score):
        return TypeAdapter(Theme).dump_json(theme_of(piece))


def find_cues(score: Path) -> bytes:
    """A line of JSON for the opening, then the table of cues."""
    from assistant.sheets import midi
    from assistant.sheets.performance import perform
    from assistant.sheets.reader import blaming

    played, opening = perform(score)
    with blaming(score):
        cues = soundfont.cues_of(midi.opened(played))
        if not soundfont.struck(cues).any():
            raise SheetError("it has no notes to play")
    return TypeAdapter(list[Beep]).dump_json(opening) + b"\n" + cues.tobytes()


def _kept(score: Path, function: str) -> bytes:
    """By the score's contents. A cache that cannot be read or written only costs time."""
    try:
        with score.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError as error:
        raise SheetError(f"Cannot read {score.name}: {error.strerror}.") from error
    kept = platformdirs.user_cache_path("maestro") / "scores" / f"{digest}.{function}.{_FORMAT}"
    with suppress(OSError):
        return kept.read_bytes()
    found: bytes = apart(f"{__name__}:{function}", score)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(kept) as draft:
            draft.write_bytes(found)
    return found
