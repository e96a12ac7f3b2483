"""`maestro doctor --report`: one file that says what this machine is and how Maestro fares on it.

It is made only of what is listed here. The service's log holds the story and the codes, so of that it takes just the
places in the program where something crashed.
"""

import hashlib
import json
import platform
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from statistics import median

from assistant.errors import UserError
from assistant.games.shelf import QUICK
from assistant.settings import Settings
from assistant.views.checkup import Finding
from hardware import header, screen
from plumbing.files import written_whole

_FILES = (
    "proc/device-tree/model",
    "sys/class/thermal/thermal_zone0/temp",
    "proc/loadavg",
    "proc/asound/cards",
    "proc/asound/card[0-9]*/stream[0-9]",
)
_SERVICE = (
    "ActiveState,NRestarts,Result,MemoryCurrent,MemoryPeak,CPUUsageNSec,"
    "ExecMainStartTimestampMonotonic,ActiveEnterTimestampMonotonic"
)
_CRASH_SITE = re.compile(r'^ +File "[^"\n]+\.py", line \d+, in \S+$|^[\w.]+(?:Error|Exception)(?=:|$)', re.MULTILINE)
_COMMANDS = ("Vera directs", "what can I say", "start scene", "end scene", "pens down", "Vera, line five", "undo")


def write(findings: Sequence[Finding], chosen: Settings) -> Path:
    sections = {
        "Findings": map(str, findings),
        "Timings": _timings(),
        "Machine": _machine(),
        "Service": _service(),
        "Settings": [json.dumps({key: value for key, value in asdict(chosen).items() if key != "phones"}, default=str)],
        "Packages": [", ".join(sorted({f"{each.name} {each.version}" for each in metadata.distributions()}))],
    }
    text = "\n".join("\n".join([f"== {title}", *lines, ""]) for title, lines in sections.items())
    path = Path("maestro-report.txt").absolute()
    try:
        with written_whole(path) as draft:
            draft.write_text(re.sub(r"/home/[^/\s]+", "~", text), encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Run it from your home folder.") from error
    return path


def _timings() -> Iterator[str]:
    """A typed game in a scratch folder, as a stopwatch outside the program sees it."""
    with tempfile.TemporaryDirectory(prefix="maestro-report-") as data:
        command = [sys.executable, "-P", "-c", "from assistant.cli import main; main()", "--typed", "--json"]
        command += ["--game", QUICK.name, "--players", "Vera,Otto", "--data", data]
        began, took = time.monotonic(), []
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as table:
            assert table.stdout
            for line in _COMMANDS:
                if not table.stdout.readline():
                    yield "A typed game would not run."
                    return
                took.append(time.monotonic() - began)
                began = time.monotonic()
                print(line, file=table.stdin, flush=True)
            table.communicate()
    yield f"Start of a typed game: {took[0]:.2f} s"
    yield f"A typed command: median {median(took[1:]) * 1000:.0f} ms, slowest {max(took[1:]) * 1000:.0f} ms"
    yield f"The doctor's peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB"


def _machine() -> Iterator[str]:
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    yield f"Maestro's source: {hashlib.sha256(sources).hexdigest()[:12]}"
    with suppress(OSError):
        yield platform.freedesktop_os_release().get("PRETTY_NAME", "")
    yield f"Linux {platform.release()} on {platform.machine()}, Python {platform.python_version()}"
    yield f"The header's chip: {header.chip()}. Screens: {', '.join(screen.connected()) or 'none'}"
    yield _output("free", "--mega")
    yield _output("vcgencmd", "get_throttled")
    for path in (path for pattern in _FILES for path in sorted(Path("/").glob(pattern))):
        with suppress(OSError):
            text = path.read_text(errors="replace").strip("\0\n")
            yield f"{path}: {text}"


def _service() -> Iterator[str]:
    for manager in ("--system", "--user"):
        yield f"{manager}: {' '.join(_output('systemctl', manager, 'show', 'maestro', '-p', _SERVICE).split())}"
        log = _output("journalctl", manager, "--unit=maestro", "--lines=2000", "--output=cat")
        yield from _CRASH_SITE.findall(log)[-40:]


def _output(*command: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=20).stdout.rstrip()
    return ""
