"""MIDI to sound a passage at a time, with FluidSynth."""

import ctypes
import heapq
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import c_char_p, c_double, c_int, c_void_p
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from audio.files import SoundFileError
from audio.pcm import PLAY_RATE, Resampler, Samples, silence

if TYPE_CHECKING:
    from mido import MidiFile

NOTE_OFF, NOTE_ON, CONTROL, PROGRAM, BEND = 0x80, 0x90, 0xB0, 0xC0, 0xE0
DRUMS = 9
"""The channel."""

_SOUNDFONTS = ("/usr/share/sounds/sf2/default-GM.sf2", "/usr/share/sounds/sf2/TimGM6mb.sf2")
_RATE = 24_000
"""Half the loudspeaker's, for half the work. Under talk, nobody misses what lies above 12 kHz."""
_PASSAGE_SECONDS = 2.0
_RING_SECONDS = 1.5
_SETTINGS = {
    "synth.sample-rate": float(_RATE),
    "synth.gain": 0.5,
    "synth.polyphony": 64,
    "synth.chorus.active": 0,
    "synth.reverb.room-size": 0.5,
    "synth.lock-memory": 0,
    "synth.dynamic-sample-loading": 1,  # only the instruments that play, since a SoundFont can be 150 MB
}


class Cue(NamedTuple):
    """A MIDI message, and its time in seconds. A note that ends sorts before one that starts."""

    at: float
    status: int
    first: int
    second: int = 0


class Passage(NamedTuple):
    """Cues are timed from its start, and may fall after its end."""

    seconds: float
    cues: Sequence[Cue]


def play(passages: Iterable[Passage]) -> Iterator[Samples]:
    """A piece of sound for each passage, which is not asked for sooner, and one more as the last notes ring."""
    due: list[Cue] = []
    began, done, resample = 0.0, 0, Resampler(_RATE, PLAY_RATE)
    with _synthesiser() as synth:
        for seconds, cues in _then_ringing(passages):
            for cue in cues:
                heapq.heappush(due, cue._replace(at=began + cue.at))
            began, sounds = began + seconds, []
            while due and due[0].at < began:
                cue = heapq.heappop(due)
                sounds.append(_sound(synth, max(0, round(cue.at * _RATE) - done)))
                done += len(sounds[-1])
                _send(synth, cue)
            sounds.append(_sound(synth, round(began * _RATE) - done))
            done += len(sounds[-1])
            yield resample(np.concatenate(sounds))


def cues_of(file: "MidiFile") -> NDArray[np.float64]:
    """A row for each cue, in order of time."""
    now, rows, quarter = 0.0, [], file.ticks_per_beat
    timed = (zip(accumulate(message.time for message in track), track, strict=True) for track in file.tracks)
    tempo, last_tick = 500_000, 0
    # Iterating the file would do, but copies every message twice.
    for tick, message in heapq.merge(*timed, key=lambda each: each[0]):
        # A negative division is frames a second and ticks a frame.
        each_second = quarter * 1e6 / tempo if quarter > 0 else -(quarter >> 8) * (quarter & 255)
        now, last_tick = now + (tick - last_tick) / each_second, tick
        if message.type == "set_tempo":
            tempo = message.tempo or tempo
        elif message.type in ("note_on", "note_off", "control_change", "program_change", "pitchwheel"):
            status, first, second = [*message.bytes(), 0][:3]
            is_release = message.type == "note_on" and not second
            rows.append((now, NOTE_OFF | message.channel if is_release else status, first, second))
    return np.array(rows, np.float64).reshape(-1, 4)


def struck(cues: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which rows begin a note."""
    return np.asarray(cues[:, 1] // 16 == NOTE_ON // 16)


def in_passages(cues: NDArray[np.float64]) -> Iterator[Passage]:
    """From the first note to the last."""
    if not (notes := struck(cues)).any():
        raise SoundFileError("The score makes no sound.")
    times = np.maximum(0, cues[:, 0] - cues[notes][0, 0])
    end, start, row = times[notes | (cues[:, 1] < NOTE_ON)][-1] + 0.01, 0.0, 0
    while start < end:
        seconds = min(_PASSAGE_SECONDS, end - start + 0.01)
        rows = range(row, row := int(np.searchsorted(times, start + seconds)))
        # A nanosecond each keeps the file's own order among cues at one time.
        timed = [Cue(times[at] - start + 1e-9 * place, *map(int, cues[at, 1:])) for place, at in enumerate(rows)]
        yield Passage(seconds, timed)
        start += seconds


def _then_ringing(passages: Iterable[Passage]) -> Iterator[Passage]:
    yield from passages
    yield Passage(_RING_SECONDS, [Cue(0, CONTROL | channel, off) for channel in range(16) for off in (64, 123)])


@contextmanager
def _synthesiser() -> Iterator[c_void_p]:
    font = os.environ.get("MAESTRO_SOUNDFONT") or next(filter(os.path.exists, _SOUNDFONTS), None)
    if not font:
        raise SoundFileError("Playing a score needs a SoundFont: sudo apt install timgm6mb-soundfont")
    fluid = _library()
    settings = c_void_p(fluid.new_fluid_settings())
    for name, value in _SETTINGS.items():
        if isinstance(value, float):
            fluid.fluid_settings_setnum(settings, name.encode(), c_double(value))
        else:
            fluid.fluid_settings_setint(settings, name.encode(), value)
    synth = c_void_p(fluid.new_fluid_synth(settings))
    try:
        if not Path(font).is_file() or fluid.fluid_synth_sfload(synth, os.fsencode(font), 1) < 0:
            raise SoundFileError(f"{font} is not a SoundFont.")
        yield synth
    finally:
        fluid.delete_fluid_synth(synth)
        fluid.delete_fluid_settings(settings)


def _send(synth: c_void_p, cue: Cue) -> None:
    fluid, kind, channel = _library(), cue.status & 0xF0, cue.status & 0x0F
    if kind == NOTE_ON:
        fluid.fluid_synth_noteon(synth, channel, cue.first, cue.second)
    elif kind == NOTE_OFF:
        fluid.fluid_synth_noteoff(synth, channel, cue.first)
    elif kind == CONTROL:
        fluid.fluid_synth_cc(synth, channel, cue.first, cue.second)
    elif kind == PROGRAM:
        fluid.fluid_synth_program_change(synth, channel, cue.first)
    elif kind == BEND:
        fluid.fluid_synth_pitch_bend(synth, channel, cue.first | cue.second << 7)


def _sound(synth: c_void_p, length: int) -> Samples:
    if not length:
        return silence(0)
    left, right = silence(length), silence(length)
    _library().fluid_synth_write_float(synth, length, left.ctypes, 0, 1, right.ctypes, 0, 1)
    return (left + right) * np.float32(0.5)


@cache
def _library() -> ctypes.CDLL:
    """Called directly: pyfluidsynth gives only 16-bit samples, and on a build machine it prints to stdout."""
    try:
        fluid = ctypes.CDLL("libfluidsynth.so.3")
    except OSError as error:
        raise SoundFileError("Playing a score needs FluidSynth: sudo apt install libfluidsynth3") from error
    fluid.new_fluid_settings.restype = fluid.new_fluid_synth.restype = c_void_p
    fluid.fluid_audio_driver_register((c_char_p * 1)(None))  # none, or it would probe the sound cards
    for level in range(5):  # it writes to stderr of every instrument that it lacks
        fluid.fluid_set_log_function(c_int(level), None, None)
    return fluid
