"""What to suggest. Whoever keeps taking the first hint comes to the end of the Epilogue, from any state."""

from assistant.games.muse import prompts, readiness, steps, story_sheet, turns
from assistant.games.muse.cards import DECK, spoken, strength
from assistant.games.muse.state import CRISIS, Side, State, Step, Wait
from assistant.language.words import number

_SUBPLOTS_IN_A_STORY = 3
"""After so many are answered, the hints lead to the Climax."""
_SAMPLE_OPENERS = ("6S", "2C")
_IN_SET_UP: dict[Step | None, list[str]] = {
    None: ["set us up", "start the story", "warm up", "brainstorm", "what stories are there", "play light"],
    Step.MATERIALS: ["we have cards", "deal the cards"],
    Step.WAY: ["play light", "count every card"],
    Step.SEED: ["skip that", "give us an idea", "what stories are there"],
    Step.WARM_UP: ["next", "give us a warm-up"],
    Step.BRAINSTORM: ["next", "give us an idea", "read the ideas"],
    Step.REVISE: ["next", "read the story sheet"],
    Step.REVIEW: ["yes", "no", "read the story sheet"],
    Step.CHAOS: ["start the story"],
}


def hints(state: State) -> list[str]:
    match state.waiting:
        case Wait.STORY:
            return _set_up(state)
        case Wait.AUCTION:
            return _auction(state)
        case Wait.DISCARD:
            return [f"{state.overfull[0]} discards"]
        case Wait.OPENERS:
            return _openers(state)
        case Wait.TIDES:
            return ["no takers", *_a_better_play(state)]
        case Wait.NOTHING if not state.ended:
            return ["next", "the end", "where were we"]
        case Wait.NOTHING:
            return ["where were we", "why"]
    return list(dict.fromkeys(_light_turn(state) if state.light else [_way_on(state), *_turn(state)]))


def _set_up(state: State) -> list[str]:
    step = state.step or (Step(state.exercise) if state.exercise else None)
    wanted = _IN_SET_UP.get(step, ["skip that", "give us an idea"])
    if step is None and state.elements:
        wanted = ["start the story", "read the story sheet", "set us up"]
    wanted = [hint for hint in wanted if not (state.dealt and hint == "play light")]
    if steps.invites(state) and state.ideas:
        wanted.append("read the ideas")
    return list(dict.fromkeys([*wanted, "start the story", f"{state.present[0]} narrates"]))


def _auction(state: State) -> list[str]:
    assert state.auction
    bid = state.auction.bid
    count = bid.count if bid else 0
    rivals = [name for name in state.clockwise(state.auction.against) if not bid or name != bid.player]
    raising = [f"{name} bids {number(count + 1)}" for name in rivals if _could_pay(state, name, count + 1)]
    matching = [f"{name} matches" for name in prompts.may_match(state) if bid and _could_pay(state, name, count)]
    return ["no more bids", *matching[:1], *raising[:1], *matching[1:]]


def _could_pay(state: State, player: str, count: int) -> bool:
    return count <= (len(state.hand(player)) if state.dealt else turns.HIGHEST_BID)


def _openers(state: State) -> list[str]:
    assert state.showdown
    if state.light:
        return [f"{state.present[0]} wins for yes", f"{state.present[1]} wins for no", "cancel the showdown"]
    if state.dealt:
        return ["reveal", *_interruptions(state)]
    card = next(card for card in _SAMPLE_OPENERS if card not in state.showdown.played)
    return [f"{prompts.unshown(state)[0]} shows {spoken([card])}", "yes wins, seven cards", *_interruptions(state)]


def _a_better_play(state: State) -> list[str]:
    """Only an example. With dealt cards there is none, as any would say something of a hand."""
    assert state.showdown
    leading, lead = state.showdown.leader
    better = [card for card in DECK if strength([card]) > strength(lead) and card not in state.showdown.played]
    if state.dealt or not better:
        return []
    return [f"{state.showdown.owner(leading.other)} plays {spoken(better[-1:])}"]


def _interruptions(state: State) -> list[str]:
    if prompts.cancellable(state):
        return ["cancel that"]
    return [] if state.auctioned or (state.showdown and state.showdown.openers) else ["jump in"]


def _way_on(state: State) -> str:
    if state.climax:
        if not readiness.unready(state, CRISIS):
            return "crisis showdown"
        if readiness.tokens_wanted(state):
            return "tokens from the bank"
        return f"token on {side}" if (side := readiness.side_for_token(state)) else "end turn"
    if ready := [each for each in state.subplots if not readiness.unready(state, each)]:
        return f"start showdown{_which(state, ready[0])}"
    if not state.subplots:
        return "bring on the climax" if _ripe(state) else "raise a question"
    if state.dealt and not state.hand(str(state.narrator)):
        return "bring on the climax" if not turns.cards_left(state) else "end turn" if state.drew else "draw a card"
    side = readiness.side_for_card(state, state.subplots[0])
    return f"card on {side}{_which(state, state.subplots[0])}" if side else "end turn"


def _turn(state: State) -> list[str]:
    narrator, wanted = str(state.narrator), ["cancel that"] if prompts.cancellable(state) else []
    if not state.drew and turns.cards_left(state):
        wanted.append("draw a card")
    if state.tokens[narrator]:
        wanted.append(f"token on {readiness.side_for_token(state) or Side.NO}")
    if not state.climax and _ripe(state):
        wanted.append("bring on the climax")
    return [*wanted, "end turn", *_interruptions(state), *_for_the_story(state)]


def _light_turn(state: State) -> list[str]:
    if state.climax:
        return ["crisis showdown", *_for_the_story(state)]
    if not state.subplots:
        return ["bring on the climax" if _ripe(state) else "raise a question", *_for_the_story(state)]
    which = _which(state, state.subplots[0])
    return [f"start showdown{which}", f"{state.narrator} wins for yes{which}", *_for_the_story(state)]


def _for_the_story(state: State) -> list[str]:
    return ["I'm stuck", "what's left to check"] if story_sheet.unchecked(state) else ["I'm stuck"]


def _ripe(state: State) -> bool:
    return state.closed_to_questions or len(state.results) >= _SUBPLOTS_IN_A_STORY


def _which(state: State, question: int) -> str:
    return f", question {number(question)}" if len(state.subplots) > 1 else ""
