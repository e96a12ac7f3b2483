"""Showdowns: calling one, the openers, Turning the Tides, and the rewards."""

from dataclasses import replace

from assistant.games.commands import Number
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse.cards import Card, in_order, spoken, strength
from assistant.games.muse.move import Move, found
from assistant.games.muse.readiness import unready, what_it_needs
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, DECK, DISCARDS, PLAYED, Result, Showdown, Side, Tide, Wait, hand, sheet
from assistant.games.muse.subplots import climax_if_due, which_subplot
from assistant.games.plan import Question, Refused, ask_who
from assistant.language.speech import Reply
from assistant.language.words import capital

_MOST_PLAYED = 52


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
        raise move.refusal(say("showdown.real_cards"))
    question = _showdown(move).question
    if question == CRISIS:
        # Open Subplots will never be answered now, and the Crisis may need their cards.
        for number in move.state.subplots:
            move.clear_sheets(number)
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
        raise move.refusal(say("showdown.openers_past"))
    if showdown.openers.get(side.other) == card:
        raise Refused(say("showdown.shown", side=capital(side.other), card=spoken([card])))
    move.do(e.Opened(side, card))


def turn_tide(move: Move, command: c.TurnTide) -> None:
    move.during(Wait.TIDES, otherwise="tide.none_yet")
    if not (player := command.player or move.seat):
        raise ask_who(say("tide.who"), lambda name: replace(command, player=name))
    state, showdown = move.state, _showdown(move)
    leading, lead = showdown.leader
    side, reserve = leading.other, sheet(showdown.question, leading.other)
    if showdown.sides.get(move.actor(player)) is leading:
        raise Refused(say("tide.leading_side", player=player, side=capital(leading)))
    if command.side is leading:
        raise Refused(say("tide.leads_already", side=capital(leading)))
    if len({card[0] for card in command.cards}) != 1 or len(command.cards) > 4:
        raise Refused(say("tide.one_rank"))
    has_reserve = state.house_rules.reserve and showdown.owner(side) == player
    if command.from_reserve and not has_reserve:
        raise Refused(say("tide.owners_reserve" if state.house_rules.reserve else "tide.dead"))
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
        if _showdown(move).sides.get(move.seated(player), side) is not side:
            raise Refused(say("tide.no_changing", player=player, side=capital(side.other)))
        move.do(e.Joined(player, side))


def verdict(move: Move, command: c.Verdict) -> None:
    """The table's own, in place of the cards."""
    if move.state.waiting is Wait.TURN:
        raise Refused(Reply(say("refuse.no_showdown"), what_it_needs(move.state) or say("refuse.call_first")))
    showdown, count = _showdown(move), command.count
    if not (side := command.side or showdown.sides.get(command.winner or "")):
        raise Refused(say("showdown.which_side"))
    refereed = move.state.waiting is Wait.TIDES and showdown.leader[0] is side
    named = [name for name in (command.winner, *command.allies) if name and showdown.sides.get(name) is not side]
    if refereed and count is None and not (command.supporters or named):
        return close(move)
    join(move, (*command.supporters, *((name, side) for name in named)))
    if count is None and showdown.question != CRISIS:
        raise Question(
            say("showdown.how_many"),
            lambda said: replace(command, count=said.value) if isinstance(said, Number) else None,
        )
    if count is not None and not len(Side) <= count <= _MOST_PLAYED:
        raise Refused(say("showdown.count_openers"))
    return _settle(move, side, count or 0)


def close(move: Move) -> None:
    move.during(Wait.TIDES, otherwise="tide.none")
    showdown = _showdown(move)
    if move.seat in showdown.team(showdown.leader[0]):
        raise move.refusal(say("tide.not_the_leader"))
    _settle(move, showdown.leader[0], len(showdown.played))


def _check_beats(cards: list[Card], lead: tuple[Card, ...], played: list[Card]) -> None:
    for card in cards:
        if card[1] != "?" and (card in played or cards.count(card) > 1):
            raise Refused(say("tide.played", card=spoken([card])))
    if strength(cards)[:2] == strength(lead)[:2] and any(card[1] == "?" for card in cards):
        raise Refused(say("tide.name_suits"))
    if strength(cards) <= strength(lead):
        raise Refused(say("tide.too_weak", lead=spoken(lead)))


def _settle(move: Move, side: Side, played: int) -> None:
    showdown = _showdown(move)
    crisis, losers = showdown.question == CRISIS, showdown.team(side.other)
    share, remainder = divmod(played, len(losers))
    draws = {} if crisis else {name: share + remainder if name == losers[0] else share for name in losers}
    move.do(e.Answered(Result(showdown, move.state.questions[showdown.question].text, side, draws)))
    move.discard_pile(PLAYED)
    move.clear_sheets(showdown.question)
    move.do(e.TurnBegan(showdown.owner(side)))
    if crisis:
        return
    for winner in showdown.team(side):
        move.do(e.TokensGiven(winner, 1))
    for loser, count in draws.items():
        move.draw(hand(loser), count)
    climax_if_due(move)


def _needs_real_cards(move: Move) -> None:
    if move.state.dealt:
        raise move.refusal(say("showdown.dealt_cards"))


def _showdown(move: Move) -> Showdown:
    move.during(Wait.OPENERS, Wait.TIDES, otherwise="refuse.not_now" if move.state.showdown else "refuse.no_showdown")
    assert move.state.showdown
    return move.state.showdown
