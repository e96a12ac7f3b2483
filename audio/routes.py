"""The ways that sound can come in and go out on this machine, the likeliest first."""

import json
import os
import re
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from audio import sound_server
from plumbing import appliance
from plumbing.errors import MaestroError

Kind = Literal["microphone", "loudspeaker"]
KINDS: tuple[Kind, Kind] = ("microphone", "loudspeaker")
DIRECTION: dict[Kind, str] = {"microphone": "input", "loudspeaker": "output"}
NODES: dict[Kind, sound_server.Nodes] = {"microphone": "source", "loudspeaker": "sink"}

PORT = (sys.executable, "-P", "-m", "audio.port")
OPENS_WITHIN = 6.0
PROBING = threading.Lock()
"""PortAudio opens every device as it starts, so two that start at once find each other's busy."""

_SERVERS = ("pulse", "pipewire")
_CARD = re.compile(r"(?P<label>.*) \((?:plug)?hw:(?P<card>\d+),\d+\)")
_ALSAS_OWN = re.compile(
    r"(sys)?default|front|rear|center_lfe|side|surround\d+|iec958|spdif|hdmi|modem|phoneline|dmix|dsnoop|null"
    r"|lavrate|samplerate|speex(rate)?|upmix|vdownmix|a52|jack|oss|usbstream|pulse|pipewire"
)


class DeviceError(MaestroError):
    """The message names the device that cannot be had, and why."""


@dataclass(frozen=True)
class Route:
    """One way in or out. Its label stays the same when the cards are renumbered."""

    label: str
    device: str
    """PortAudio's name."""
    card: int | None = None
    node: str = ""
    """The sound server's name."""
    spare: bool = False
    """Used only if it is asked for by name, or nothing else opens."""

    @property
    def served(self) -> bool:
        return self.device in (*_SERVERS, "default")

    @property
    def is_hardware(self) -> bool:
        """Rather than whatever the system sends sound to."""
        return bool(self.node) or not (self.spare or self.served)

    @property
    def is_hdmi(self) -> bool:
        return "hdmi" in self.label.casefold()

    @property
    def maker(self) -> str:
        """What a card's microphone and loudspeaker have in common."""
        return self.label.partition(":")[0].replace("_", " ").strip()

    @property
    def spoken(self) -> str:
        """What to call it aloud."""
        if self.is_hdmi:
            return "the HDMI screen"
        return "the headphone jack" if self.maker == "bcm2835 Headphones" else f"the {self.maker}"

    def environment(self, kind: Kind) -> dict[str, str]:
        if self.node:
            return {f"PULSE_{NODES[kind].upper()}": self.node}
        return {} if self.card is None else {"ALSA_CARD": str(self.card)}


def look() -> dict[Kind, list[Route]]:
    """Every route that is free just now."""
    found = {}
    with PROBING, suppress(OSError, ValueError, subprocess.SubprocessError):
        listing = subprocess.run([*PORT, "list"], stdin=subprocess.DEVNULL, capture_output=True, timeout=OPENS_WITHIN)
        found = json.loads(listing.stdout)
    if "fault" in found:
        raise DeviceError(f"No sound: {found['fault']}")
    return {kind: ranked(kind, found.get(DIRECTION[kind], [])) for kind in KINDS}


def ranked(kind: Kind, names: Sequence[str]) -> list[Route]:
    """A sound server owns the cards. With none, ALSA's default is the jack or HDMI, plugged in or not."""
    server = next((name for name in _SERVERS if name in names), "")
    cards = sorted((_route(name) for name in names if not _ALSAS_OWN.fullmatch(name)), key=_unlikeliness)
    routes = [*_served(kind, server), *(replace(card, spare=True) for card in cards)] if server else cards
    listed = {route.device for route in routes}
    rest = sorted((name for name in names if _ALSAS_OWN.fullmatch(name) and name not in listed), key="default".__ne__)
    routes += [Route(name, name, spare=True) for name in rest]
    if any(route.served for route in routes) and kind == "microphone" and not sound_server.can_record():
        routes = [route for route in routes if route.node or not route.served]
    return list(_numbered(routes))


def named(kind: Kind, name: str, routes: Sequence[Route]) -> list[Route]:
    """Those that a setting means. With no name, that is all but ALSA's effects and aliases."""
    if not name:
        return [route for route in routes if not route.spare or route.device == "default"]
    exact = [route for route in routes if route.label == name]
    partly = [route for route in routes if name.casefold() in f"{route.label}\n{route.device}".casefold()]
    if not (exact or partly):
        raise DeviceError(f"No {kind} is named {name}. I see: {', '.join(labels(kind, routes)) or 'none'}.")
    return exact or partly


def labels(kind: Kind, routes: Sequence[Route]) -> list[str]:
    return [route.label for route in named(kind, "", routes)]


def plugged_in() -> str:
    """Changes whenever a card, an HDMI cable or a configured device comes or goes, and costs next to nothing."""
    state, configured = "", Path(os.environ.get("ALSA_CONFIG_PATH", "/etc/asound.conf"))
    for path in (Path("/proc/asound/cards"), configured, *sorted(Path("/sys/class/drm").glob("*HDMI*/status"))):
        with suppress(OSError):
            state += path.read_text(errors="replace")
    return state


def _route(name: str) -> Route:
    if not (parts := _CARD.fullmatch(name)):
        return Route(name, name)
    # A Pi's HDMI takes only IEC958 frames, which its card's own ALSA configuration makes and PortAudio does not.
    device = "sysdefault" if name.startswith("vc4-hdmi") else name
    return Route(parts["label"].removesuffix(": -"), device, int(parts["card"]))


def _served(kind: Kind, server: str) -> list[Route]:
    """On anything but an appliance, the choice that its user made in the desktop's settings stands."""
    nodes = sound_server.hardware(NODES[kind]) if server == "pulse" and appliance.is_service() else {}
    routes = sorted((Route(label, server, node=node) for node, label in nodes.items()), key=_unlikeliness)
    return routes or [Route(server, server)]


def _unlikeliness(route: Route) -> tuple[bool, bool, bool]:
    words = f"{route.label} {route.node}".casefold()
    return bool(re.search(r"cam(era)?\b", words)), "usb" not in words, route.is_hdmi


def _numbered(routes: Sequence[Route]) -> Iterator[Route]:
    """Cheap cards are all called "USB Audio Device"."""
    seen: Counter[str] = Counter()
    for route in routes:
        seen[route.label] += 1
        yield replace(route, label=f"{route.label} {seen[route.label]}") if seen[route.label] > 1 else route
