"""One sound device, in a process of its own: `python -m audio.port input|output NAME LATENCY`.

PortAudio hangs when its sound server freezes, and sees a new device only once started afresh. A process can simply
be killed and started again. It prints one line of JSON, then carries mono float32 on stdout or stdin.
"""

import json
import sys
from array import array
from contextlib import suppress
from typing import Any


def open_stream(kind: str, name: str, latency: float) -> tuple[Any, dict[str, str]]:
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
                stream = make(device["default_samplerate"], 0, device["index"], count, "float32", latency)
                stream.start()
                return stream, {"name": device["name"], "others": known}
    raise LookupError(f"The {what} will not open. Is another program using it?")


def _carry(kind: str, stream: Any) -> None:
    frames = int(stream.samplerate) // 50
    with open(1 if kind == "input" else 0, "wb" if kind == "input" else "rb", buffering=0, closefd=False) as pipe:
        while kind == "input":
            pipe.write(array("f", bytes(stream.read(frames)[0]))[:: stream.channels].tobytes())
        rest = b""
        while data := pipe.read(4 * frames):
            rest += data
            mono, rest = array("f", rest[: len(rest) // 4 * 4]), rest[len(rest) // 4 * 4 :]
            spread = mono * stream.channels
            for channel in range(stream.channels):
                spread[channel :: stream.channels] = mono
            stream.write(spread.tobytes())
        stream.stop()


if __name__ == "__main__":
    try:
        opened, found = open_stream(sys.argv[1], sys.argv[2], float(sys.argv[3]))
    except LookupError as fault:
        print(json.dumps({"fault": str(fault)}))
    else:
        print(json.dumps({"rate": opened.samplerate, **found}), flush=True)
        _carry(sys.argv[1], opened)
