"""What the tests and benchmarks use to stand in for a table."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
VOSK_MODEL = ROOT / ".cache/vosk-test-model"
PIPER_VOICE = ROOT / ".cache/test-voice/en_US-john-medium.onnx"
MAESTRO = str(Path(sys.executable).with_name("maestro"))
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the outside test files in ../shared are absent")


def maestro(*arguments, typed="", env=None, cwd=None):
    command = [MAESTRO, *map(str, arguments)]
    environment = {key: value for key, value in {**os.environ, **(env or {})}.items() if value is not None}
    return subprocess.run(command, input=typed, capture_output=True, text=True, env=environment, cwd=cwd, timeout=600)


def json_lines(run):
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def complaint(run):
    """The one line with which a mistake is refused."""
    assert run.returncode != 0
    assert len(run.stderr.splitlines()) == 1, run.stderr
    return run.stderr
