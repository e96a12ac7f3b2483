"""The conversation around the table: open questions, confirmations, and what counts with no wake word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Protocol

from assistant.games import commands as c
from assistant.games.game import Welcome
from assistant.games.plan import Dictation, Plan, Question, Refused, confirm
from assistant.games.players import Pronounce
from assistant.language.compound import steps, together
from assistant.language.heard import Heard
from assistant.language.meaning import LIKELY, Meaning
from assistant.language.phrase import Command, Dictated
from assistant.language.speech import Reply
from assistant.language.wordings import HELLO, NEGATED, OTHER, STORY, THANKS
from assistant.table import calling
from assistant.table.interpreter import Interpreter
from assistant.table.mending import Amend
from assistant.table.orders import Result, Speaker, is_about_a_guess
from assistant.table.roster import pronounce
from assistant.table.speech import say
from assistant.table.table import Table

Status = Literal["done", "asked", "refused", "unknown", "notice"]
_SHORTEST_STORY = 6
"""Words. Anything shorter after the wake word was more likely a command that went astray."""
_COURTESIES = {HELLO: "dialogue.hello", THANKS: "dialogue.welcome"}
_DECLINES = (c.No, c.Mistake, c.Cancel)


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
        self._aloud = Speaker(table, lambda: self._overruled)
        self._on_phones: dict[str | None, Speaker] = {}
        self._question: Question | None = None
        self._put_again: Question | None = None
        self._asked_of: dict[str, tuple[Question, object]] = {}
        """What each seat's phone alone is being asked, and at which step of the game."""
        self._overruled: Command | None = None
        self._overruled_at: object = None
        self._lone_name = ""
        self._last_said = ""
        table.dispatch.on(c.Repeat, lambda _: Plan(self._last_said))
        table.dispatch.on(c.Help, self._help)
        table.dispatch.on(c.Overrule, self._overrule)
        table.dispatch.on(Pronounce, self._pronounce)
        table.dispatch.on(c.Listen, self._listen)
        table.dispatch.on(c.PowerOff, self._power_off)
        table.dispatch.on(c.TableCode, self._table_code)
        table.dispatch.on(c.HandOver, self._hand_over)

    @property
    def asking(self) -> bool:
        return self._question is not None

    @property
    def dictating(self) -> bool:
        """Whether the answer that is expected may be long, with pauses."""
        return self.expecting and (isinstance(self._question, Dictation) if self._question else self._invited)

    @property
    def hints(self) -> Sequence[str]:
        return [f"an answer to “{self._question}”", "cancel"] if self._question else self.table.hints

    def open(self, greeting: str) -> Response:
        return self._aloud_reply(None, Result("done", greeting), "notice")

    def typed(self, line: str) -> Response:
        self.asleep = False
        return self._respond(line, self._meaning(Heard(line, None), self._aloud, self._question))

    def hear(self, heard: Heard) -> Response | None:
        """None for speech that was not meant for the assistant."""
        if self.asleep:
            command = heard.command or self.table.read(heard.text)
            return self.typed(heard.text) if heard.woken and heard.sure and command == c.Listen(True) else None
        if not heard.command and heard.transcribed:
            return self._transcribed(heard) if heard.woken or self.expecting else None
        command, session = heard.command, self.table.session
        if heard.woken or (command and self.expects(command)):
            heard = calling.after_a_name(self.table, self._lone_name, heard) or calling.in_turn(self.table, heard)
            found = Meaning(heard.command, heard.text if heard.command else OTHER, sure=heard.sure)
            return self._respond(heard.text, found)
        if self.expecting and isinstance(command, c.Name):
            self._lone_name = heard.text
        if not (command and session and heard.standalone):
            return None
        welcome = session.game.welcome(session.state, command)
        if welcome is Welcome.NEVER:
            return None
        return self._respond(heard.text, Meaning(command, heard.text, sure=heard.sure and welcome is Welcome.AT_ONCE))

    def from_phone(self, seat: str | None, order: str | Command) -> tuple[Response, bool]:
        """The reply, and whether the table may have it. A seat's words are never passed on, nor why a move failed."""
        heard = f"({seat}'s phone)" if seat else order if isinstance(order, str) else "(a phone)"
        speaker, question = self._on_phone(seat), self.question_for(seat)
        own_question = question is not self._question
        found = self._meaning(Heard(order, None), speaker, question) if isinstance(order, str) else Meaning(order, "")
        if not found.command:
            return Response(heard, "unknown", self.table.wording.peek(self._puzzled(found, speaker, question))), False
        self._asked_of.pop(seat or "", None)
        result = self._result(found, speaker, question)
        # A seat's guessed words are read back to it alone.
        if (
            result.private
            or (own_question and result.status != "done")
            or (seat and result.question and not found.sure)
        ):
            if seat and result.question:
                self._asked_of[seat] = result.question, self._step
            return Response(heard, result.status, self.table.wording.peek(result.reply)), False
        if own_question and isinstance(found.command, _DECLINES) and not (question and question.then(found.command)):
            return Response(heard, "done", ""), False
        # A lock says nothing, and leaves alone whatever the table is being asked.
        return (self._aloud_reply(heard, result) if result.reply else Response(heard, "done", "")), True

    def outcome_for(self, seat: str | None, command: Command) -> Plan | Question | Refused:
        """What `from_phone` would make of a command that answers no question."""
        return self._on_phone(seat).outcome(command)

    def question_for(self, seat: str | None) -> Question | None:
        question, step = self._asked_of.get(seat or "", (None, None))
        return question if question and step == self._step else self._question

    def lapse(self) -> None:
        """Silence has answered: the question is dropped, and the wake word is needed again."""
        self._question, self.expecting, self._lone_name = None, False, ""

    def expects(self, command: Command) -> bool:
        """Whether the command answers what has just been asked."""
        if not self.expecting:
            return False
        if self._question and (isinstance(command, _DECLINES) or self._question.then(command)):
            return True
        return self.table.answers(command) or bool(self._overruled and isinstance(command, c.Overrule))

    # From words to a result

    def _meaning(self, heard: Heard, speaker: Speaker, question: Question | None) -> Meaning:
        return Interpreter(self.table, speaker.outcome, speaker.memory, question).meaning(heard)

    def _transcribed(self, heard: Heard) -> Response | None:
        found = self._meaning(heard, self._aloud, self._question)
        if not found.command:
            story = found.gist == STORY and found.odds >= LIKELY and len(heard.text.split()) >= _SHORTEST_STORY
            addressed = heard.woken and heard.sure and not (story or heard.amid_talk) and found.gist != THANKS
            return self._respond(heard.text, found) if addressed else None
        if not heard.sure and not found.sure:
            return None
        if not heard.woken and not self._is_awaited(found):
            return None
        words = found.command.command if isinstance(found.command, Amend) else found.command
        response = self._respond(heard.text, replace(found, sure=found.sure and heard.sure))
        if isinstance(words, Dictated) and response.status == "done":
            self.table.keep_voice(words.text, heard.sound)
        return response

    def _is_awaited(self, found: Meaning) -> bool:
        """With no wake word, only an answer counts, or the mending of one. Anything else is the table's own talk."""
        assert found.command
        first = steps(found.command)[0][0]
        if isinstance(first, Amend) or (self.dictating and isinstance(first, Dictated)):
            return True
        if self._question and self._aloud.memory.is_like_the_last(first):
            return found.sure
        return self.expects(first) and (found.sure or (found.odds >= LIKELY and not first.is_answer))

    def _respond(self, heard: str, found: Meaning) -> Response:
        if found.command:
            return self._aloud_reply(heard, self._result(found, self._aloud, self._question))
        # A question is put once more, and no more; a guess that gets no yes was a bad one.
        again = self._question and self._question is not self._put_again and not is_about_a_guess(self._question)
        question = self._put_again = self._question if again else None
        if found.gist in _COURTESIES and found.odds >= LIKELY:
            prompt = question.text if question else self._call
            return self._aloud_reply(
                heard, Result("done", Reply(say(_COURTESIES[found.gist]), prompt=prompt), question)
            )
        puzzled = self._puzzled(found, self._aloud, question)
        return self._aloud_reply(heard, Result("refused", puzzled, question), "unknown")

    def _result(self, found: Meaning, speaker: Speaker, question: Question | None) -> Result:
        assert found.command
        (command, gist), *rest = steps(found.command, found.gist)
        if question and (answered := question.then(command)):
            if not found.sure:
                return Result("asked", question.text, question)
            return speaker.carry_out(together((answered, gist), *rest), gist, question)
        if question and isinstance(command, _DECLINES):
            return Result("done", self._dropped(misheard=not isinstance(command, c.Cancel)))
        if question and isinstance(command, c.Answer | c.Repeat | c.Help):
            return Result("done" if isinstance(command, c.Repeat) else "asked", question.text, question)
        if isinstance(command, c.Yes | c.No) and not found.sure and self.table.calling:
            return Result("asked", self.table.prompt)
        return (speaker.carry_out if found.sure else speaker.check)(found.command, found.gist)

    def _puzzled(self, found: Meaning, speaker: Speaker, question: Question | None) -> str:
        """Says that there was no command in it, and what fits the moment."""
        speaker.memory.missed()
        if question or not self.table.session:
            return Reply(say("dialogue.missed"), prompt=question.text if question else self.table.prompt)
        if found.gist == NEGATED and found.odds >= LIKELY:
            return say("dialogue.left_alone")
        nearest = Interpreter(self.table, speaker.outcome, speaker.memory, None).offer(found)
        return Reply(say("dialogue.missed"), say("dialogue.offer", example=nearest or self.table.short_form))

    def _dropped(self, misheard: bool) -> str:
        if not self.table.calling:
            return say("dialogue.carry_on")
        return say("dialogue.say_again") if misheard else self.table.prompt

    def _aloud_reply(self, heard: str | None, result: Result, status: Status | None = None) -> Response:
        said, status = self.table.wording.say(result.reply), status or result.status
        self._question, self._lone_name = result.question, ""
        self.expecting = not self.asleep and (result.question is not None or self.table.calling or self._invited)
        if status != "unknown":
            self._last_said = said or self._last_said
        moment = self.table.session and self.table.session.moment
        if status == "refused" or self._overruled_at is not moment:
            self._overruled, self._overruled_at = result.overruled, moment
        return Response(heard, status, said, flourish=Reply(result.reply).flourish)

    def _on_phone(self, seat: str | None) -> Speaker:
        return self._on_phones.setdefault(seat, Speaker(self.table, lambda: self._overruled, on_phone=True, seat=seat))

    @property
    def _call(self) -> str:
        """The prompt, if it waits for an answer."""
        return self.table.prompt if self.table.calling else ""

    @property
    def _invited(self) -> bool:
        session = self.table.session
        return bool(session and session.game.invites(session.state))

    @property
    def _step(self) -> object:
        session = self.table.session
        return session and (session.id, session.game.controls.step(session.state))

    # The commands that are about the conversation itself

    def _help(self, command: c.Help) -> Plan:
        session, examples = self.table.session, "; or, ".join(self.table.hints[:2])
        situation = session.game.situation(session.state) if session else ""
        return Plan(Reply(situation, say("dialogue.help", examples=examples), prompt="" if situation else self._call))

    def _overrule(self, command: c.Overrule) -> Plan:
        if not self._overruled:
            raise Refused(say("dialogue.nothing_to_overrule"))
        return self.table.plan(self._overruled)

    def _pronounce(self, command: Pronounce) -> Plan:
        table = self.table
        seated = table.session.seating.players if table.session else table.lobby.players
        return pronounce(table.preferences, seated, self._call, command)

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
