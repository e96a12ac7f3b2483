"""Marks what a listener decided against what was said."""

from dataclasses import dataclass, field
from statistics import median

from rapidfuzz.distance import Levenshtein

from assistant.language.words import split
from audio.pcm import HEAR_RATE
from bench.recordings import Recording


@dataclass(frozen=True)
class Decision:
    """What a listener took something for, and when."""

    at: float
    command: object
    sure: bool = True


@dataclass
class Tally:
    """The marks of one listener."""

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
        timed = recording.each_with([(decision.at, decision) for decision in decisions])
        for_each = [[decision for _, decision in during] for _, during in timed]
        for made, following, command, next_command in zip(for_each, for_each[1:], meant, meant[1:], strict=False):
            # One that comes after the next line has begun is late, and no wrong answer to that line.
            if not made and following and following[0].command == command != next_command:
                made.append(following.pop(0))
        for each, made, command in zip(recording.spoken, for_each, meant, strict=True):
            assert command, f"{each.text!r} is no command"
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


@dataclass
class WordErrors:
    """Words changed, dropped or added, with case and punctuation left out and digits spelt."""

    errors: int = 0
    words: int = 0

    def mark(self, said: str, written: str) -> None:
        self.errors += Levenshtein.distance(split(said), split(written))
        self.words += len(split(said))

    def __str__(self) -> str:
        return f"{self.errors / self.words:.1%}"
