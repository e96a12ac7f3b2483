"""What is said as things happen. Never a card that is face down."""

from collections.abc import Sequence

from assistant.games.events import Event, one_by_one
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import story_events as told
from assistant.games.muse import story_lines
from assistant.games.muse.cards import spoken
from assistant.games.muse.prompts import calling, cancellable, prompt, teller, tellers
from assistant.games.muse.questions import asked, claim, question_text
from assistant.games.muse.readiness import token_offer, unready
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, Result, State, Support, Wait
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.language.words import capital

_LONG_STRUGGLE = 4
"""Turns of the tide."""
_STREAK = 3
_PAIR = 2


def report(before: State, events: Sequence[Event[State]], after: State) -> str:
    said = [
        story_lines.line(state, event, following) or _line(state, event, after, before)
        for state, event, following in one_by_one(before, events)
    ]
    if after.climax and not (before.climax and token_offer(before)):
        said.append(token_offer(after))
    return Reply(*dict.fromkeys(said), prompt=_invitation(before, events, after) if events else prompt(after))


def _invitation(before: State, events: Sequence[Event[State]], after: State) -> str:
    """The prompt, where it is news or asks for an answer, less any cards that have just been read out."""
    if after.over and not before.over and teller(after):
        return say("epilogue.for_the_book", asked=prompt(after))
    if after.over:
        return "" if after.ended or (before.over and before.epilogue == after.epilogue) else prompt(after)
    if after.waiting is Wait.STORY:
        moved_on = (before.players, before.step, before.exercise) != (after.players, after.step, after.exercise)
        return prompt(after) if moved_on or calling(after) else ""
    if not calling(after):
        return prompt(after) if before.waiting is Wait.DISCARD else ""
    if after.waiting is Wait.TURN and after.just_raised == before.just_raised and not cancellable(after):
        return ""  # a Question's words are asked for once
    if cancellable(after):
        support = None if after.showdown else after.last_support
        return say("prompt.cancel_support", player=support.player) if support else say("prompt.cancel")
    cards_read_out = any(isinstance(event, e.Opened | e.TideTurned) for event in events)
    return say("tide.takers") if cards_read_out and after.waiting is Wait.TIDES else prompt(after)


def _line(state: State, event: Event[State], after: State, before: State) -> str:
    """`state` is as the event found it; `before` and `after` are either side of the whole command."""
    match event:
        case e.Began(players):
            return say("began", players=players)
        case e.Dealt(deal):
            return say(f"deal.{deal}")
        case e.TurnBegan(narrator):
            return _new_narrator(before, narrator, after)
        case e.Drew() if after.deal == "open":
            return say("draw.shown", player=after.narrator, card=spoken(after.hand(str(after.narrator))[-1:]))
        case e.Drew():
            return say("draw.card", player=after.narrator)
        case e.Supported(support):
            return _support(state, support, after)
        case e.Discarded(player, count):
            return say("hand.discards", player=player, count=count)
        case e.ShowdownCalled(showdown):
            return _called(after, showdown.question)
        case e.Opened(side, card) if state.showdown and side.other in state.showdown.openers and after.showdown:
            leads = say("tide.leads", side=capital(after.showdown.leader[0]))
            return Reply(say("showdown.shows", side=capital(side), card=spoken([card])), leads)
        case e.Opened(side, card):
            return say("showdown.shows", side=capital(side), card=spoken([card]))
        case e.Joined(player, side) if after.showdown:
            return say("showdown.joined", player=player, side=capital(side))
        case e.TideTurned(tide):
            return say("tide.turned", player=tide.player, side=capital(tide.side), cards=spoken(tide.cards))
        case e.Answered(result):
            return _answer(result, after)
        case e.TimeOutSet(True):
            return say("turn.time_out")
        case e.TimeOutSet():
            return Reply(say("turn.time_in"), "" if calling(after) else prompt(after))
        case e.ClimaxCame() if not (after.over or (after.light and after.showdown)):
            return say("crisis.climax")
        case told.WayChosen(light):
            return say("light.on", player=after.present[0]) if light else say("light.off")
        case told.Mended(what, player, side, count):
            side_name = capital(side or "")
            return say(f"mend.{what}", player=player, side=side_name, holder=player or side_name, count=count)
        case told.Arrived(player):
            return say("mend.arrived", player=player)
        case e.PlayerLeft(player):
            return say("mend.left", player=player)
    return _jump_in(state, event, after)


def _jump_in(state: State, event: Event[State], after: State) -> str:
    match event:
        case e.AuctionSet(None):
            return Reply(say("auction.no_bids"), "" if calling(after) else prompt(after))
        case e.AuctionSet(auction) if auction and auction.bid:
            return say("auction.bid", player=auction.bid.player, count=auction.bid.count)
        case e.Matched(player, bid):
            return say("auction.matched", player=player, bidder=bid.player, count=bid.count)
        case e.TookOver(unpaid=True):
            return say("auction.took_over_unpaid", player=event.bid.player)
        case e.TookOver(against, bid, skipped):
            return Reply(say("auction.took_over", player=bid.player, against=against, count=bid.count), _skips(skipped))
        case told.Paid(player, _, skipped):
            return Reply(say("auction.paid", player=player), _skips(skipped))
        case e.Repaid() if not state.dealt:
            return say("auction.repaid")
        case told.Stood():
            return say("auction.stood")
        case e.Cancelled("support") if support := state.last_support:
            return say("auction.cancelled_card" if support.card else "auction.cancelled_token", player=support.player)
        case e.Cancelled("showdown" | "narration" as what):
            return say(f"auction.cancelled_{what}")
    return ""


def _skips(players: Sequence[str]) -> str:
    return say("auction.skipped", players=players) if players else ""


def _new_narrator(before: State, narrator: str, after: State) -> str:
    if after.over:
        return ""
    if len(after.results) > len(before.results):
        return Reply(prompt=say("answer.tell", player=narrator))
    if before.narrator:
        return Reply(prompt=say("turn.narrates", player=narrator))
    offered_already = after.led or after.light or after.dealt
    return Reply("" if offered_already else say("light.offer"), prompt=say("turn.first", player=narrator))


def _support(before: State, support: Support, after: State) -> str:
    question = support.question
    ripened = unready(before, question) and not unready(after, question)
    ripe = say("support.crisis_ripe" if question == CRISIS else "support.ripe") if ripened else ""
    return Reply(_backing(before, support), say("support.shed") if support.shed else "", ripe)


def _backing(state: State, support: Support) -> str:
    """In the Question's own words when a side is first backed, or when it could be either of two."""
    question, text = support.question, state.questions[support.question].text
    facts = {"player": support.player, "side": capital(support.side)}
    either = question != CRISIS and len(state.subplots) > 1
    if text and (either or not state.count(question, support.side)):
        believed = claim(state, text, support.side)
        return say("support.claim" if believed else "support.asked", claim=believed, question=asked(text), **facts)
    if either:
        return say("support.numbered", number=question, **facts)
    return say("support.token" if question == CRISIS else "support.card", **facts)


def _called(state: State, question: int) -> str:
    worth_naming = state.questions[question].text or (question != CRISIS and len(state.subplots) > 1)
    named = question_text(state, question) if worth_naming else ""
    if question != CRISIS:
        return Reply(say("showdown.called"), named)
    draws = "" if state.dealt or state.light else say("showdown.draw_for_tokens")
    return Reply(say("showdown.crisis"), named, draws)


def _answer(result: Result, after: State) -> str:
    side, sentence = capital(result.side), claim(after, result.text, result.side)
    if sentence:
        verdict = say("answer.claim", side=side, claim=sentence)
    else:
        verdict = say("answer.asked" if result.text else "answer.bare", side=side, question=asked(result.text))
    if after.over and (supporters := tellers(after)[1:]):
        return Reply(verdict, _remark(result, after), say("epilogue.supporters", players=supporters))
    if after.over or after.light:
        return Reply(verdict, _remark(result, after))
    draws = [say("answer.draw", player=name, count=count) for name, count in result.draws.items() if count]
    token = say("answer.token", players=result.showdown.team(result.side))
    return Reply(verdict, _remark(result, after), token, say("answer.draws", draws=draws) if draws else "")


def _remark(result: Result, after: State) -> str:
    """On a Showdown that was out of the ordinary."""
    showdown, winners = result.showdown, [each.winner for each in after.results]
    if winners[-_STREAK:] == [result.winner] * _STREAK and winners[-_STREAK - 1 : -_STREAK] != [result.winner]:
        return say("answer.streak", player=result.winner)
    if len(showdown.tides) >= _LONG_STRUGGLE:
        return say("answer.struggle")
    last = showdown.tides[-1] if showdown.tides else None
    rescued = last and last.side is result.side and last.player != result.winner and len(last.cards) > _PAIR
    return say("answer.rescued", player=last.player) if last and rescued else ""


def recall(event: Event[State]) -> str:
    match event:
        case e.Supported(support):
            return say("recall.Supported", player=support.player)
        case e.TideTurned(tide):
            return say("recall.TideTurned", player=tide.player)
    key = f"recall.{type(event).__name__}"
    return say(key if key in say else "recall.other")


def read_back(command: Command) -> str:
    if isinstance(command, c.Write | c.Word):
        return say("read_back.write", text=command.text.rstrip(".?! "))
    return say("read_back.showdown") if command == c.StartShowdown() else ""
