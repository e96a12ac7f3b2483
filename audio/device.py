"""The real microphone and loudspeaker. Each is judged by whether sound flows, and is opened again when it stops."""

import fcntl
import json
import os
import select
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, Self

import numpy as np

from audio.pcm import HEAR_RATE, PLAY_RATE, Resampler, Samples
from audio.port import HEADER
from plumbing.errors import MaestroError

PLAY_BLOCK = PLAY_RATE // 50
_OPENS_WITHIN = 6.0
_STALLED = 3.0
_RETRY = 2.0


class DeviceError(MaestroError):
    """The message names the device that cannot be had, and why."""


class _Port:
    """This end of `audio.port`."""

    def __init__(self, kind: Literal["input", "output"], name: str):
        self._what = "microphone" if kind == "input" else "loudspeaker"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "audio.port", kind, name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # Ctrl-C is for the table, which then closes this
        )
        assert self._process.stdin
        assert self._process.stdout
        self._to, self._from = self._process.stdin, self._process.stdout
        answered = select.select([self._from], [], [], _OPENS_WITHIN)[0]
        hello = json.loads((answered and self._from.readline()) or "{}")
        if "rate" not in hello:
            self.close()
            raise DeviceError(hello.get("fault", f"No {self._what} found."))
        self.name, self.rate, self.others = str(hello["name"]), float(hello["rate"]), str(hello["others"])

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._to.close()
        self._from.close()

    def _lost(self) -> DeviceError:
        return DeviceError(f"I've lost the {self._what}.")


class Microphone(_Port):
    def __init__(self, name: str):
        self._by_default, self._checked = not name, time.monotonic()
        if self._by_default and _records_the_loudspeaker():
            raise DeviceError("No microphone found.")
        super().__init__("input", name)
        with suppress(OSError):
            fcntl.fcntl(self._from, fcntl.F_SETPIPE_SZ, 2**20)  # five seconds, for when the table is busy
        self._resample, self._rest = Resampler(self.rate, HEAR_RATE), b""

    def read(self) -> Samples:
        """The next sound, at the hearing rate."""
        if self._by_default and time.monotonic() - self._checked > 2 * _RETRY:
            self._checked = time.monotonic()
            if _records_the_loudspeaker():
                raise self._lost()
        if not select.select([self._from], [], [], _STALLED)[0] or not (data := self._from.read(2**16)):
            raise self._lost()
        data = self._rest + data
        self._rest = data[len(data) // 4 * 4 :]
        return self._resample(np.frombuffer(data, np.float32, len(data) // 4))


class Loudspeaker(_Port):
    def __init__(self, name: str):
        super().__init__("output", name)
        fcntl.fcntl(self._to, fcntl.F_SETPIPE_SZ, 4096)  # what waits in the pipe delays every reply
        os.set_blocking(self._to.fileno(), False)
        self._resample = Resampler(PLAY_RATE, self.rate)

    def write(self, block: Samples, prompt: bool = False) -> None:
        """Returns when the device has room for another, so that the next is mixed as late as can be.

        `prompt` says that a reply may follow, and should not have to wait behind a full buffer.
        """
        data = self._resample(block).astype(np.float32).tobytes()
        data = HEADER.pack(len(data), prompt) + data
        try:
            while data:
                data = data[self._to.write(data) or 0 :]
                if not select.select([], [self._to], [], _STALLED)[1]:
                    raise self._lost()
        except OSError as error:
            raise self._lost() from error


def _records_the_loudspeaker() -> bool:
    """When a microphone is unplugged, PulseAudio silently records the loudspeaker in its place."""
    with suppress(OSError, subprocess.SubprocessError):
        if shutil.which("pactl"):
            asked = subprocess.run(["pactl", "get-default-source"], capture_output=True, timeout=1)
            return asked.stdout.strip().endswith(b".monitor")
    return False


class Minder:
    """Keeps one device going from a thread of its own, and calls `tell` once with each fault, and "" on recovery."""

    def __init__(self, open_device: Callable[[], _Port]):
        self.fault = ""
        self._open = open_device
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._try_to_open, daemon=True)
        self._device: _Port | None = None
        self._thread.start()

    def wait(self) -> Self:
        """For the first try at opening."""
        self._thread.join()
        return self

    def run(self, work: Callable[..., object], tell: Callable[[str], None]) -> None:
        """Calls `work` with the device, over and over."""
        self._thread = threading.Thread(target=self._mind, args=(work, tell), name="sound", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_OPENS_WITHIN + 1)
        if self._device:
            self._device.close()

    def _try_to_open(self) -> None:
        try:
            self._device = self._open()
        except (DeviceError, OSError) as error:
            self.fault = self.fault or str(error)

    def _mind(self, work: Callable[..., object], tell: Callable[[str], None]) -> None:
        while not self._closing.wait(0 if self._device else _RETRY):
            if not self._device:
                self._try_to_open()
                continue
            try:
                work(self._device)
            except DeviceError as error:
                self._device.close()
                self._device, known, self.fault = None, self.fault, str(error)
                if not known:
                    tell(self.fault)
            else:
                if self.fault:
                    self.fault = ""
                    tell("")
