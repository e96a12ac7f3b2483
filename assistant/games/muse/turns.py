"""A Narrator's turn: drawing, Supporting, discarding, and handing on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.games.commands import Number
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse.move import Move
from assistant.games.muse.state import CRISIS, DECK, DISCARDS, Side, Support, Wait, hand, sheet
from assistant.games.plan import Question, Refused
from assistant.language.phrase import Command
from assistant.language.words import number


def narrate(move: Move, player: str | None) -> None:
    """Starts the story, or corrects whose turn it is."""
    move.during(Wait.STORY, *[Wait.TURN] * bool(player), otherwise="The story has started.")
    if player in move.state.gone:
        raise Refused(f"{player} has left the game.")
    move.do(e.TurnBegan(player or move.chance().choice(move.state.present)))


def draw(move: Move, reason: str | None) -> None:
    narrator, state = move.narrator(), move.state
    if state.drew:
        raise Refused(f"One draw a turn, {narrator}.")
    if reason == "praise" and (open_ := sum(not each.checked for each in state.elements if each.kind != "seed")):
        raise Refused(f"Praise cards begin once everything is checked. There's {number(open_)} to go.")
    if reason == "empty hand" and state.dealt and state.hand(narrator):
        raise Refused(f"{narrator}'s hand isn't empty.")
    if state.dealt and not (state.piles[DECK] or state.piles.get(DISCARDS)):
        raise Refused("There are no cards left to draw.")
    move.do(e.Drew())
    move.draw(hand(narrator), 1)


def play_card(move: Move, command: c.PlayCard) -> None:
    narrator, state = move.narrator(), move.state
    question = which_subplot(move, command.question, state.subplots, lambda n: replace(command, question=n))
    (card,) = move.picked(narrator, 1, [command.card] if command.card else [])
    pile = sheet(question, command.side)
    shed = state.piles[pile][0] if state.count(question, command.side) >= state.maximum else None
    support = Support(narrator, question, command.side, card, state.questions[question].owners.get(command.side), shed)
    move.do(e.Supported(support))
    move.shift([card], hand(narrator), pile)
    move.shift([shed] if shed else [], pile, DISCARDS)
    move.set_owner(question, command.side, narrator)
    move.pass_turn(support)


def play_token(move: Move, side: Side) -> None:
    narrator = move.narrator()
    if not move.state.tokens[narrator]:
        raise Refused(f"{narrator} has no token. If the table agrees, say {narrator} takes a token.")
    support = Support(narrator, CRISIS, side, None, move.state.questions[CRISIS].owners.get(side))
    move.do(e.Supported(support))
    move.do(e.TokensGiven(narrator, -1))
    move.set_owner(CRISIS, side, narrator, tokens=1)
    move.pass_turn(support)


def take_back(move: Move, support: Support) -> None:
    """The card or token returns, and so does the earlier owner."""
    pile = sheet(support.question, support.side)
    if support.card:
        move.shift([support.card], pile, hand(support.player))
    else:
        move.do(e.TokensGiven(support.player, 1))
    if support.shed in move.state.piles.get(DISCARDS, ()):
        move.shift([support.shed], DISCARDS, pile)
    move.set_owner(support.question, support.side, support.earlier_owner, tokens=-(not support.card))


def discard(move: Move, command: c.Discard) -> None:
    move.during(Wait.DISCARD, otherwise="Nobody has to discard.")
    state = move.state
    player = move.actor(command.player or move.seat or state.overfull[0])
    if player not in state.overfull:
        raise move.refusal(f"{player} needn't discard.")
    extra = len(state.hand(player)) - state.maximum
    move.discard(player, move.picked(player, min(extra, len(command.cards) or extra), command.cards))


def which_subplot(move: Move, named: int | None, fitting: Sequence[int], then: Callable[[int], Command]) -> int:
    if not move.state.subplots:
        raise Refused("No Subplot is open. Raise a question, or play a token on the Crisis.")
    if named is None and len(fitting) > 1:
        raise Question("Question one or two?", lambda said: then(said.value) if isinstance(said, Number) else None)
    if named is not None and named not in move.state.subplots:
        raise Refused("The Crisis takes tokens." if named == CRISIS else f"Question {number(named)} isn't open.")
    return named or fitting[0]
