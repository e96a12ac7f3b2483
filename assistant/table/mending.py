"""Remembers what a speaker last said, so that "sorry, I meant line five" can take its place."""

from dataclasses import dataclass, field, replace
from typing import Any

from assistant.games import commands as c
from assistant.games.events import Event
from assistant.games.plan import Question
from assistant.language.meaning import Meaning
from assistant.language.mending import changes_more_than_a_name, contrast_with, mended
from assistant.language.phrase import Command, Dictated
from assistant.table.table import Table


@dataclass(frozen=True)
class Amend(Command):
    """Takes back the last change, if it still begins with that event, and carries out a command in its place."""

    command: Command
    undoes: Event[Any] = field(compare=False)


@dataclass(frozen=True)
class Said:
    """A command, whether or not anything came of it."""

    command: Command
    gist: str
    answering: Question | None = None
    change: Event[Any] | None = None
    """The first event that it caused."""


class Memory:
    """One speaker's last command, and their last change to the game."""

    def __init__(self, table: Table):
        self._table = table
        self._last: Said | None = None
        self._last_change: Said | None = None
        self._missed = False

    def keep(self, said: Said) -> None:
        self._missed = False
        if not isinstance(said.command, c.Repeat | c.Help):
            self._last = said
            self._last_change = said if said.change else self._last_change

    def missed(self) -> None:
        """Something was not understood, so "I said" now brings that again, and mends nothing."""
        self._missed = True

    def was_asked_about(self, command: Command) -> bool:
        return bool(self._last and self._last.command == command and not self._last.change)

    def is_like_the_last(self, command: Command) -> bool:
        return bool(self._last and type(self._last.command) is type(command))

    def mend(self, text: str, meant: Meaning) -> Meaning:
        """What is meant by "I meant" and then `text`, which alone would mean `meant`."""
        if self._missed and meant.command and meant.sure:
            return meant
        for said in filter(None, (self._last, self._last_change)):
            if ways := self._ways(said, text, meant):
                command, gist = ways[0]
                if not said.change:
                    return Meaning(command, gist, sure=len(ways) == 1)
                if self._stands(said):
                    return Meaning(Amend(command, said.change), gist, sure=len(ways) == 1)
                return Meaning(command, gist, sure=False)
            if type(meant.command) is type(said.command):
                return meant
        last = self._last
        if meant.command and not meant.command.harmless and last and last.change and self._stands(last):
            return replace(meant, command=Amend(meant.command, last.change), sure=False)
        return meant

    def mend_by_contrast(self, text: str) -> Meaning | None:
        """As in "that was Vera, not Otto", if the last change named Otto."""
        said = self._last_change
        if not (said and said.change and self._stands(said)) or isinstance(said.command, Dictated):
            return None
        if not (words := contrast_with(self._table.language, said.gist, text)):
            return None
        found = self.mend(words, Meaning(None, text))
        return found if found.command else None

    def _ways(self, said: Said, text: str, meant: Meaning) -> list[tuple[Command, str]]:
        if said.answering and meant.command and (answered := said.answering.then(meant.command)):
            return [(answered, meant.gist)]
        if isinstance(said.command, Dictated) and said.command.harmless and meant.command:
            return []
        if meant.command and self._is_anothers(said, meant):
            return []
        return mended(self._table.language, said.command, said.gist, text, meant.command)

    def _is_anothers(self, said: Said, meant: Meaning) -> bool:
        """After Otto's note, "I meant Vera, line five" is about Vera's, and leaves his alone."""
        session = self._table.session
        if not (session and meant.command and said.change and self._stands(said)):
            return False
        if type(meant.command) is not type(said.command):
            return False
        game, before = session.game, session.moment_before.state
        if game.in_turn(before, meant.command) == meant.command and game.in_turn(before, said.command) == said.command:
            return not game.calling(before) and changes_more_than_a_name(self._table.language, said.gist, meant.gist)
        return changes_more_than_a_name(self._table.language, said.gist, meant.gist)

    def _stands(self, said: Said) -> bool:
        return bool(self._table.session and self._table.session.last_change == said.change)
