"""The terminal as one screen: scene, clock, standings, what was heard, what can be said, and a line to type on."""

import logging
import os
import shutil
import textwrap
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from functools import lru_cache

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.utils import get_cwidth
from prompt_toolkit.widgets import TextArea

from assistant.table.dialogue import Response
from assistant.views.snapshot import Snapshot
from assistant.views.terminal import Terminal, printable, transcript

_DIM = "ansibrightblack"
_COLOURS = {"green": "ansigreen", "amber": "ansiyellow", "red": "ansired"}
_wrapped = lru_cache(maxsize=200)(textwrap.wrap)


class _Warnings(logging.Handler):
    """Passes log messages to the screen."""

    def __init__(self, show: Callable[[str], None]):
        super().__init__()
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        self._show(record.getMessage())


@contextmanager
def _libraries_hushed() -> Iterator[None]:
    """C libraries, such as the mp3 decoder, write their remarks all over the screen. Python's errors still show."""
    with os.fdopen(os.dup(2), "w", buffering=1) as errors, redirect_stderr(errors):
        if errors.isatty():
            os.dup2(nowhere := os.open(os.devnull, os.O_WRONLY), 2)
            os.close(nowhere)
        try:
            yield
        finally:
            os.dup2(errors.fileno(), 2)


class Dashboard(Terminal):
    """Draws on a thread of its own, from text that `refresh` prepares."""

    def __init__(self) -> None:
        self._talk: deque[tuple[str, str]] = deque(maxlen=60)
        self._top: StyleAndTextTuples = []
        self._middle: StyleAndTextTuples = []
        self._bottom: StyleAndTextTuples = []
        self._app: Application[None] | None = None
        # Warnings from setting up would vanish behind the screen, so they are kept for it.
        self._warnings = _Warnings(lambda text: self._talk.append(("ansiyellow", printable(text))))
        logging.getLogger().addHandler(self._warnings)

    def start(self, on_line: Callable[[str], None], on_end: Callable[[], None], on_quit: Callable[[], None]) -> None:
        def accept(buffer: Buffer) -> bool:
            on_line(buffer.text)
            return False

        keys = KeyBindings()
        for key in ("c-c", "c-d"):
            keys.add(key)(lambda _: on_quit())
        talk = FormattedTextControl(
            lambda: self._middle, get_cursor_position=lambda: Point(0, max(0, len(self._middle) - 1))
        )
        entry = TextArea(prompt="> ", multiline=False, accept_handler=accept, height=1)
        rows = [
            Window(FormattedTextControl(lambda: self._top), wrap_lines=True, dont_extend_height=True),
            Window(char="─", height=1, style=_DIM),
            Window(talk, wrap_lines=True),
            Window(char="─", height=1, style=_DIM),
            Window(FormattedTextControl(lambda: self._bottom), wrap_lines=True, dont_extend_height=True),
        ]
        app = self._app = Application(Layout(HSplit([*rows, entry]), entry), key_bindings=keys, full_screen=True)

        def run() -> None:
            with suppress(EOFError), _libraries_hushed():
                app.run(handle_sigint=False)
            on_end()

        self._loggers, logging.getLogger().handlers = logging.getLogger().handlers, [self._warnings]
        self._thread = threading.Thread(target=run, name="screen", daemon=True)
        self._thread.start()

    def show(self, snapshot: Snapshot, reply: Response) -> None:
        for line in transcript(reply):
            style = "ansiyellow" if reply.status == "refused" else ""
            self._talk.append((_DIM if line.startswith(">") else style, line))

    def refresh(self, snapshot: Snapshot) -> None:
        talk: StyleAndTextTuples = [
            (style, row + "\n")
            for style, line in list(self._talk)
            for row in _wrapped(line, shutil.get_terminal_size().columns - 1)
        ]
        drawn = _heading(snapshot), talk, _footing(snapshot)
        if self._app and drawn != (self._top, self._middle, self._bottom):
            self._top, self._middle, self._bottom = drawn
            self._app.invalidate()

    def close(self) -> None:
        if self._app:
            if self._app.loop and self._app.is_running:
                self._app.loop.call_soon_threadsafe(self._app.exit)
            self._thread.join(2)
            logging.getLogger().handlers = self._loggers


def _heading(snapshot: Snapshot) -> StyleAndTextTuples:
    board, clock = snapshot.standing.board, snapshot.clock
    text: StyleAndTextTuples = [("bold", board.heading + "   ")]
    if clock:
        text.append((f"bold reverse {_COLOURS[clock.colour]}", f" {clock.digits}{' paused' if clock.paused else ''} "))
    text += [("", "\n" + detail) for detail in board.details]
    widths = [max(map(get_cwidth, column)) for column in zip(*board.standings, strict=True)]
    for place, row in enumerate(board.standings):
        cells = (cell + " " * (width - get_cwidth(cell)) for cell, width in zip(row, widths, strict=True))
        text.append(("", "\n" + "   ".join(cells)) if place else (_DIM, "\n\n" + "   ".join(cells)))
    return text


def _footing(snapshot: Snapshot) -> StyleAndTextTuples:
    standing = snapshot.standing
    if not snapshot.can_hear:
        state = ("bold", "Type: ")
    elif standing.asleep:
        return [("bold", f"Not listening. Say “{standing.wake_word}, listen”, or type.")]
    elif snapshot.attentive:
        state = ("bold ansigreen", "Listening: ")
    else:
        state = ("bold", f"Say “{standing.wake_word}”, then: ")
    aliases = "".join(f"\n{name} answers to {alias}." for name, alias in standing.call_names.items())
    if phones := standing.phones:
        aliases += f"\nPhones: http://{phones.address}, code {phones.code}"
    return [state, ("", "  |  ".join(standing.hints)), (_DIM, f"  |  Ctrl-C leaves{aliases}")]
