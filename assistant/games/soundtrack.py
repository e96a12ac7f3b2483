"""How a game feels. What is played for that is the music's business."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Soundtrack:
    """What should be playing."""

    label: str
    player: str | None = None
    """Whose song. With nobody's, it is the song named like the label: "Calm", "Showdown" or "Climax"."""
    finale: bool = False
    under_talk: bool = False
    """Even a finale stays low if someone narrates over it."""
