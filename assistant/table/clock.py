"""The scene clock: how it reads, when it warns, and what its commands do."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from assistant.games import commands as c
from assistant.games.plan import Refused
from assistant.language.words import capital, counted
from assistant.table.events import ClockExtended, ClockPaused, PaceSet, TableEvent


class Alarm(Enum):
    """By the seconds left."""

    AMBER = 120
    RED = 60
    COUNTDOWN = 5
    TIME = 0


@dataclass(frozen=True)
class Clock:
    length: int
    left: float
    paused: bool

    @property
    def running(self) -> bool:
        return not self.paused and self.left > 0

    @property
    def colour(self) -> Literal["green", "amber", "red"]:
        if self.left <= Alarm.RED.value:
            return "red"
        return "amber" if self.left <= Alarm.AMBER.value else "green"

    @property
    def digits(self) -> str:
        return "{}:{:02}".format(*divmod(math.ceil(self.left), 60))

    def public(self) -> dict[str, object]:
        return {"length": self.length, "left": round(self.left, 1), "running": self.running}


def alarm_between(before: Clock | None, after: Clock | None) -> Alarm | None:
    """The most urgent mark that the clock has just passed."""
    if not before or not after:
        return None
    return next((alarm for alarm in reversed(Alarm) if after.left <= alarm.value < before.left), None)


def time_left(seconds: float) -> str:
    if seconds <= 0:
        return "Time's up."
    minutes, rest = divmod(math.ceil(seconds), 60)
    parts = [counted(minutes, "minute")] * bool(minutes) + [counted(rest, "second")] * bool(rest)
    return f"{capital(' '.join(parts))} left."


def decide(clock: Clock | None, command: c.ClockCommand) -> tuple[list[TableEvent], str]:
    if isinstance(command, c.SetPace):
        return [PaceSet(command.pace)], "No clock." if command.pace == "none" else f"{capital(command.pace)} clock."
    if clock is None:
        if isinstance(command, c.TimeLeft):
            return [], "No clock is running."
        raise Refused("No clock is running.")
    match command:
        case c.PauseClock():
            return [] if clock.paused else [ClockPaused(True)], f"Clock paused. {time_left(clock.left)}"
        case c.ResumeClock():
            return [ClockPaused(False)] if clock.paused else [], f"Clock running. {time_left(clock.left)}"
        case c.ExtendClock(minutes):
            return [ClockExtended(minutes * 60)], time_left(clock.left + minutes * 60)
    return [], time_left(clock.left) + " Paused." * clock.paused
