"""What players ask of a game of MacGuffin. A player of None means whoever is being called."""

from dataclasses import dataclass
from typing import Literal

from assistant.games.commands import Query
from assistant.games.macguffin.script import Place
from assistant.games.macguffin.state import Claim, Kind, Note, OwnMark
from assistant.language.phrase import Command

UNSAID = 0
"""The size of a chord that was claimed without one."""


@dataclass(frozen=True)
class Direct(Command):
    players: tuple[str, ...]
    """More than one if their top notes tie. None for "I", who must be asked."""


@dataclass(frozen=True)
class StartIn(Command):
    city: str | None


@dataclass(frozen=True)
class StartScene(Command): ...


@dataclass(frozen=True)
class EndScene(Command): ...


@dataclass(frozen=True)
class StartShowdown(Command): ...


@dataclass(frozen=True)
class SkipToDenouement(Command):
    confirmed: bool = False


@dataclass(frozen=True)
class PensDown(Command): ...


@dataclass(frozen=True)
class Declare(Command):
    note: Note
    player: str | None = None
    claims: tuple[Claim, ...] = ()
    overruling: bool = False
    """The player says that it is on the page, whatever the rules count there."""


@dataclass(frozen=True)
class Burn(Command):
    claims: tuple[Claim, ...]
    player: str | None = None
    overruling: bool = False


@dataclass(frozen=True)
class Afterthought(Command):
    """Claims with no name, no note and no "burn": perhaps the tail of the last player's declaration."""

    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Strike(Command):
    player: str
    kind: Kind
    target: str | None = None
    own: OwnMark | None = None
    count: int | None = None

    @property
    def name(self) -> str:
        return Claim(self.kind, own=self.own).name


@dataclass(frozen=True)
class Negate(Command):
    negates: bool
    player: str | None = None


@dataclass(frozen=True)
class Verdict(Command):
    place: Place
    player: str


@dataclass(frozen=True)
class Staff:
    number: int
    among_open: bool = False
    """As in "the second open staff"."""


@dataclass(frozen=True)
class Travel(Command):
    city: str | None = None
    staff: Staff | None = None


@dataclass(frozen=True)
class Toll(Command):
    pays: bool
    player: str | None = None


@dataclass(frozen=True)
class Correct(Command):
    what: Literal["desire", "liability"]
    player: str
    value: int


@dataclass(frozen=True)
class Adjust(Command):
    what: Literal["desire", "liability"]
    player: str
    by: int


@dataclass(frozen=True)
class ScenesLeft(Query): ...


@dataclass(frozen=True)
class WhoseTurn(Query): ...


@dataclass(frozen=True)
class WhoDirects(Query): ...


@dataclass(frozen=True)
class WhichScene(Query): ...


@dataclass(frozen=True)
class Liabilities(Query): ...


@dataclass(frozen=True)
class WhatIsLeft(Query):
    player: str | None = None


@dataclass(frozen=True)
class ScenesWon(Query):
    player: str | None = None


@dataclass(frozen=True)
class MayUse(Query):
    kind: Kind
    owner: str | None = None
    player: str | None = None
