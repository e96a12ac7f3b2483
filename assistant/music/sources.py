"""All that can be played, as pieces of sound at the right loudness. Nothing is read until it is wanted."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np

from assistant.games.soundtrack import Ambience, Feel, Sting
from assistant.music import scores
from assistant.music.band.stings import sting as sting_passage
from audio import ambience as places
from audio import decoding, measures, soundfont
from audio.files import SoundFileError
from audio.measures import LEVEL
from audio.pcm import PLAY_RATE, Samples, silence
from audio.soundfont import Passage
from hardware.panel import Beep

_QUIETEST, _LOUDEST = 0.5 * LEVEL, 0.85 * LEVEL
"""The band is never as loud as a recording, so that it is no harder to be heard over."""
_UNDER_MUSIC, _ALONE = 0.13 * LEVEL, 0.45 * LEVEL


class Recording:
    """It keeps its place."""

    def __init__(self, path: Path, start: float = 0.0):
        self._path, self._start, self._cut = path, start, 0.0

    def place(self, played: float) -> float:
        """Seconds into the file, once so many have been heard."""
        return self._start + self._cut + played

    def __iter__(self) -> Iterator[Samples]:
        gain = np.float32(gain_of(self._path))
        pieces = measures.trimmed((piece * gain for piece in decoding.blocks(self._path, self._start)), self._count_cut)
        if (first := next(pieces, None)) is not None:
            yield first
            yield from pieces
        elif not self._start:
            raise SoundFileError(f"Cannot play {self._path.name}: it holds no sound.")

    def _count_cut(self, seconds: float) -> None:
        self._cut += seconds


def gain_of(recording: Path) -> float:
    decoding.tags(recording)  # for its complaint, if the file is gone
    return _gain(recording, recording.stat().st_mtime_ns)


def as_written(score: Path) -> Iterator[Samples]:
    """Levelled slowly, so that its soft and loud passages stay so."""
    yield from measures.levelled(soundfont.play(scores.as_written(score)[0]), lambda: LEVEL, memory=60)


def arranged(passages: Iterable[Passage], feel: Callable[[], Feel]) -> Iterator[Samples]:
    def level() -> float:
        return _QUIETEST + (_LOUDEST - _QUIETEST) * feel().intensity

    return measures.levelled(soundfont.play(passages), level, memory=6)


def sting(kind: Sting, genre: str, tonic: int, after: float = 0.0) -> Iterator[Samples]:
    yield silence(round(after * PLAY_RATE))
    yield from measures.levelled(soundfont.play([sting_passage(kind, genre, tonic)]), lambda: LEVEL, memory=60)


def ambience(place: Ambience, alone: bool, seed: int = 0) -> Iterator[Samples]:
    for piece in places.PLACES[place](np.random.default_rng(seed)):
        yield piece * np.float32(_ALONE if alone else _UNDER_MUSIC)


def opening(song: Path, is_score: bool) -> list[Beep]:
    """Its first notes, for the buzzer."""
    written = scores.as_written(song)[1] if is_score else []
    return written or measures.tune_in(as_written(song) if is_score else Recording(song))


@lru_cache(64)
def _gain(recording: Path, changed: int) -> float:
    return measures.levelling_gain(recording)
