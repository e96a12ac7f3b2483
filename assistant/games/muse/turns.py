"""A Narrator's turn: drawing, Supporting, discarding, and handing on."""

from dataclasses import replace

from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import story_sheet
from assistant.games.muse.move import Move
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, DECK, DISCARDS, Side, State, Support, Wait, hand, sheet
from assistant.games.muse.subplots import which_subplot
from assistant.games.plan import Refused

HIGHEST_BID = 12


def narrate(move: Move, player: str | None) -> None:
    """Starts the story, or corrects whose turn it is."""
    if player and move.state.light and move.state.showdown:
        move.do(e.Cancelled("showdown"))  # a Jump In has stopped it
    move.during(*(Wait.STORY, Wait.TURN) if player else (Wait.STORY,), otherwise="refuse.started")
    move.do(e.TurnBegan(move.seated(player) if player else move.chance().choice(move.state.present)))


def cards_left(state: State) -> bool:
    return not state.dealt or bool(state.piles[DECK] or state.piles.get(DISCARDS))


def draw(move: Move, reason: str | None) -> None:
    if move.state.light:
        raise Refused(say("light.uncounted"))
    narrator, state = move.narrator(), move.state
    if state.drew:
        raise Refused(say("draw.once", player=narrator))
    if reason == "praise" and (open_ := story_sheet.unchecked(state)):
        raise Refused(say("draw.no_praise_yet", count=len(open_)))
    if reason == "empty hand" and state.dealt and state.hand(narrator):
        raise Refused(say("draw.not_empty", player=narrator))
    if not cards_left(state):
        raise Refused(say("draw.none_left"))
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
        raise Refused(say("support.no_token", player=narrator))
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
    move.set_owner(support.question, support.side, support.earlier_owner, tokens=0 if support.card else -1)


def discard(move: Move, command: c.Discard) -> None:
    move.during(Wait.DISCARD, otherwise="hand.nobody_discards")
    state = move.state
    player = move.actor(command.player or move.seat or state.overfull[0])
    if player not in state.overfull:
        raise move.refusal(say("hand.need_not_discard", player=player))
    extra = len(state.hand(player)) - state.maximum
    move.discard(player, move.picked(player, min(extra, len(command.cards) or extra), command.cards))
