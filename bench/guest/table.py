"""What an owner does with the guest: types in its shell, speaks to it, listens, and looks at its screen."""

import shlex
from pathlib import Path

import cv2
import numpy as np

from audio.pcm import from_int16, to_int16
from bench import room, voices
from bench.guest.machine import Failed, Machine
from tests.rig.ears import which_is_said

DATA = "/var/lib/maestro"
CABLE = "/sys/class/drm/card0-Virtual-1/status"
_LOG = "journalctl --boot --unit maestro --output cat"
_PATIENCE = 90


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


class Table:
    """It reads Maestro's words from the service's log, each line once."""

    def __init__(self, machine: Machine):
        self.machine, self.run = machine, machine.run
        self.repeats = 0
        self._read = 0

    def boot(self) -> None:
        self.machine.boot()
        self._read = 0
        self.run("journalctl --boot --follow --no-tail --output short-monotonic &>>/share/journal.log &")

    def plug_in_speakerphone(self) -> None:
        self.run("""
            modprobe snd_aloop
            [ -e /proc/asound/Speakerphone ] || echo snd_aloop.0 >/sys/bus/platform/drivers/snd_aloop/bind
            udevadm settle
            systemd-run --quiet --collect --unit=room -p CPUSchedulingPolicy=fifo -p CPUSchedulingPriority=10 \\
                python3 /share/files/room.py""")

    def unplug_speakerphone(self) -> None:
        self.run("systemctl stop room; echo snd_aloop.0 >/sys/bus/platform/drivers/snd_aloop/unbind")

    def unpack(self) -> None:
        """As the owner's clone. Piper would take the host minutes for each sentence."""
        self.run(f"""
            mkdir -p /home/pi/maestro {DATA} && tar -xf /share/maestro.tar -C /home/pi/maestro
            chown -R pi: /home/pi
            printf '[sound]\\nvoice = "espeak"\\n' >{DATA}/settings.toml""")

    def install(self, options: str = "", clone: str = "/home/pi/maestro") -> str:
        return self.run(f"SUDO_USER=pi {clone}/scripts/install {options}")

    def as_owner(self, command: str) -> str:
        return self.run(f"su --login pi --command {shlex.quote(command)}")

    def log(self) -> list[str]:
        return self.run(f"{_LOG} 2>/dev/null").splitlines()

    def skip_to_now(self) -> None:
        self._read = len(self.log())

    def wait_for(self, pattern: str, seconds: int = _PATIENCE) -> str:
        """The next line of the log that matches."""
        follow = f"timeout {seconds} {_LOG} --follow --no-tail 2>/dev/null"
        search = f"grep --max-count 1 -n -P {shlex.quote(pattern)} <({follow} | stdbuf -oL tail -n +{self._read + 1})"
        number, _, line = self.run(f"{search} || true").partition(":")
        expect(line, f"Maestro never said {pattern!r}. Its log ends: {self.log()[-8:] if not line else ''}")
        self._read += int(number)
        return line.strip()

    def say(self, words: str, reply: str) -> str:
        """Once more if need be, as a player would. Those are counted."""
        for voice in ("rms", "awb"):
            self.wait_for_silence()
            speech = to_int16(4 * room.from_a_seat(voices.speak(voice, words), 1))
            (self.machine.share / "speech").write_bytes(speech.tobytes())
            self.run("truncate -s 0 /run/room/tape; cp /share/speech /run/room/next; mv /run/room/{next,speech}")
            try:
                return self.wait_for(reply, 20)
            except Failed:
                self.repeats += 1
        raise Failed(f"{words!r} got no such reply as {reply!r}. The log ends: {self.log()[-6:]}")

    def wait_for_silence(self) -> None:
        """Of the voice. Music may go on, and is far softer."""
        peak = "tail -c 32000 /run/room/tape | od -An -v -td2 -w2 | sort -n | tail -1"
        self.run(f"for _ in {{1..60}}; do sleep 1; (($({peak}) > 5000)) || break; done")

    def spoken(self, phrases: list[str]) -> str:
        """Which of these the loudspeaker has said since it was last spoken to, by a recogniser on the host."""
        self.wait_for_silence()
        self.run("cp /run/room/tape /share/tape")
        return which_is_said(from_int16(np.fromfile(self.machine.share / "tape", np.int16)), phrases)

    def codes_on_screen(self, name: str) -> list[str]:
        """What a phone's camera would read. The screenshot is kept, to be looked at."""
        for _ in range(10):
            if codes := _codes(self.machine.screenshot(name)):
                return codes
            self.run("sleep 4")
        return []


def _codes(picture: Path) -> list[str]:
    found, texts, *_ = cv2.QRCodeDetectorAruco().detectAndDecodeMulti(cv2.resize(cv2.imread(picture), None, fx=2, fy=2))
    return list(filter(None, texts)) if found else []
