"""The terminal as a stream of lines: JSON for programs, or plain text for a log."""

import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from assistant.encoding import as_text
from assistant.language.language import LONGEST_LINE
from assistant.table.dialogue import Response
from assistant.views.snapshot import Snapshot

_ALARMS = {"amber": "(two minutes)", "red": "(one minute)", "time": "(time)"}


def typed_lines() -> Iterator[str]:
    """Reads stdin's descriptor, since a thread blocked in `sys.stdin` aborts Python at exit."""
    rest = b""
    with suppress(OSError):
        while chunk := os.read(0, 65536):
            *lines, rest = (rest + chunk).replace(b"\r", b"\n").split(b"\n")
            rest = rest[: 8 * LONGEST_LINE]
            yield from map(_decoded, lines)
    yield _decoded(rest)


def _decoded(line: bytes) -> str:
    return as_text(line)[: LONGEST_LINE + 1].strip()


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def transcript(reply: Response) -> list[str]:
    lines = ["" if reply.heard is None else f"> {reply.heard}", reply.said or _ALARMS.get(reply.alarm or "", "")]
    return [printable(line) for line in lines if line]


class Terminal:
    """Prints each reply, and reads typed lines on a thread of its own."""

    def __init__(self, as_json: bool):
        self._as_json = as_json

    def start(self, on_line: Callable[[str], None], on_end: Callable[[], None], on_quit: Callable[[], None]) -> None:
        self._handlers = on_line, on_end

        def read() -> None:
            for line in typed_lines():
                self._handlers[0](line)
            self._handlers[1]()

        threading.Thread(target=read, name="keyboard", daemon=True).start()

    def show(self, snapshot: Snapshot, reply: Response) -> None:
        if self._as_json:
            line = {"at": round(snapshot.now, 2), "heard": reply.heard, "status": reply.status, "said": reply.said}
            alarm = {"alarm": reply.alarm} if reply.alarm else {}
            lines = [json.dumps({**line, **alarm, "state": snapshot.state})]
        else:
            lines = transcript(reply)
        sys.stdout.writelines(line + "\n" for line in lines)
        sys.stdout.flush()

    def refresh(self, snapshot: Snapshot) -> None:
        """A stream has nothing standing to redraw."""

    def close(self) -> None:
        """The thread that waits for a key outlives the application, and must not keep it alive."""
        self._handlers = (lambda line: None), (lambda: None)
