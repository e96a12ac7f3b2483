"""The application in real time. Devices, phones and the keyboard post to one queue, and one loop empties it."""

import gc
import os
import queue
import signal
import stat
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from assistant.runtime.app import App
from assistant.views.terminal import Terminal

_TICK = 0.05
_GRACE = 1.5
"""Seconds from a signal until the process ends, whatever it is doing."""

View = Callable[[App], None]
"""Brings something outside in line with the application. It is called often, and must be quick when nothing is new."""


class Loop:
    """The one thread that touches the table."""

    def __init__(self) -> None:
        # Not a SimpleQueue: in Python 3.11, its timed wait never ends if it is disturbed past its deadline.
        self._inbox: queue.Queue[Callable[[], object]] = queue.Queue()
        self._stopped = False

    def post(self, job: Callable[..., object], *arguments: object) -> None:
        self._inbox.put(partial(job, *arguments))

    def stop(self) -> None:
        self._stopped = True

    def _stop_soon(self) -> None:
        """Every command is on disk already, so a model that is loading, or a full pipe, is not worth waiting for."""
        self.stop()
        deadline = threading.Timer(_GRACE, os._exit, [0])
        deadline.daemon = True
        deadline.start()

    def run(self, app: App, greeting: str, terminal: Terminal, views: Sequence[View] = ()) -> None:
        for signum in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(signum, lambda *_: self._stop_soon())
        app.open(greeting)  # only now, since whoever sees the greeting may ask for a stop at once
        app.pass_time(0)
        # The loudspeaker's thread must not wait for the processor, the interpreter, or a long search for garbage.
        os.nice(2)
        sys.setswitchinterval(0.001)
        gc.freeze()
        # The end of typing ends the program only if there was a keyboard, and nothing else can be heard.
        ends = not app.listener and not (views and _no_keyboard())
        terminal.start(partial(self.post, app.type), partial(self.post, self.stop if ends else int), self.stop)
        ticked = time.monotonic()
        try:
            while not self._stopped:
                try:
                    job = self._inbox.get(timeout=_TICK)
                except queue.Empty:
                    job = None
                if (now := time.monotonic()) - ticked >= _TICK:
                    app.pass_time(now - ticked)
                    terminal.refresh(app.snapshot)
                    for refresh in views:
                        refresh(app)
                    ticked = now
                if job:
                    job()
        finally:
            gc.unfreeze()
            terminal.close()


def _no_keyboard() -> bool:
    """As under systemd, where stdin is /dev/null."""
    with suppress(OSError):
        return stat.S_ISCHR(os.fstat(0).st_mode) and not os.isatty(0)
    return True
