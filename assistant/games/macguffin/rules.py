"""A command in; events, a refusal or a question out."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.games.commands import FromSeat, GiveSheet, Leave, Number, Practise, UseIdea
from assistant.games.events import Event
from assistant.games.macguffin import burning, casting, seating, telling
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import events as e
from assistant.games.macguffin.flow import play_out
from assistant.games.macguffin.prompts import in_full, not_now
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import HouseRules, Means, Phase, State, Wait
from assistant.games.macguffin.ties import by_lot
from assistant.games.plan import Question, Refused, ask_who, confirm
from assistant.games.players import Join, Rename
from assistant.games.story import kept
from assistant.language.phrase import Command

_LONGEST_CITY = 60
_OF_A_PLAYER = (c.Declare, c.Burn, c.Toll, c.Negate, c.Describe, c.Step, c.ChooseStaffs)


def begin(players: Sequence[str], house_rules: HouseRules, seed: int) -> list[e.Fact]:
    return play_out(State(), [e.Began(tuple(players), house_rules, seed)])


def decide(state: State, command: Command) -> Sequence[Event[State]]:
    """Keeping the story leaves the game just as it was, so nothing follows from that."""
    seat, command = (command.seat, command.command) if isinstance(command, FromSeat) else (None, command)
    command = in_full(state, _as_from(seat, command) if seat else command)
    if (named := getattr(command, "player", None)) and named not in state.players and not isinstance(command, Join):
        raise Refused(say("refuse.no_such_player"))
    if isinstance(command, telling.COMMANDS):
        return telling.decide(state, command)
    return play_out(state, _from_seat(state, seat, command) if seat else _causes(state, command))


def among_phones(state: State, seats: frozenset[str]) -> State:
    return replace(state, phones=seats)


def secret(state: State, command: Command) -> bool:
    """A note or a burn for someone who chooses on a phone would replace their lock, or find out what is in it."""
    if isinstance(command, FromSeat | c.Withdraw):
        return True
    if isinstance(command, c.Declare | c.Burn | c.Afterthought):
        player = getattr(command, "player", None) or state.turn
        return player in state.locks or player in state.choosing
    return False


def _as_from(seat: str, command: Command) -> Command:
    """On a seated phone, "I" is that seat."""
    match command:
        case c.Afterthought(claims):
            return c.Burn(claims, seat)
        case c.Direct(()):
            return c.Direct((seat,))
    return replace(command, player=seat) if isinstance(command, _OF_A_PLAYER) and not command.player else command


def _from_seat(state: State, seat: str, command: Command) -> list[e.Fact]:
    match command:
        case c.Withdraw():
            return burning.withdraw(state, seat)
        case c.Declare(player=player) if player == seat and state.waiting is not Wait.DIRECTOR:
            return burning.lock(state, seat, command)
        case c.Declare(player=player) | c.Burn(player=player) if player != seat and secret(state, command):
            raise Refused(say("refuse.not_your_seat", player=player))
        case c.MendSheet(player) if player != seat:
            raise Refused(say("refuse.not_your_sheet", player=player))
    return _causes(state, command)


def _causes(state: State, command: Command) -> list[e.Fact]:
    match command:
        case GiveSheet(player, sheet):
            return [e.SheetGiven(player, sheet)]
        case c.DealSheets():
            return seating.deal(state)
        case c.ChooseStaffs():
            return [seating.choose_staffs(state, command)]
        case c.MendSheet():
            return [seating.mend_sheet(state, command)]
        case Practise():
            return [_practise(state, command)]
        case c.Direct(players):
            return [_direct(state, players)]
        case c.StartIn(city):
            if state.scene.entry.locale != 1:
                raise not_now(state, say("refuse.left_first_city"))
            return [e.Arrived("1.1", _city(city), staff=1)]
        case c.NameCity(city):
            return [_name_city(state, city)]
        case c.StartScene():
            return [_start(state)]
        case c.EndScene():
            if state.waiting is not Wait.NARRATION:
                raise not_now(state, say("refuse.not_telling"))
            return [e.NarrationEnded()]
        case c.StartShowdown():
            return [_showdown(state)]
        case c.SkipToDenouement():
            return [_skip(state, command)]
        case c.PensDown():
            if state.waiting is not Wait.CIRCLING:
                raise not_now(state, say("refuse.not_circling"))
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
            return [seating.leave(state, command)]
        case Join(str(player)):
            return seating.join(state, player)
        case Rename(str(player), str(name)):
            return [*telling.named(state, player), e.PlayerRenamed(player, name)]
        case c.Step():
            return seating.step(state, command)
        case c.SetGenre(genre):
            return [e.GenreChosen(genre)]
        case c.SetLyrics(on):
            return [e.LyricsAllowed(on)]
        case UseIdea():
            raise not_now(state, say("refuse.no_idea"))
    raise not_now(state, say("refuse.other_question" if state.called else "refuse.no_question"))


def _check_present(state: State, player: str) -> None:
    if player not in state.available:
        raise Refused(say("refuse.gone" if player in state.gone else "refuse.not_cast", player=player))


def _city(name: str | None) -> str | None:
    if name and len(name) > _LONGEST_CITY:
        raise Refused(say("refuse.long_city", most=_LONGEST_CITY))
    return kept(name) if name else None


def _name_city(state: State, city: str | None) -> e.Fact:
    if not (staff := state.staff_of(state.scene)):
        return _travel(state, c.Travel(city))
    first = next(scene for scene in state.scenes if scene.entry.locale == state.scene.entry.locale)
    return e.Arrived(first.number, _city(city), staff)


def _practise(state: State, command: Practise) -> e.Fact:
    """The guide has newcomers practise only on their own paper: a ready-made sheet may not be in front of them."""
    needless = state.sheets.keys() >= set(state.present) and not isinstance(command, c.Rehearse)
    if needless or state.scene.number != "1.1" or state.scene.phase is not Phase.PREPARING:
        raise not_now(state, say("refuse.no_rehearsal"))
    return e.Practised({})


def _direct(state: State, players: tuple[str, ...]) -> e.Fact:
    if state.scene.number != "1.1" or state.scene.phase is not Phase.PREPARING:
        raise not_now(state, say("refuse.script_directs"))
    if not players:
        raise ask_who(say("ask.who"), lambda name: c.Direct((name,)))
    for player in players:
        _check_present(state, player)
    return e.DirectorChosen(by_lot(state, players)[0], by_lot=len(players) > 1)


def _start(state: State) -> e.Fact:
    if state.waiting is not Wait.START:
        raise not_now(state, say("refuse.not_yet" if state.scene.phase is Phase.PREPARING else "refuse.started"))
    return e.SceneStarted({name: state.standing(name) for name in state.present})


def _showdown(state: State) -> e.Fact:
    finale = state.scene.number == DENOUEMENT
    if state.waiting is Wait.NARRATION:
        if finale:
            raise confirm(say("ask.end_showdown"), c.EndScene())
        return e.NarrationEnded()
    return _start(state) if finale else _skip(state, c.SkipToDenouement())


def _skip(state: State, command: c.SkipToDenouement) -> e.Fact:
    if state.scene.number == DENOUEMENT:
        raise not_now(state, say("refuse.is_denouement"))
    if state.scene.phase is not Phase.PREPARING:
        raise not_now(state, say("refuse.settle_first"))
    if not command.confirmed:
        raise confirm(say("ask.skip"), replace(command, confirmed=True))
    return e.Skipped(DENOUEMENT)


def _negate(state: State, command: c.Negate) -> e.Fact:
    if state.waiting is not Wait.NEGATION:
        finale = state.scene.number == DENOUEMENT
        raise not_now(state, say("refuse.no_negating" if finale else "refuse.nothing_to_negate"))
    leader = state.called[0]
    if command.player not in (None, leader):
        raise Refused(say("refuse.only_leader", player=leader))
    return e.NegationAnswered(leader, command.negates)


def _verdict(state: State, command: c.Verdict) -> e.Fact:
    scene, player = state.scene, command.player
    _check_present(state, player)
    if state.waiting is Wait.TIEBREAK and command.place is Place.FIRST:
        tie = scene.rounds[-1]
        if player not in tie.among:
            raise not_now(state, say("refuse.not_in_round", player=player))
        return e.RoundHeld(replace(tie, means=Means.VERDICT, scores={n: int(n == player) for n in tie.among}))
    if scene.phase is Phase.PREPARING or scene.outcome:
        raise not_now(state, say("refuse.no_scene"))
    if player not in scene.cast:
        raise Refused(say("refuse.not_cast", player=player))
    if command.place is not Place.FIRST:
        if state.waiting.value != command.place.value:
            raise not_now(state, say("refuse.no_such_place"))
        if player == scene.verdict[Place.FIRST]:
            raise not_now(state, say("refuse.won", player=player))
    return e.Placed(player, command.place)


def _travel(state: State, command: c.Travel) -> e.Fact:
    if state.waiting is not Wait.DESTINATION:
        raise not_now(state, say("refuse.no_travel"))
    free, staff = state.open_staffs, command.staff
    if staff is None and len(free) > 1:

        def with_staff(answer: Command) -> Command | None:
            if isinstance(answer, c.Travel):
                return replace(answer, city=answer.city or command.city)
            return replace(command, staff=c.Staff(answer.value)) if isinstance(answer, Number) else None

        raise Question(say("ask.which_staff", staffs=free), with_staff)
    staff = staff or c.Staff(free[0])
    if staff.among_open and 0 < staff.number <= len(free):
        return e.Arrived(state.scene.number, _city(command.city), free[staff.number - 1])
    if staff.among_open or staff.number not in free:
        raise Refused(
            say("refuse.few_staffs" if staff.among_open else "refuse.staff_used", staff=staff.number, staffs=free)
        )
    return e.Arrived(state.scene.number, _city(command.city), staff.number)


def _toll(state: State, command: c.Toll) -> e.Fact:
    scene = state.scene
    if scene.number == DENOUEMENT:
        raise not_now(state, say("refuse.last_toll"))
    # A latecomer may change their mind until the scene starts.
    player = command.player or (state.called[0] if state.waiting is Wait.TOLL else None)
    if player is None or state.waiting not in (Wait.TOLL, Wait.START):
        raise not_now(state, say("refuse.no_toll"))
    if player not in casting.latecomers(state):
        raise not_now(state, say("refuse.owes_no_toll", player=player))
    return e.TollAnswered(player, command.pays)


def _adjust(state: State, command: c.Adjust) -> e.Fact:
    value = getattr(state.standing(command.player), command.what) + command.by
    if command.what == "liability" and value < 1:
        raise Refused(say("refuse.least_liability"))
    if value < 0:
        raise Refused(say("refuse.least_desire", player=command.player))
    return e.Corrected(command.player, command.what, command.by)
