"""The conversation around the table: open questions, confirmations, and what counts with no wake word."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Protocol

from assistant.errors import UserError
from assistant.games import commands as c
from assistant.games.game import Welcome
from assistant.games.plan import Plan, Question, Refused, confirm
from assistant.language.heard import Heard
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.storage.journal import Damaged, JournalError
from assistant.table.speech import say
from assistant.table.table import Table

log = logging.getLogger(__name__)

Status = Literal["done", "asked", "refused", "unknown", "notice"]
_FOR_THE_TABLE = (c.TableCommand, c.Answer, c.Query, c.Leave)
"""From a seat's phone, these count as said aloud."""


@dataclass(frozen=True)
class Response:
    """A reply as the table gets it: in words, with what caused it."""

    heard: str | None
    status: Status
    said: str
    alarm: str | None = None
    flourish: Sequence[Sequence[int]] = ()


class Phones(Protocol):
    """What the conversation needs of the phones' server."""

    @property
    def code(self) -> str: ...

    @property
    def address(self) -> str: ...

    def hand_over(self, seat: str) -> None: ...


class Dialogue:
    """Turns what was typed, tapped or heard into a response."""

    def __init__(self, table: Table):
        self.table = table
        self.asleep = False
        self.expecting = False
        """Whether an answer needs no wake word just now."""
        self.phones: Phones | None = None
        self.how_to_join = ""
        """Said before the phones' address, while they must join Maestro's own Wi-Fi."""
        self.may_power_off = self.powering_off = False
        self._question: Question | None = None
        self._asked_of: dict[str, tuple[Question, object]] = {}
        """What each seat's phone alone is being asked, and at which step of the game."""
        self._overruled: Command | None = None
        self._lone_name = ""
        self._last_said = ""
        self._failures = 0
        table.dispatch.on(c.Repeat, lambda _: Plan(self._last_said))
        table.dispatch.on(c.Help, lambda _: Plan(say("dialogue.help", examples="; or, ".join(table.hints[:2]))))
        table.dispatch.on(c.Overrule, self._overrule)
        table.dispatch.on(c.Listen, self._listen)
        table.dispatch.on(c.PowerOff, self._power_off)
        table.dispatch.on(c.TableCode, self._table_code)
        table.dispatch.on(c.HandOver, self._hand_over)

    @property
    def asking(self) -> bool:
        return self._question is not None

    @property
    def hints(self) -> Sequence[str]:
        return [f"an answer to “{self._question}”", "cancel"] if self._question else self.table.hints

    def open(self, greeting: str) -> Response:
        return self._reply(None, "notice", greeting)

    def typed(self, line: str) -> Response:
        self.asleep = False
        return self._respond(Heard(line, self.table.read(line)))

    def from_phone(self, seat: str | None, order: str | Command) -> tuple[Response, bool]:
        """The reply, and whether the table may have it. A seat's words are never passed on, nor why a move failed."""
        heard = f"({seat}'s phone)" if seat else order if isinstance(order, str) else "(a phone)"
        command = self.table.read(order) if isinstance(order, str) else order
        if isinstance(command, c.HandOver):
            return Response(heard, "refused", say("phones.at_the_table")), False
        if command is None:
            return Response(heard, "unknown", say("phones.not_understood")), False
        if seat and (asked := self._private_question(seat)):
            del self._asked_of[seat]
            if not (answered := asked.then(command)) and isinstance(command, c.No | c.Cancel):
                return Response(heard, "done", ""), False
            command = answered or command
        if not seat or isinstance(command, _FOR_THE_TABLE):
            if self._touches_a_secret(command):
                return Response(heard, "refused", say("phones.needs_seat")), False
            return self._respond(Heard(heard, command)), True
        try:
            said = self._obey(c.FromSeat(seat, command))
        except Refused as refusal:
            return Response(heard, "refused", self.table.wording.peek(refusal.reason)), False
        except Question as question:
            self._asked_of[seat] = question, self._step
            return Response(heard, "asked", self.table.wording.peek(question.text)), False
        # A lock says nothing, and leaves alone whatever the table is being asked.
        return (self._done(heard, said) if said else Response(heard, "done", "")), True

    def outcome_for(self, seat: str | None, command: Command) -> Plan | Question | Refused:
        """What `from_phone` would make of a command that answers no question."""
        if seat and not isinstance(command, _FOR_THE_TABLE):
            return self.table.outcome(c.FromSeat(seat, command))
        return Refused(say("phones.needs_seat")) if self._touches_a_secret(command) else self.table.outcome(command)

    def question_for(self, seat: str | None) -> Question | None:
        return (seat and self._private_question(seat)) or self._question

    def _private_question(self, seat: str) -> Question | None:
        question, step = self._asked_of.get(seat, (None, None))
        return question if step == self._step else None

    @property
    def _step(self) -> object:
        session = self.table.session
        return session and (session.id, session.game.controls.step(session.state))

    def hear(self, heard: Heard) -> Response | None:
        """None for speech that was not meant for the assistant."""
        command = heard.command
        if self.asleep:
            return self._respond(heard) if heard.woken and heard.sure and command == c.Listen(True) else None
        if heard.woken or (command and self.expects(command)):
            return self._respond(self._after_a_name(heard) or self._in_turn(heard))
        if self.expecting and isinstance(command, c.Name):
            self._lone_name = heard.text
        session = self.table.session
        if not (command and session and heard.standalone):
            return None
        welcome = session.game.welcome(session.state, command)
        if welcome is Welcome.NEVER:
            return None
        return self._respond(heard, check=welcome is Welcome.ASK_FIRST)

    def lapse(self) -> None:
        """Silence has answered: the question is dropped, and the wake word is needed again."""
        self._question, self.expecting, self._failures, self._lone_name = None, False, 0, ""

    def expects(self, command: Command) -> bool:
        """Whether the command answers what has just been asked."""
        if not self.expecting:
            return False
        if self._question and (isinstance(command, c.No | c.Mistake | c.Cancel) or self._question.then(command)):
            return True
        return self.table.answers(command) or bool(self._overruled and isinstance(command, c.Overrule))

    def _touches_a_secret(self, command: Command) -> bool:
        """Whether it does so itself, or by answering a question or overruling a refusal."""
        if self._question:
            command = self._question.then(command) or command
        if isinstance(command, c.Overrule) and self._overruled:
            command = self._overruled
        session = self.table.session
        return bool(session and session.game.secret(session.state, command))

    def _after_a_name(self, heard: Heard) -> Heard | None:
        """A name, a long pause and an answer may be one answer out of turn, or someone's aside and one in turn."""
        session, text = self.table.session, f"{self._lone_name} {heard.text}"
        if not (session and self._lone_name and (whole := self.table.read(text))):
            return None
        out_of_turn = session.game.in_turn(session.state, whole) != whole
        return Heard(text, whole, heard.woken, sure=False) if out_of_turn and not self.table.balks_at(whole) else None

    def _in_turn(self, heard: Heard) -> Heard:
        """A name is the easiest word to mishear. If it may have been that of the player being called, asks so."""
        session = self.table.session
        if not (session and heard.command):
            return heard
        likelier = session.game.in_turn(session.state, heard.command)
        return replace(heard, command=likelier, sure=False) if likelier in heard.rivals else heard

    def _respond(self, heard: Heard, check: bool = False) -> Response:
        command = heard.command
        if command is None:
            return self._reply(heard.text, "unknown", self._not_understood(), self._question)
        question = self._question
        if question and (answered := question.then(command)):
            if not heard.sure:
                return self._reply(heard.text, "asked", question.text, question)
            command = answered
        elif question and isinstance(command, c.No | c.Mistake | c.Cancel):
            return self._reply(heard.text, "done", self._dropped(misheard=not isinstance(command, c.Cancel)))
        elif question and isinstance(command, c.Answer | c.Repeat | c.Help):
            return self._reply(
                heard.text, "done" if isinstance(command, c.Repeat) else "asked", question.text, question
            )
        try:
            if check or not heard.sure:
                self._check(heard, command)
            said = self._obey(command)
        except Question as asked:
            return self._reply(heard.text, "asked", asked.text, asked)
        except Refused as refusal:
            self._overruled = refusal.overruled
            return self._reply(heard.text, "refused", refusal.reason)
        return self._done(heard.text, said)

    def _done(self, heard: str, reply: Reply) -> Response:
        self._failures = 0
        return replace(self._reply(heard, "done", reply), flourish=reply.flourish)

    def _check(self, heard: Heard, command: Command) -> None:
        """Asks before acting, unless the command would only ask or be refused anyway: one question is enough."""
        if not self.table.balks_at(command):
            session = self.table.session
            words = session.game.read_back(command) if session else ""
            # Said back as it stands, a question would sound like one put to the table.
            key = "dialogue.check_question" if isinstance(command, c.Query | c.TimeLeft | c.Help) else "dialogue.check"
            raise confirm(say(key, words=words or heard.text), command)

    def _obey(self, command: Command) -> Reply:
        try:
            return self.table.carry_out(command)
        except JournalError as error:
            log.error("%s", error)
            key = "dialogue.unsaved_damage" if isinstance(error, Damaged) else "dialogue.unsaved_disk"
            raise Refused(say(key)) from error
        except UserError as error:
            raise Refused(str(error)) from error
        finally:
            if not isinstance(command, c.Query | c.Repeat):
                self._overruled = None

    def _overrule(self, command: c.Overrule) -> Plan:
        if not self._overruled:
            raise Refused(say("dialogue.nothing_to_overrule"))
        return self.table.plan(self._overruled)

    def _listen(self, command: c.Listen) -> Plan:
        def effect() -> None:
            self.asleep = not command.on

        return Plan(say("dialogue.listening" if command.on else "dialogue.not_listening"), effect=effect)

    def _power_off(self, command: c.PowerOff) -> Plan:
        def effect() -> None:
            self.powering_off = True

        if not self.may_power_off:
            raise Refused(say("power.not_mine"))
        if not command.confirmed:
            raise confirm(say("power.confirm"), c.PowerOff(confirmed=True))
        return Plan(say("power.good_night"), effect=effect)

    def _table_code(self, command: c.TableCode) -> Plan:
        if not self.phones:
            raise Refused(say("phones.none"))
        code = say("phones.code", address=self.phones.address, digits=", ".join(self.phones.code))
        return Plan(Reply(self.how_to_join, code))

    def _hand_over(self, command: c.HandOver) -> Plan:
        if not self.phones:
            raise Refused(say("phones.none"))
        handed_over = say("phones.handed_over", player=command.player)
        return Plan(handed_over, effect=partial(self.phones.hand_over, command.player))

    def _not_understood(self) -> str:
        self._failures += 1
        if self._failures < 2:
            return say("dialogue.say_again")
        return say("dialogue.try_short", example=self.table.short_form)

    def _dropped(self, misheard: bool) -> str:
        if not self.table.calling:
            return say("dialogue.carry_on")
        return self._not_understood() if misheard else self.table.prompt

    def _reply(self, heard: str | None, status: Status, reply: str, question: Question | None = None) -> Response:
        said = self.table.wording.say(reply)
        self._question, self._lone_name = question, ""
        self.expecting = not self.asleep and (question is not None or self.table.calling)
        if status != "unknown":
            self._last_said = said or self._last_said
        return Response(heard, status, said)
