"""What the game waits for: how it asks, and what may be said in answer."""

from assistant.games.commands import Cancel, Idea, Name, No, UseIdea, Yes
from assistant.games.game import Welcome
from assistant.games.muse import commands as c
from assistant.games.muse import readiness, steps
from assistant.games.muse import story_commands as s
from assistant.games.muse.cards import spoken
from assistant.games.muse.speech import say
from assistant.games.muse.state import KINDS, Side, State, Step, Wait
from assistant.language.phrase import Command
from assistant.language.words import capital

_ANSWERS: dict[Wait, tuple[type[Command], ...]] = {
    Wait.AUCTION: (c.PlaceBid, c.Match, c.CloseBids),
    Wait.OPENERS: (c.Show, c.Verdict, c.Join, c.Reveal, c.JumpIn),
    Wait.TIDES: (c.TurnTide, c.NoTakers, c.Verdict, c.Join),
    Wait.DISCARD: (c.Discard,),
}
_SET_UP_ANSWERS = (
    *(Yes, No, Idea, UseIdea, s.Skip, s.HaveCards, s.UseJotted, s.ListStories, s.ReadKind),
    *(c.PlayLight, c.DealCards, c.ChooseStory, c.Write, c.Word),
)
_YES_OR_NO: dict[Step | None, tuple[Command, Command]] = {
    Step.MATERIALS: (s.HaveCards(), c.DealCards()),
    Step.WAY: (c.PlayLight(True), c.PlayLight(False)),
    Step.REVIEW: (s.Skip(), No()),
    Step.CHAOS: (c.Narrate(), No()),
}


def calling(state: State) -> bool:
    if state.step:
        return not state.exercise
    return steps.invites(state) or (not state.time_out and (state.waiting in _ANSWERS or cancellable(state)))


def cancellable(state: State) -> bool:
    """Whether a Jump In's winner has a Showdown to stop, or someone else's Support."""
    takeover, support = state.takeover, state.last_support
    return bool(takeover and (state.showdown or (support and support.player != takeover.bid.player)))


def may_match(state: State) -> list[str]:
    """After a Support, a Jump In may be against either Narrator, and so either may match it."""
    auction, support = state.auction, state.last_support
    narrators = dict.fromkeys([auction.against, support.player] if support else [auction.against]) if auction else {}
    return [name for name in narrators if not (auction and auction.bid and auction.bid.player == name)]


def tellers(state: State) -> list[str]:
    """Of the Epilogue: the winner, then the winning side's Supporters, clockwise."""
    result = state.results[-1]
    team = result.showdown.team(result.side)
    return [result.winner, *(name for name in state.clockwise(result.winner) if name in team)]


def teller(state: State) -> str | None:
    """Who has the floor in the Epilogue."""
    done = {part.player for part in state.epilogue}
    return next((name for name in tellers(state) if name not in done), None) if state.over and not state.ended else None


def in_full(state: State, command: Command) -> Command:
    """A short answer, as the command that it stands for while the game is asking."""
    match command, state.waiting:
        case Name(player), Wait.STORY:
            return c.Narrate(player)
        case Yes() | No(), Wait.STORY if state.step in _YES_OR_NO:
            return _YES_OR_NO[state.step][isinstance(command, No)]
        case No(), Wait.STORY if steps.optional(state):
            return s.Skip()
        case c.NoTakers(), Wait.STORY if steps.asking_for(state) in KINDS:
            return s.Skip()
        case c.EndTurn() | c.Finished() | s.Skip(None | Step.CHAOS), Wait.STORY if state.step is Step.CHAOS:
            return c.Narrate()
        case c.EndTurn() | c.Finished(), Wait.STORY | Wait.NOTHING:
            return s.Skip()
        case Yes(), _ if cancellable(state):
            return c.CancelThat()
        case No(), _ if cancellable(state):
            return c.LetItStand()
        case Yes(), Wait.TURN if state.climax and readiness.tokens_wanted(state):
            return c.TopUp()
        case c.NoTakers() | No(), Wait.AUCTION:
            return c.CloseBids()
        case No(), Wait.TIDES:
            return c.NoTakers()
        case c.Finished(), waiting:
            return {Wait.AUCTION: c.CloseBids(), Wait.TIDES: c.NoTakers()}.get(waiting, c.EndTurn())
        case s.Skip(None), Wait.TURN if not state.awaits_words:
            return c.EndTurn()
        case c.TurnTide((card,), player, side), Wait.OPENERS if state.showdown and card[1] != "?" and not state.dealt:
            return c.Show(side or state.showdown.sides.get(player or "") or unshown(state)[0], card)
    return command


def answers(state: State, command: Command) -> bool:
    if state.step and not state.exercise:
        meant = in_full(state, command)
        if isinstance(meant, c.Narrate):
            return state.step is Step.CHAOS or command == c.Narrate()
        editing = isinstance(meant, s.Change | s.EraseNamed) and state.step in (Step.REVIEW, Step.REVISE)
        return editing or isinstance(meant, _SET_UP_ANSWERS)
    if isinstance(command, c.Finished | No) and not cancellable(state):
        return False  # "that's it" and "no" are too common to close a Showdown with no wake word
    command = in_full(state, command)
    if isinstance(command, c.CancelThat | Cancel | c.LetItStand):
        return cancellable(state)
    if isinstance(command, c.Word | Idea | UseIdea):
        return steps.invites(state)
    if state.light:
        return isinstance(command, c.Verdict) and state.waiting is Wait.OPENERS
    return isinstance(command, _ANSWERS.get(state.waiting, ()))


def welcome(state: State, command: Command) -> Welcome:
    return Welcome.ASK_FIRST if isinstance(command, c.StartShowdown) and state.waiting is Wait.TURN else Welcome.NEVER


def called(state: State) -> list[str]:
    if state.waiting is Wait.OPENERS and state.showdown and not (state.dealt or state.light):
        return [name for name in state.players for side in unshown(state) if state.showdown.owner(side) == name]
    return state.overfull if state.waiting is Wait.DISCARD else []


def unshown(state: State) -> list[Side]:
    return [side for side in Side if state.showdown and side not in state.showdown.openers]


def prompt(state: State) -> str:
    auction, showdown = state.auction, state.showdown
    match state.waiting:
        case Wait.STORY | Wait.TURN if state.awaits_words and not state.step:
            return say("prompt.question")
        case Wait.STORY:
            return steps.prompt(state)
        case Wait.AUCTION if auction and auction.bid:
            return say("prompt.higher", narrators=may_match(state))
        case Wait.AUCTION:
            return say("prompt.bids")
        case Wait.DISCARD:
            return say("prompt.discard", players=state.overfull, most=state.maximum)
        case Wait.OPENERS if state.light:
            return say("prompt.verdict")
        case Wait.OPENERS if state.dealt:
            return say("prompt.reveal")
        case Wait.OPENERS if showdown:
            side = unshown(state)[0]
            return say("prompt.opener", player=showdown.owner(side), side=capital(side))
        case Wait.TIDES if showdown:
            return say("prompt.lead", side=capital(showdown.leader[0]), cards=spoken(showdown.leader[1]))
        case Wait.NOTHING if player := teller(state):
            return say("epilogue.add" if state.epilogue else "epilogue.tell", player=player)
        case Wait.NOTHING:
            return say("prompt.told" if state.ended else "epilogue.anyone")
    return say("prompt.light" if state.light else "turn.narrates", player=state.narrator)
