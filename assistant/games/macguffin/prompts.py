"""What the game waits for: how it asks, and what may be said in answer."""

from dataclasses import replace

from assistant.games.commands import Idea, Name, No, Rule, UseIdea, Yes
from assistant.games.game import Welcome
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import terms
from assistant.games.macguffin.plays import MARKS
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import State, Wait
from assistant.games.plan import Refused
from assistant.games.players import Rename
from assistant.language.phrase import Command
from assistant.language.speech import Reply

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
_ABOUT_A_CHARACTER = (c.Describe, c.LeaveBlank, c.MakeCharacters, Rename, Idea, UseIdea, Rule)


def calling(state: State) -> bool:
    return state.waiting in _ANSWERS or bool(state.blanks) or _wants_a_city(state)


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
    """A bare name, city, yes or no, as the command that it stands for while the game is asking."""
    match command, state.waiting:
        case Name(player), _ if state.blanks and (state.blanks[0].player, state.blanks[0].trait) == (player, "name"):
            return c.LeaveBlank()
        case Name(player), Wait.DIRECTOR:
            return c.Direct((player,))
        case Name(player), Wait.SECOND | Wait.LAST:
            return c.Verdict(Place(state.waiting.value), player)
        case Yes() | No(), Wait.NEGATION:
            return c.Negate(isinstance(command, Yes))
        case Yes() | No(), Wait.TOLL:
            return c.Toll(isinstance(command, Yes))
        case c.City(city), Wait.DESTINATION:
            return c.Travel(city)
        case c.City(city), Wait.DIRECTOR | Wait.START if state.scene.number == "1.1":
            return c.StartIn(city)
    return command


def answers(state: State, command: Command) -> bool:
    wanted = _ANSWERS.get(state.waiting, ())
    if state.waiting is Wait.DIRECTOR and state.called:
        wanted += (c.Declare,)
    if state.blanks:
        wanted += _ABOUT_A_CHARACTER
    if _wants_a_city(state):
        wanted += (c.StartIn,)
    return isinstance(in_full(state, command), wanted)


def in_turn(state: State, command: Command) -> Command:
    if isinstance(command, Rename) and not command.player and state.blanks:
        return replace(command, player=state.blanks[0].player)
    if isinstance(command, c.Declare | c.Toll) and command.player and state.called and answers(state, command):
        return replace(command, player=state.turn)
    return command


def prompt(state: State) -> str:
    """In full, for whoever is lost."""
    key, facts = _asked(state)
    return say(f"prompt.{key}", **facts)


def cue(state: State, news: bool = True) -> str:
    """The prompt as it follows a move: in full the first time and briefly after, and only if it calls or is news."""
    key, facts = _asked(state)
    silent = state.waiting in (Wait.NARRATION, Wait.NOTHING) or not news
    if silent and not calling(state):
        return ""
    return say(f"cue.{key}" if f"cue.{key}" in say else f"prompt.{key}", **facts)


def not_now(state: State, reason: str) -> Refused:
    """A refusal that also shows the way forward."""
    return Refused(Reply("" if state.ending else reason, prompt=prompt(state)))


def _asked(state: State) -> tuple[str, dict[str, object]]:
    if state.blanks:
        return state.blanks[0].trait, {"player": state.blanks[0].player}
    match state.waiting:
        case Wait.DIRECTOR if state.called:
            return "practice", {"player": state.turn}
        case Wait.DIRECTOR if state.sheets:
            top, player = min((top, name) for name, top in state.first_top_notes.items())
            return "director_known", {"player": player, "note": terms.position(top)}
        case Wait.START if _wants_a_city(state):
            return "city", {}
        case Wait.START if state.scene.number == DENOUEMENT:
            return "showdown", {}
        case Wait.DECLARATION | Wait.TIEBREAK | Wait.BID:
            key = "phones" if state.turn in state.choosing else "call"
            return key, {"player": state.turn, "players": state.choosing}
        case Wait.DESTINATION:
            return "destination" if len(state.open_staffs) > 1 else "last_city", {"player": _navigator(state)}
    return state.waiting.value, {"player": state.turn}


def _wants_a_city(state: State) -> bool:
    return state.waiting is Wait.START and state.scene.number == "1.1" and not state.city


def _navigator(state: State) -> str:
    outcome = state.scenes[-2].outcome
    assert outcome
    return next(name for name in (*outcome.ranking, *state.present) if name in state.present)
