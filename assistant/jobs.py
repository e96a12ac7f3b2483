"""Slow work, kept away from the game. Reading and playing scores also gets a process of its own, so that neither
its libraries nor a file that defeats them can stall or crash the table."""

import os
import pickle
import queue
import resource
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from assistant.errors import UserError
from plumbing.children import tied
from plumbing.errors import MaestroError

T = TypeVar("T")

_SECONDS = 300
_MEMORY = 3 * 2**30


class Worker:
    """Unless `in_background`, a job is done by the time it has been submitted, as a recording needs."""

    def __init__(self, in_background: bool = False, niceness: int = 15):
        self.in_background = in_background
        self._jobs: queue.SimpleQueue[Callable[[], None]] | None = queue.SimpleQueue() if in_background else None
        if self._jobs:
            threading.Thread(target=_work, args=(self._jobs, niceness), name="worker", daemon=True).start()

    def submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        future: Future[T] = Future()
        run = partial(fulfil, future, partial(job, *arguments))
        if self._jobs:
            self._jobs.put(run)
        else:
            run()
        return future


def apart(function: str, *arguments: object) -> Any:
    """Calls "module:function" in a new process, and returns its result or raises its complaint."""
    try:
        call = pickle.dumps((function, arguments))
        command = tied([sys.executable, "-P", "-m", __name__])
        run = subprocess.run(command, input=call, capture_output=True, timeout=_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise UserError("That file was too much for me to read.") from error
    result = pickle.loads(run.stdout)
    if isinstance(result, Exception):
        raise result
    return result


def fulfil(future: Future[T], job: Callable[[], T]) -> None:
    try:
        future.set_result(job())
    except Exception as error:  # for whoever asks for the result
        future.set_exception(error)


def _work(jobs: "queue.SimpleQueue[Callable[[], None]]", niceness: int) -> None:
    os.nice(niceness)  # on Linux, this thread alone, and the processes that it starts
    while True:
        jobs.get()()


def _serve() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    function, arguments = pickle.load(sys.stdin.buffer)
    module, _, name = function.partition(":")
    with os.fdopen(os.dup(1), "wb") as answer:
        os.dup2(2, 1)  # the libraries print
        try:
            result = getattr(import_module(module), name)(*arguments)
        except MaestroError as complaint:
            result = complaint
        pickle.dump(result, answer)


if __name__ == "__main__":
    _serve()
