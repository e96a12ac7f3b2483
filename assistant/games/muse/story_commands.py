"""What players ask in the story's own words, from the set-up to the Epilogue."""

from dataclasses import dataclass

from assistant.games.commands import Query
from assistant.games.muse import commands as c
from assistant.games.muse.state import Step
from assistant.language.phrase import Command, Dictated


@dataclass(frozen=True)
class SetUp(Command):
    """Has Maestro lead the set-up."""


@dataclass(frozen=True)
class Skip(Command):
    """Moves on to the next step of the set-up, or the next teller of the Epilogue."""

    step: Step | None = None
    """The one to leave, if it was named."""


@dataclass(frozen=True)
class HaveCards(Command):
    """The table has a deck of its own."""


@dataclass(frozen=True)
class Jot(Dictated):
    """An idea for the brainstorm's list."""


@dataclass(frozen=True)
class UseJotted(Dictated):
    """Makes the idea that these words name the line being asked for."""


@dataclass(frozen=True)
class About(Dictated):
    """A move on the Question that these words name."""

    command: c.PlayCard | c.StartShowdown | c.Verdict | c.Own


@dataclass(frozen=True)
class CheckNamed(Dictated):
    """Checks off the line that these words name, or takes its checkmark away."""

    on: bool = True


@dataclass(frozen=True)
class Uncheck(Command):
    """Takes the checkmark from the line with exactly these words."""

    kind: str
    line: str


@dataclass(frozen=True)
class AllChecked(Command):
    """Every line has had its colour, so praise cards begin."""


@dataclass(frozen=True)
class EraseNamed(Dictated):
    """Removes the line that these words name."""


@dataclass(frozen=True)
class Change(Dictated):
    """Rewrites a line. The words are "this to that"."""


@dataclass(frozen=True)
class Rewrite(Dictated):
    """Gives new words to the line that has exactly the old ones."""

    kind: str
    line: str


@dataclass(frozen=True)
class Withdraw(Command):
    """Takes a Subplot off the table unanswered, if it still has these words and nobody has backed it."""

    question: int | None = None
    line: str | None = None


@dataclass(frozen=True)
class Title(Dictated):
    """Names the story."""


@dataclass(frozen=True)
class TellEpilogue(Dictated):
    """One player's part of the Epilogue; with no name, that of whoever has the floor."""

    player: str | None = None


@dataclass(frozen=True)
class TheEnd(Command):
    """Closes the Epilogue."""


@dataclass(frozen=True)
class ReadKind(Query):
    """Asks for every line of one kind, or for the brainstorm's ideas."""

    kind: str


@dataclass(frozen=True)
class ListStories(Query):
    """Asks which ready-made stories there are."""


@dataclass(frozen=True)
class TellAbout(Dictated, Query):
    """Asks what the sheet says of someone or something."""
