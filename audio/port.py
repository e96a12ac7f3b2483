"""One sound device, in a process of its own: `python -m audio.port input|output NAME`.

PortAudio hangs when its sound server freezes, and sees a new device only once started afresh. A process can simply
be killed and started again. It prints one line of JSON, then carries mono float32 on stdout or stdin. Each
block for the loudspeaker has a `HEADER`.
"""

import ctypes
import json
import os
import struct
import sys
import time
from array import array
from contextlib import suppress
from ctypes.util import find_library
from typing import Any

HEADER = struct.Struct("I?")
"""The block's bytes, and whether a reply may be about to follow it."""

_BLOCKS_A_SECOND = 50
_BUFFER = 0.4
_PROMPT, _RELAXED = 0.08, 0.3
_CAUTION = 1.6
_FORGIVEN_A_SECOND = 0.002


def open_stream(kind: str, name: str) -> tuple[Any, dict[str, str]]:
    """At the device's own rate, and in mono if it allows: USB microphones refuse anything else."""
    what = "microphone" if kind == "input" else "loudspeaker"
    try:
        import sounddevice
    except OSError as error:
        raise LookupError(f"No {what}: PortAudio is missing (sudo apt install libportaudio2).") from error
    except Exception as error:  # PortAudio itself would not start
        raise LookupError(f"No {what} found.") from error
    channels = f"max_{kind}_channels"
    try:
        fitting = [device for device in sounddevice.query_devices() if device[channels]]
        # A Pi's default card has no microphone, so any USB one will do.
        named = [device for device in fitting if (name or "usb").casefold() in device["name"].casefold()]
        if not name:
            with suppress(sounddevice.PortAudioError):
                named.insert(0, sounddevice.query_devices(kind=kind))
    except sounddevice.PortAudioError as error:
        raise LookupError(f"No {what} found.") from error
    known = ", ".join(device["name"] for device in fitting) or "none"
    if not named:
        raise LookupError(f"No {what} is named {name}. I see: {known}." if name else f"No {what} found.")
    # The default, four to a buffer, would have the device take more at a time than the lead leaves it.
    with suppress(AttributeError):
        ctypes.CDLL(find_library("portaudio")).PaAlsa_SetNumPeriods(round(_BUFFER * _BLOCKS_A_SECOND))
    make = sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream
    for device in named:
        for count in (1, 2, device[channels]):
            with suppress(sounddevice.PortAudioError):
                rate = device["default_samplerate"]
                stream = make(rate, int(rate) // _BLOCKS_A_SECOND, device["index"], count, "float32", _BUFFER)
                stream.start()
                return stream, {"name": device["name"], "others": known}
    raise LookupError(f"The {what} will not open. Is another program using it?")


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
    while True:
        os.write(1, array("f", bytes(stream.read(stream.blocksize)[0]))[:: stream.channels].tobytes())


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


if __name__ == "__main__":
    try:
        opened, found = open_stream(sys.argv[1], sys.argv[2])
    except LookupError as fault:
        print(json.dumps({"fault": str(fault)}))
    else:
        print(json.dumps({"rate": opened.samplerate, **found}), flush=True)
        (_record if sys.argv[1] == "input" else _play)(opened)
