"""Maestro's own Wi-Fi, through NetworkManager. `python -m hardware.hotspot` keeps it, as a service of its own.

The game's sandbox has no say over the network. It only reads the file that is there while the hotspot is up.
"""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from plumbing.files import written_whole

PROFILE = "maestro-hotspot"
NOTICE = Path("/run/maestro-hotspot/wifi.json")

_LOOK_EVERY = 5
_PATIENCE = 40
"""Seconds that NetworkManager has to find a known network."""
_IDLE = 120
"""Seconds with no phone, after which it looks whether it has come home."""
_PASSWORD_DIGITS = 12


@dataclass(frozen=True)
class Wifi:
    """How to join. The name has no "Maestro" in it, and the password is digits, since both are spoken."""

    name: str
    password: str

    @property
    def qr(self) -> str:
        """What a phone's camera joins by."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


def raised(notice: Path = NOTICE) -> Wifi | None:
    with suppress(OSError, ValueError, TypeError):
        return Wifi(**json.loads(notice.read_text()))
    return None


class Keeper:
    """Raises the hotspot only while there is no connection, and lowers it only while no phone is on it."""

    def __init__(self, notice: Path = NOTICE):
        self._notice = notice
        self._offline = self._idle = 0

    def look(self, seconds: int) -> None:
        """Raises CalledProcessError if NetworkManager cannot be asked, and then changes nothing."""
        devices = [line.split(":", 3) for line in _values("DEVICE,TYPE,STATE,CONNECTION", "device")]
        if ours := next((device for device, _, _, profile in devices if profile == PROFILE), None):
            self._while_up(ours, seconds)
        else:
            self._while_down([(kind, state) for _, kind, state, _ in devices if kind in ("wifi", "ethernet")], seconds)

    def _while_up(self, device: str, seconds: int) -> None:
        self._offline, self._idle = 0, 0 if _has_phones(device) else self._idle + seconds
        if not self._notice.exists() and (wifi := own_wifi()).password:
            with written_whole(self._notice) as draft:
                draft.write_text(json.dumps(asdict(wifi)))
        if self._idle >= _IDLE:
            self._idle = 0
            if _sees_known_network(device) and not _has_phones(device):  # one may have joined during the scan
                _run("nmcli", "connection", "down", PROFILE)

    def _while_down(self, links: list[tuple[str, str]], seconds: int) -> None:
        self._notice.unlink(missing_ok=True)
        online = any(state.startswith("connected") for _, state in links)
        self._offline, self._idle = 0 if online else self._offline + seconds, 0
        radios = [state for kind, state in links if kind == "wifi"]
        # Not one that is still joining a network, nor one that another program runs.
        if self._offline >= _PATIENCE and radios and set(radios) <= {"disconnected", "unavailable"}:
            self._offline = 0
            own_wifi()
            _run("nmcli", "radio", "wifi", "on")  # Pi OS leaves it off until a network has been set up
            _run("nmcli", "connection", "up", PROFILE)


def own_wifi() -> Wifi:
    """Made up once, and kept by NetworkManager. On a busy machine nmcli can give the password as empty."""
    if PROFILE not in _values("NAME", "connection"):
        digits = "".join(secrets.choice("0123456789") for _ in range(_PASSWORD_DIGITS))
        wifi = Wifi(f"Story Table {10 + secrets.randbelow(90)}", digits)
        settings = {
            "con-name": PROFILE,
            "autoconnect": "no",
            "ssid": wifi.name,
            "wifi.mode": "ap",
            "wifi.band": "bg",
            # Left to choose by the name, NetworkManager may take channel 13, which some countries forbid.
            "wifi.channel": "6",
            "ipv4.method": "shared",
            "ipv6.method": "disabled",
            # Plain WPA2, which every phone joins and every Pi's radio offers.
            "wifi-sec.key-mgmt": "wpa-psk",
            "wifi-sec.proto": "rsn",
            "wifi-sec.pairwise": "ccmp",
            "wifi-sec.group": "ccmp",
            "wifi-sec.pmf": "disable",
            "wifi-sec.psk": wifi.password,
        }
        _run("nmcli", "connection", "add", "type", "wifi", *(word for pair in settings.items() for word in pair))
        return wifi
    fields = "802-11-wireless.ssid,802-11-wireless-security.psk"
    return Wifi(*_values(fields, "--show-secrets", "connection", "show", PROFILE))


def _has_phones(device: str) -> bool:
    return bool(_run("iw", "dev", device, "station", "dump"))


def _sees_known_network(device: str) -> bool:
    profiles = [line.split(":", 2) for line in _values("UUID,TYPE,NAME", "connection")]
    others = [uuid for uuid, kind, name in profiles if kind == "802-11-wireless" and name != PROFILE]
    known = {name.encode() for uuid in others for name in _values("802-11-wireless.ssid", "connection", "show", uuid)}
    scan = "\n".join(_run("iw", "dev", device, "scan", "ap-force")) if known else ""
    # iw writes each unusual byte as \xNN.
    seen = (name.encode().decode("unicode_escape").encode("latin-1") for name in re.findall(r"\tSSID: (.*)", scan))
    return not known.isdisjoint(seen)


def _values(fields: str, *command: str) -> list[str]:
    return _run("nmcli", "--escape", "no", "--get-values", fields, *command)


def _run(*command: str) -> list[str]:
    in_english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    return subprocess.run(command, capture_output=True, text=True, check=True, env=in_english).stdout.splitlines()


def _keep() -> None:
    keeper, said = Keeper(), ""
    while True:
        try:
            keeper.look(_LOOK_EVERY)
        except subprocess.CalledProcessError as error:
            if error.stderr != said:  # not the command, which may hold the password
                print(said := error.stderr, end="", flush=True)
        time.sleep(_LOOK_EVERY)


if __name__ == "__main__":
    if sys.argv[1:] == ["show"]:
        wifi = own_wifi()
        password = f"the password {wifi.password}" if wifi.password else "the same password as before"
        print(f"Away from its networks it will raise the Wi-Fi “{wifi.name}”, with {password}.")
    else:
        _keep()
