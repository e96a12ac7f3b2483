"""Jumping In.

A Support ends its turn, so a Jump In just after one may be aimed at that Narrator or at the new one. It is taken as
against the new one until something shows otherwise: the new Narrator bids, the old one matches, or the winner cancels.
Real cards can be handed back if that guess was wrong. Dealt ones cannot be unseen, so they wait in the stake.
"""

from dataclasses import replace

from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import story_events as told
from assistant.games.muse import turns
from assistant.games.muse.move import Move
from assistant.games.muse.prompts import may_match
from assistant.games.muse.speech import say
from assistant.games.muse.state import DISCARDS, STAKE, Auction, Bid, State, Wait, hand
from assistant.games.plan import Refused, ask_who


def jump_in(move: Move, on_support: bool) -> None:
    state = move.state
    move.during(Wait.TURN, Wait.OPENERS, otherwise="auction.too_late" if state.showdown else "refuse.not_now")
    if state.showdown and state.showdown.openers:
        raise move.refusal(say("auction.too_late"))
    if state.auctioned:
        raise Refused(say("auction.once"))
    if on_support and not state.last_support:
        raise Refused(say("auction.no_support"))
    against = state.last_support.player if on_support and state.last_support else str(state.narrator)
    if move.seat == against:
        raise Refused(say("auction.narrator_matches", player=against))
    move.do(e.AuctionSet(Auction(against)))


def bid(move: Move, command: c.PlaceBid) -> None:
    if move.state.waiting is not Wait.AUCTION:
        jump_in(move, on_support=bool(move.state.last_support) and move.seat == move.state.narrator)
    auction, support = _auction(move), move.state.last_support
    if not (player := command.player or move.seat):
        raise ask_who(say("prompt.bids"), lambda name: replace(command, player=name))
    against = auction.against
    if move.actor(player) == against:
        if not support or support.player == player or (auction.bid and auction.bid.player == support.player):
            raise Refused(say("auction.narrator_matches", player=player))
        against = support.player
    if command.count < (least := auction.bid.count + 1 if auction.bid else 1):
        raise Refused(say("auction.must_raise", least=least))
    if command.count > turns.HIGHEST_BID:
        raise Refused(say("hand.too_few", player=player))
    move.do(
        e.AuctionSet(Auction(against, Bid(player, command.count, move.picked(player, command.count, command.cards))))
    )


def match(move: Move, command: c.Match) -> None:
    auction, support = _auction(move), move.state.last_support
    player = move.actor(command.player or move.seat or auction.against)
    if player != auction.against and not (support and support.player == player):
        raise Refused(say("auction.only_narrator", narrators=may_match(move.state)))
    if not auction.bid or auction.bid.player == player:
        raise move.refusal(say("auction.no_bid"))
    cards = move.picked(player, auction.bid.count, command.cards)
    move.do(e.Matched(player, auction.bid))
    move.shift(cards, hand(player), hand(auction.bid.player))


def close(move: Move, declining: str | None = None) -> None:
    if not move.state.auction and move.state.auctioned:
        return  # a match has closed it already
    auction = _auction(move)
    if not auction.bid:
        move.do(e.AuctionSet(None))
    elif auction.bid.player in (move.seat, declining):
        raise move.refusal(say("auction.not_the_bidder"))
    elif move.state.deal == "secret" and len(may_match(move.state)) > 1:
        move.do(e.TookOver(auction.against, auction.bid, (), unpaid=True))
        move.shift(auction.bid.cards, hand(auction.bid.player), STAKE)
    else:
        _take_over(move, auction.against, auction.bid)


def cancel(move: Move) -> None:
    takeover, support = move.state.takeover, move.state.last_support
    if not takeover:
        raise Refused(say("auction.cannot_cancel"))
    move.actor(takeover.bid.player)
    if not support or support.player == takeover.bid.player:
        return move.do(e.Cancelled("showdown" if move.state.showdown else "narration"))
    if takeover.unpaid:
        _pay(move, support.player, takeover.bid)
    elif takeover.against != support.player:
        move.do(e.Repaid(takeover.piles_before))
        _take_over(move, support.player, takeover.bid)
    move.do(e.Cancelled("support"))
    return turns.take_back(move, support)


def let_stand(move: Move) -> None:
    if not move.state.takeover:
        raise move.refusal(say("auction.nobody"))
    move.actor(move.state.takeover.bid.player)
    move.do(told.Stood())


def pay_if_due(move: Move, before: State) -> None:
    """Once it is too late to cancel the Support, the Jump In was against the new Narrator."""
    if before.takeover and not move.state.takeover and move.state.piles.get(STAKE):
        _pay(move, before.takeover.against, before.takeover.bid)


def _take_over(move: Move, against: str, won: Bid) -> None:
    skipped = _skipped(move.state, against, won.player)
    move.do(e.TookOver(against, won, skipped))
    move.shift(won.cards, hand(won.player), hand(against))
    for player in skipped:
        move.draw(hand(player), 1)


def _pay(move: Move, against: str, won: Bid) -> None:
    skipped = _skipped(move.state, against, won.player)
    move.do(told.Paid(against, won.count, skipped))
    move.shift(won.cards, STAKE, DISCARDS if against in move.state.gone else hand(against))
    for player in skipped:
        move.draw(hand(player), 1)


def _skipped(state: State, against: str, winner: str) -> tuple[str, ...]:
    order = state.clockwise(against)
    return tuple(order[: order.index(winner)]) if winner in order else ()


def _auction(move: Move) -> Auction:
    if not move.state.auction:
        raise move.refusal(say("auction.nobody"))
    return move.state.auction
