"""Plans what the game itself decides: moves, questions about it, and being taught it."""

from contextlib import suppress
from dataclasses import replace

from assistant.games import commands as c
from assistant.games.plan import Plan, Refused
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.table.events import Guided
from assistant.table.session import Session
from assistant.table.speech import say


def move(session: Session, command: Command, on_phones: frozenset[str] = frozenset()) -> Plan:
    game, state = session.game, session.state
    if session.idea_offered and isinstance(command, c.UseIdea | c.Yes):
        command = game.idea_taken(state, session.idea_offered) or command
    if isinstance(command, c.FromSeat) and not game.knows_seats:
        command = command.command
    events = game.decide(game.among_phones(state, on_phones), command)
    after = session.foresee(events)
    report = game.report(state, events, after.state)
    if not events:
        return Plan(report)
    lessons = [lesson for lesson in after.lessons if lesson not in Reply(report).lines]
    return Plan(Reply(report, *lessons, flourish=game.flourish(events, after.state)), events)


def query(session: Session, command: c.Query) -> Plan:
    return Plan(session.game.answer(session.state, command))


def idea(session: Session, command: c.Idea) -> Plan:
    request = replace(command, turn=session.ideas_given)

    def count() -> None:
        session.ideas_given += 1
        session.idea_offered = request

    return replace(query(session, request), effect=count)


def teach(session: Session, command: c.Teach) -> Plan:
    if not command.on:
        return Plan(say("game.on_your_own"), [Guided(False)])
    game, state = session.game, session.state
    events, words = [], session.prompt
    with suppress(Refused):  # it is too late for practice, or the game has none
        events = list(game.decide(state, c.Practise()))
        words = game.report(state, events, session.foresee(events).state)
    events.insert(0, Guided(True))
    return Plan(Reply(*session.foresee(events).lessons, words), events)
