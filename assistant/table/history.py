"""Plans undo and redo."""

from typing import Any

from assistant.games import commands as c
from assistant.games.events import Event
from assistant.games.plan import Plan, Refused, confirm
from assistant.language.speech import Reply
from assistant.table.events import TableEvent
from assistant.table.session import Moment, Session
from assistant.table.speech import say


def undo(session: Session, command: c.Undo) -> Plan:
    undone = say("history.undone", what=_last_change(session))
    return Plan(Reply(undone, prompt=_prompt_at(session, session.moment_before)), effect=session.undo)


def redo(session: Session, command: c.Redo) -> Plan:
    if not (events := session.last_undone):
        raise Refused(say("history.nothing_to_redo"))

    def effect() -> None:
        session.redo()

    redone = say("history.redone", what=_recalled(session, events[0]))
    return Plan(Reply(redone, prompt=_prompt_at(session, session.foresee(events))), effect=effect)


def offer_undo(session: Session, command: c.Mistake) -> Plan:
    raise confirm(say("history.offer_undo", what=_last_change(session)), c.Undo())


def _prompt_at(session: Session, moment: Moment) -> str:
    """Only if it is news, or calls on someone."""
    prompt = session.game.prompt(moment.state)
    return prompt if prompt != session.prompt or session.game.calling(moment.state) else ""


def _last_change(session: Session) -> str:
    if not (event := session.last_change):
        raise Refused(say("history.nothing_to_undo"))
    return _recalled(session, event)


def _recalled(session: Session, event: Event[Any]) -> str:
    return say(f"history.{event.about}") if isinstance(event, TableEvent) else session.game.recall(event)
