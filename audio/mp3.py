"""The mp3s that libsndfile misreads. It refuses one with anything but a tag before its first frame, and stops where
it guesses that one with no length header ends, which at a variable bit rate can be seconds into the song."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import miniaudio
import numpy as np
import soundfile

from audio.files import SoundFileError

_NEAR_ENOUGH = 0.1
"""Seconds. Decoders differ on the encoder's padding."""


def is_misread(path: Path) -> bool:
    try:
        with soundfile.SoundFile(os.open(path, os.O_RDONLY)) as song:
            if song.format != "MP3":
                return False
            supposed = song.frames / song.samplerate
    except soundfile.LibsndfileError:
        supposed = 0.0
    try:
        with _plainly_named(path) as name:
            return bool(miniaudio.mp3_get_file_info(name).duration > supposed + _NEAR_ENOUGH)
    except miniaudio.DecodeError:
        return False


def to_flac(path: Path, to: Path) -> None:
    try:
        with _plainly_named(path) as name:
            song = miniaudio.mp3_get_file_info(name)
            with soundfile.SoundFile(to, "w", song.sample_rate, 1, "PCM_16", format="FLAC") as flac:
                for block in miniaudio.mp3_stream_file(name, song.sample_rate):
                    flac.write(np.reshape(block, (-1, song.nchannels)).mean(axis=1) / 2**15)
    except (miniaudio.DecodeError, soundfile.LibsndfileError) as error:
        raise SoundFileError(f"Cannot convert {path}: {error}") from error


@contextmanager
def _plainly_named(path: Path) -> Iterator[str]:
    """miniaudio takes only names that are UTF-8, which those from an old USB stick are not."""
    with path.open("rb") as file:
        yield f"/dev/fd/{file.fileno()}"
