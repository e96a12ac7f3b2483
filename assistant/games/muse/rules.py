"""A command in; events, a refusal or a question out."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.games import players
from assistant.games.commands import Cancel, FromSeat, GiveSheet, Leave, No, Practise, UseIdea, Yes
from assistant.games.events import Event
from assistant.games.muse import auction, corrections, epilogue, light, setup, showdown, story, subplots, turns
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import story_commands as s
from assistant.games.muse import story_events as told
from assistant.games.muse.move import Move
from assistant.games.muse.prompts import in_full
from assistant.games.muse.speech import say
from assistant.games.muse.state import HouseRules, State, Step
from assistant.games.plan import Refused, ask_who
from assistant.games.story import GiveAnswer, NoteTaken, RewordNote, TakeNote, kept, reword
from assistant.language.phrase import Command

_OF_THE_SHEET = (c.Write, c.Erase, s.EraseNamed, s.Change, s.Rewrite, s.CheckNamed, c.Check, s.Uncheck, s.AllChecked)
_OF_THE_TELLING = (TakeNote, RewordNote, GiveAnswer, s.Title, s.TellEpilogue, s.TheEnd, players.Rename)
_OF_A_HAND = (c.Draw, c.Check, s.CheckNamed, c.PlayCard, c.PlaceBid, c.Match, c.TurnTide, c.Discard, c.CancelThat)


def begin(players: Sequence[str], house_rules: HouseRules, seed: int) -> list[Event[State]]:
    move = Move(State())
    move.do(e.Began(tuple(players), house_rules, seed))
    setup.deal_hands(move)
    return move.events


def decide(state: State, command: Command) -> list[Event[State]]:
    move = Move(state, command.seat if isinstance(command, FromSeat) else None)
    command = in_full(state, command.command if isinstance(command, FromSeat) else command)
    if isinstance(command, s.UseJotted):
        command = story.jotted_line(move, command.text)
    if isinstance(command, _OF_THE_TELLING) or (state.over and isinstance(command, s.Skip)):
        _tell(move, command)
    elif isinstance(command, _OF_THE_SHEET):
        _write(move, command)
    elif state.over:
        raise move.refusal("")
    else:
        _carry_out(move, subplots.meant(move, command) if isinstance(command, s.About) else command)
    auction.pay_if_due(move, state)
    setup.advance(move)
    return move.finish()


def among_phones(state: State, seats: frozenset[str]) -> State:
    return replace(state, phones=seats)


def secret(state: State, command: Command) -> bool:
    """Whether it would play a hand that only its own phone sees. Even a refusal would tell what is not in one."""
    command = in_full(state, command.command if isinstance(command, s.About) else command)
    cancels = isinstance(command, Cancel) and state.takeover is not None
    return state.deal == "secret" and (isinstance(command, _OF_A_HAND) or cancels)


def _tell(move: Move, command: Command) -> None:
    match command:
        case TakeNote(text):
            move.do(NoteTaken(kept(text), str(len(move.state.results) + 1 if move.state.narrator else 0)))
        case RewordNote():
            move.do(reword(move.state.told, command))
        case GiveAnswer():
            epilogue.give_answer(move, command)
        case s.Title(text):
            move.do(told.Titled(kept(text)))
        case s.TellEpilogue():
            epilogue.tell(move, command)
        case s.Skip():
            epilogue.finish_part(move)
        case s.TheEnd():
            epilogue.end(move)
        case players.Rename(str(player), str(name)):
            move.do(told.Renamed(player, name))


def _write(move: Move, command: Command) -> None:
    match command:
        case c.Write(kind, text):
            story.write(move, kind, text)
        case c.Erase(kind, place, line):
            story.erase(move, kind, place, line)
        case s.EraseNamed(text):
            story.erase_named(move, text)
        case s.Change(text):
            story.change(move, text)
        case s.Rewrite():
            story.rewrite(move, command)
        case c.Check(kind, place, line):
            story.check(move, kind, place, line)
        case s.CheckNamed():
            story.check_named(move, command)
        case s.Uncheck():
            story.uncheck(move, command)
        case s.AllChecked():
            story.check_all(move)


def _carry_out(move: Move, command: Command) -> None:
    state = move.state
    match command:
        case s.SetUp() | Practise():
            setup.lead(move)
        case s.Skip(step) if step not in (None, state.step, state.exercise):
            raise move.refusal(say("setup.other_step"))
        case s.Skip() if state.just_raised and state.awaits_words and not state.step:
            subplots.set_words(move, state.just_raised, "", "changed")
        case s.Skip() if not state.narrator:
            setup.skip(move)
        case No() if state.step is Step.REVIEW:
            setup.revise(move)
        case Yes() | No() if state.step:
            pass  # the prompt is given again
        case s.HaveCards():
            setup.have_cards(move)
        case c.DealCards():
            setup.deal(move, command)
        case c.PlayLight(on):
            setup.choose_way(move, on)
        case c.Exercise():
            setup.exercise(move, command)
        case s.Jot(text):
            setup.jot(move, text)
        case UseIdea():
            raise move.refusal(say("idea.none_offered"))
        case c.ChooseStory(title, confirmed):
            story.choose(move, title, confirmed)
        case c.Word():
            subplots.word(move, command)
        case c.Raise(text):
            subplots.raise_question(move, text)
        case s.Withdraw():
            subplots.withdraw(move, command)
        case c.NoMoreQuestions():
            subplots.close_questions(move)
        case c.Climax():
            subplots.bring_on_climax(move)
        case c.TimeOut(on):
            move.do(e.TimeOutSet(on))
        case c.Narrate(player):
            turns.narrate(move, player)
        case c.Volunteer():
            if not move.seat:
                raise ask_who(say("turn.who"), c.Narrate)
            turns.narrate(move, move.seat)
        case c.EndTurn():
            move.narrator()
            move.pass_turn()
        case Leave():
            corrections.leave(move, command)
        case players.Join(str(player)):
            corrections.arrive(move, player)
        case GiveSheet():
            raise Refused(say("refuse.sheet_music"))
        case _ if state.light:
            _play_light(move, command)
        case _:
            _play(move, command)


def _play_light(move: Move, command: Command) -> None:
    match command:
        case c.StartShowdown(question):
            light.call(move, question)
        case c.Verdict():
            light.verdict(move, command)
        case c.CancelThat() | Cancel():
            light.call_off(move)
        case _ if isinstance(command, light.UNCOUNTED):
            raise Refused(say("light.uncounted"))
        case _:
            raise move.refusal(say("refuse.unasked"))


def _play(move: Move, command: Command) -> None:
    match command:
        case c.Draw() | c.PlayCard() | c.PlayToken() if command.player not in (None, move.narrator()):
            raise Refused(say("turn.not_theirs", narrator=move.state.narrator, player=command.player))
        case c.Draw(reason):
            turns.draw(move, reason)
        case c.PlayCard():
            turns.play_card(move, command)
        case c.PlayToken(side):
            turns.play_token(move, side)
        case c.Discard():
            turns.discard(move, command)
        case c.JumpIn(on_support):
            auction.jump_in(move, on_support)
        case c.PlaceBid():
            auction.bid(move, command)
        case c.Match():
            auction.match(move, command)
        case c.CloseBids(declining):
            auction.close(move, declining)
        case c.CancelThat() | Cancel(outright=True):
            auction.cancel(move)
        case c.LetItStand() | Cancel():
            auction.let_stand(move)
        case c.StartShowdown(question):
            showdown.call(move, question)
        case c.Reveal():
            showdown.reveal(move)
        case c.Show(side, card):
            showdown.show(move, side, card)
        case c.TurnTide():
            showdown.turn_tide(move, command)
        case c.Join(supporters):
            showdown.join(move, supporters)
        case c.Verdict():
            showdown.verdict(move, command)
        case c.NoTakers():
            showdown.close(move)
        case c.TakeToken():
            corrections.take_token(move, command)
        case c.TopUp():
            corrections.top_up(move)
        case c.Own():
            corrections.own(move, command)
        case c.SetHolding():
            corrections.set_holding(move, command)
        case c.SetSheet():
            corrections.set_sheet(move, command)
        case _:
            raise move.refusal(say("refuse.unasked"))
