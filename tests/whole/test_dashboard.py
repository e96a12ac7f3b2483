"""The real process, on a terminal."""

import os
import pty
import select
import subprocess
import termios
from contextlib import contextmanager

import pyte
import soundfile

from audio.pcm import HEAR_RATE
from tests.rig import MAESTRO
from tests.rig.ears import pitch, sine
from tests.rig.sound_card import until

ROWS, COLUMNS = 30, 100
FULL_SCREEN = b"\x1b[?1049h"


class Window:
    def __init__(self, descriptor):
        self._descriptor, self._screen = descriptor, pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self.everything = b""

    def text(self):
        while select.select([self._descriptor], [], [], 0)[0]:
            self.everything += (written := os.read(self._descriptor, 65536))
            self._stream.feed(written)
        return "\n".join(" ".join(row.split()) for row in self._screen.display)

    def shows(self, *pieces):
        until(lambda: all(piece in self.text() for piece in pieces), 120, what=repr(pieces))
        return self.text()

    def type(self, keys):
        os.write(self._descriptor, keys.encode())


@contextmanager
def play(folder, env=()):
    (folder / "settings.toml").write_text("[phones]\nserve = false\n")
    ours, its = pty.openpty()
    termios.tcsetwinsize(its, (ROWS, COLUMNS))
    command = [MAESTRO, "play", "--game", "macguffin", "--players", "Mickey,Vera,Otto", "--data", folder]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": str(COLUMNS), **dict(env)}
    process = subprocess.Popen(command, stdin=its, stdout=its, stderr=its, env=environment)
    try:
        window = Window(ours)
        window.shows("Ctrl-C leaves")
        yield window
        window.type("\x03")
        until(lambda: window.text() and process.poll() is not None, what="the end")
        assert process.returncode == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(its)


def test_with_no_sound_device_a_scene_is_played_by_keyboard_on_one_screen(tmp_path):
    with play(tmp_path) as window:
        window.type("Vera directs\rstart scene\r")
        screen = window.shows("Scene 1.1 9:", "burn staccato")
        assert screen.count("No microphone") == 1
        assert "Director: Vera" in screen
        assert "Player Desire Liability\nMickey 0 1" in screen
        assert "> start scene\nScene one-one." in screen
        assert "end scene" in screen.rpartition("Type:")[2]


def test_the_mp3_decoders_complaints_stay_off_the_screen(tmp_path, sound_card):
    (tmp_path / "songs").mkdir()
    soundfile.write(song := tmp_path / "songs/Vera.mp3", sine(1500, 5, 44_100), 44_100)
    song.write_bytes(song.read_bytes() * 2)  # longer than its header says
    with play(tmp_path, sound_card.env) as window:
        window.type("Vera directs\rstart scene\r")
        until(
            lambda: window.text() and abs(pitch(sound_card.played()[-HEAR_RATE // 2 :], HEAR_RATE) - 1500) < 5,
            what="Vera's song",
        )
        assert "> start scene" in window.text()
        assert b"Xing" not in window.everything.split(FULL_SCREEN)[1]
