"""A signal ends Maestro from any state, and no process outlives it. How soon is for bench/running."""

import os
import signal
import subprocess
import sys
from fcntl import F_SETPIPE_SZ, fcntl
from pathlib import Path

import pytest

from bench.processes import family, running
from tests.rig import MAESTRO, json_lines, maestro
from tests.rig.live import Live
from tests.rig.sound_card import until

NEW = ("--game", "macguffin", "--players", "Vera,Otto")


def test_it_stops_though_nobody_reads_its_output_and_loses_nothing(tmp_path):
    command = [MAESTRO, *NEW, "--data", tmp_path, "--typed", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        try:
            fcntl(process.stdout, F_SETPIPE_SZ, 4096)
            process.stdin.write(b"Vera directs\n" + b"what's the score\n" * 200)
            until(lambda: "pipe_write" in Path(f"/proc/{process.pid}/wchan").read_text(), what="a full pipe")
            process.terminate()
            assert process.wait(30) == 0
        finally:
            process.kill()
    assert json_lines(maestro("--data", tmp_path, "--typed", "--json"))[0]["state"]["director"] == "Vera"


def test_it_stops_while_the_voice_is_loading(tmp_path, sound_card):
    os.mkfifo(tmp_path / "voice.onnx.json")  # reading it never ends
    with Live(tmp_path, *NEW, card=sound_card, env={"MAESTRO_PIPER_VOICE": str(tmp_path / "voice.onnx")}) as table:
        processes = family(table.process.pid)
        table.process.terminate()
        assert table.process.wait(30) == 0
    until(lambda: not any(map(running, processes)), what="the end of every process")


@pytest.mark.parametrize("signum", [signal.SIGTERM, signal.SIGKILL])
def test_work_in_a_process_of_its_own_ends_with_its_parent(tmp_path, signum):
    started = tmp_path / "started"
    job = f"import pathlib, time; pathlib.Path({str(started)!r}).touch(); time.sleep(600)"
    script = f"from assistant.jobs import apart; apart('builtins:exec', {job!r})"
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        until(started.exists, what="the job")
        _, child = family(parent.pid)
        parent.send_signal(signum)
    until(lambda: not running(child), what="the child's end")
