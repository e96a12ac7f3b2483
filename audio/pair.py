"""The table's microphone and loudspeaker as a pair: chosen together, and chosen again when the devices change."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from audio import routes
from audio.device import Minder
from audio.finder import Finder
from audio.routes import DeviceError, Kind

_LOOK_EVERY = 1.0
_LATECOMERS = 15.0
"""Seconds after the start by which a slow card, or a desktop's sound server, has come up."""


class Pair:
    """Whatever it is asked is done on a thread of its own, since a search takes seconds."""

    def __init__(self, finder: Finder):
        self.finder = finder
        self._plugged_in = routes.plugged_in()
        self.minders: dict[Kind, Minder] = {
            "microphone": Minder(finder.microphone),
            "loudspeaker": Minder(finder.loudspeaker),
        }
        self._requests: queue.Queue[Callable[[], None]] = queue.Queue()
        self._closed = self._asked = False

    @property
    def busy(self) -> bool:
        return self._asked or self.finder.searching

    def watch(self, on_settled: Callable[[], None]) -> None:
        self._on_settled = on_settled
        threading.Thread(target=self._watch, name="devices", daemon=True).start()

    def choose(self, kind: Kind, name: str) -> None:
        self.finder.names[kind], self._asked = name, True
        self._requests.put(self._settle)

    def search(self) -> None:
        if not self.busy:
            self._asked = True
            self._requests.put(partial(self._settle, afresh=True))

    def look_for_more(self) -> None:
        self._requests.put(self._settle_if_more)

    def close(self) -> None:
        self._closed = True
        for minder in self.minders.values():
            minder.close()

    def _watch(self) -> None:
        last_call: float | None = time.monotonic() + _LATECOMERS
        while not self._closed:
            with suppress(queue.Empty):
                self._requests.get(timeout=_LOOK_EVERY)()
            if routes.plugged_in() != self._plugged_in:
                time.sleep(_LOOK_EVERY)  # udev has yet to give the card's files to the audio group
                self._settle()
            elif last_call and time.monotonic() > last_call:
                last_call = None
                self._settle_if_more()

    def _settle_if_more(self) -> None:
        if self.finder.sees_more():
            self._settle()

    def _settle(self, afresh: bool = False) -> None:
        self._plugged_in = routes.plugged_in()
        with self.minders["microphone"].paused(), self.minders["loudspeaker"].paused(), suppress(DeviceError):
            if not self._closed:
                self.finder.settle(afresh)
        self._asked = False
        self._on_settled()
