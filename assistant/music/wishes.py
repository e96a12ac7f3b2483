"""What the table has asked of the music in this scene."""

from dataclasses import dataclass

from assistant.games.soundtrack import Ambience, Mood


@dataclass(frozen=True)
class Wishes:
    """They last until the next scene."""

    player: str | None = None
    songs: tuple[str, ...] = ()
    """To be played once each as written, before anything else."""
    mood: Mood | None = None
    nudge: float = 0.0
    """Added to the intensity."""
    ambience: Ambience | None = None
    no_ambience: bool = False
    no_band: bool = False
    hushed: bool = False
