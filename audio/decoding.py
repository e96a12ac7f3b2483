"""Any recording that people own, read by FFmpeg a piece at a time. The contents decide the format, never the name."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from audio.files import SoundFileError
from audio.pcm import PLAY_RATE, Resampler, Samples, silence

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

_FORMATS = "mp3,aac,mov,asf,matroska,ogg,flac,wav,w64,aiff,caf,au,amr,ape,wv,mpc,mpc8,tta,dsf,ac3,avi,flv,mpegts"
"""FFmpeg also knows lists of other files and addresses, which a song must not lead it into."""
_LOCKED = ("drms", "enca", "aavd")


@dataclass(frozen=True)
class Tags:
    """What a recording says of itself."""

    title: str
    artist: str
    seconds: float | None


def tags(path: Path) -> Tags:
    """Raises SoundFileError unless the file begins to play."""
    with _opened(path) as song:
        if next(_frames(song), None) is None:
            raise _refusal(path, "it is cut off, damaged or copy-protected")
        # Ogg keeps its tags with the stream, where MP4 and Matroska keep a name for the track.
        named = {key.lower(): value for key, value in (song.streams.audio[0].metadata | song.metadata).items()}
        return Tags(named.get("title", ""), named.get("artist", ""), _seconds(song))


def blocks(path: Path, start: float = 0.0) -> Iterator[Samples]:
    """From about `start` seconds, at the loudspeaker's rate. A damaged recording plays as far as it goes."""
    with _opened(path) as song:
        if start:
            _seek(song, start)
        rate, resample = PLAY_RATE, Resampler(PLAY_RATE, PLAY_RATE)
        for frame in _frames(song):
            if frame.sample_rate != rate:  # files joined end to end may differ
                rate, resample = frame.sample_rate, Resampler(frame.sample_rate, PLAY_RATE)
            yield resample(_mono(frame))
        yield resample(silence(0), last=True)


def excerpts(path: Path, count: int, seconds: float) -> Iterator[Samples]:
    """Spread through the recording and at its own rate, so that a long one costs no more than a short one."""
    with _opened(path) as song:
        length = _seconds(song) or 0
        for place in range(count):
            if length > count * seconds:
                _seek(song, place * length / count)
            pieces, heard = [], 0.0
            for frame in _frames(song):
                pieces.append(_mono(frame))
                if (heard := heard + frame.samples / frame.sample_rate) >= seconds:
                    break
            if pieces:
                yield np.concatenate(pieces)


@contextmanager
def _opened(path: Path) -> Iterator["InputContainer"]:
    import av

    try:
        with (
            path.open("rb") as file,
            av.open(
                f"file:/dev/fd/{file.fileno()}",
                container_options={"format_whitelist": _FORMATS},
                metadata_errors="replace",
            ) as song,
        ):
            if not song.streams.audio:
                raise _refusal(path, "it has no sound in it")
            codec = song.streams.audio[0].codec_context
            if codec is None or codec.codec_tag in _LOCKED:
                raise _refusal(path, "it is copy-protected, or in a codec that I lack")
            yield song
    except av.FFmpegError as error:
        cause = "it is not a recording, or is cut off" if path.stat().st_size else "it is empty"
        raise _refusal(path, cause) from error
    except OSError as error:
        raise _refusal(path, str(error.strerror)) from error


def _seek(song: "InputContainer", seconds: float) -> None:
    import av

    with suppress(av.FFmpegError):  # then it plays on from where it is
        song.seek(int(seconds * av.time_base))


def _frames(song: "InputContainer") -> Iterator["AudioFrame"]:
    import av

    with suppress(av.FFmpegError):
        for packet in song.demux(song.streams.audio[0]):
            with suppress(av.FFmpegError):  # one bad packet is a skip, not the end of the song
                yield from (frame for frame in packet.decode() if isinstance(frame, av.AudioFrame))


def _mono(frame: "AudioFrame") -> Samples:
    samples = frame.to_ndarray()
    channels = samples if frame.format.is_planar else samples.reshape(frame.samples, -1).T
    mono = channels.mean(axis=0, dtype=np.float32)
    if samples.dtype.kind == "f":
        return np.asarray(np.nan_to_num(mono, copy=False, posinf=0, neginf=0), np.float32)
    full = 2.0 ** (8 * samples.dtype.itemsize - 1)
    return np.asarray(mono / full - (1 if samples.dtype.kind == "u" else 0), np.float32)


def _seconds(song: "InputContainer") -> float | None:
    return song.duration / 1e6 if song.duration else None


def _refusal(path: Path, cause: str) -> SoundFileError:
    return SoundFileError(f"Cannot play {path.name}: {cause}.")
