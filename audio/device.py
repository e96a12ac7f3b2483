"""The real microphone and loudspeaker, through sounddevice."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import numpy as np

from audio.pcm import PLAY_RATE, Resampler, Samples

log = logging.getLogger(__name__)

PLAY_BLOCK = PLAY_RATE // 50


class DeviceError(Exception):
    """The message names the device that cannot be had, and why."""


def _open(kind: Literal["input", "output"], name: str, latency: float, **options: Any) -> Any:
    """Opens the device at its own rate, and in mono if it allows: USB microphones refuse anything else."""
    what = "microphone" if kind == "input" else "loudspeaker"
    try:
        import sounddevice
    except OSError as error:
        raise DeviceError(f"No {what}: PortAudio is missing (sudo apt install libportaudio2).") from error
    try:
        device = sounddevice.query_devices(name or None, kind)
    except (ValueError, sounddevice.PortAudioError) as error:
        raise DeviceError(f"No single {what} is named {name!r}." if name else f"No {what} found.") from error
    make = sounddevice.InputStream if kind == "input" else sounddevice.OutputStream
    for channels in (1, 2, device[f"max_{kind}_channels"]):
        with suppress(sounddevice.PortAudioError):
            return make(device["default_samplerate"], 0, device["index"], channels, "float32", latency, **options)
    raise DeviceError(f"The {what} {device['name']!r} will not open. Is another program using it?")


class Microphone:
    """Calls `deliver` with each block, on PortAudio's thread, so `deliver` must only queue it."""

    def __init__(self, name: str, deliver: Callable[[Samples], None]):
        self._stream = _open("input", name, 0.25, callback=lambda block, *_: deliver(block[:, 0].copy()))
        self.rate = int(self._stream.samplerate)

    def start(self) -> None:
        self._stream.start()

    def close(self) -> None:
        _close(self._stream)


class Loudspeaker:
    def __init__(self, name: str, latency: float = 0.12):
        self._stream = _open("output", name, latency)
        self._resample = Resampler(PLAY_RATE, self._stream.samplerate)
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    def write(self, block: Samples) -> None:
        """Waits until the device has room."""
        if not self._stream.active:
            self._stream.start()
        self._stream.write(np.repeat(self._resample(block)[:, None], self._stream.channels, axis=1))

    def play(self, render: Callable[[], Samples]) -> None:
        """Keeps the device fed from a thread of its own. Silence is played too: HDMI swallows a stream's start."""

        def feed() -> None:
            import sounddevice

            try:
                while not self._closing.is_set():
                    self.write(render())
            except sounddevice.PortAudioError as error:
                log.warning("The loudspeaker stopped: %s", error)

        self._thread = threading.Thread(target=feed, name="loudspeaker", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(1)
        if not (self._thread and self._thread.is_alive()):
            _close(self._stream)


def _close(stream: Any) -> None:
    """Closing hangs if the sound server has frozen, so it is given a second on a thread of its own."""
    closer = threading.Thread(target=stream.close, daemon=True)
    closer.start()
    closer.join(1)
