"""Plans what starts and stops a session's clock."""

from collections.abc import Callable
from functools import partial

from assistant.games import commands as c
from assistant.games.plan import Plan
from assistant.table import clock
from assistant.table.session import Session
from assistant.table.speech import say


def plan(session: Session, command: c.ClockCommand) -> Plan:
    events, reply = clock.decide(session.clock, command)
    return Plan(reply, events, partial(_release, session) if isinstance(command, c.ResumeClock) else None)


def adjourn(hush: Callable[[], None], session: Session, command: c.Adjourn) -> Plan:
    def hold() -> None:
        session.save_clock()
        session.held = True
        hush()

    return Plan(say("game.closed" if session.game.over(session.state) else "game.adjourned"), effect=hold)


def _release(session: Session) -> None:
    session.held = False
