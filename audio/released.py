"""What programs written against an earlier release may call, and Maestro itself no longer does."""

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import mido
import numpy as np
import soundfile

from audio import decoding, soundfont
from audio.files import SoundFileError
from audio.pcm import PLAY_RATE, Samples
from audio.streams import Stream

_JOIN = PLAY_RATE // 20


class SongFile(Stream):
    """A recording, once or round and round."""

    def __init__(self, path: Path, loop: bool, gain: float = 1.0):
        decoding.tags(path)
        super().__init__(piece * np.float32(gain) for piece in (_looped(path) if loop else decoding.blocks(path)))


def is_misread(path: Path) -> bool:
    """Whether libsndfile would play less of a recording than there is."""
    try:
        with soundfile.SoundFile(os.open(path, os.O_RDONLY)) as song:
            supposed = float(song.frames / song.samplerate)
    except soundfile.LibsndfileError:
        supposed = 0.0
    try:
        return sum(map(len, decoding.blocks(path))) / PLAY_RATE > supposed + 0.1
    except SoundFileError:
        return False


def to_flac(path: Path, to: Path) -> None:
    write_flac(decoding.blocks(path), to)


def render(midi: bytes, to: Path) -> None:
    cues = soundfont.cues_of(mido.MidiFile(file=io.BytesIO(midi), clip=True))
    write_flac(soundfont.play(soundfont.in_passages(cues)), to)


def write_flac(pieces: Iterable[Samples], to: Path) -> None:
    with soundfile.SoundFile(to, "w", PLAY_RATE, 1, "PCM_16", format="FLAC") as flac:
        for piece in pieces:
            flac.write(np.clip(piece, -1, 1))


def _looped(path: Path) -> Iterator[Samples]:
    """Its end is faded into its start."""
    held = np.zeros(0, np.float32)
    while len(start := (song := Stream(decoding.blocks(path))).read(_JOIN)):
        rise = np.linspace(0, 1, overlap := min(len(held), len(start)), dtype=np.float32)
        held = np.concatenate([held[:overlap] * (1 - rise) + start[:overlap] * rise, start[overlap:]])
        while len(more := song.read(_JOIN)):
            held = np.concatenate([held, more])
            yield held[:-_JOIN]
            held = held[-_JOIN:]
        if round(song.played * PLAY_RATE) <= _JOIN:
            yield held
