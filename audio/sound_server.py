"""What PulseAudio or PipeWire has behind its one ALSA device. With neither, every answer is empty."""

import json
import subprocess
from contextlib import suppress
from typing import Any, Literal

Nodes = Literal["source", "sink"]


def hardware(nodes: Nodes) -> dict[str, str]:
    """Each real card's description by its name, the server's default first."""
    default = _ask(f"get-default-{nodes}")
    found = sorted(_listed(nodes), key=lambda node: node["name"] != default)
    real = (node for node in found if node["name"].startswith(("alsa_", "bluez_")))
    return {node["name"]: node["description"] for node in real if not node["name"].endswith(".monitor")}


def can_record(source: str = "") -> bool:
    """When a microphone is unplugged, the server silently records the loudspeaker in its place."""
    if source:
        return source in (_ask("list", "short", "sources") or source)
    return not _ask("get-default-source").endswith(".monitor")


def volume(nodes: Nodes, name: str) -> int:
    """In percent, and 0 when muted."""
    for node in _listed(nodes):
        if node["name"] == name and not node["mute"]:
            return max(int(channel["value_percent"].rstrip("%")) for channel in node["volume"].values())
    return 0


def set_volume(nodes: Nodes, name: str, percent: int) -> None:
    _ask(f"set-{nodes}-mute", name, "0")
    _ask(f"set-{nodes}-volume", name, f"{percent}%")


def _listed(nodes: Nodes) -> list[dict[str, Any]]:
    return list(json.loads(_ask("--format=json", "list", f"{nodes}s") or "[]"))


def _ask(*arguments: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(["pactl", *arguments], capture_output=True, text=True, timeout=1).stdout.strip()
    return ""
