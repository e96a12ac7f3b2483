"""The real microphone and loudspeaker. Each is judged by whether sound flows, and is opened again when it stops."""

import fcntl
import json
import os
import select
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

import numpy as np

from audio import routes, sound_server
from audio.pcm import HEAR_RATE, PLAY_RATE, Resampler, Samples, silence
from audio.port import HEADER
from audio.routes import OPENS_WITHIN, PORT, PROBING, DeviceError, Kind, Route

__all__ = ["PLAY_BLOCK", "DeviceError", "Loudspeaker", "Microphone", "Minder"]

PLAY_BLOCK = PLAY_RATE // 50
_STALLED = 3.0
_RETRY = 2.0


class _Port:
    """This end of `audio.port`, on the first route that opens. A name stands for the routes that have it in theirs."""

    def __init__(self, kind: Kind, name: str | Sequence[Route]):
        self._kind = kind
        fault = f"No {kind} found."
        for route in routes.named(kind, name, routes.look()[kind]) if isinstance(name, str) else name:
            hello = self._start(route)
            if "rate" in hello:
                self.route, self.name = route, route.label
                self.rate, self.others = float(hello["rate"]), hello["others"]
                return
            self.close()
            fault = hello.get("fault", fault)
        raise DeviceError(fault)

    def _start(self, route: Route) -> dict[str, str]:
        with PROBING:
            self._process = subprocess.Popen(
                [*PORT, routes.DIRECTION[self._kind], route.device],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                env=os.environ | route.environment(self._kind),
                start_new_session=True,  # Ctrl-C is for the table, which then closes this
            )
            assert self._process.stdin
            assert self._process.stdout
            self._to, self._from = self._process.stdin, self._process.stdout
            answered = select.select([self._from], [], [], OPENS_WITHIN)[0]
            return dict(json.loads((answered and self._from.readline()) or "{}"))

    def interrupt(self) -> None:
        """From any thread: whoever is reading or writing finds the device lost at once."""
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._to.close()
        self._from.close()

    def _lost(self) -> DeviceError:
        return DeviceError(f"I've lost the {self._kind}.")


class Microphone(_Port):
    """Sound in."""

    def __init__(self, name: str | Sequence[Route]):
        super().__init__("microphone", name)
        self._checked = time.monotonic()
        with suppress(OSError):
            fcntl.fcntl(self._from, fcntl.F_SETPIPE_SZ, 2**20)  # five seconds, for when the table is busy
        self._resample, self._rest = Resampler(self.rate, HEAR_RATE), b""

    def read(self) -> Samples:
        """The next sound, at the hearing rate."""
        if self.route.served and time.monotonic() - self._checked > 2 * _RETRY:
            self._checked = time.monotonic()
            if not sound_server.can_record(self.route.node):
                raise self._lost()
        if not select.select([self._from], [], [], _STALLED)[0] or not (data := self._from.read(2**16)):
            raise self._lost()
        data = self._rest + data
        self._rest = data[len(data) // 4 * 4 :]
        return self._resample(np.frombuffer(data, np.float32, len(data) // 4))

    def backlog(self) -> Samples:
        """All that it has heard since it was last read, without waiting for more."""
        blocks = [silence(0)]
        while select.select([self._from], [], [], 0)[0]:
            blocks.append(self.read())
        return np.concatenate(blocks)


class Loudspeaker(_Port):
    """Sound out."""

    def __init__(self, name: str | Sequence[Route]):
        super().__init__("loudspeaker", name)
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

    def play(self, sound: Samples) -> None:
        """Returns when the last of it is in the device's buffer."""
        for at in range(0, len(sound), PLAY_BLOCK):
            self.write(sound[at : at + PLAY_BLOCK])


class Minder:
    """Keeps one device going from a thread of its own, and calls `tell` once with each fault, and "" on recovery."""

    def __init__(self, open_device: Callable[[], _Port]):
        self.fault = ""
        self.route: Route | None = None
        """Where the device is open, or last was."""
        self.lost: Route | None = None
        """Where it was before its last fault."""
        self._open = open_device
        self._device: _Port | None = None
        self._closed = self._wanted_elsewhere = False
        self._turn = threading.Condition()
        self._thread = threading.Thread(target=self._open_first, daemon=True)
        self._thread.start()

    def wait(self) -> Self:
        """For the first try at opening."""
        self._thread.join()
        return self

    def run(self, work: Callable[..., object], tell: Callable[[str], None]) -> None:
        """Calls `work` with the device, over and over."""
        self._thread = threading.Thread(target=self._mind, args=(work, tell), name="sound", daemon=True)
        self._thread.start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The device is closed meanwhile, and opened afresh after."""
        self._wanted_elsewhere = True
        with self._turn:
            self._drop()
            try:
                yield
            finally:
                self._wanted_elsewhere = False
                self._turn.notify()

    def close(self) -> None:
        """It waits for no device, since that may have frozen."""
        self._closed = True
        if device := self._device:
            device.interrupt()
        if self._turn.acquire(timeout=0.3):
            self._drop()
            self._turn.notify()
            self._turn.release()

    def _open_first(self) -> None:
        with self._turn:
            try:
                self._reopen()
            except (DeviceError, OSError) as error:
                self.fault = str(error)

    def _reopen(self) -> _Port:
        self._device = device = self._open()
        self.route = device.route
        if self._closed:
            device.interrupt()
        return device

    def _drop(self) -> None:
        if self._device:
            self._device.close()
        self._device = None

    def _mind(self, work: Callable[..., object], tell: Callable[[str], None]) -> None:
        with self._turn:
            while not self._closed:
                try:
                    work(self._device or self._reopen())
                    fault = ""
                except (DeviceError, OSError) as error:
                    self._drop()
                    fault = self.fault or str(error)
                if fault != self.fault and not self._closed:
                    self.fault, self.lost = fault, self.route if fault else self.lost
                    tell(fault)
                if fault and not self._closed:
                    self._turn.wait(_RETRY)
                self._turn.wait_for(lambda: not self._wanted_elsewhere)
            self._drop()
