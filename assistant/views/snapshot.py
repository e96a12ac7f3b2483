"""All that a screen may show, at one instant. It holds no secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from assistant.games.displays import Board
from assistant.table.clock import Clock
from hardware.hotspot import Wifi


@dataclass(frozen=True)
class Invitation:
    """Where phones join."""

    address: str
    code: str
    wifi: Wifi | None = None
    """Maestro's own, while that is the network to join first."""


@dataclass(frozen=True)
class Standing:
    """What changes only with a reply. It is one and the same object until then, so a view can skip its work."""

    public: Mapping[str, Any]
    board: Board
    players: Sequence[str]
    call_names: Mapping[str, str]
    hints: Sequence[str]
    heard: str | None
    said: str
    asking: bool
    asleep: bool
    wake_word: str
    volume: Mapping[str, int]
    phones: Invitation | None


@dataclass(frozen=True)
class Snapshot:
    """The standing, and what changes by the moment."""

    standing: Standing
    now: float
    clock: Clock | None
    can_hear: bool
    attentive: bool
    """Whether speech needs no wake word just now."""

    @property
    def state(self) -> dict[str, Any]:
        """As `play --json` gives it."""
        return {**self.standing.public, "clock": self.clock and self.clock.public()}
