"""Sound files, read a block at a time so that memory does not grow with their length."""

import os
from pathlib import Path

import numpy as np
import soundfile

from audio.pcm import Resampler, Samples, silence
from plumbing.errors import MaestroError


class SoundFileError(MaestroError):
    """The message says what is wrong with which file."""


class _Forwards(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        # Otherwise soundfile seeks after every read, and each seek in an mp3 is a click.
        return False


class SoundStream:
    """A file's sound as mono samples at one rate."""

    def __init__(self, path: Path, rate: int):
        try:
            # By descriptor, so that the contents decide the format, and any file name or a pipe will do.
            self._file = _Forwards(os.open(path, os.O_RDONLY))
        except OSError as error:
            raise SoundFileError(f"Cannot open {path}: {error.strerror}.") from error
        except soundfile.LibsndfileError as error:
            raise SoundFileError(f"{path} is not a whole mp3, ogg, flac or wav file.") from error
        self._resample = Resampler(self._file.samplerate, rate)
        self._ready = silence(0)
        self._ended = False

    def read(self, length: int) -> Samples:
        """Shorter than asked only at the end, which a damaged file reaches early."""
        while len(self._ready) < length and not self._ended:
            try:
                frames = self._file.read(2048, dtype="float32", always_2d=True)
            except soundfile.LibsndfileError:
                frames = np.zeros((0, 1), np.float32)
            self._ended = not len(frames)
            block = self._resample(np.nan_to_num(frames.mean(axis=1), posinf=0, neginf=0), last=self._ended)
            self._ready = np.concatenate([self._ready, block])
        block, self._ready = self._ready[:length], self._ready[length:]
        return block

    def close(self) -> None:
        self._file.close()


def create_wav(path: Path, rate: int) -> soundfile.SoundFile:
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
        return soundfile.SoundFile(descriptor, "w", rate, 1, "PCM_16", format="WAV")
    except OSError as error:
        raise SoundFileError(f"Cannot write {path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise SoundFileError(f"Cannot write {path}: {error.error_string}") from error
