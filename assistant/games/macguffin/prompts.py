"""What the game waits for: how it asks, and what may be said in answer."""

from dataclasses import replace

from assistant.games.commands import Name, No, Yes
from assistant.games.game import Welcome
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import terms
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.state import MARKS, State, Wait
from assistant.games.plan import Refused
from assistant.language.phrase import Command
from assistant.language.words import listed, number, sentences

_ANSWERS: dict[Wait, tuple[type[Command], ...]] = {
    Wait.DIRECTOR: (c.Direct, c.StartIn),
    Wait.DECLARATION: (c.Declare, c.Burn, c.Afterthought),
    Wait.NEGATION: (c.Negate,),
    Wait.TIEBREAK: (c.Declare,),
    Wait.SECOND: (c.Verdict,),
    Wait.LAST: (c.Verdict,),
    Wait.TOLL: (c.Toll,),
    Wait.BID: (c.Declare,),
}


def calling(state: State) -> bool:
    return state.waiting in _ANSWERS


def welcome(state: State, command: Command) -> Welcome:
    match command, state.waiting:
        case (c.PensDown(), Wait.CIRCLING) | (c.StartScene(), Wait.START):
            return Welcome.AT_ONCE
        case c.Burn(claims), _ if all(claim.kind in MARKS for claim in claims) and not state.ending:
            return Welcome.ASK_FIRST
        case c.StartShowdown(), _ if not state.ending:
            return Welcome.ASK_FIRST
    return Welcome.NEVER


def in_full(state: State, command: Command) -> Command:
    """A bare name, yes or no, as the command that it stands for while the game is asking."""
    match command, state.waiting:
        case Name(player), Wait.DIRECTOR:
            return c.Direct((player,))
        case Name(player), Wait.SECOND | Wait.LAST:
            return c.Verdict(Place(state.waiting.value), player)
        case Yes() | No(), Wait.NEGATION:
            return c.Negate(isinstance(command, Yes))
        case Yes() | No(), Wait.TOLL:
            return c.Toll(isinstance(command, Yes))
    return command


def answers(state: State, command: Command) -> bool:
    practising = state.waiting is Wait.DIRECTOR and bool(state.called) and isinstance(command, c.Declare)
    return practising or isinstance(in_full(state, command), _ANSWERS.get(state.waiting, ()))


def in_turn(state: State, command: Command) -> Command:
    if isinstance(command, c.Declare | c.Toll) and command.player and state.called and answers(state, command):
        return replace(command, player=state.called[0])
    return command


def staffs(state: State) -> str:
    return listed(map(number, state.open_staffs), "or")


def prompt(state: State) -> str:
    called = state.called[0] if state.called else None
    match state.waiting:
        case Wait.DIRECTOR if called:
            return f"{called}, your highest note on staff one?"
        case Wait.DIRECTOR:
            tops = [(top, name) for name, top in state.first_top_notes.items()]
            known = f"{min(tops)[1]} has {terms.position(min(tops)[0])}." if tops else ""
            return sentences("Whose top note is lowest on staff one?", known)
        case Wait.START:
            return f"When you're ready, say {hints(state)[0]}."
        case Wait.NARRATION:
            return "When it's told, say end scene."
        case Wait.CIRCLING:
            return "Circle your burns, then say pens down."
        case Wait.DECLARATION | Wait.TIEBREAK | Wait.BID:
            return f"{called}?"
        case Wait.NEGATION:
            return f"{called}, negate your liability, or let it stand?"
        case Wait.SECOND | Wait.LAST:
            return f"Who came {state.waiting.value}?"
        case Wait.DESTINATION:
            choice = "city and staff" if len(state.open_staffs) > 1 else "last city"
            return f"{_navigator(state)} picks the {choice}."
        case Wait.TOLL:
            return f"{called}, pay your top note, or sit out?"
        case Wait.NOTHING:
            return "The game is over."


def hints(state: State) -> list[str]:
    scene = state.scene
    who = (state.called or scene.cast or state.present)[0]
    rival = next(name for name in (*scene.cast, *state.present) if name != who)
    match state.waiting:
        case Wait.DIRECTOR if state.called:
            return ["line five", "above one", f"{who} directs"]
        case Wait.DIRECTOR:
            return [f"{who} directs", "we start in Chicago"]
        case Wait.START:
            return [
                "start showdown" if scene.number == DENOUEMENT else "start scene",
                "what's the score",
                "why",
            ]
        case Wait.NARRATION:
            burn = [] if scene.entry.interlude else ["burn staccato"]
            return ["end scene", *burn, "how much time is left"]
        case Wait.CIRCLING:
            return ["pens down", f"{who} wins"]
        case Wait.DECLARATION:
            return [f"{who}, line five, asset, two flats on {rival}", f"{who}, total twelve"]
        case Wait.NEGATION:
            return [f"{who} negates", "let it stand"]
        case Wait.TIEBREAK | Wait.BID:
            return [f"{who}, space two", f"{who}, no note"]
        case Wait.SECOND | Wait.LAST:
            loser = next(name for name in scene.cast if name not in scene.verdict.values())
            return [f"{loser} came {state.waiting.value}"]
        case Wait.DESTINATION:
            free = state.open_staffs
            return ["next stop Lisbon" + (f", staff {number(free[0])}" if len(free) > 1 else "")]
        case Wait.TOLL:
            return [f"{who} pays", f"{who} sits out"]
        case Wait.NOTHING:
            return ["why", "undo", "new game"]


def not_now(state: State, reason: str) -> Refused:
    """A refusal that also shows the way forward."""
    return Refused(sentences("" if state.ending else reason, prompt(state)))


def _navigator(state: State) -> str:
    outcome = state.scenes[-2].outcome
    assert outcome
    return next(name for name in (*outcome.ranking, *state.present) if name in state.present)
