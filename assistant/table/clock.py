"""The scene clock: how it reads, when it warns, and what its commands do."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from assistant.games import commands as c
from assistant.games.plan import Refused
from assistant.language.speech import Reply
from assistant.table.events import ClockExtended, ClockPaused, PaceSet, TableEvent
from assistant.table.speech import say


class Alarm(Enum):
    """By the seconds left."""

    AMBER = 120
    RED = 60
    COUNTDOWN = 5
    TIME = 0


@dataclass(frozen=True)
class Clock:
    """The clock at one instant, in seconds."""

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
    minutes, rest = divmod(math.ceil(seconds), 60)
    if minutes and rest:
        return say("clock.minutes_and_seconds", minutes=minutes, seconds=rest)
    if minutes:
        return say("clock.minutes", minutes=minutes)
    return say("clock.seconds", seconds=rest) if rest else say("clock.up")


def decide(clock: Clock | None, command: c.ClockCommand) -> tuple[list[TableEvent], str]:
    if isinstance(command, c.SetPace):
        return [PaceSet(command.pace)], say(f"clock.{command.pace}")
    if clock is None:
        if isinstance(command, c.TimeLeft):
            return [], say("clock.not_running")
        raise Refused(say("clock.not_running"))
    left = time_left(clock.left)
    match command:
        case c.PauseClock():
            return [] if clock.paused else [ClockPaused(True)], Reply(say("clock.paused"), left)
        case c.ResumeClock():
            return [ClockPaused(False)] if clock.paused else [], Reply(say("clock.running"), left)
        case c.ExtendClock(minutes):
            return [ClockExtended(minutes * 60)], time_left(clock.left + minutes * 60)
    return [], Reply(left, say("clock.is_paused")) if clock.paused else left
