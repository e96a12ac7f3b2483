"""What players do in a game of MacGuffin. A player of None means whoever is being called."""

from dataclasses import dataclass
from typing import Literal

from assistant.games.commands import Answer, Practise
from assistant.games.macguffin.plays import Claim, Kind, Note, OwnMark
from assistant.games.macguffin.script import Place
from assistant.games.macguffin.state import GenreName, Trait
from assistant.language.phrase import Command, Dictated
from assistant.sheets.mending import Mend

UNSAID = 0
"""The size of a chord that was claimed without one."""


@dataclass(frozen=True)
class Direct(Command):
    """Names the first Director."""

    players: tuple[str, ...]
    """More than one if their top notes tie. None for "I", who must be asked."""


@dataclass(frozen=True)
class StartIn(Command):
    """Names the first city."""

    city: str | None


@dataclass(frozen=True)
class NameCity(Command):
    """Mends the name of the city that the story is in."""

    city: str | None


@dataclass(frozen=True)
class StartScene(Command):
    """Begins the telling."""


@dataclass(frozen=True)
class EndScene(Command):
    """Ends the telling."""


@dataclass(frozen=True)
class StartShowdown(Command):
    """Starts the last scene, ends any other's telling, or offers to skip ahead."""


@dataclass(frozen=True)
class SkipToDenouement(Command):
    """Leaves out the scenes before the last."""

    confirmed: bool = False


@dataclass(frozen=True)
class PensDown(Command):
    """Ends the circling."""


@dataclass(frozen=True)
class Pick:
    """A note named for the sheet to find: "my highest", "a G", "the low G"."""

    end: Literal["high", "middle", "low"] | None = None
    letter: str = ""


@dataclass(frozen=True)
class Withdraw(Command):
    """Takes back a phone's lock. It means something only from that seat."""


@dataclass(frozen=True)
class Declare(Command):
    """Plays a note, with its bumps and drops."""

    note: Note
    player: str | None = None
    claims: tuple[Claim, ...] = ()
    overruling: bool = False
    """The player says that it is on the page, whatever the rules count there."""
    pick: Pick | None = None
    """Stands in for the note."""


@dataclass(frozen=True)
class Burn(Command):
    """Makes claims aloud, apart from a note."""

    claims: tuple[Claim, ...]
    player: str | None = None
    overruling: bool = False


@dataclass(frozen=True)
class Afterthought(Command):
    """Claims with no name, no note and no "burn": perhaps the tail of the last player's declaration."""

    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Strike(Command):
    """Removes a claim that the story did not earn."""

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
    """The leader's answer to their liability's drop."""

    negates: bool
    player: str | None = None


@dataclass(frozen=True)
class Verdict(Command):
    """Places a player, with no arithmetic."""

    place: Place
    player: str


@dataclass(frozen=True)
class Staff:
    """A staff, as it was named."""

    number: int
    among_open: bool = False
    """As in "the second open staff"."""


@dataclass(frozen=True)
class Travel(Command):
    """Picks the next city and staff."""

    city: str | None = None
    staff: Staff | None = None


@dataclass(frozen=True)
class Toll(Command):
    """A latecomer pays, or sits out."""

    pays: bool
    player: str | None = None


@dataclass(frozen=True)
class Correct(Command):
    """Sets a figure by hand."""

    what: Literal["desire", "liability"]
    player: str
    value: int


@dataclass(frozen=True)
class Adjust(Command):
    """Moves a figure by hand."""

    what: Literal["desire", "liability"]
    player: str
    by: int


@dataclass(frozen=True)
class City(Answer):
    """A city's name, and no more."""

    city: str


@dataclass(frozen=True)
class Rehearse(Practise):
    """Practice that the table asked for, and so gets even if every sheet is known."""


@dataclass(frozen=True)
class Describe(Dictated):
    """Writes on a character."""

    player: str | None = None
    trait: Trait = "description"


@dataclass(frozen=True)
class TakeDown(Command):
    """Says that words are coming: the latest scene's answer, or a note."""

    what: Literal["answer", "note"]


@dataclass(frozen=True)
class MakeCharacters(Command):
    """Has Maestro go round the table for whatever the characters lack, or stop."""

    on: bool = True


@dataclass(frozen=True)
class LeaveBlank(Command):
    """Passes over what is being asked about a character."""


@dataclass(frozen=True)
class DealSheets(Command):
    """Gives a ready-made character to everyone whose sheet is not known."""


@dataclass(frozen=True)
class ChooseStaffs(Command):
    """Picks a known sheet's five staffs, numbered as `maestro sheet` lists them."""

    numbers: tuple[int, ...]
    player: str | None = None


@dataclass(frozen=True)
class MendSheet(Command):
    """Corrects what was read from a picture, on one of the five staffs."""

    player: str
    staff: int
    mend: Mend


@dataclass(frozen=True)
class Step(Command):
    """A player steps out for this scene, or comes back."""

    out: bool
    player: str | None = None


@dataclass(frozen=True)
class SetGenre(Command):
    """Changes the words that the game is told in."""

    genre: GenreName


@dataclass(frozen=True)
class SetLyrics(Command):
    """Allows lyrics, or bars them."""

    on: bool
