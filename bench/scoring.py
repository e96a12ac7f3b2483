"""Marks what a listener decided against what was said."""

from dataclasses import dataclass, field
from statistics import median

from audio.pcm import HEAR_RATE
from bench.recordings import Recording


@dataclass(frozen=True)
class Decision:
    at: float
    command: object
    sure: bool = True


@dataclass
class Tally:
    HEADINGS = "Understood | Right, but asked | Wrong | Median delay | CPU s/s"

    said: int = 0
    right: int = 0
    asked: int = 0
    """A right guess, put as a question."""
    wrong: int = 0
    delays: list[float] = field(default_factory=list)
    cpu: float = 0.0
    seconds: float = 0.0

    def mark(self, recording: Recording, meant: list[object], decisions: list[Decision], cpu: float) -> None:
        self.cpu += cpu
        self.seconds += len(recording.heard) / HEAR_RATE
        spoken = recording.spoken
        ends = [each.start for each in spoken[1:]] + [float("inf")]
        for each, command, end in zip(spoken, meant, ends, strict=True):
            assert command, f"{each.text!r} is no command"
            made = [decision for decision in decisions if each.start <= decision.at < end]
            first = next((decision for decision in made if decision.command == command), None)
            self.said += 1
            if any(decision.sure and decision.command != command for decision in made):
                self.wrong += 1
            elif first:
                self.right += first.sure
                self.asked += not first.sure
                self.delays.append(first.at - each.end)

    def row(self) -> str:
        shares = (f"{count / self.said:.1%}" for count in (self.right, self.asked, self.wrong))
        delay = f"{median(self.delays):.2f} s" if self.delays else "-"
        return " | ".join([*shares, delay, f"{self.cpu / self.seconds:.3f}"])
