"""The table knows best: mending owners and counts, tokens from the bank, and a player who leaves."""

from dataclasses import replace

from assistant.games.commands import Leave
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse.move import Move
from assistant.games.muse.state import CRISIS, DISCARDS, Side, Wait, hand, sheet
from assistant.games.muse.turns import which_subplot
from assistant.games.plan import Refused, check_leaving
from assistant.language.words import capital, counted


def own(move: Move, command: c.Own) -> None:
    move.during(Wait.TURN)
    if command.player in move.state.gone:
        raise Refused(f"{command.player} has left the game.")
    question = command.question if move.state.subplots or command.question else CRISIS
    if question != CRISIS:
        question = which_subplot(move, question, move.state.subplots, lambda n: replace(command, question=n))
    move.do(e.Corrected(f"{command.player} owns {capital(command.side)}."))
    move.set_owner(question, command.side, command.player)


def take_token(move: Move, command: c.TakeToken) -> None:
    player = command.player or move.seat or move.state.narrator or move.state.present[0]
    set_holding(move, c.SetHolding(player, move.state.tokens[player] + command.count, "tokens"))


def set_holding(move: Move, command: c.SetHolding) -> None:
    player = command.player
    move.do(e.Corrected(f"{player} has {counted(command.count, command.what[:-1])}."))
    if command.what == "tokens":
        move.do(e.TokensGiven(player, command.count - move.state.tokens[player]))
    else:
        _recount(move, hand(player), command.count)


def set_sheet(move: Move, command: c.SetSheet) -> None:
    move.during(Wait.TURN)
    side, state = command.side, move.state
    move.do(e.Corrected(f"{capital(side)} has {counted(command.count, command.what[:-1])}."))
    if command.what == "tokens":
        move.set_owner(
            CRISIS, side, state.questions[CRISIS].owners.get(side), command.count - state.count(CRISIS, side)
        )
    elif command.count > state.maximum:
        raise Refused(f"A sheet holds {counted(state.maximum, 'card')} at most.")
    else:
        question = which_subplot(move, command.question, state.subplots, lambda n: replace(command, question=n))
        _recount(move, sheet(question, side), command.count)


def leave(move: Move, command: Leave) -> None:
    move.during(Wait.STORY, Wait.TURN, otherwise="Settle this first.")
    check_leaving(command, move.state.present)
    move.do(e.PlayerLeft(command.player))
    move.discard_pile(hand(command.player))
    for number, question in move.state.questions.items():
        for side in Side:
            if question.owners.get(side) == command.player:
                move.set_owner(number, side, None)
    if move.state.narrator == command.player:
        move.pass_turn()


def _recount(move: Move, pile: str, count: int) -> None:
    if move.state.dealt:
        raise Refused("I dealt these cards, so my count is right.")
    held = move.state.piles.get(pile, ())
    move.shift(held[count:], pile, DISCARDS)
    move.draw(pile, count - len(held))
