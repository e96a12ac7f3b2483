"""Counts every time that a simulated player has to say something again, for a bound and for the run's summary."""

from dataclasses import dataclass

_ALWAYS_ALLOWED = 4


@dataclass
class Tries:
    """Of one table. To agree to a read-back counts as a second try."""

    one_more_in: int = 8
    """So many lines earn one more second try."""
    lines: int = 0
    again: int = 0

    def __post_init__(self):
        ALL.append(self)

    def once_more(self, line):
        self.again += 1
        assert self.again <= _ALWAYS_ALLOWED + self.lines // self.one_more_in, f"{self}, the last at {line!r}"

    def __str__(self):
        return f"{self.again} second tries in {self.lines} spoken lines"


ALL: list[Tries] = []
