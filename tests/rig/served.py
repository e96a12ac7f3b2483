"""A real table with its phones' server, inside the test's own process, and with no sound."""

import queue
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from assistant.games.commands import GiveSheet
from assistant.jobs import fulfil
from assistant.sheets import troupe
from assistant.web.server import Server
from tests.rig.typist import Typist

_TICK = 0.05


class Served:
    """The scene's clock stands still."""

    def __init__(self, folder, game=None, players=(), toml="", address="127.0.0.1", port=0):
        self._jobs, self._open = queue.Queue(), True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.server = None
        self._thread.start()
        settings = f'{toml}\n[phones]\naddress = "{address}"\nport = {port}\n'
        self.typist = self.do(Typist, folder, game, players, settings)
        self.app, self.replies = self.typist.app, self.typist.replies
        self.server = self.do(Server, self.app, folder, lambda job, *given: self._jobs.put(partial(job, *given)))
        self.app.dialogue.phones = self.server.bridge
        self.do(self.server.start)
        self.url, self.code = f"http://{self.server.bridge.address}", self.server.bridge.code

    def do(self, job, *arguments):
        """On the table's own thread."""
        done = Future()
        self._jobs.put(partial(fulfil, done, partial(job, *arguments)))
        return done.result(120)

    def say(self, lines):
        return self.do(self.typist.say, lines)

    def type(self, line):
        return self.do(self.typist.type, line)

    def deal_sheets(self):
        """Each player gets the ready-made character of that name."""
        for name in self.state["players"]:
            self.do(self.app.from_phone, None, GiveSheet(name, troupe.characters()[name]))

    @property
    def state(self):
        return self.do(lambda: self.app.snapshot.state)

    @property
    def waiting(self):
        waiting = self.state["waiting"]
        return " ".join([waiting["for"], *waiting["from"]])

    def close(self):
        if self._open:
            server, self.server = self.server, None
            server.close()
            self.do(self.typist.stand_up)
            self._open = False
            self._thread.join()

    def _run(self):
        began = time.monotonic()
        while self._open:
            with suppress(queue.Empty):
                self._jobs.get(timeout=_TICK)()
            if server := self.server:
                self.app.now = time.monotonic() - began
                server.bridge.refresh(self.app.snapshot)
