"""A private PulseAudio server with a microphone to speak into and a loudspeaker to record."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from audio.pcm import HEAR_RATE, from_int16, to_int16

_MODULES = """
load-module module-null-sink sink_name=speaker rate=48000 channels=2 norewinds=1
load-module module-null-sink sink_name=mic_in rate=44100 channels=1 norewinds=1
load-module module-remap-source source_name=mic master=mic_in.monitor
set-default-sink speaker
set-default-source mic
load-module module-native-protocol-unix socket={folder}/socket auth-anonymous=1 auth-cookie-enabled=0
"""
_RAW = ("--raw", "--format=s16le", f"--rate={HEAR_RATE}", "--channels=1")


def until(condition, seconds=60, what="the condition"):
    """The limit only ends a test that has failed: nothing is timed by it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class SoundCard:
    def __enter__(self):
        self._scratch = tempfile.TemporaryDirectory(prefix="card-")  # short, as a socket's path must be
        folder = self._folder = Path(self._scratch.name)
        (folder / "client.conf").write_text("autospawn = no\nenable-shm = no\n")
        (folder / "asound.conf").write_text(
            'pcm.!default { type pulse; hint { show on; description "rig" } }\nctl.!default { type pulse }\n'
        )
        (folder / "card.pa").write_text(_MODULES.format(folder=folder))
        self.env = {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_COOKIE": f"{folder}/cookie",
            "PULSE_CLIENTCONFIG": f"{folder}/client.conf",
            "ALSA_CONFIG_PATH": f"{folder}/asound.conf",
        }
        self._recorder = None
        self.plug_in()
        return self

    def __exit__(self, *_):
        self.unplug()
        self._scratch.cleanup()

    def plug_in(self):
        private = dict.fromkeys(
            ("HOME", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"), self._scratch.name
        )
        self.server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "-F", self._folder / "card.pa", "--daemonize=no", "--exit-idle-time=-1"),
                *("--use-pid-file=no", "--disable-shm=yes", "--realtime=no", "--high-priority=no"),
            ],
            env={"PATH": os.environ["PATH"], "DBUS_SESSION_BUS_ADDRESS": "disabled:", **private},
            stderr=subprocess.DEVNULL,
        )
        until(lambda: self.pactl("info").returncode == 0, what="the sound server")
        with (self._folder / "speaker.raw").open("ab") as tape:
            self._recorder = subprocess.Popen(
                ["parec", "-d", "speaker.monitor", "--latency-msec=20", *_RAW],
                env=os.environ | self.env,
                stdout=tape,
                stderr=subprocess.DEVNULL,
            )

    def unplug(self):
        for process in filter(None, (self._recorder, self.server)):
            process.kill()
            process.wait()
        (self._folder / "socket").unlink(missing_ok=True)

    def pactl(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=os.environ | self.env, capture_output=True, text=True)

    def echo(self):
        """From now on the microphone hears the loudspeaker."""
        loop = ("source=speaker.monitor", "sink=mic_in", "latency_msec=150", "adjust_time=0")
        self.pactl("load-module", "module-loopback", *loop).check_returncode()

    def speak(self, samples):
        command = ["paplay", "-d", "mic_in", "--latency-msec=200", *_RAW]
        subprocess.run(command, input=to_int16(samples).tobytes(), env=os.environ | self.env, check=True)

    def played(self, since=0):
        """What the loudspeaker has played, from that sample on."""
        return from_int16(np.fromfile(self._folder / "speaker.raw", np.int16, offset=2 * since))
