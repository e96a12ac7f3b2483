"""What is said as things happen. Never a card that is face down."""

from collections.abc import Sequence

from assistant.games.events import Event, one_by_one
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse.cards import spoken
from assistant.games.muse.prompts import calling, cancellable, prompt, token_offer
from assistant.games.muse.state import CRISIS, Result, State, Wait
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.language.words import capital, listed, number, sentences


def report(before: State, events: Sequence[Event[State]], after: State) -> str:
    said = [_line(state, event, after) for state, event, _ in one_by_one(before, events)]
    if any(isinstance(event, e.Began) for event in events) or not events:
        return Reply(*dict.fromkeys(said), prompt=prompt(after))
    invites = calling(after) and after.waiting is not Wait.TURN
    return Reply(*dict.fromkeys(said), prompt=_invitation(events[0], after) if invites else "")


def _invitation(event: Event[State], state: State) -> str:
    """The prompt, less the cards that have just been read out."""
    if isinstance(event, e.Opened) and state.waiting is Wait.TIDES and state.showdown:
        return f"{capital(state.showdown.leader[0])} leads. Any takers?"
    return "Any takers?" if isinstance(event, e.TideTurned) else prompt(state)


def _line(before: State, event: Event[State], after: State) -> str:
    match event:
        case e.Began(players):
            return f"Muse, with {listed(players)}. Three cards and a token each."
        case e.Dealt(deal):
            return (
                "An open-hand game: ask what anyone holds."
                if deal == "open"
                else "Dealt. Your hands are on your phones."
            )
        case e.ExerciseBegan("warm-up"):
            return "Warm up. Get moving, draw something, make each other laugh."
        case e.ExerciseBegan():
            return "Brainstorm. Write it down, say it aloud, and criticise nothing."
        case e.StoryWritten("chosen", title, elements):
            return f"{title}. {elements[0].text}."
        case e.StoryWritten(how):
            return f"{capital(how)}."
        case e.QuestionSet("raised", question):
            return f"Question {number(question)} is open."
        case e.QuestionSet("worded"):
            return "Noted."
        case e.TurnBegan(narrator) if not after.over:
            return f"{narrator} narrates."
        case e.Drew():
            narrator = str(after.narrator)
            return f"{narrator} draws {spoken(after.hand(narrator)[-1:]) if after.deal == 'open' else 'a card'}."
        case e.Supported(support):
            where = "Crisis " if support.question == CRISIS else ""
            owns = f"{support.player} owns {where}{capital(support.side)}"
            count = number(after.count(support.question, support.side))
            return f"{owns}, with {count}{'; shed the oldest' * bool(support.shed)}."
        case e.Discarded(player, count):
            return f"{player} discards {number(count)}."
        case e.AuctionSet(None):
            return f"No bids. {prompt(after)}"
        case e.AuctionSet(auction) if auction and auction.bid:
            return f"{auction.bid.player} bids {number(auction.bid.count)}."
        case e.Matched(player, bid):
            return f"{player} matches, and pays {bid.player} {number(bid.count)}."
        case e.TookOver(against, bid, skipped):
            draws = f"{listed(skipped)} {'draw' if skipped[1:] else 'draws'} one." if skipped else ""
            offer = "Cancel that?" if cancellable(after) else ""
            return sentences(f"{bid.player} takes over, and pays {against} {number(bid.count)}.", draws, offer)
        case e.Cancelled("last few words"):
            return "Forget the last few words."
        case e.Cancelled(what):
            return f"The {what} is cancelled."
        case e.ShowdownCalled(showdown):
            draws = "Draw a card for each token." if showdown.question == CRISIS and not after.dealt else ""
            return sentences(f"Showdown. {question_text(after, showdown.question)}", draws)
        case e.Opened(side, card):
            return f"{capital(side)} shows {spoken([card])}."
        case e.Joined(player, side):
            return f"{player} for {capital(side)}."
        case e.TideTurned(tide):
            return f"{tide.player} turns it for {capital(tide.side)}: {spoken(tide.cards)}."
        case e.Answered(result):
            return _answer(before, result)
        case e.TimeOutSet(on):
            return "Time out." if on else f"Time in. {prompt(after)}"
        case e.QuestionsClosed():
            return "No more questions."
        case e.ClimaxCame():
            return sentences("This is the Climax.", token_offer(after))
        case e.Corrected(words):
            return words
        case e.PlayerLeft(player):
            return f"{player} leaves the story."
    return ""


def question_text(state: State, question: int) -> str:
    return state.questions[question].text or ("The Crisis." if question == CRISIS else f"Question {number(question)}.")


def _answer(state: State, result: Result) -> str:
    team, verdict = result.showdown.team(result.side), f"The answer is {capital(result.side)}."
    if result.showdown.question == CRISIS:
        adding = [name for name in state.clockwise(result.winner) if name in team]
        then = f"Then {', then '.join(adding)} may add to it." if adding else ""
        return sentences(result.text, verdict, f"{result.winner}, tell the Epilogue.", then)
    draws = listed(f"{name} draws {number(count)}" for name, count in result.draws.items() if count)
    return sentences(verdict, f"A token for {listed(team)}.", f"{draws}.")


def recall(event: Event[State]) -> str:
    match event:
        case e.Supported(support):
            return f"{support.player}'s Support"
        case e.TideTurned(tide):
            return f"{tide.player}'s play"
    return {
        e.TurnBegan: "the change of Narrator",
        e.Drew: "the draw",
        e.Discarded: "the discard",
        e.Dealt: "the deal",
        e.AuctionSet: "the last step of the Jump In",
        e.Matched: "the match",
        e.TookOver: "the Jump In's result",
        e.ShowdownCalled: "the Showdown",
        e.Opened: "the opener",
        e.Answered: "the Answer",
        e.Corrected: "the correction",
        e.ClimaxCame: "the Climax",
    }.get(type(event), "the last change")


def read_back(command: Command) -> str:
    return "Showdown" if command == c.StartShowdown() else ""
