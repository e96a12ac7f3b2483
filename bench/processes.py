"""Measures a process from outside."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def family(pid: int) -> list[int]:
    children = (child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split())
    return [pid, *map(int, children)]


def megabytes(pid: int, field: str = "VmRSS") -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status.get(field, "0").split()[0]) / 1000


def timed(*command: object, runs: int = 3) -> tuple[float, float]:
    """The best wall time in seconds, and the peak megabytes."""
    results = []
    for _ in range(runs):
        with tempfile.NamedTemporaryFile("r") as peak:
            began = time.monotonic()
            measured = ["/usr/bin/time", "-o", peak.name, "-f", "%M", *map(os.fspath, command)]
            subprocess.run(measured, input=b"", capture_output=True, check=True)
            results.append((time.monotonic() - began, int(peak.read()) / 1000))
    return min(results)


def running(pid: int) -> bool:
    with suppress(OSError):
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    return False
