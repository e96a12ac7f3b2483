"""Commands that stand for other commands, in any game."""

from dataclasses import dataclass, field

from assistant.language.phrase import Command, Dictated

Step = tuple[Command, str]
"""A command, and the listed phrase that says it."""


@dataclass(frozen=True)
class Together(Command):
    """Several commands in one breath."""

    commands: tuple[Command, ...]
    gists: tuple[str, ...] = field(compare=False)


@dataclass(frozen=True)
class Instead(Dictated):
    """Mends the last thing said: "sorry, I meant line five"."""


@dataclass(frozen=True)
class Unnamed(Command):
    """About a player who was not named, as in "I have to go". It holds what it would be for each."""

    choices: tuple[tuple[str, Command], ...]


def steps(command: Command, gist: str = "") -> list[Step]:
    if isinstance(command, Together):
        return list(zip(command.commands, command.gists, strict=True))
    return [(command, gist)]


def together(*parts: Step) -> Command:
    commands, gists = zip(*(step for part in parts for step in steps(*part)), strict=True)
    first: Command = commands[0]
    return Together(commands, gists) if len(commands) > 1 else first
