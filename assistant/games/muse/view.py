"""The game as the whole table may see and hear it, and as one seat may."""

from typing import Any

from assistant.games.displays import Board, Timer
from assistant.games.muse import prompts
from assistant.games.muse.cards import in_order, spoken
from assistant.games.muse.lines import question_text
from assistant.games.muse.state import CRISIS, Side, State, Wait, sheet
from assistant.language.words import capital

_TIMERS = {"warm-up": Timer("warm-up", 300, 120), "brainstorm": Timer("brainstorm", 900, 600)}


def over(state: State) -> bool:
    return state.over


def timer(state: State) -> Timer | None:
    return _TIMERS.get(state.exercise or "")


def public(state: State) -> dict[str, Any]:
    result, showdown, bid = state.results[-1:], state.showdown, state.auction and state.auction.bid
    revealed = showdown and state.dealt and state.waiting is Wait.TIDES
    return {
        "waiting": {"for": state.waiting.value, "from": prompts.called(state)},
        "narrator": state.narrator,
        "deal": state.deal,
        "players": {
            name: {"tokens": state.tokens[name], "cards": len(state.hand(name))}
            | ({"hand": list(in_order(state.hand(name)))} if state.deal == "open" else {})
            for name in state.players
        },
        "gone": [name for name in state.players if name in state.gone],
        "questions": [
            {"number": number}
            | {s.value: {"owner": question.owners.get(s), "count": state.count(number, s)} for s in Side}
            | ({"text": question.text} if question.text else {})
            for number, question in sorted(state.questions.items())
        ],
        "story": [vars(element) for element in state.elements],
        "climax": state.climax,
        "bid": bid and {"player": bid.player, "count": bid.count},
        "showdown": showdown
        and {
            "question": showdown.question,
            "openers": dict(showdown.openers),
            "tides": [{"player": tide.player, "side": tide.side, "cards": tide.cards} for tide in showdown.tides],
            "reserves": {side: state.piles[sheet(showdown.question, side)] for side in Side} if revealed else {},
        },
        "result": {"side": result[0].side.value, "winner": result[0].winner, "draws": dict(result[0].draws)}
        if result
        else None,
    }


def seat_view(state: State, seat: str) -> dict[str, Any]:
    showdown, reserve = state.showdown, in_order(())
    if showdown and state.dealt and state.waiting is Wait.TIDES and state.house_rules.reserve:
        owned = (sheet(showdown.question, side) for side in Side if showdown.owner(side) == seat)
        reserve = in_order(card for pile in owned for card in state.piles[pile])
    return {
        "hand": in_order(state.hand(seat)) if state.dealt else (),
        "reserve": reserve,
        "may_jump_in": not state.auctioned and not (showdown and showdown.openers),
        "may_stop": state.last_support and not state.auctioned and state.last_support.player,
        "may_cancel": prompts.cancellable(state) and state.narrator == seat,
        "against": state.auction and state.auction.against,
        "ready": [question for question in state.questions if not prompts.unready(state, question)],
    }


def board(state: State) -> Board:
    rows = [("Player", "Tokens", "Cards", "")]
    rows += [(n, str(state.tokens[n]), str(len(state.hand(n))), _remark(state, n)) for n in state.players]
    showdown = state.showdown
    if state.over:
        result = state.results[-1]
        spotlight = f"The answer is {capital(result.side)}", f"{result.winner} tells the Epilogue"
        return Board("Epilogue", (result.text or "The Crisis is answered.",), tuple(rows), spotlight)
    if showdown:
        plays = [f"{capital(side)}: {spoken([card])}" for side, card in showdown.openers.items()]
        plays += [f"{tide.player}, for {capital(tide.side)}: {spoken(tide.cards)}" for tide in showdown.tides]
        return Board("Showdown", (question_text(state, showdown.question),), tuple(rows), tuple(plays[-4:]))
    heading = f"{state.narrator} narrates" if state.narrator else capital(state.exercise or state.title or "Muse")
    heading = "Jump In" if state.auction else "Time Out" if state.time_out else heading + ", the Climax" * state.climax
    questions = {"Crisis" if number == CRISIS else f"Question {number}": number for number in sorted(state.questions)}
    asked = tuple(f"{name}: {text}" for name, number in questions.items() if (text := state.questions[number].text))
    return Board(heading, asked, tuple(rows), tuple(f"{name}: {_sheets(state, n)}" for name, n in questions.items()))


def _sheets(state: State, number: int) -> str:
    question = state.questions[number]
    owners = {side: f" ({name})" for side, name in question.owners.items()}
    return ", ".join(f"{capital(side)} {state.count(number, side)}{owners.get(side, '')}" for side in Side)


def _remark(state: State, player: str) -> str:
    bid = state.auction and state.auction.bid
    if bid and bid.player == player:
        return f"bids {bid.count}"
    if state.showdown and player in state.showdown.sides:
        return f"for {capital(state.showdown.sides[player])}"
    return "gone" if player in state.gone else "Narrator" * (player == state.narrator)
