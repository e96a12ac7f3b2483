"""The real process and all its children under strace, on a machine that has told no library to keep quiet."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from assistant.games.shelf import GAMES
from assistant.table.grammar import game_language
from audio import models
from plumbing.privacy import OPT_OUTS
from tests.rig import MAESTRO, PIPER_VOICE, speaker
from tests.rig.alsa_cards import AlsaCards

OPENING = ("open", "openat", "openat2")
CHANGING = (
    "creat mkdir mkdirat rename renameat renameat2 link linkat symlink symlinkat unlink unlinkat truncate mknodat"
)
SEATS = ("--game", "macguffin", "--players", "Vera,Otto")


class Trace:
    """Each call with its paths in full, whether or not it succeeded."""

    def __init__(self, folder):
        self._log, self.program = folder / "trace", folder / "traced"
        self.home, self.scratch = folder / "home", folder / "scratch"
        calls = ",".join(f"?{call}" for call in ("connect", "sendto", "sendmsg", *OPENING, *CHANGING.split()))
        options = f"--follow-forks --seccomp-bpf --decode-fds=path --quiet=all --trace={calls} -o {self._log}"
        self.program.write_text(f'#!/bin/sh\nexec strace {options} {MAESTRO} "$@"')
        self.program.chmod(0o755)

    def calls(self, *names):
        return re.findall(rf"^\d+ +(?:{'|'.join(names)})\(.*", self._log.read_text(), re.MULTILINE)

    def connections(self):
        return [call for call in self.calls("connect", "sendto", "sendmsg") if "AF_INET" in call]

    def written_outside(self, *folders):
        opened = [call for call in self.calls(*OPENING) if re.search("O_WRONLY|O_RDWR|O_CREAT", call)]
        changes = [re.sub(r'(symlink\w*\()"[^"]*"', r"\1", call) for call in self.calls(*CHANGING.split())]
        places = re.findall(r'(?:<([^>]*)>, )?"([^"]*)"', "\n".join(opened + changes))
        paths = {Path(folder, name) for folder, name in places} - {self.home / ".cache"}
        assert any(path.name.startswith("journal") for path in paths), "the trace missed the game's own writing"
        own = (*folders, self.home / ".cache/maestro", models.folder(), "/dev")
        # Python proves the scratch space with a file of a random name, which it deletes at once.
        scratch = re.compile(rf"{self.scratch}/(maestro-.*|\w{{8}})")
        return {path for path in paths if not any(map(path.is_relative_to, own)) and not scratch.fullmatch(str(path))}


@pytest.fixture
def trace(tmp_path, monkeypatch):
    for name in (*OPT_OUTS, "MAESTRO_OFFLINE", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("MAESTRO_PIPER_VOICE", str(PIPER_VOICE))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # an installed Maestro has been compiled
    trace = Trace(tmp_path)
    for name, folder in {"HOME": trace.home, "TMPDIR": trace.scratch}.items():
        folder.mkdir()
        monkeypatch.setenv(name, str(folder))
    (tmp_path / "data").mkdir()
    return trace


def test_a_whole_spoken_game_opens_no_connection_and_writes_only_in_its_own_folders(tmp_path, trace):
    data, sound = tmp_path / "data", tmp_path / "evening.wav"
    read = game_language(GAMES["macguffin"], ["Vera", "Otto"], "Maestro", {})[0].read
    table = speaker.Speakers(read, *SEATS, "--data", data, "--output", sound, program=[trace.program])
    table.say("Maestro, Vera directs")
    table.narrate("Maestro, take a note: the keeper has the only key to the lighthouse.")
    table.let_it_speak()
    table.say("Maestro, start showdown", asks=True)
    for line in ("Yes", "Vera, line five", "Otto, line one", "Maestro, start showdown", "Maestro, Vera wins"):
        table.say(line)
    table.leave()

    assert table.state["waiting"]["for"] == "nothing"
    assert "lighthouse" in table.state["notes"][0]
    assert all(any(model in call for call in trace.calls(*OPENING)) for model in ("moonshine", "john", "final.mdl"))
    assert trace.connections() == []
    assert trace.written_outside(data, sound) == set()
    assert list(trace.scratch.iterdir()) == []


def test_at_the_table_it_only_waits_for_phones(tmp_path, trace):
    data, cards = tmp_path / "data", AlsaCards(tmp_path / "room")
    cards.plug_in(USB={"id": "usb", "capture": 48_000, "playback": 48_000, "hears": "usb"})
    (data / "settings.toml").write_text('screen = "window"\n[phones]\naddress = "127.0.0.1"\nport = 0')
    env = os.environ | cards.env | {"SDL_VIDEODRIVER": "dummy"}
    command, pipes = [trace.program, *SEATS, "--data", data], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=env, text=True, start_new_session=True, **pipes) as table:
        print("Vera directs\nwhat's the table code", file=table.stdin, flush=True)
        assert any("127.0.0.1" in line for line in table.stdout)
        os.killpg(table.pid, signal.SIGTERM)
    assert trace.connections() == []
    assert trace.written_outside(data, tmp_path / "room") == set()
