"""Finds the chip behind the 40-pin header. On a Pi 5 it has been number 0, 4 and 15, and gpiozero only guesses."""

import fcntl
import logging
import os
import struct
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_CHIP_INFO = struct.Struct("32s32sI")
_GET_CHIP_INFO = 0x8044B401  # GPIO_GET_CHIPINFO_IOCTL, in linux/gpio.h


def chip(devices: Path = Path("/dev")) -> int | None:
    for path in sorted(devices.glob("gpiochip*")):
        with suppress(OSError), path.open("rb", buffering=0) as device:
            _, label, _ = _CHIP_INFO.unpack(fcntl.ioctl(device, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
            if label.rstrip(b"\0").decode(errors="replace") in _LABELS:
                return int(path.name.removeprefix("gpiochip"))
    return None


def use_the_right_chip() -> None:
    """Unless a pin driver has been chosen already."""
    import gpiozero

    if gpiozero.Device.pin_factory or "GPIOZERO_PIN_FACTORY" in os.environ or (number := chip()) is None:
        return
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        gpiozero.Device.pin_factory = LGPIOFactory(chip=number)
    except Exception as error:  # lgpio's errors have no common root
        log.warning("lgpio cannot open gpiochip%d: %s", number, error)
