"""Who is at the table, and with which sheet: arriving, stepping out, leaving, and being dealt a character."""

from dataclasses import replace

from assistant.games.commands import Leave
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import events as e
from assistant.games.macguffin import places
from assistant.games.macguffin.script import DENOUEMENT, Casting
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import Phase, State, Wait
from assistant.games.plan import Refused, ask_who, check_leaving
from assistant.sheets import troupe
from assistant.sheets.mending import mend


def join(state: State, player: str) -> list[e.Fact]:
    """At a table of ready-made characters, a late arrival gets one too."""
    if state.scene.number == DENOUEMENT and state.scene.phase is not Phase.PREPARING:
        raise Refused(say("refuse.too_late_to_join"))
    ready_made = all(name in state.sheets and troupe.role(state.sheets[name]) for name in state.present)
    return [e.PlayerJoined(player), *(_dealt(state, [player]) if ready_made else ())]


def leave(state: State, command: Leave) -> e.Fact:
    if state.ending:
        raise Refused(say("refuse.over_to_leave"))
    check_leaving(command, (*state.present, *state.arriving) if command.player in state.arriving else state.present)
    return e.PlayerLeft(command.player)


def step(state: State, command: c.Step) -> list[e.Fact]:
    scene, player = state.scene, command.player
    if player is None:
        raise ask_who(say("ask.who"), lambda name: replace(command, player=name))
    if player not in state.present:
        raise Refused(say("refuse.gone_for_good" if player in state.gone else "refuse.not_cast", player=player))
    if not command.out:
        return _step_back(state, player)
    if player in scene.away:
        raise Refused(say("refuse.already_out", player=player))
    if scene.number == DENOUEMENT:
        raise Refused(say("refuse.all_in_showdown"))
    if scene.play(player).note:
        raise Refused(say("refuse.too_late"))
    if len(state.available) == 2:
        raise Refused(say("refuse.takes_two"))
    return [e.Stepped(player, out=True)]


def _step_back(state: State, player: str) -> list[e.Fact]:
    scene, back = state.scene, e.Stepped(player, out=False)
    if scene.phase is Phase.PREPARING or player not in scene.away:
        return [back]
    if scene.phase is Phase.REVEAL or scene.entry.casting is not Casting.EVERYONE:
        raise Refused(say("refuse.next_scene", player=player))
    return [back, e.CastChosen(back.apply(state).available)]


def deal(state: State) -> list[e.Fact]:
    if not (lacking := [name for name in state.players if name not in state.sheets and name not in state.gone]):
        raise Refused(say("refuse.all_have_sheets"))
    practising = state.waiting is Wait.DIRECTOR and state.practice is not None
    return [*_dealt(state, lacking), *([e.Practised(None)] if practising else [])]


def choose_staffs(state: State, command: c.ChooseStaffs) -> e.Fact:
    if (player := command.player) is None:
        raise ask_who(say("ask.whose"), lambda name: replace(command, player=name))
    if player not in state.sheets:
        raise Refused(say("refuse.paper_staffs", player=player))
    if any(player in scene.plays for scene in state.scenes):
        raise Refused(say("refuse.staffs_in_use", player=player))
    return e.SheetGiven(player, state.sheets[player].choosing(command.numbers))


def mend_sheet(state: State, command: c.MendSheet) -> e.Fact:
    player, number = command.player, command.staff
    if player not in state.sheets:
        raise Refused(say("sheet.paper", player=player))
    before = state.sheets[player]
    after = mend(before, number, command.mend)
    return e.SheetMended(player, after, number, places.moves(before.staff(number), after.staff(number)))


def _dealt(state: State, players: list[str]) -> list[e.Fact]:
    """Whoever shares a character's name gets that one."""
    taken = set(map(troupe.role, state.sheets.values()))
    free = {role: sheet for role, sheet in troupe.characters().items() if role not in taken}
    namesakes = {player: free.pop(player) for player in players if player in free}
    return [e.SheetGiven(player, namesakes.get(player) or free.pop(next(iter(free)))) for player in players]
