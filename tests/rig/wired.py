"""Runs the real `maestro` on mock pins, and logs each change of a pin to the file named by PIN_LOG."""

import os
from pathlib import Path

from gpiozero.pins.mock import MockPin

from assistant.cli import main

_change = MockPin._change_state


def _logged(pin, value):
    if changed := _change(pin, value):
        with Path(os.environ["PIN_LOG"]).open("a") as log:
            print(pin.info.name, int(bool(value)), file=log)
    return changed


if __name__ == "__main__":
    MockPin._change_state = _logged
    main()
