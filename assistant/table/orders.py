"""Carries out what one speaker said, a step at a time, and keeps every secret from those with no right to it."""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from assistant.errors import UserError
from assistant.games import commands as c
from assistant.games.plan import Plan, Question, Refused, ask_who, confirm
from assistant.language.compound import Instead, Step, Unnamed, steps, together
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.storage.journal import Damaged, JournalError
from assistant.table import lobby
from assistant.table.mending import Amend, Memory, Said
from assistant.table.speech import say
from assistant.table.table import Table

log = logging.getLogger(__name__)

_FOR_THE_TABLE = (c.TableCommand, c.Answer, c.Query, c.Leave)
"""From a seat's phone, these count as said aloud."""


@dataclass(frozen=True)
class Result:
    """What came of an order. With several steps, it is done if any of them was."""

    status: Literal["done", "asked", "refused"]
    reply: str
    question: Question | None = None
    overruled: Command | None = None
    private: bool = False
    """Whether only the phone that sent the order may have the reply."""


class _Forbidden(Refused):
    """Not for a phone to ask. The table is not told that it did."""


class Speaker:
    """The table aloud or at its keyboard; or a phone, with or without a seat."""

    def __init__(
        self, table: Table, overruled: Callable[[], Command | None], on_phone: bool = False, seat: str | None = None
    ):
        """`overruled` gives what "overrule" would carry out."""
        self._table, self._overruled, self.on_phone, self.seat = table, overruled, on_phone, seat
        self.memory = Memory(table)

    def outcome(self, command: Command) -> Plan | Question | Refused:
        """What would come of a command. For another's secret it is always the same refusal."""
        try:
            return self._table.outcome(self._as_given(command))
        except _Forbidden as refusal:
            return refusal

    def is_private(self, command: Command) -> bool:
        """Whether any of it is a seat's own move."""
        plain = (step.command if isinstance(step, Amend) else step for step, _ in steps(command))
        return bool(self.seat) and not all(isinstance(step, _FOR_THE_TABLE) for step in plain)

    def check(self, command: Command, gist: str, answering: Question | None = None) -> Result:
        """Asks before acting, unless one command would only ask or be refused anyway: one question is enough."""
        parts = steps(command, gist)
        alone = len(parts) == 1 and not isinstance(command, Amend)
        if alone and (isinstance(command, Unnamed) or not isinstance(self.outcome(command), Plan)):
            return self.carry_out(command, gist, answering)
        self.memory.keep(Said(command.command if isinstance(command, Amend) else command, gist))
        read = [self._read_back(step) for step, _ in parts]
        words = ", then ".join(own or written(listed) for own, (_, listed) in zip(read, parts, strict=True))
        if isinstance(command, Amend):
            key = "dialogue.check_instead"
        elif isinstance(command, c.Query | c.TimeLeft | c.Help):
            key = "dialogue.check_question"  # said back as it stands, it would sound like one put to the table
        else:
            key = "dialogue.check" if all(read) else "dialogue.check_guess"
        question = confirm(say(key, words=words.rstrip(".!?")), Worded(command, gist))
        return Result("asked", question.text, question, private=self.is_private(command))

    def carry_out(self, command: Command, gist: str, answering: Question | None = None) -> Result:
        done: list[Reply] = []
        to_do = steps(command, gist)
        while to_do:
            step, words = to_do.pop(0)
            if isinstance(step, Worded):
                to_do[:0] = steps(step.command, step.gist)
                continue
            try:
                done.append(self._step(Said(step, words, answering)))
            except Question as asked:
                question = _followed_by(asked, to_do)
                result = Result("asked", asked.text, question, private=self.is_private(step))
                return _after(done, result)
            except Refused as refusal:
                private = isinstance(refusal, _Forbidden) or self.is_private(step)
                return _after(done, Result("refused", refusal.reason, overruled=refusal.overruled, private=private))
        return _after(done[:-1], Result("done", done[-1]))

    def _step(self, said: Said) -> Reply:
        command = said.command
        if isinstance(command, Amend):
            return self._amend(command, said)
        if isinstance(command, Instead):
            raise Refused(say("dialogue.nothing_to_mend"))
        if isinstance(command, Unnamed):
            choices = dict(command.choices)
            if self.seat not in choices:
                raise ask_who(
                    say("dialogue.who", words=written(said.gist)), lambda player: choices.get(player, command)
                )
            return self._step(replace(said, command=choices[self.seat]))
        self.memory.keep(said)
        return self._obey(self._as_given(command), said)

    def _amend(self, amend: Amend, said: Said) -> Reply:
        session = self._table.session
        if not session or session.last_change != amend.undoes:
            raise Refused(say("dialogue.too_late"))
        self._obey(c.Undo())
        try:
            return self._step(replace(said, command=amend.command))
        except (Question, Refused) as balk:
            self._obey(c.Redo())
            self.memory.keep(replace(said, command=amend.command, change=amend.undoes))
            if isinstance(balk, Question):
                raise _changed(balk, lambda command: replace(amend, command=command)) from None
            raise

    def _obey(self, command: Command, said: Said | None = None) -> Reply:
        try:
            plan = self._table.plan(command)
            reply = self._table.commit(plan)
        except JournalError as error:
            log.error("%s", error)
            key = "dialogue.unsaved_damage" if isinstance(error, Damaged) else "dialogue.unsaved_disk"
            raise Refused(say(key)) from error
        except UserError as error:
            raise Refused(str(error)) from error
        if said and plan.events:
            self.memory.keep(replace(said, change=plan.events[0]))
        return reply

    def _as_given(self, command: Command) -> Command:
        """Every command from a phone passes here, guessed, mended or one of several."""
        session = self._table.session
        if not self.on_phone:
            return command
        if isinstance(command, c.HandOver):
            raise _Forbidden(say("phones.at_the_table"))
        if self.seat and not isinstance(command, _FOR_THE_TABLE):
            return c.FromSeat(self.seat, command)
        meant = self._overruled() if isinstance(command, c.Overrule) else command
        if session and meant and session.game.secret(session.state, meant):
            raise _Forbidden(say("phones.needs_seat"))
        return command

    def _read_back(self, command: Command) -> str:
        session = self._table.session
        command = command.command if isinstance(command, Amend) else command
        return session.game.read_back(command) if session else lobby.read_back(command)


@dataclass(frozen=True)
class Worded(Command):
    """A command that waits for a yes, with the words that said it, by which it can still be mended."""

    command: Command
    gist: str


def is_about_a_guess(question: Question) -> bool:
    return isinstance(question.then(c.Yes()), Worded)


def written(listed: str) -> str:
    """A listed phrase, fit to be shown."""
    return re.sub(r"\bi\b", "I", listed)


def _followed_by(question: Question, rest: list[Step]) -> Question:
    return _changed(question, lambda command: together((command, ""), *rest)) if rest else question


def _changed(question: Question, change: Callable[[Command], Command]) -> Question:
    def then(answer: Command) -> Command | None:
        command = question.then(answer)
        return change(command) if command else None

    return type(question)(question.text, then)


def _after(done: list[Reply], last: Result) -> Result:
    """Only the last step's prompt is still to be answered."""
    if not done:
        return last
    earlier = (Reply(*reply.lines, flourish=reply.flourish) for reply in done)
    return replace(last, status="done", reply=Reply(*earlier, last.reply))
