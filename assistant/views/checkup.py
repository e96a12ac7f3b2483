"""How the machine itself is doing, as the doctor and the phones' set-up page show it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from audio.routes import Kind


class Finding(NamedTuple):
    """The state of one part. For a fault, the words say how to mend it."""

    verdict: Literal["ok", "note", "FAULT"]
    part: str
    words: str

    def __str__(self) -> str:
        return f"{self.verdict:5} {self.part}: {self.words}"


@dataclass(frozen=True)
class DeviceChoice:
    """The microphones, or the loudspeakers."""

    kind: Kind
    names: list[str]
    in_use: str
    asked_for: str
    """Empty when Maestro chooses by itself."""


class Checkup(Protocol):
    """Every call returns at once."""

    @property
    def level(self) -> float:
        """The microphone's recent peak, from 0 (60 dB down) to 1 (clipping)."""

    @property
    def searching(self) -> bool:
        """Whether it is chirping through the loudspeakers just now."""

    def findings(self) -> list[Finding]: ...

    def devices(self) -> list[DeviceChoice]: ...

    def choose(self, kind: Kind, name: str) -> None:
        """One of the names, or "" to let Maestro choose. It is kept in the settings. Raises Refused."""

    def search(self) -> None:
        """Has it chirp again, and say what it chose."""
