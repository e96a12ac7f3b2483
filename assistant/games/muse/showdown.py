"""Showdowns: calling one, the openers, Turning the Tides, and the rewards."""

from dataclasses import replace

from assistant.games.commands import Number
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse.cards import Card, in_order, spoken, strength
from assistant.games.muse.move import Move, found
from assistant.games.muse.prompts import unready
from assistant.games.muse.state import CRISIS, DECK, DISCARDS, PLAYED, Result, Showdown, Side, Tide, Wait, hand, sheet
from assistant.games.muse.turns import which_subplot
from assistant.games.plan import Question, Refused, ask_who
from assistant.language.words import capital


def call(move: Move, question: int | None) -> None:
    move.narrator()
    state = move.state
    ready = [number for number in state.subplots if not unready(state, number)]
    if question is None and not ready and (not state.subplots or not unready(state, CRISIS)):
        question = CRISIS
    if question != CRISIS:
        question = which_subplot(move, question, ready or state.subplots[:1], c.StartShowdown)
    if reason := unready(state, question):
        raise Refused(reason)
    owners = state.questions[question].owners
    move.do(e.ShowdownCalled(Showdown(question, {owners[side]: side for side in Side})))


def reveal(move: Move) -> None:
    move.during(Wait.OPENERS)
    if not move.state.dealt:
        raise move.refusal("I can't see your cards.")
    question = _showdown(move).question
    if question == CRISIS:
        # Open Subplots will never be answered now, and the Crisis may need their cards.
        for pile in (sheet(number, side) for number in move.state.subplots for side in Side):
            move.discard_pile(pile)
        for side in Side:
            spare = len(move.state.piles[DECK]) + len(move.state.piles.get(DISCARDS, ())) - (side is Side.YES)
            move.draw(sheet(CRISIS, side), min(spare, move.state.count(CRISIS, side)))
    for side in Side:
        lowest = in_order(move.state.piles[sheet(question, side)])[0]
        move.do(e.Opened(side, lowest))
        move.shift([lowest], sheet(question, side), PLAYED)


def show(move: Move, side: Side, card: Card) -> None:
    """An opener may be said again, to mend it, until a tide has turned."""
    showdown = _showdown(move)
    _needs_real_cards(move)
    if showdown.tides:
        raise move.refusal("The openers are past.")
    if showdown.openers.get(side.other) == card:
        raise Refused(f"{capital(side.other)} has shown {spoken([card])}.")
    move.do(e.Opened(side, card))


def turn_tide(move: Move, command: c.TurnTide) -> None:
    move.during(Wait.TIDES, otherwise="There's no tide to turn yet.")
    if not (player := command.player or move.seat):
        raise ask_who("Who plays that?", lambda name: replace(command, player=name))
    state, showdown = move.state, _showdown(move)
    leading, lead = showdown.leader
    side, reserve = leading.other, sheet(showdown.question, leading.other)
    if showdown.sides.get(move.actor(player)) is leading:
        raise Refused(f"{player} is with {capital(leading)}, which leads, and nobody changes sides.")
    if command.side is leading:
        raise Refused(f"{capital(leading)} leads already.")
    if len({card[0] for card in command.cards}) > 1 or len(command.cards) > 4:
        raise Refused("A play is up to four cards of one rank.")
    has_reserve = state.house_rules.reserve and showdown.owner(side) == player
    if command.from_reserve and not has_reserve:
        raise Refused("Only a sheet's owner has its reserve." if state.house_rules.reserve else "Those cards are dead.")
    spare = state.piles.get(reserve, ()) if has_reserve else ()
    cards = found(command.cards, state.hand(player) + spare, player) if state.dealt else list(command.cards)
    _check_beats(cards, lead, showdown.played)
    move.do(e.TideTurned(Tide(player, side, in_order(cards))))
    for card in cards:
        move.shift(
            [card], reserve if (card in spare if state.dealt else command.from_reserve) else hand(player), PLAYED
        )


def join(move: Move, supporters: tuple[tuple[str, Side], ...]) -> None:
    _needs_real_cards(move)
    for player, side in supporters:
        if _showdown(move).sides.get(move.actor(player), side) is not side:
            raise Refused(f"{player} is with {capital(side.other)}, and nobody changes sides.")
        move.do(e.Joined(player, side))


def verdict(move: Move, command: c.Verdict) -> None:
    """The table's own, in place of the cards."""
    showdown, count = _showdown(move), command.count
    refereed = move.state.waiting is Wait.TIDES and showdown.leader[0] is command.side
    if refereed and count is None and not command.supporters:
        return close(move)
    join(move, command.supporters)
    if count is None and showdown.question != CRISIS:
        raise Question(
            "How many cards were played?",
            lambda said: replace(command, count=said.value) if isinstance(said, Number) else None,
        )
    if count is not None and count < len(Side):
        raise Refused("Count both openers: at least two cards.")
    return _settle(move, command.side, count or 0)


def close(move: Move) -> None:
    move.during(Wait.TIDES, otherwise="No tide is running.")
    showdown = _showdown(move)
    _settle(move, showdown.leader[0], len(showdown.played))


def _check_beats(cards: list[Card], lead: tuple[Card, ...], played: list[Card]) -> None:
    for card in cards:
        if card[1] != "?" and (card in played or cards.count(card) > 1):
            raise Refused(f"{capital(spoken([card]))} has been played.")
    if strength(cards)[:2] == strength(lead)[:2] and any(card[1] == "?" for card in cards):
        raise Refused("The same rank, so suits decide. Name them.")
    if strength(cards) <= strength(lead):
        raise Refused(f"That doesn't beat {spoken(lead)}.")


def _settle(move: Move, side: Side, played: int) -> None:
    showdown = _showdown(move)
    crisis, losers = showdown.question == CRISIS, showdown.team(side.other)
    share, remainder = divmod(played, len(losers))
    draws = {} if crisis else {name: share + remainder * (name == losers[0]) for name in losers}
    move.do(e.Answered(Result(showdown, move.state.questions[showdown.question].text, side, draws)))
    for pile in (PLAYED, *(sheet(showdown.question, each) for each in Side)):
        move.discard_pile(pile)
    move.do(e.TurnBegan(showdown.owner(side)))
    if crisis:
        return
    for winner in showdown.team(side):
        move.do(e.TokensGiven(winner, 1))
    for loser, count in draws.items():
        move.draw(hand(loser), count)
    if move.state.closed_to_questions and not move.state.subplots and not move.state.climax:
        move.do(e.ClimaxCame())


def _needs_real_cards(move: Move) -> None:
    if move.state.dealt:
        raise move.refusal("I hold the cards.")


def _showdown(move: Move) -> Showdown:
    move.during(Wait.OPENERS, Wait.TIDES, otherwise="Not now." if move.state.showdown else "No Showdown is on.")
    assert move.state.showdown
    return move.state.showdown
