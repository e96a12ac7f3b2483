"""What the game waits for: how it asks, and what may be said in answer."""

from assistant.games.commands import Cancel, Name, Yes
from assistant.games.game import Welcome
from assistant.games.muse import commands as c
from assistant.games.muse.cards import spoken
from assistant.games.muse.state import CRISIS, Side, State, Wait
from assistant.language.phrase import Command
from assistant.language.words import capital, counted, listed, number

_LEAST_SUPPORT = 2
_ANSWERS: dict[Wait, tuple[type[Command], ...]] = {
    Wait.AUCTION: (c.PlaceBid, c.Match, c.CloseBids),
    Wait.OPENERS: (c.Show, c.Verdict, c.Join, c.Reveal, c.JumpIn),
    Wait.TIDES: (c.TurnTide, c.NoTakers, c.Verdict, c.Join),
    Wait.DISCARD: (c.Discard,),
}


def calling(state: State) -> bool:
    return not state.time_out and (state.waiting in _ANSWERS or bool(state.takeover and cancellable(state)))


def cancellable(state: State) -> bool:
    return bool(state.takeover and (state.last_support or state.showdown))


def in_full(state: State, command: Command) -> Command:
    """A short answer, as the command that it stands for while the game is asking."""
    match command, state.waiting:
        case Name(player), Wait.STORY:
            return c.Narrate(player)
        case Yes(), _ if cancellable(state):
            return c.CancelThat()
        case c.NoTakers(), Wait.AUCTION:
            return c.CloseBids()
        case c.Finished(), waiting:
            return {Wait.AUCTION: c.CloseBids(), Wait.TIDES: c.NoTakers()}.get(waiting, c.EndTurn())
        case c.TurnTide((card,), player, side), Wait.OPENERS if state.showdown and card[1] != "?" and not state.dealt:
            return c.Show(side or state.showdown.sides.get(player or "") or _unshown(state)[0], card)
    return command


def answers(state: State, command: Command) -> bool:
    if isinstance(command, c.Finished):
        return False  # "that's it" is too common to close a Showdown with no wake word
    command = in_full(state, command)
    if isinstance(command, c.CancelThat | Cancel):
        return cancellable(state)
    return isinstance(command, _ANSWERS.get(state.waiting, ()))


def welcome(state: State, command: Command) -> Welcome:
    return Welcome.ASK_FIRST if isinstance(command, c.StartShowdown) and state.waiting is Wait.TURN else Welcome.NEVER


def called(state: State) -> list[str]:
    if state.waiting is Wait.OPENERS and state.showdown and not state.dealt:
        return [name for name in state.players for side in _unshown(state) if state.showdown.owner(side) == name]
    return state.overfull if state.waiting is Wait.DISCARD else []


def unready(state: State, question: int) -> str:
    """Why there can be no Showdown on it yet; or nothing."""
    if question == CRISIS and not state.climax:
        return "The Crisis waits until you bring on the Climax."
    short = [capital(side) for side in Side if state.count(question, side) < _LEAST_SUPPORT]
    if short:
        what = "tokens" if question == CRISIS else "cards"
        offer = token_offer(state) if question == CRISIS else ""
        return f"{listed(short)} {'need' if short[1:] else 'needs'} at least two {what}. {offer}".strip()
    owners = set(state.questions[question].owners.values())
    return "" if len(owners) == len(Side) else "Yes and No need two different owners."


def token_offer(state: State) -> str:
    lacking = sum(max(0, _LEAST_SUPPORT - state.count(CRISIS, side)) for side in Side)
    short = lacking - sum(state.tokens[name] for name in state.present)
    return f"You're {counted(short, 'token')} short. Take from the bank: say {state.narrator} takes a token." * (
        short > 0
    )


def prompt(state: State) -> str:
    auction, showdown = state.auction, state.showdown
    match state.waiting:
        case Wait.STORY:
            return "Warm up, brainstorm, or start the story."
        case Wait.AUCTION if auction and auction.bid:
            return f"Any higher? Or {auction.against} may match."
        case Wait.AUCTION:
            return "Who bids?"
        case Wait.DISCARD:
            return f"{listed(state.overfull)}, discard down to {number(state.maximum)}."
        case Wait.OPENERS if state.dealt:
            return "Jump in now, or say reveal."
        case Wait.OPENERS if showdown:
            side = _unshown(state)[0]
            return f"{showdown.owner(side)}, what does {capital(side)} show?"
        case Wait.TIDES if showdown:
            return f"{capital(showdown.leader[0])} leads with {spoken(showdown.leader[1])}. Any takers?"
        case Wait.NOTHING:
            return "The story is told."
    return f"{state.narrator} narrates."


def hints(state: State) -> list[str]:
    first, showdown = state.present[0], state.showdown
    cancel = ["cancel that"] * cancellable(state)
    match state.waiting:
        case Wait.STORY:
            return [
                "start the story",
                f"{first} narrates",
                "warm up",
                "brainstorm",
                "use The Lighthouse",
                "deal the cards",
            ]
        case Wait.AUCTION if state.auction:
            bid, against = state.auction.bid, state.auction.against
            raised = f"{state.clockwise(against)[0]} bids {number(bid.count + 1 if bid else 1)}"
            return [raised, "no more bids", *[f"{against} matches"] * bool(bid)]
        case Wait.DISCARD:
            return [f"{state.overfull[0]} discards"]
        case Wait.OPENERS if state.dealt:
            return ["reveal", *(cancel or ["jump in"])]
        case Wait.OPENERS:
            return [f"{_unshown(state)[0]} shows the six of spades", "yes wins, seven cards", *cancel]
        case Wait.TIDES if showdown:
            return ["no takers", f"{showdown.owner(showdown.leader[0].other)} plays a pair of eights"]
        case Wait.NOTHING:
            return ["why", "undo", "new game"]
    ready = [number for number in state.questions if not unready(state, number)]
    showdowns = ["crisis showdown"] * (CRISIS in ready) + ["start showdown"] * bool(set(ready) - {CRISIS})
    subplot = ["card on yes"] if state.subplots else ["raise a question"] * (not state.closed_to_questions)
    return [*cancel, *showdowns, *subplot, "token on no", "end turn", "draw a card", "jump in"]


def _unshown(state: State) -> list[Side]:
    return [side for side in Side if state.showdown and side not in state.showdown.openers]
