"""A command in; events, a refusal or a question out."""

from collections.abc import Sequence

from assistant.games.commands import Cancel, FromSeat, GiveSheet, Leave
from assistant.games.muse import auction, cards, corrections, showdown, story, turns
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse.move import Move
from assistant.games.muse.prompts import in_full
from assistant.games.muse.state import HouseRules, State, Wait, hand
from assistant.games.plan import Refused, ask_who, confirm
from assistant.language.phrase import Command

_FIRST_HAND = 3


def begin(players: Sequence[str], house_rules: HouseRules, seed: int) -> list[e.Fact]:
    move = Move(State())
    move.do(e.Began(tuple(players), house_rules, seed))
    _deal_hands(move)
    return move.events


def decide(state: State, command: Command) -> list[e.Fact]:
    move = Move(state, command.seat if isinstance(command, FromSeat) else None)
    if state.over:
        raise move.refusal("")
    _carry_out(move, in_full(state, command.command if isinstance(command, FromSeat) else command))
    return move.finish()


def _carry_out(move: Move, command: Command) -> None:
    match command:
        case c.Exercise(which):
            move.during(Wait.STORY, otherwise="The story has started.")
            move.do(e.ExerciseBegan(which))
        case c.DealCards():
            _deal(move, command)
        case c.ChooseStory(title):
            story.choose(move, title)
        case c.Write(kind, text):
            story.write(move, kind, text)
        case c.Erase(kind, place):
            story.erase(move, kind, place)
        case c.Check(kind, place):
            story.check(move, kind, place)
        case c.Word():
            story.word(move, command)
        case c.Raise(text):
            story.raise_question(move, text)
        case c.NoMoreQuestions():
            story.close_questions(move)
        case c.Climax():
            if move.state.climax or not move.state.narrator:
                raise move.refusal("This is the Climax." if move.state.climax else "Not yet.")
            move.do(e.ClimaxCame())
        case c.TimeOut(on):
            move.do(e.TimeOutSet(on))
        case c.Narrate(player):
            turns.narrate(move, player)
        case c.Volunteer():
            if not move.seat:
                raise ask_who("Who's that?", c.Narrate)
            turns.narrate(move, move.seat)
        case c.Draw() | c.PlayCard() | c.PlayToken() if command.player not in (None, move.narrator()):
            raise Refused(f"It's {move.state.narrator}'s turn. If it isn't, say: {command.player} narrates.")
        case c.Draw(reason):
            turns.draw(move, reason)
        case c.PlayCard():
            turns.play_card(move, command)
        case c.PlayToken(side):
            turns.play_token(move, side)
        case c.EndTurn():
            move.narrator()
            move.pass_turn()
        case c.Discard():
            turns.discard(move, command)
        case c.JumpIn(on_support):
            auction.jump_in(move, on_support)
        case c.PlaceBid():
            auction.bid(move, command)
        case c.Match():
            auction.match(move, command)
        case c.CloseBids():
            auction.close(move)
        case c.CancelThat() | Cancel():
            auction.cancel(move)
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
        case c.Own():
            corrections.own(move, command)
        case c.SetHolding():
            corrections.set_holding(move, command)
        case c.SetSheet():
            corrections.set_sheet(move, command)
        case Leave():
            corrections.leave(move, command)
        case GiveSheet():
            raise Refused("Muse is played with cards, not sheet music.")
        case _:
            raise move.refusal("I didn't ask.")


def _deal(move: Move, command: c.DealCards) -> None:
    move.during(Wait.STORY, otherwise="The story has started.")
    hands = command.hands or ("secret" if move.seat else None)
    if not hands:
        raise confirm("An open-hand game? For secret hands, deal from a phone.", c.DealCards("open"))
    move.do(e.Dealt(hands, tuple(move.chance().sample(cards.DECK, len(cards.DECK)))))
    _deal_hands(move)


def _deal_hands(move: Move) -> None:
    for player in move.state.present:
        move.draw(hand(player), _FIRST_HAND)
