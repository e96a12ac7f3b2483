"""A guest under qemu, with no network.

Its clock counts instructions, a thousand million to the second, and runs only during a command. So it keeps up with
sound, and meets or misses its own deadlines, however slow or busy the host is.
"""

import json
import shutil
import socket
import subprocess
from pathlib import Path

from PIL import Image

from bench.guest import image
from plumbing.children import tied

_HARDWARE = """
-accel tcg -icount shift=0,sleep=off -machine q35 -cpu Nehalem -m 2048 -nic none -display none -vga std -no-reboot
-device qemu-xhci -device virtio-serial -device virtserialport,chardev=agent,name=bench -device virtio-rng
-audiodev none,id=nowhere -device intel-hda -device hda-output,audiodev=nowhere
"""
"""The sound card has an output and no input, like a Pi's jack."""


class Failed(Exception):
    """A check did not hold."""


class Machine:
    """Its disk starts as the image's, and keeps what is written through every boot."""

    def __init__(self, built: Path, folder: Path):
        self._built, self.folder, self.share = built, folder, folder / "share"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(image.FILES, self.share / "files")
        (self.share / "maestro.tar").write_bytes(image.working_tree())
        overlay = ["qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", built / "disk.img", folder / "disk"]
        subprocess.run(overlay, check=True)
        self._qemu: subprocess.Popen | None = None

    def boot(self) -> None:
        (agent, far_agent), (monitor, far_monitor) = socket.socketpair(), socket.socketpair()
        base = self._built / "base"
        command = [
            *("qemu-system-x86_64", *_HARDWARE.split(), "-kernel", base / "vmlinuz", "-initrd", base / "initrd.img"),
            *("-append", "root=/dev/vda rw console=ttyS0 panic=-1 mitigations=off quiet"),
            *("-drive", f"file={self.folder}/disk,if=virtio", "-serial", f"file:{self.folder}/console.log"),
            *("-virtfs", f"local,path={self.share},mount_tag=share,security_model=none"),
            *("-chardev", f"socket,id=agent,fd={far_agent.fileno()}"),
            *("-chardev", f"socket,id=monitor,fd={far_monitor.fileno()}", "-mon", "monitor,mode=control"),
        ]
        with far_agent, far_monitor:
            self._qemu = subprocess.Popen(tied(command), pass_fds=(far_agent.fileno(), far_monitor.fileno()))
        self._agent, self._monitor = agent.makefile("rw"), monitor.makefile("rw")
        self._qmp("qmp_capabilities")
        self._answer()

    def run(self, script: str) -> str:
        """As root, in bash, which stops at the first failure."""
        self._qmp("cont")
        print(json.dumps(script), file=self._agent, flush=True)
        status, output = self._answer()
        with (self.folder / "commands.log").open("a") as log:
            print(f"$ {script}\n{output}", file=log)
        if status:
            raise Failed(f"{script}\n{output}")
        return output

    def monitor(self, command: str) -> None:
        if (answer := self._qmp("human-monitor-command", {"command-line": command}).strip()) not in ("", "OK"):
            raise Failed(f"{command}: {answer}")

    def screenshot(self, name: str) -> Path:
        self.monitor(f"screendump {self.folder}/screen.ppm")
        Image.open(self.folder / "screen.ppm").save(path := self.folder / f"{name}.png")
        return path

    def switches_itself_off(self, seconds: int) -> bool:
        """Within so many seconds, by its own clock."""
        assert self._qemu
        try:
            self.run(f"sleep {seconds}")
        except EOFError:
            return self._qemu.wait() == 0 and "reboot: Power down" in (self.folder / "console.log").read_text()
        return False

    def cut_power(self) -> None:
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def _answer(self) -> tuple[int, str]:
        if not (line := self._agent.readline()):
            raise EOFError("The guest is off.")
        self._qmp("stop")
        return tuple(json.loads(line))

    def _qmp(self, command: str, arguments: dict | None = None) -> str:
        print(json.dumps({"execute": command, "arguments": arguments or {}}), file=self._monitor, flush=True)
        for line in self._monitor:
            if {"return", "error"} & (message := json.loads(line)).keys():
                return str(message.get("return", message))
        raise EOFError("The guest is off.")
