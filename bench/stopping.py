"""From SIGTERM until no process is left, in each state that might hold it up."""

import subprocess
import threading
import time
from contextlib import suppress
from fcntl import F_SETPIPE_SZ, fcntl
from pathlib import Path

import requests

from bench.processes import family, running, scratch
from bench.responses import MOCK_PINS, NEW
from tests.rig import MAESTRO
from tests.rig.live import Live
from tests.rig.phones import Phone, invitation
from tests.rig.sound_card import SoundCard, until


def run() -> None:
    print()
    with SoundCard() as card:
        for state, reach in {"idle (baseline)": _idle, "the voice loading": _at_once, "printing": _printing}.items():
            with scratch() as folder, Live(folder, *NEW, card=card, env=MOCK_PINS) as table:
                reach(table)
                print(f"Stopping, {state}: {_stop(table.process):.1f} s.")
    with scratch() as folder:
        command = [MAESTRO, *NEW, "--data", folder, "--typed", "--json"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
            fcntl(process.stdout, F_SETPIPE_SZ, 4096)
            process.stdin.write(b"what's the score\n" * 200)
            until(lambda: "pipe_write" in Path(f"/proc/{process.pid}/wchan").read_text())
            print(f"Stopping, with nobody reading its output: {_stop(process):.1f} s.")


def _idle(table: Live) -> None:
    time.sleep(15)


def _at_once(table: Live) -> None:
    time.sleep(0.2)


def _printing(table: Live) -> None:
    def ask() -> None:
        with suppress(requests.RequestException):
            phone.get("print/characters")

    phone, before = Phone(*invitation(table)), set(family(table.process.pid))
    threading.Thread(target=ask, daemon=True).start()
    until(lambda: set(family(table.process.pid)) - before, what="the print job")
    time.sleep(0.5)


def _stop(process: subprocess.Popen) -> float:
    processes, began = family(process.pid), time.monotonic()
    process.terminate()
    until(lambda: not any(map(running, processes)), what="the end")
    return time.monotonic() - began
