"""What players ask about a game of MacGuffin. A player of None means whoever is being called, or else the asker."""

from dataclasses import dataclass

from assistant.games.commands import Query
from assistant.games.macguffin.plays import Kind
from assistant.games.macguffin.state import Trait


@dataclass(frozen=True)
class AboutCharacter(Query):
    """One trait, or the whole character."""

    player: str | None = None
    trait: Trait | None = None


@dataclass(frozen=True)
class AboutStory(Query):
    """The answers to these scenes' questions; with none, the latest."""

    scenes: tuple[str, ...] = ()


@dataclass(frozen=True)
class LookUp(Query):
    """Whatever the table has said that holds these words."""

    text: str


@dataclass(frozen=True)
class ReadNotes(Query):
    """The latest notes."""


@dataclass(frozen=True)
class ReadLyric(Query):
    """The unspent lyrics of a known staff."""

    player: str | None = None


@dataclass(frozen=True)
class WhoLost(Query):
    """Who came last in the latest contest."""


@dataclass(frozen=True)
class OpenStaffs(Query):
    """The staffs that no locale has used."""


@dataclass(frozen=True)
class CanWin(Query):
    """Whether a player can still catch the leader; with none, who can."""

    player: str | None = None


@dataclass(frozen=True)
class HowItEnded(Query):
    """Who won, who was damaged and who died."""


@dataclass(frozen=True)
class Credits(Query):
    """Closes a finished game."""


@dataclass(frozen=True)
class CompareSheets(Query):
    """Whether the known sheets are a fair match."""


@dataclass(frozen=True)
class LocalColour(Query):
    """Something particular to a city; with none, to this one."""

    city: str | None = None


@dataclass(frozen=True)
class ScenesLeft(Query):
    """How much of the game is to come."""


@dataclass(frozen=True)
class WhoseTurn(Query):
    """What the game waits for."""


@dataclass(frozen=True)
class WhoDirects(Query):
    """Who the Director is."""


@dataclass(frozen=True)
class WhichScene(Query):
    """The scene's introduction."""


@dataclass(frozen=True)
class Liabilities(Query):
    """The size of each liability."""


@dataclass(frozen=True)
class WhatIsLeft(Query):
    """What a known sheet still holds."""

    player: str | None = None


@dataclass(frozen=True)
class ScenesWon(Query):
    """A player's best scenes."""

    player: str | None = None


@dataclass(frozen=True)
class MayUse(Query):
    """Whether the rules allow a claim now."""

    kind: Kind
    owner: str | None = None
    player: str | None = None
