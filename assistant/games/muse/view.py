"""The game as the whole table may see and hear it, and as one seat may."""

from typing import Any

from assistant.games.displays import Board, Timer
from assistant.games.muse import history, prompts, readiness
from assistant.games.muse.cards import Card, in_order, spoken
from assistant.games.muse.questions import asked, claim, question_text, was_asked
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
        "light": state.light,
        "time_out": state.time_out,
        "climax": state.climax,
        "bid": bid and {"player": bid.player, "count": bid.count},
        "showdown": showdown
        and {
            "question": showdown.question,
            "sides": dict(showdown.sides),
            "leader": showdown.leader[0] if len(showdown.openers) == len(Side) else None,
            "openers": dict(showdown.openers),
            "tides": [{"player": tide.player, "side": tide.side, "cards": tide.cards} for tide in showdown.tides],
            "reserves": {side: state.piles[sheet(showdown.question, side)] for side in Side} if revealed else {},
        },
        "result": {"side": result[0].side.value, "winner": result[0].winner, "draws": dict(result[0].draws)}
        if result
        else None,
        **_story(state),
    }


def _story(state: State) -> dict[str, Any]:
    return {
        "title": state.title,
        "step": state.step,
        "exercise": state.exercise,
        "ideas": list(state.ideas),
        "story": [vars(element) for element in state.elements],
        "notes": [note.text for note in state.told.notes],
        "answers": dict(state.told.answers),
        "answered": [
            {
                "label": str(place),
                "question": str(was_asked(state, result)),
                "side": result.side.value,
                "winner": result.winner,
                "sentence": capital(claim(state, result.text, result.side)),
                "answer": state.told.answers.get(str(place), ""),
            }
            for place, result in enumerate(state.results, 1)
        ],
        "epilogue": [vars(part) for part in state.epilogue],
        "teller": prompts.teller(state),
        "ended": state.ended,
        "recap": str(history.recap(state)),
    }


def reserve(state: State, player: str) -> tuple[Card, ...]:
    """The dealt cards that a side's owner set aside, once they are face up."""
    showdown = state.showdown
    if not (showdown and state.dealt and state.waiting is Wait.TIDES and state.house_rules.reserve):
        return ()
    owned = (sheet(showdown.question, side) for side in Side if showdown.owner(side) == player)
    return in_order(card for pile in owned for card in state.piles[pile])


def seat_view(state: State, seat: str) -> dict[str, Any]:
    showdown = state.showdown
    return {
        "hand": in_order(state.hand(seat)) if state.dealt else (),
        "reserve": reserve(state, seat),
        "may_jump_in": not state.auctioned and not (showdown and showdown.openers),
        "may_stop": state.last_support and not state.auctioned and state.last_support.player,
        "may_cancel": prompts.cancellable(state) and state.narrator == seat,
        "against": state.auction and state.auction.against,
        "ready": [question for question in state.questions if not readiness.unready(state, question)],
    }


def board(state: State) -> Board:
    rows, showdown = _standings(state), state.showdown
    if state.over:
        result, teller = state.results[-1], prompts.teller(state)
        floor = f"{teller} tells the Epilogue" if teller else "The end"
        return Board("Epilogue", (was_asked(state, result),), rows, (f"The answer is {capital(result.side)}", floor))
    if showdown:
        plays = [f"{capital(side)}: {spoken([card])}" for side, card in showdown.openers.items()]
        plays += [f"{tide.player}, for {capital(tide.side)}: {spoken(tide.cards)}" for tide in showdown.tides]
        question = (question_text(state, showdown.question),)
        return Board("Showdown", question if plays else (), rows, tuple(plays[-4:]) or question)
    questions = {"Crisis" if number == CRISIS else f"Question {number}": number for number in sorted(state.questions)}
    worded = tuple(f"{name}: {asked(text)}" for name, n in questions.items() if (text := state.questions[n].text))
    if state.step:
        return Board(_heading(state), worded, rows, (prompts.prompt(state),))
    if state.light:
        return Board(_heading(state), (), rows, worded)
    return Board(_heading(state), worded, rows, tuple(f"{name}: {_sheets(state, n)}" for name, n in questions.items()))


def _heading(state: State) -> str:
    if state.auction:
        return "Jump In"
    if state.time_out:
        return "Time Out"
    if not state.narrator:
        return capital(state.exercise or state.title or ("Setting up" if state.step else "Muse"))
    heading = (state.title or "Muse") if state.light else f"{state.narrator} narrates"
    return f"{heading}, the Climax" if state.climax else heading


def _standings(state: State) -> tuple[tuple[str, ...], ...]:
    if state.light:
        won = [result.winner for result in state.results]
        return ("Player", "Showdowns won"), *((name, str(won.count(name))) for name in state.present)
    rows = ((name, str(state.tokens[name]), str(len(state.hand(name))), _remark(state, name)) for name in state.players)
    return ("Player", "Tokens", "Cards", ""), *rows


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
    if player in state.gone:
        return "gone"
    return "Narrator" if player == state.narrator else ""
