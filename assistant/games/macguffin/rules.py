"""A command in; events, a refusal or a question out."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.games.commands import FromSeat, GiveSheet, Leave, Number, Practise
from assistant.games.macguffin import burning, casting
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import events as e
from assistant.games.macguffin.flow import play_out
from assistant.games.macguffin.prompts import in_full, not_now, staffs
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.state import HouseRules, Means, Phase, State, Wait
from assistant.games.macguffin.ties import by_lot
from assistant.games.plan import Question, Refused, ask_who, check_leaving, confirm
from assistant.language.phrase import Command
from assistant.language.words import number


def begin(players: Sequence[str], house_rules: HouseRules, seed: int) -> list[e.Fact]:
    return play_out(State(), [e.Began(tuple(players), house_rules, seed)])


def decide(state: State, command: Command) -> list[e.Fact]:
    return play_out(state, _causes(state, in_full(state, command)))


def _causes(state: State, command: Command) -> list[e.Fact]:
    match command:
        case FromSeat(seat, c.Declare() as declared):
            return burning.lock(state, seat, declared)
        case FromSeat(_, said):
            return _causes(state, in_full(state, said))
        case GiveSheet(player, sheet):
            return [e.SheetGiven(player, sheet)]
        case Practise():
            if state.scene.number != "1.1" or state.scene.phase is not Phase.PREPARING:
                raise not_now(state, "This is no rehearsal.")
            return [e.Practised({})]
        case c.Direct(players):
            return [_direct(state, players)]
        case c.StartIn(city):
            if state.scene.entry.locale != 1:
                raise not_now(state, "We left the first city.")
            return [e.Arrived("1.1", city, staff=1)]
        case c.StartScene():
            return [_start(state)]
        case c.EndScene():
            if state.waiting is not Wait.NARRATION:
                raise not_now(state, "No scene is being told.")
            return [e.NarrationEnded()]
        case c.StartShowdown():
            return [_showdown(state)]
        case c.SkipToDenouement():
            return [_skip(state, command)]
        case c.PensDown():
            if state.waiting is not Wait.CIRCLING:
                raise not_now(state, "Nobody is circling.")
            return [e.Revealed()]
        case c.Declare():
            return burning.declare(state, command)
        case c.Burn():
            return burning.burn(state, command)
        case c.Afterthought():
            return burning.afterthought(state, command)
        case c.Strike():
            return burning.strike(state, command)
        case c.Negate():
            return [_negate(state, command)]
        case c.Verdict():
            return [_verdict(state, command)]
        case c.Travel():
            return [_travel(state, command)]
        case c.Toll():
            return [_toll(state, command)]
        case c.Correct(what, player, value):
            return [_adjust(state, c.Adjust(what, player, value - getattr(state.standing(player), what)))]
        case c.Adjust():
            return [_adjust(state, command)]
        case Leave():
            return [_leave(state, command)]
    raise not_now(state, "That wasn't the question." if state.called else "I didn't ask.")


def _check_present(state: State, player: str) -> None:
    if player in state.gone:
        raise Refused(f"{player} has left the game.")


def _direct(state: State, players: tuple[str, ...]) -> e.Fact:
    if state.scene.number != "1.1" or state.scene.phase is not Phase.PREPARING:
        raise not_now(state, "The Script picks the Director now.")
    if not players:
        raise ask_who("Who's that?", lambda name: c.Direct((name,)))
    for player in players:
        _check_present(state, player)
    return e.DirectorChosen(by_lot(state, players)[0], by_lot=len(players) > 1)


def _start(state: State) -> e.Fact:
    if state.waiting is not Wait.START:
        raise not_now(state, "Not yet." if state.scene.phase is Phase.PREPARING else "It's started.")
    return e.SceneStarted({name: state.standing(name) for name in state.present})


def _showdown(state: State) -> e.Fact:
    finale = state.scene.number == DENOUEMENT
    if state.waiting is Wait.NARRATION:
        if finale:
            raise confirm("The Showdown is on. End it and circle?", c.EndScene())
        return e.NarrationEnded()
    return _start(state) if finale else _skip(state, c.SkipToDenouement())


def _skip(state: State, command: c.SkipToDenouement) -> e.Fact:
    if state.scene.number == DENOUEMENT:
        raise not_now(state, "This is the Denouement.")
    if state.scene.phase is not Phase.PREPARING:
        raise not_now(state, "Settle this scene first.")
    if not command.confirmed:
        raise confirm("Skip ahead to the final Showdown?", replace(command, confirmed=True))
    return e.Skipped(DENOUEMENT)


def _negate(state: State, command: c.Negate) -> e.Fact:
    if state.waiting is not Wait.NEGATION:
        finale = state.scene.number == DENOUEMENT
        raise not_now(state, "Nobody negates in the Showdown." if finale else "There's nothing to negate.")
    leader = state.called[0]
    if command.player not in (None, leader):
        raise Refused(f"Only {leader} may negate, with the most Desire.")
    return e.NegationAnswered(leader, command.negates)


def _verdict(state: State, command: c.Verdict) -> e.Fact:
    scene, player = state.scene, command.player
    _check_present(state, player)
    if state.waiting is Wait.TIEBREAK and command.place is Place.FIRST:
        tie = scene.rounds[-1]
        if player not in tie.among:
            raise not_now(state, f"{player} isn't in this tie.")
        return e.RoundHeld(replace(tie, means=Means.VERDICT, scores={n: int(n == player) for n in tie.among}))
    if scene.phase is Phase.PREPARING or scene.outcome:
        raise not_now(state, "No scene is running.")
    if player not in scene.cast:
        raise Refused(f"{player} isn't in this scene.")
    if command.place is not Place.FIRST:
        if state.waiting.value != command.place.value:
            raise not_now(state, "I don't need that place.")
        if player == scene.verdict[Place.FIRST]:
            raise not_now(state, f"{player} won.")
    return e.Placed(player, command.place)


def _travel(state: State, command: c.Travel) -> e.Fact:
    if state.waiting is not Wait.DESTINATION:
        raise not_now(state, "Nobody travels now.")
    free, staff = state.open_staffs, command.staff
    if staff is None and len(free) > 1:

        def with_staff(answer: Command) -> Command | None:
            if isinstance(answer, c.Travel):
                return replace(answer, city=answer.city or command.city)
            return replace(command, staff=c.Staff(answer.value)) if isinstance(answer, Number) else None

        raise Question(f"Which staff: {staffs(state)}?", with_staff)
    staff = staff or c.Staff(free[0])
    if staff.among_open and staff.number <= len(free):
        return e.Arrived(state.scene.number, command.city, free[staff.number - 1])
    if staff.among_open or staff.number not in free:
        reason = "Not that many are open" if staff.among_open else f"Staff {number(staff.number)} isn't open"
        raise Refused(f"{reason}. Take {staffs(state)}.")
    return e.Arrived(state.scene.number, command.city, staff.number)


def _toll(state: State, command: c.Toll) -> e.Fact:
    scene = state.scene
    if scene.number == DENOUEMENT:
        raise not_now(state, "The last toll is no choice.")
    # A latecomer may change their mind until the scene starts.
    player = command.player or (state.called[0] if state.waiting is Wait.TOLL else None)
    if player is None or state.waiting not in (Wait.TOLL, Wait.START):
        raise not_now(state, "No toll is due.")
    if player not in casting.latecomers(state):
        raise not_now(state, f"{player} owes no toll.")
    return e.TollAnswered(player, command.pays)


def _adjust(state: State, command: c.Adjust) -> e.Fact:
    value = getattr(state.standing(command.player), command.what) + command.by
    if command.what == "liability" and value < 1:
        raise Refused("A liability is at least one.")
    if value < 0:
        raise Refused(f"{command.player} hasn't that much Desire.")
    return e.Corrected(command.player, command.what, command.by)


def _leave(state: State, command: Leave) -> e.Fact:
    if state.ending:
        raise Refused("The game is over. Anyone may go.")
    check_leaving(command, state.present)
    return e.PlayerLeft(command.player)
