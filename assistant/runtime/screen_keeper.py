"""Keeps the table's screen lit, from a thread of its own: a display may come late, and takes seconds to open."""

import threading
import time
from contextlib import closing

from assistant.runtime.app import App
from assistant.views.snapshot import Snapshot
from hardware import screen

_RETRY = 2.0
_LONGEST_RETRY = 30.0


class ScreenKeeper:
    """A display that will not open is mentioned once, when it has had `patience` seconds, and is tried ever after."""

    def __init__(self, mode: screen.Mode, patience: float = 0.0):
        self._mode, self._patience = mode, patience
        self.fault, self.lit = "", False
        self._snapshot: Snapshot | None = None
        self._fresh, self._closing, self._tried = threading.Event(), threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep, name="screen", daemon=True)
        self._mentioned = False
        self._failing_since: float | None = None
        self._thread.start()

    def first_complaint(self) -> str:
        """For the greeting."""
        if not self._patience:
            self._tried.wait(10)
        return self._complaint()

    def refresh(self, app: App) -> None:
        if self.lit:
            self._snapshot = app.snapshot
            self._fresh.set()
        elif not app.in_a_scene and (complaint := self._complaint()):
            app.notice(complaint)

    def close(self) -> None:
        self._closing.set()
        self._fresh.set()
        self._thread.join(0.5)

    def _complaint(self) -> str:
        since = self._failing_since
        if self._mentioned or since is None or time.monotonic() - since < self._patience:
            return ""
        self._mentioned = True
        return self.fault

    def _keep(self) -> None:
        pause = _RETRY
        while not self._closing.is_set():
            try:
                if screen.wanted(self._mode) and self._show_until_dismissed():
                    return
                self.fault, self._failing_since, pause = "", None, _RETRY
            except screen.ScreenError as error:
                self.fault, self._failing_since = str(error), self._failing_since or time.monotonic()
                pause = min(_LONGEST_RETRY, 1.2 * pause)
            finally:
                self.lit = False
                self._tried.set()
            self._closing.wait(pause)

    def _show_until_dismissed(self) -> bool:
        """True if someone closed the window. Otherwise a cable has changed, and the display must be opened afresh."""
        cables, looked = screen.connected(), time.monotonic()
        with closing(screen.Screen(self._mode)) as lit:
            from assistant.views.screen import TableScreen  # it loads pygame

            table_screen = TableScreen(lit)
            self.fault, self._failing_since, self.lit = "", None, True
            self._tried.set()
            while self._fresh.wait() and not (lit.closed or self._closing.is_set()):
                self._fresh.clear()
                if self._snapshot:
                    table_screen.refresh(self._snapshot)
                if lit.direct and time.monotonic() - looked > _RETRY:
                    if screen.connected() != cables:
                        return False
                    looked = time.monotonic()
        return True
