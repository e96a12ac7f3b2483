"""The buzzer, lights and button, on gpiozero. Any of them may be missing."""

import logging
import threading
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Literal

from hardware import header
from hardware.lights import LIGHTS, Status, lit

log = logging.getLogger(__name__)

Action = Literal["press", "tap", "release"]
Beep = tuple[float | None, float]
"""A pitch in hertz, or None for a rest, and its seconds."""

_BOUNCE = 0.02  # lgpio drops presses shorter than this
_HOLD = 0.35
_BLINK_TICK = 0.05


@dataclass(frozen=True)
class Pins:
    """BCM numbers; 0 for a part that is not fitted."""

    button: int = 17
    buzzer: int = 13
    green: int = 22
    amber: int = 23
    red: int = 24
    listening: int = 27
    buzzer_type: Literal["active", "passive"] = "active"

    def __post_init__(self) -> None:
        used = [pin for pin in astuple(self) if isinstance(pin, int) and pin]
        for pin in used:
            if not 2 <= pin <= 27:
                raise ValueError(f"{pin} is not a BCM pin from 2 to 27 (0 leaves a part out)")
            if used.count(pin) > 1:
                raise ValueError(f"pin {pin} is given to two parts")


def on_a_pi() -> bool:
    model = Path("/proc/device-tree/model")
    return model.exists() and b"Raspberry Pi" in model.read_bytes()


class Panel:
    """`on_button` is called from gpiozero's threads with "press", then "tap" or "release"."""

    def __init__(self, pins: Pins, on_button: Callable[[Action], None]):
        import gpiozero

        self.faults: list[str] = []
        self._passive = pins.buzzer_type == "passive"
        self._parts: dict[str, Any] = {}
        self._on_button = on_button
        self._pressed_at = 0.0
        self._silenced = threading.Event()
        self._beeping: threading.Thread | None = None
        self._status: tuple[Status, float] | None = None
        self._game: tuple[str | None, bool] = None, False
        self._lighting = threading.Lock()
        header.use_the_right_chip()
        makers: dict[str, Callable[[int], Any]] = {
            **dict.fromkeys(LIGHTS, gpiozero.LED),
            "buzzer": gpiozero.PWMOutputDevice if self._passive else gpiozero.Buzzer,
            "button": lambda pin: gpiozero.Button(pin, bounce_time=_BOUNCE),
        }
        for part, make in makers.items():
            if not (pin := getattr(pins, part)):
                continue
            try:
                with warnings.catch_warnings(action="ignore"):  # one for each driver that it tries
                    self._parts[part] = make(pin)
            except gpiozero.BadPinFactory:
                if on_a_pi():
                    self.faults.append("I can't drive the pins. Install python3-lgpio, and join the gpio group.")
                return
            except Exception as error:  # each pin driver has errors of its own
                log.warning("%s on pin %d: %s", part, pin, error)
                self.faults.append(f"I can't use pin {pin}, for {part}.")
        if button := self._parts.get("button"):
            button.when_pressed, button.when_released = self._pressed, self._released

    @property
    def fitted(self) -> bool:
        return bool(self._parts)

    def show(self, colour: str | None, listening: bool) -> None:
        """The clock's colour, and whether speech needs no wake word."""
        self._game = colour, listening
        self._light()

    def signal(self, status: Status) -> None:
        """The lights blink from a thread of their own, so that they move while the table is still loading."""
        before = self._status
        if not before or before[0] != status:
            self._status = status, time.monotonic()
        if not before:
            threading.Thread(target=self._blink, name="lights", daemon=True).start()

    def beep(self, beeps: Sequence[Beep]) -> None:
        """Returns at once. An active buzzer keeps the rhythm, at its one pitch."""
        if "buzzer" in self._parts:
            self._silence()
            self._beeping = threading.Thread(target=self._sound, args=(beeps,), name="buzzer", daemon=True)
            self._beeping.start()

    def play(self, tune: Sequence[Beep]) -> None:
        """Only on a passive buzzer: at one pitch a tune is a racket."""
        if self._passive:
            self.beep(tune)

    def close(self) -> None:
        self._silence()
        with self._lighting:
            for part in self._parts.values():
                part.close()
            self._parts.clear()

    def _blink(self) -> None:
        while self._parts:
            self._light()
            time.sleep(_BLINK_TICK)

    def _light(self) -> None:
        with self._lighting:
            status, since = self._status or (None, 0.0)
            wanted = lit(status, time.monotonic() - since, *self._game)
            for light in LIGHTS:
                if (part := self._parts.get(light)) and part.is_lit != (light in wanted):
                    part.value = light in wanted

    def _silence(self) -> None:
        if self._beeping:
            self._silenced.set()
            self._beeping.join()
            self._silenced.clear()

    def _sound(self, beeps: Sequence[Beep]) -> None:
        for pitch, seconds in beeps:
            self._drive(pitch)
            if self._silenced.wait(seconds):
                break
        self._drive(None)

    def _drive(self, pitch: float | None) -> None:
        buzzer = self._parts["buzzer"]
        if not self._passive:
            buzzer.value = pitch is not None
        elif pitch:
            buzzer.frequency = min(3500.0, max(60.0, pitch))
            buzzer.value = 0.5
        else:
            # lgpio stops a wave wherever it is, and a coil that is left high draws current for good.
            buzzer.frequency = None
            buzzer.pin.state = 0

    def _pressed(self) -> None:
        self._pressed_at = time.monotonic()
        self._on_button("press")

    def _released(self) -> None:
        self._on_button("tap" if time.monotonic() - self._pressed_at < _HOLD else "release")
