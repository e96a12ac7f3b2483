"""One sound device, in a process of its own: `python -m audio.port input|output NAME LEAD`.

PortAudio hangs when its sound server freezes, and sees a new device only once started afresh. A process can simply
be killed and started again. It prints one line of JSON, then carries mono float32 on stdout or stdin.
"""

import json
import os
import sys
import time
from array import array
from contextlib import suppress
from typing import Any

_BLOCKS_A_SECOND = 50
_BUFFER = 0.4
_NEARLY_DRY, _MORE_AHEAD, _RELAXES = 0.02, 0.1, 0.001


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

    What is in there delays every reply, so it is little. On a machine that stalls it is more, since a late reply is
    better than clicks in the music.
    """

    def __init__(self, least: float):
        self.seconds = self._least = least
        self._settled = False

    def note(self, buffered: float) -> None:
        """Called before each block is written."""
        if self._settled and buffered < _NEARLY_DRY:
            self.seconds, self._settled = min(_BUFFER, self.seconds + _MORE_AHEAD), False
        self._settled |= buffered > self._least / 2
        self.seconds = max(self._least, self.seconds - _RELAXES / _BLOCKS_A_SECOND)


def _record(stream: Any) -> None:
    while True:
        os.write(1, array("f", bytes(stream.read(stream.blocksize)[0]))[:: stream.channels].tobytes())


def _play(stream: Any, lead: Lead) -> None:
    room, rest = stream.write_available, b""
    while data := os.read(0, 4 * stream.blocksize):
        rest += data
        mono, rest = array("f", rest[: len(rest) // 4 * 4]), rest[len(rest) // 4 * 4 :]
        spread = mono * stream.channels
        for channel in range(stream.channels):
            spread[channel :: stream.channels] = mono
        buffered = (room - stream.write_available) / stream.samplerate
        lead.note(buffered)
        stream.write(spread.tobytes())
        time.sleep(max(0, buffered + len(mono) / stream.samplerate - lead.seconds))
    stream.stop()


if __name__ == "__main__":
    try:
        opened, found = open_stream(sys.argv[1], sys.argv[2])
    except LookupError as fault:
        print(json.dumps({"fault": str(fault)}))
    else:
        print(json.dumps({"rate": opened.samplerate, **found}), flush=True)
        if sys.argv[1] == "input":
            _record(opened)
        else:
            _play(opened, Lead(float(sys.argv[3])))
