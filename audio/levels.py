"""A card's own volume controls, which can start muted or near silence. A level that is usable is left alone."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress

from audio import sound_server
from audio.routes import NODES, Kind, Route

_NEAR_SILENCE, _SANE, _GENTLE = 30, 80, 50
"""In percent, as alsamixer shows them."""

_CONTROL = re.compile(r"^Simple mixer control (?P<name>.+)\n(?P<state>(?: .*\n?)*)", re.MULTILINE)
_WORD: dict[Kind, str] = {"microphone": "Capture", "loudspeaker": "Playback"}
# Raising a microphone's playback control would send it straight to the loudspeaker, and howl.
_NOT_OURS: dict[Kind, str] = {
    "microphone": r"line|cd|aux|boost|loopback|iec958|synth|master|pcm",
    "loudspeaker": r"line'|line in|cd|aux|boost|loopback|iec958|synth|mic|beep|sidetone|capture|input|bypass|monitor",
}


def lift(kind: Kind, route: Route) -> None:
    if route.node and sound_server.volume(NODES[kind], route.node) < _NEAR_SILENCE:
        sound_server.set_volume(NODES[kind], route.node, _SANE)
    for control, percent, muted in _controls(kind, route):
        if percent < _NEAR_SILENCE or muted:
            _set(kind, route, control, _SANE if percent < _NEAR_SILENCE else percent)


def soften(route: Route) -> None:
    """For a microphone that clips."""
    if route.node:
        sound_server.set_volume("source", route.node, _GENTLE)
    for control, percent, _ in _controls("microphone", route):
        _set("microphone", route, control, min(percent, _GENTLE))


def _controls(kind: Kind, route: Route) -> Iterator[tuple[str, int, bool]]:
    word = _WORD[kind]
    for control in _CONTROL.finditer(_amixer(route, "scontents")):
        # A control with one volume for both directions names neither.
        level = re.search(rf"(?:{word}|:) -?\d+ \[(\d+)%\](?: \[[^]]*dB\])?( \[off\])?", control["state"])
        if level and not re.search(_NOT_OURS[kind], control["name"], re.IGNORECASE):
            yield control["name"], int(level[1]), bool(level[2])


def _set(kind: Kind, route: Route, control: str, percent: int) -> None:
    _amixer(route, "sset", control, _WORD[kind].lower(), f"{percent}%", "cap" if kind == "microphone" else "unmute")


def _amixer(route: Route, *arguments: str) -> str:
    if route.card is not None:
        with suppress(OSError, subprocess.SubprocessError):
            command = ["amixer", "--mapped-volume", "--card", str(route.card), *arguments]
            return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=3).stdout
    return ""
