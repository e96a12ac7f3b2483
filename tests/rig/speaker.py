"""Players who speak into a running `play --input`, listen to its answers, and repeat themselves as people do."""

import json
import os
import struct
import subprocess
import sys
import threading
from fcntl import F_SETPIPE_SZ, fcntl

import numpy as np

from audio.pcm import HEAR_RATE, silence, to_int16
from bench import room, voices
from tests.rig.tries import Tries

_ENDLESS_WAV = struct.pack(
    "<4sI8sIHHIIHH4sI", b"RIFF", 2**31 - 1, b"WAVEfmt ", 16, 1, 1, HEAR_RATE, 2 * HEAR_RATE, 2, 16, b"data", 2**31 - 44
)
_HISS = room.hiss(10 * HEAR_RATE, 0)
_TRIES = 4
# A game's seed chooses its replies, whose lengths shift the speech against the recogniser's frames.
_SEEDED = (
    sys.executable,
    "-c",
    "import random, secrets, assistant.cli; secrets.randbits = random.Random(0).getrandbits; assistant.cli.main()",
)


class Speakers:
    """The recording is a pipe, kept so small that the product is never more than a moment behind the speaker."""

    def __init__(self, read, *arguments, limit=600, one_more_in=8, program=_SEEDED):
        self.lines, self.tries = [], Tries(one_more_in)
        self._read, self.seconds = read, 0.0
        command = [*program, "play", *map(str, arguments), "--input", "/dev/stdin", "--json"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        fcntl(self._process.stdin, F_SETPIPE_SZ, 4096)
        os.set_blocking(self._process.stdout.fileno(), False)
        self._rest, self.pid = b"", self._process.pid
        self._watchdog = threading.Timer(limit, self._process.kill)
        self._watchdog.daemon = True
        self._watchdog.start()
        self._process.stdin.write(_ENDLESS_WAV)
        self.play(silence(2 * HEAR_RATE))
        self.let_it_speak()

    @property
    def state(self):
        return self.lines[-1]["state"]

    def narrate(self, line, voice="rms"):
        """Returns the replies to it, of which there should be none."""
        already = len(self.lines)
        self.play(room.from_a_seat(voices.speak(voice, line), 1))
        self.play(silence(int(2.2 * HEAR_RATE)))
        return [reply for reply in self.lines[already:] if reply["heard"] is not None]

    def say(self, line, asks=False):
        """Until it is understood. A second try starts with the wake word, and comes from a neighbour."""
        self.tries.lines += 1
        for attempt in range(_TRIES):
            before = self._standing()
            words = line if not attempt or line.startswith("Maestro") else f"Maestro, {line}"
            replies = self.narrate(words, voice := voices.FLITE[(self.tries.lines + attempt) % 3])
            print(voice, words, [(reply["heard"], reply["status"]) for reply in replies])
            if replies:
                self.let_it_speak()
                if self._read(replies[-1]["heard"]) == self._read(line):
                    if replies[-1]["status"] == "asked" and not asks:
                        self.tries.once_more(line)
                        self.say("Yes")
                    return replies[-1]
                if self._standing() != before:
                    self.say("Maestro, undo")
            self.tries.once_more(line)
        raise AssertionError(f"{line!r} was not understood in {_TRIES} tries")

    def leave(self):
        self._process.stdin.close()
        assert self._process.wait() == 0
        self._watchdog.cancel()

    def _standing(self):
        return {**self.state, "clock": None}

    def let_it_speak(self):
        self.play(silence(len(self.lines[-1]["said"]) * HEAR_RATE // 16))

    def play(self, sound):
        self.seconds += len(sound) / HEAR_RATE
        data = to_int16(sound + np.resize(_HISS, len(sound))).tobytes()
        for at in range(0, len(data), 4096):
            self._process.stdin.write(data[at : at + 4096])
        *whole, self._rest = (self._rest + (self._process.stdout.readall() or b"")).split(b"\n")
        self.lines += map(json.loads, whole)
