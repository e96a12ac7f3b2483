"""The real process, in real time."""

import json
import os
import subprocess
import sys
import threading
import time

from audio.pcm import HEAR_RATE, rms
from bench import room, voices
from tests.rig import ROOT
from tests.rig.sound_card import until
from tests.rig.tries import Tries


class Live:
    def __init__(self, folder, *arguments, card=None, env=None, port=0):
        self.lines, self.arrivals, self.tries = [], [], Tries()
        self._card, self._pins = card, folder / "pins.log"
        self._pins.touch()
        with (folder / "settings.toml").open("a+") as settings:
            settings.seek(0)
            if '\naddress = "127' not in (text := settings.read()):
                settings.truncate(0)
                own = "" if text.startswith("# Maestro's settings") else text
                settings.write(f'{own}\n[phones]\naddress = "127.0.0.1"\nport = {port}\n')
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.rig.wired", "play", *arguments, "--data", folder, "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=ROOT,
            env={**os.environ, **(card.env if card else {}), "PIN_LOG": str(self._pins), **(env or {})},
        )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        try:
            until(lambda: self.lines or self.process.poll() is not None, 120, "the greeting")
            assert self.lines
        except AssertionError:
            self.process.kill()
            raise
        return self

    def __exit__(self, failure, *_):
        self.process.terminate()
        try:
            assert self.process.wait(30) in (0, -9) or failure
        finally:
            self.process.kill()

    @property
    def pins(self):
        return self._pins.read_text().splitlines()

    @property
    def replies(self):
        return [line for line in self.lines if line["heard"] is not None]

    def told(self, words):
        return sum(words in line["said"] for line in self.lines)

    def type(self, line):
        already = len(self.replies)
        print(line, file=self.process.stdin, flush=True)
        return until(lambda: self.replies[already:], what=f"a reply to {line!r}")[0]

    def say(self, line, voice="rms"):
        """A busy test machine drops sound. Like a player, this repeats itself and agrees to a read-back, but counts."""
        self.tries.lines += 1
        while not (reply := self.speak(line, voice)) or reply["status"] == "unknown":
            self.tries.once_more(line)
        if reply["status"] == "asked":
            self.tries.once_more(line)
            return self.type("yes")
        return reply

    def speak(self, line, voice="rms"):
        """The reply, if there is one."""
        already = len(self.replies)
        self._card.speak(2 * room.from_a_seat(voices.speak(voice, line), 1))
        deadline = time.monotonic() + 6
        while not self.replies[already:] and time.monotonic() < deadline:
            time.sleep(0.02)
        return next(iter(self.replies[already:]), None)

    def wait_for_silence(self, seconds=1):
        until(lambda: rms(self._card.played()[-HEAR_RATE // 2 :]) > 0.003, what="the voice")
        until(lambda: rms(self._card.played()[-seconds * HEAR_RATE :]) < 0.001, what="silence")

    def _read(self):
        for line in self.process.stdout:
            self.arrivals.append(time.monotonic())
            self.lines.append(json.loads(line))
