"""The running table's findings on its own machine, for the lights, the phones and `maestro doctor`."""

import hashlib
import json
import shutil
import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from assistant.games.plan import Refused
from assistant.runtime.app import App
from assistant.runtime.devices import Devices
from assistant.runtime.screen_keeper import ScreenKeeper
from assistant.runtime.speech import say
from assistant.views.checkup import DeviceChoice, Finding
from audio import models, routes
from audio.finder import Finder
from audio.routes import KINDS, Kind
from hardware.lights import Status
from hardware.panel import Panel, on_a_pi

_LEAST_FREE = 100_000_000


class LiveCheckup:
    """It holds the devices, so the doctor cannot open them, and asks here instead."""

    def __init__(self, app: App, devices: Devices, screen: ScreenKeeper, data: Path):
        self._app, self._devices, self._screen, self._data = app, devices, screen, data
        self._pair = devices.pair
        self._models = _model_finding()
        self._socket = socket.socket(socket.AF_UNIX)
        with suppress(OSError):  # another Maestro is reading this folder
            self._socket.bind(_address(data))
            self._socket.listen()
            threading.Thread(target=self._answer_the_doctor, name="checkup", daemon=True).start()

    @property
    def level(self) -> float:
        return 0.0 if self._pair.minders["microphone"].fault else self._devices.meter.level

    @property
    def searching(self) -> bool:
        return self._pair.busy

    def findings(self) -> list[Finding]:
        return [*self._of_devices(), self._models, disk_finding(self._data)]

    def devices(self) -> list[DeviceChoice]:
        found = self._pair.finder
        return [
            DeviceChoice(kind, routes.labels(kind, found.routes[kind]), self._in_use(kind), found.names[kind])
            for kind in KINDS
        ]

    def choose(self, kind: Kind, name: str) -> None:
        if name and name not in routes.labels(kind, self._pair.finder.routes[kind]):
            raise Refused(say("sound.unknown", kind=kind))
        preferences = self._app.table.preferences
        preferences.keep("sound", replace(preferences.settings.sound, **{kind: name}))  # type: ignore[arg-type]
        self._pair.choose(kind, name)

    def search(self) -> None:
        self._pair.search()

    def refresh(self, _: App) -> None:
        microphone, loudspeaker = (self._pair.minders[kind].fault for kind in KINDS)
        states = {
            Status.STARTING: self.searching,
            Status.NO_MICROPHONE: microphone,
            Status.NO_LOUDSPEAKER: loudspeaker,
            Status.NO_MODELS: self._models.verdict == "FAULT",
        }
        self._devices.panel.signal(next((status for status, holds in states.items() if holds), Status.READY))

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _in_use(self, kind: Kind) -> str:
        minder = self._pair.minders[kind]
        return minder.route.label if minder.route and not minder.fault else ""

    def _of_devices(self) -> Iterator[Finding]:
        for kind in KINDS:
            yield device_finding(self._pair.finder, kind, self._in_use(kind), self._pair.minders[kind].fault)
        yield from chirp_findings(self._pair.finder)
        if self._in_use("microphone"):
            if self._devices.meter.clipping:
                yield Finding("FAULT", "Level", "The microphone is clipping. Move it away from the loudspeaker.")
            elif not self._devices.meter.has_signal:
                yield Finding("note", "Level", "The microphone has given only silence. Is its mute button on?")
        yield from pin_findings(self._devices.panel)
        if self._screen.lit or self._screen.fault:
            yield screen_finding(self._screen.fault)

    def _answer_the_doctor(self) -> None:
        with suppress(OSError):
            while True:
                with self._socket.accept()[0] as doctor, suppress(OSError):
                    doctor.sendall(json.dumps(list(self._of_devices())).encode())


def ask_running(data: Path) -> list[Finding] | None:
    """What the Maestro that is playing from this folder says of its devices, if one is."""
    with suppress(OSError, ValueError, TypeError), socket.socket(socket.AF_UNIX) as table:
        table.settimeout(10)
        table.connect(_address(data))
        with table.makefile() as answer:
            return [Finding(*finding) for finding in json.load(answer)]
    return None


def device_finding(found: Finder, kind: Kind, in_use: str, fault: str = "") -> Finding:
    if fault:
        return Finding("FAULT", kind.title(), f"{fault} Plug one in, or stop any other program that is using it.")
    if missing := found.missing(kind):
        return Finding("FAULT", kind.title(), f"{missing} Meanwhile I use {in_use}. Mend [sound] in settings.toml.")
    labels = routes.labels(kind, found.routes[kind])
    return Finding("ok", kind.title(), f"{in_use}. All: {', '.join(labels)}." if len(labels) > 1 else f"{in_use}.")


def chirp_findings(found: Finder) -> Iterator[Finding]:
    if found.choice.heard:
        yield Finding("ok", "Chirp", "The microphone hears the loudspeaker.")
    elif found.choice.loudspeaker:
        advice = "That is right for a speakerphone. If you heard none either, switch the loudspeaker on and turn it up."
        yield Finding("note", "Chirp", f"The microphone heard no chirp. {advice}")


def pin_findings(panel: Panel) -> Iterator[Finding]:
    for fault in panel.faults:
        yield Finding("FAULT", "Pins", f"{fault} Or change [pins] in settings.toml, where 0 leaves a part out.")
    if not panel.fitted and not on_a_pi():
        yield Finding("note", "Pins", "This is no Raspberry Pi, so it has no buzzer, light or button. It needs none.")


def screen_finding(fault: str) -> Finding:
    if fault:
        return Finding("FAULT", "Screen", f'{fault} To do without, set screen = "off" in settings.toml.')
    return Finding("ok", "Screen", "It opens.")


def _model_finding() -> Finding:
    if missing := ", ".join(model.name for model in models.missing()):
        return Finding("FAULT", "Models", f"Missing: {missing}. On the internet, run: maestro doctor --fetch")
    return Finding("ok", "Models", "All are here, so it needs no internet.")


def disk_finding(data: Path) -> Finding:
    try:
        free = shutil.disk_usage(data).free
    except OSError as error:
        return Finding("FAULT", "Disk", f"Cannot read {data}: {error.strerror}.")
    if free < _LEAST_FREE:
        return Finding("FAULT", "Disk", f"Only {free // 10**6} MB are free. Remove some songs.")
    return Finding("ok", "Disk", f"{free / 10**9:.1f} GB are free.")


def _address(data: Path) -> str:
    """In the abstract namespace, so that a cut of power leaves nothing behind."""
    return f"\0maestro-{hashlib.sha256(bytes(data.resolve())).hexdigest()[:16]}"
