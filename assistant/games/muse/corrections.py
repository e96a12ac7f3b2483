"""The table knows best: mending owners and counts, tokens from the bank, and players who come and go."""

from dataclasses import replace

from assistant.games.commands import Leave
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import story_events as told
from assistant.games.muse.move import Move
from assistant.games.muse.readiness import tokens_wanted
from assistant.games.muse.setup import FIRST_HAND
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, DISCARDS, Side, Wait, hand, sheet
from assistant.games.muse.subplots import which_subplot
from assistant.games.plan import Refused, check_leaving

_MOST_COUNTED = 52


def own(move: Move, command: c.Own) -> None:
    move.during(Wait.TURN)
    move.seated(command.player)
    question = command.question if move.state.subplots or command.question else CRISIS
    if question != CRISIS:
        question = which_subplot(move, question, move.state.subplots, lambda n: replace(command, question=n))
    move.do(told.Mended("owner", command.player, command.side))
    move.set_owner(question, command.side, command.player)


def take_token(move: Move, command: c.TakeToken) -> None:
    player = move.seated(command.player or move.seat or move.state.narrator or move.state.present[0])
    _check_count(move.state.tokens[player] + command.count)
    move.do(told.Mended("bank", player, count=command.count))
    move.do(e.TokensGiven(player, command.count))


def top_up(move: Move) -> None:
    if not (wanted := tokens_wanted(move.state)):
        raise Refused(say("crisis.enough"))
    for player, count in wanted.items():
        take_token(move, c.TakeToken(player, count))


def set_holding(move: Move, command: c.SetHolding) -> None:
    player = move.seated(command.player)
    _check_count(command.count)
    move.do(told.Mended(command.what, player, count=command.count))
    if command.what == "tokens":
        move.do(e.TokensGiven(player, command.count - move.state.tokens[player]))
    else:
        _recount(move, hand(player), command.count)


def set_sheet(move: Move, command: c.SetSheet) -> None:
    move.during(Wait.TURN)
    side, state = command.side, move.state
    _check_count(command.count)
    move.do(told.Mended(command.what, side=side, count=command.count))
    if command.what == "tokens":
        move.set_owner(
            CRISIS, side, state.questions[CRISIS].owners.get(side), command.count - state.count(CRISIS, side)
        )
    elif command.count > state.maximum:
        raise Refused(say("rule.limit", most=state.maximum))
    else:
        question = which_subplot(move, command.question, state.subplots, lambda n: replace(command, question=n))
        _recount(move, sheet(question, side), command.count)


def arrive(move: Move, player: str) -> None:
    move.do(told.Arrived(player))
    move.draw(hand(player), FIRST_HAND)


def leave(move: Move, command: Leave) -> None:
    move.during(Wait.STORY, Wait.TURN, otherwise="refuse.settle_first")
    check_leaving(command, move.state.present)
    move.do(e.PlayerLeft(command.player))
    move.discard_pile(hand(command.player))
    for number, question in move.state.questions.items():
        for side in Side:
            if question.owners.get(side) == command.player:
                move.set_owner(number, side, None)
    if move.state.narrator == command.player:
        move.pass_turn()


def _check_count(count: int) -> None:
    if not 0 <= count <= _MOST_COUNTED:
        raise Refused(say("mend.too_many", most=_MOST_COUNTED))


def _recount(move: Move, pile: str, count: int) -> None:
    if move.state.dealt:
        raise Refused(say("mend.dealt"))
    held = move.state.piles.get(pile, ())
    move.shift(held[count:], pile, DISCARDS)
    move.draw(pile, count - len(held))
