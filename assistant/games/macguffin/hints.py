"""Examples of what to say now, made from what the rules and the player's own sheet allow."""

from assistant.games.macguffin import inventory, terms
from assistant.games.macguffin.plays import Kind
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import Stake, State, Wait
from assistant.language.words import number


def hints(state: State) -> list[str]:
    """The first moves the game on."""
    scene, who = state.scene, state.turn or state.available[0]
    if state.blanks:
        return ["skip", "give me an idea", "stop making characters"]
    match state.waiting:
        case Wait.DIRECTOR if state.called:
            return ["line five", "above one", f"{who} directs"]
        case Wait.DIRECTOR:
            return [f"{who} directs", "we start in Chicago", *_about_characters(state)]
        case Wait.START if scene.number == DENOUEMENT:
            return ["start showdown", "where were we", "what's the score"]
        case Wait.START if not state.settled:
            return ["start scene", "we start in Chicago", *_about_characters(state)]
        case Wait.START:
            unanswered = state.settled[-1].number not in state.told.answers
            return ["start scene", "write that down" if unanswered else "where were we", "what's the score", "why"]
        case Wait.NARRATION:
            return ["end scene", "take a note" if scene.entry.interlude else "burn staccato", "give us an idea"]
        case Wait.CIRCLING:
            return ["pens down", f"{scene.cast[0]} wins"]
        case Wait.DECLARATION:
            return _declarations(state, who)
        case Wait.TIEBREAK | Wait.BID:
            return _bare_notes(state, who)
        case Wait.NEGATION:
            return [f"{who} negates", "let it stand"]
        case Wait.SECOND | Wait.LAST:
            loser = next(name for name in scene.cast if name not in scene.verdict.values())
            return [f"{loser} came {state.waiting.value}"]
        case Wait.DESTINATION:
            first, *others = state.open_staffs
            return [f"next stop Lisbon, staff {number(first)}" if others else "next stop Lisbon", "give us a city"]
        case Wait.TOLL:
            return [f"{who} pays", f"{who} sits out"]
        case Wait.NOTHING:
            return ["roll credits", "why", "new game"]


def _about_characters(state: State) -> list[str]:
    made = all(state.character(name) for name in state.present)
    return [f"tell me about {state.present[0]}" if made else "help us make characters"]


def _declarations(state: State, who: str) -> list[str]:
    scene = state.scene
    rivals, made = [name for name in scene.cast if name != who], {claim.kind for claim in scene.play(who).claims}
    top, flats, simpler = 9, 2, f"{who}, total twelve"
    for staff in inventory.at_hand(state, who):
        left = inventory.Inventory(state, who).staffs[staff]
        if left.top is None:
            return [f"{who}, no note"]
        top, flats, simpler = left.top, min(2, left.marks[Kind.FLAT]), f"{who}, my highest"
    parts = [who, terms.position(top)]
    if not scene.opening[who].impaired and Kind.ASSET not in made:
        parts.append("asset")
    if flats and rivals and Kind.FLAT not in made:
        parts.append(f"{'two flats' if flats == 2 else 'one flat'} on {rivals[0]}")
    return [", ".join(parts), simpler]


def _bare_notes(state: State, who: str) -> list[str]:
    if not inventory.at_hand(state, who):
        return [f"{who}, space two", f"{who}, no note"]
    if (top := inventory.pooled(state, who).top) is None:
        return [f"{who}, no note"]
    may_abstain = state.scene.rounds[-1].stake is Stake.BID
    return [f"{who}, {terms.position(top)}", f"{who}, no note" if may_abstain else f"{who}, my lowest"]
