"""Jumping In.

A Support ends its turn, so a Jump In just after one may be aimed at that Narrator or at the new one. It is taken as
against the new one until something shows otherwise: the new Narrator bids, the old one matches, or the winner cancels.
"""

from dataclasses import replace

from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import turns
from assistant.games.muse.move import Move
from assistant.games.muse.state import Auction, Bid, Wait, hand
from assistant.games.plan import Refused, ask_who
from assistant.language.words import number


def jump_in(move: Move, on_support: bool) -> None:
    state = move.state
    move.during(Wait.TURN, Wait.OPENERS, otherwise="Too late to Jump In." if state.showdown else "Not now.")
    if state.showdown and state.showdown.openers:
        raise move.refusal("Too late to Jump In.")
    if state.auctioned:
        raise Refused("One Jump In a turn.")
    if on_support and not state.last_support:
        raise Refused("There's no Support to stop.")
    move.do(
        e.AuctionSet(Auction(state.last_support.player if on_support and state.last_support else str(state.narrator)))
    )


def bid(move: Move, command: c.PlaceBid) -> None:
    if move.state.waiting is not Wait.AUCTION:
        jump_in(move, on_support=False)
    auction, support = _auction(move), move.state.last_support
    if not (player := command.player or move.seat):
        raise ask_who("Who bids?", lambda name: replace(command, player=name))
    against = auction.against
    if move.actor(player) == against:
        if not support or support.player == player or (auction.bid and auction.bid.player == support.player):
            raise Refused(f"{player} is the Narrator, and may only match.")
        against = support.player
    if auction.bid and command.count <= auction.bid.count:
        raise Refused(f"A Listener must raise: {number(auction.bid.count + 1)} or more.")
    move.do(
        e.AuctionSet(Auction(against, Bid(player, command.count, move.picked(player, command.count, command.cards))))
    )


def match(move: Move, command: c.Match) -> None:
    auction, support = _auction(move), move.state.last_support
    player = move.actor(command.player or move.seat or auction.against)
    if player != auction.against and not (support and support.player == player):
        raise Refused(f"Only {auction.against}, the Narrator, may match.")
    if not auction.bid or auction.bid.player == player:
        raise move.refusal("There's no bid to match.")
    cards = move.picked(player, auction.bid.count, command.cards)
    move.do(e.Matched(player, auction.bid))
    move.shift(cards, hand(player), hand(auction.bid.player))


def close(move: Move) -> None:
    if not move.state.auction and move.state.auctioned:
        return  # a match has closed it already
    auction = _auction(move)
    if auction.bid:
        _take_over(move, auction.against, auction.bid)
    else:
        move.do(e.AuctionSet(None))


def cancel(move: Move) -> None:
    takeover, support = move.state.takeover, move.state.last_support
    if not takeover:
        raise Refused("Only a Listener who has just won a Jump In may cancel.")
    move.actor(takeover.bid.player)
    if not support or support.player == takeover.bid.player:
        return move.do(e.Cancelled("Showdown" if move.state.showdown else "last few words"))
    if takeover.against != support.player:
        move.do(e.Repaid(takeover.piles_before))
        _take_over(move, support.player, takeover.bid)
    move.do(e.Cancelled("Support"))
    return turns.take_back(move, support)


def _take_over(move: Move, against: str, won: Bid) -> None:
    order = move.state.clockwise(against)
    skipped = order[: order.index(won.player)]
    move.do(e.TookOver(against, won, tuple(skipped)))
    move.shift(won.cards, hand(won.player), hand(against))
    for player in skipped:
        move.draw(hand(player), 1)


def _auction(move: Move) -> Auction:
    if not move.state.auction:
        raise move.refusal("Nobody has jumped in.")
    return move.state.auction
