"""Finds the microphone and the loudspeaker: it chirps through each output, and keeps the one that is heard."""

import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from audio import levels, routes
from audio.chirp import Trace, chirp, trace
from audio.device import Loudspeaker, Microphone
from audio.pcm import PLAY_RATE, Samples, silence
from audio.routes import KINDS, DeviceError, Kind, Route
from plumbing.files import written_whole

_BEFORE, _BEFORE_ON_HDMI, _AFTER = 0.3, 2.2, 1.0
"""Seconds of silence round a chirp. A television swallows a stream's start."""
_MOST_REMEMBERED = 20


@dataclass(frozen=True)
class Choice:
    """Two routes' labels, and whether the one heard the other."""

    microphone: str = ""
    loudspeaker: str = ""
    heard: bool = False


class Finder:
    """It remembers its choice for each set of devices, so that it chirps only when the set is new."""

    def __init__(self, names: Mapping[Kind, str], memory: Path | None = None):
        self.names = dict(names)
        """What the settings ask for. One that is not there gives way to the best that is."""
        self.routes: dict[Kind, list[Route]] = {kind: [] for kind in KINDS}
        self.choice = Choice()
        self.searching = False
        self.is_news = False
        """Set when the choice is not the one that was last used, for whoever announces it to clear."""
        self._memory, self._known = memory, _recalled(memory)
        self._settled = False
        self._chosen_among: set[tuple[Kind, str]] = set()
        self._lock = threading.RLock()
        self._stale: set[Kind] = set()

    def microphone(self) -> Microphone:
        with self._lock:
            return Microphone(self._to_open("microphone"))

    def loudspeaker(self) -> Loudspeaker:
        with self._lock:
            return Loudspeaker(self._to_open("loudspeaker"))

    def missing(self, kind: Kind) -> str:
        """The complaint, if the settings name a device that is not there."""
        try:
            routes.named(kind, self.names[kind], self.routes[kind])
        except DeviceError as error:
            return str(error)
        return ""

    def sees_more(self) -> bool:
        """Whether a device has turned up since the last choice. One can be busy or late at boot."""
        with suppress(DeviceError):
            return not _hardware(routes.look()) | _hardware(self.routes) <= self._chosen_among
        return False

    def chosen(self, kind: Kind) -> Route | None:
        return next((route for route in self.routes[kind] if route.label == getattr(self.choice, kind)), None)

    def settle(self, afresh: bool = False) -> None:
        """Chooses among the devices that are there now. None of them may be open."""
        with self._lock:
            self.routes, self._settled = routes.look(), True
            self._chosen_among = _hardware(self.routes)
            self._stale.clear()
            inputs, outputs = ([route for route in self._allowed(kind) if route.is_hardware] for kind in KINDS)
            if not (inputs and outputs):
                self.choice = Choice()
                return
            devices = " | ".join(", ".join(sorted(route.label for route in each)) for each in (inputs, outputs))
            last, known = next(reversed(self._known.values()), Choice()), self._known.pop(devices, Choice())
            self.choice = known if known.heard and not afresh else self._search(inputs, outputs)
            self.is_news |= afresh or astuple(self.choice)[:2] != astuple(last)[:2]
            self._known[devices] = self.choice
            if self.choice != known or self.choice != last:
                self._remember()

    def _allowed(self, kind: Kind) -> list[Route]:
        return routes.named(kind, "" if self.missing(kind) else self.names[kind], self.routes[kind])

    def _to_open(self, kind: Kind) -> list[Route]:
        if not self._settled:
            self.settle()
        if kind in self._stale:  # it has been lost since, and may be back under another number
            self.routes[kind] = routes.look()[kind]
        self._stale.add(kind)
        best_first = sorted(self._allowed(kind), key=lambda route: route.label != getattr(self.choice, kind))
        if best_first:
            levels.lift(kind, best_first[0])
        return best_first

    def _search(self, inputs: Sequence[Route], outputs: Sequence[Route]) -> Choice:
        self.searching = True
        try:
            traces = _chirp_through(inputs, outputs)
        finally:
            self.searching = False
        if heard := {pair: found for pair, found in traces.items() if found.heard}:
            ear = max(heard, key=lambda pair: heard[pair].clarity)[0]
            mouth = max((pair for pair in heard if pair[0] == ear), key=lambda pair: heard[pair].gain)[1]
            if heard[ear, mouth].clipped:
                levels.soften(ear)
            return Choice(ear.label, mouth.label, heard=True)
        # A speakerphone cancels its own sound, so to hear nothing is what one would do.
        ear = next((pair[0] for pair, found in traces.items() if found.gain), inputs[0])
        return Choice(ear.label, min(outputs, key=lambda route: route.maker != ear.maker).label)

    def _remember(self) -> None:
        recent = {devices: astuple(choice) for devices, choice in list(self._known.items())[-_MOST_REMEMBERED:]}
        if self._memory:
            with suppress(OSError):  # then it chirps again at the next start
                self._memory.parent.mkdir(parents=True, exist_ok=True)
                with written_whole(self._memory) as draft:
                    draft.write_text(json.dumps(recent, indent=1))


def _hardware(found: Mapping[Kind, Sequence[Route]]) -> set[tuple[Kind, str]]:
    return {(kind, route.label) for kind in KINDS for route in found[kind] if route.is_hardware}


def _recalled(memory: Path | None) -> dict[str, Choice]:
    if memory:
        with suppress(OSError, ValueError, TypeError, AttributeError):
            return {devices: Choice(*choice) for devices, choice in json.loads(memory.read_text()).items()}
    return {}


def _chirp_through(inputs: Sequence[Route], outputs: Sequence[Route]) -> dict[tuple[Route, Route], Trace]:
    """Every microphone listens to each output in turn. A device that fails is passed over."""
    traces: dict[tuple[Route, Route], Trace] = {}
    microphones = []
    with ExitStack() as stack:
        for route in inputs:
            with suppress(DeviceError):
                levels.lift("microphone", route)
                microphones.append(stack.enter_context(closing(Microphone([route]))))
        for route in outputs if microphones else ():
            levels.lift("loudspeaker", route)
            before = silence(int(PLAY_RATE * (_BEFORE_ON_HDMI if route.is_hdmi else _BEFORE)))
            with suppress(DeviceError), closing(Loudspeaker([route])) as loudspeaker:
                loudspeaker.play(before)
                for microphone in microphones:
                    _backlog(microphone)
                loudspeaker.play(np.concatenate([chirp(PLAY_RATE), silence(int(PLAY_RATE * _AFTER))]))
                traces |= {(each.route, route): trace(_backlog(each)) for each in microphones}
    return traces


def _backlog(microphone: Microphone) -> Samples:
    with suppress(DeviceError):
        return microphone.backlog()
    return silence(0)
