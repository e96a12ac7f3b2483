"""Plans changes to who sits at the table, and under what name."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from assistant.games.plan import Plan, Refused, ask_who, confirm
from assistant.games.players import Join, Pronounce, Rename
from assistant.language import roster
from assistant.language.names import closest
from assistant.language.speech import Reply
from assistant.language.words import spelled
from assistant.table import moves
from assistant.table.events import SeatAdded, SeatRenamed
from assistant.table.preferences import Preferences
from assistant.table.session import Session
from assistant.table.speech import say


def join(session: Session, command: Join) -> Plan:
    seated, seats = session.seating.players, session.game.seats
    player = _tidied(command.player, seated)
    if taken := _holder(player, seated):
        raise Refused(say("roster.seated", player=taken))
    if len(seated) == seats[-1]:
        raise Refused(say("roster.full", seats=seats[-1]))
    roster.check([*seated, player], seats)
    plan = moves.move(session, Join(player, confirmed=True))
    if not command.confirmed:
        key = "roster.confirm" if command.player else "roster.confirm_stranger"
        raise confirm(say(key, player=player), Join(player, confirmed=True))
    return replace(plan, events=[SeatAdded(player), *plan.events])


def rename(session: Session, command: Rename) -> Plan:
    seated = session.seating.players
    game, state = session.game, session.state
    if command.player is None and isinstance(called := game.in_turn(state, command), Rename):
        command = called
    if command.player is None:
        raise ask_who(say("roster.who"), lambda player: replace(command, player=player))
    if command.player not in seated:
        raise Refused(say("game.no_such_player"))
    name, others = _tidied(command.name, seated), [each for each in seated if each != command.player]
    if taken := name if name == command.player else _holder(name, others):
        raise Refused(say("roster.seated", player=taken))
    roster.check([*others, name], game.seats)
    events = [SeatRenamed(command.player, name), *game.decide(state, Rename(command.player, name))]
    after = session.foresee(events).state
    prompt = game.prompt(after) if game.calling(after) else ""
    return Plan(Reply(say("roster.renamed", old=command.player, new=name), prompt=prompt), events)


def pronounce(preferences: Preferences, seated: Sequence[str], prompt: str, command: Pronounce) -> Plan:
    sounds, player = " ".join(command.text.split()).strip(" .!?"), command.player
    if not spelled(sounds) or len(sounds) > roster.LONGEST_NAME:
        raise Refused(say("roster.no_sounds"))
    if not (player := player or closest(sounds, seated)):
        raise ask_who(say("roster.whose_name"), lambda player: replace(command, player=player))
    kept = {**preferences.settings.pronounce, player: sounds}
    reply = Reply(say("roster.pronounced", player=player), prompt=prompt)
    return Plan(reply, effect=partial(preferences.keep, "pronounce", kept))


def _tidied(name: str | None, seated: Sequence[str]) -> str:
    """A name that could not be made out gives way to a call-name."""
    if name is None:
        return next(spare for spare in roster.CALL_NAMES if not _holder(spare, seated))
    return " ".join(name.split())


def _holder(name: str, seated: Sequence[str]) -> str | None:
    return next((each for each in seated if (spelled(each) or each) == (spelled(name) or name)), None)
