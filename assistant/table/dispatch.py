"""Finds who plans a command."""

from collections.abc import Callable
from typing import Any, TypeVar

from assistant.games.plan import Plan
from assistant.language.phrase import Command

C = TypeVar("C", bound=Command)


class Dispatch:
    """Each part of the table takes on its own kinds of command. The most particular kind wins."""

    def __init__(self, otherwise: Callable[[Command], Plan]):
        self._planners: dict[type, Callable[[Any], Plan]] = {Command: otherwise}

    def on(self, kind: type[C], planner: Callable[[C], Plan]) -> None:
        """A planner changes nothing. It returns a plan, or raises Refused or Question."""
        self._planners[kind] = planner

    def plan(self, command: Command) -> Plan:
        return next(self._planners[kind] for kind in type(command).__mro__ if kind in self._planners)(command)
