"""What the four lights show: the clock, and how the machine is doing, so that a mute Pi can say what is wrong."""

from enum import Enum

LIGHTS = ("green", "amber", "red", "listening")

_STEP = 0.25
_WINK_EVERY = 16
_STEPS_BETWEEN_COUNTS = 6


class Status(Enum):
    """A fault's value is how many times it blinks."""

    STARTING = "starting"
    READY = "ready"
    NO_MICROPHONE = 1
    NO_LOUDSPEAKER = 2
    NO_MODELS = 3
    CANNOT_START = 4


def lit(status: Status | None, seconds: float, colour: str | None, listening: bool) -> set[str]:
    """The lights that are on, so many seconds into a status. The clock keeps its three while there is one."""
    step = int(seconds / _STEP)
    on = {colour} if colour else set()
    if status and isinstance(blinks := status.value, int):
        step %= 2 * blinks + _STEPS_BETWEEN_COUNTS
        if step < 2 * blinks and step % 2 == 0:
            on.add("listening" if colour else "red")
        listening = listening and not colour
    elif status is Status.STARTING and not colour:
        on.add(LIGHTS[step % 3])
    elif status is Status.READY and not colour and step % _WINK_EVERY == 0:
        on.add("green")
    return on | {"listening"} if listening else on
