"""One sound device, in a process of its own: `python -m audio.port input|output NAME`.

PortAudio hangs when its sound server freezes, and sees a new device only once started afresh. A process can simply
be killed and started again. It prints one line of JSON, then carries mono float32 on stdout or stdin. Each
block for the loudspeaker has a `HEADER`. `python -m audio.port list` only prints the devices' names.
"""

import ctypes
import json
import os
import signal
import struct
import sys
import threading
import time
from array import array
from contextlib import suppress
from ctypes.util import find_library
from typing import Any

HEADER = struct.Struct("I?")
"""The block's bytes, and whether a reply may be about to follow it."""

_BLOCKS_A_SECOND = 50
_RATES = (48_000, 44_100, 16_000, 32_000, 24_000, 22_050, 96_000, 8_000)
_MOST_CHANNELS = 8
"""More than this is a plug-in's "any number", not a card's."""
_BUFFER = 0.4
_PROMPT, _RELAXED = 0.08, 0.3
_CAUTION = 1.6
_FORGIVEN_A_SECOND = 0.002


def names() -> dict[str, list[str]]:
    """For "input" and "output". PortAudio learns them by opening each, so one that is in use is left out."""
    try:
        import sounddevice

        devices = sounddevice.query_devices()
    except OSError as error:
        raise LookupError("PortAudio is missing (sudo apt install libportaudio2).") from error
    except Exception:  # PortAudio itself would not start
        devices = []
    return {kind: [each["name"] for each in devices if each[f"max_{kind}_channels"]] for kind in ("input", "output")}


def open_stream(kind: str, name: str) -> tuple[Any, dict[str, str]]:
    """At whichever rate it takes: PortAudio reports one for a whole card, whose two directions may differ."""
    what, known = "microphone" if kind == "input" else "loudspeaker", names()[kind]
    if not (fitting := [name] if name in known else [each for each in known if name.casefold() in each.casefold()]):
        raise LookupError(f"No {what} found.")
    import sounddevice

    device = next(each for each in sounddevice.query_devices() if each["name"] == fitting[0])
    # The default, four to a buffer, would have the device take more at a time than the lead leaves it.
    with suppress(AttributeError):
        ctypes.CDLL(find_library("portaudio")).PaAlsa_SetNumPeriods(round(_BUFFER * _BLOCKS_A_SECOND))
    make = sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream
    most = device[f"max_{kind}_channels"]
    # Asked for mono, a card gives its left channel, and the microphone may be on another.
    counts = (most if most <= _MOST_CHANNELS else 2, 2, 1) if kind == "input" else (1, 2, most)
    for rate in dict.fromkeys((int(device["default_samplerate"]), *_RATES)):
        for count in dict.fromkeys(counts):
            with suppress(sounddevice.PortAudioError):
                stream = make(rate, rate // _BLOCKS_A_SECOND, device["index"], count, "float32", _BUFFER)
                stream.start()
                return stream, {"name": device["name"], "others": ", ".join(known)}
    raise LookupError(f"The {what} will not open. Is another program using it?")


class LiveChannel:
    """Makes mono by taking one channel: the first, unless another has lately been far louder.

    A mix would add the hiss of an empty input, and an array's raw microphones to its cleaned first channel.
    """

    def __init__(self, channels: int):
        self._swings, self._chosen = [0.0] * channels, 0

    def __call__(self, block: "array[float]") -> "array[float]":
        channels = [block[at :: len(self._swings)] for at in range(len(self._swings))]
        self._swings = [max(max(new) - min(new), 0.99 * old) for new, old in zip(channels, self._swings, strict=True)]
        if (widest := max(self._swings)) > 8 * self._swings[self._chosen]:
            self._chosen = self._swings.index(widest)
        return channels[self._chosen]


class Lead:
    """How far ahead of the loudspeaker to keep its buffer.

    What is in there delays a reply, so it is let run low when one may come, but never lower than this machine has
    lately stalled for: a late reply is better than clicks in the music.
    """

    def __init__(self) -> None:
        self._stall = self._reached = 0.0

    def wait(self, buffered: float, written: float, prompt: bool) -> float:
        """Seconds to the next block, given those that were in the buffer and those just added."""
        self._stall = max(self._reached - buffered, self._stall - _FORGIVEN_A_SECOND * written)
        lead = min(_BUFFER, max(_PROMPT if prompt else _RELAXED, self._stall * _CAUTION))
        self._reached = min(lead, max(self._reached, buffered + written))
        return max(0, buffered + written - lead)


def _record(stream: Any) -> None:
    mono = LiveChannel(stream.channels)
    while True:
        os.write(1, mono(array("f", bytes(stream.read(stream.blocksize)[0]))).tobytes())


def _play(stream: Any) -> None:
    room, lead = stream.write_available, Lead()
    while header := _read(HEADER.size):
        size, prompt = HEADER.unpack(header)
        mono = array("f", _read(size))
        spread = mono * stream.channels
        for channel in range(stream.channels):
            spread[channel :: stream.channels] = mono
        buffered = (room - stream.write_available) / stream.samplerate
        stream.write(spread.tobytes())
        time.sleep(lead.wait(buffered, len(mono) / stream.samplerate, prompt))
    stream.stop()


def _read(size: int) -> bytes:
    """Unbuffered, since whatever was read ahead would delay a reply too."""
    data = b""
    while len(data) < size and (more := os.read(0, size - len(data))):
        data += more
    return data


def _end_with_parent() -> None:
    """Even when this process is stuck in a frozen device, and will never find its pipe closed."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


def _serve(kind: str, name: str = "") -> None:
    # A stop is for the table, which then closes this. Ending first would look to it like a lost device.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        if kind == "list":
            print(json.dumps(names()))
            return
        stream, found = open_stream(kind, name)
    except LookupError as fault:
        print(json.dumps({"fault": str(fault)}))
    else:
        print(json.dumps({"rate": stream.samplerate, **found}), flush=True)
        (_record if kind == "input" else _play)(stream)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
