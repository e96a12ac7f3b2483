"""Ideas for a table that is stuck, and writing one down if the table likes it."""

from assistant.games.commands import Idea
from assistant.games.macguffin import commands as c
from assistant.games.macguffin.genres import IDEAS
from assistant.games.macguffin.script import SCRIPT
from assistant.games.macguffin.state import TRAITS, State, Wait
from assistant.games.players import Rename
from assistant.games.story import GiveAnswer
from assistant.language.phrase import Command

_WHILE_WAITING = {Wait.DESTINATION: "city", Wait.TOLL: "mishap"}
_SAME_AS = {"1.1": "macguffin", "3.2": "3.1", "4.4": "4.2"}


def offered(state: State, idea: Idea) -> str:
    kind = _kind(state, idea)
    return idea.pick(state.genre.ideas_for(_SAME_AS.get(kind, kind)), state.seed)


def taken(state: State, idea: Idea) -> Command | None:
    if state.waiting in (Wait.TOLL, Wait.NEGATION):  # where "yes" is a move
        return None
    kind, text = _kind(state, idea), offered(state, idea)
    player = next((blank.player for blank in state.blanks), None)
    if kind == "city":
        return c.City(text)
    if kind == "name":
        return Rename(player, text)
    if trait := next((trait for trait in TRAITS if trait == kind), None):
        return c.Describe(text, player, trait)
    if kind == "macguffin":
        return GiveAnswer(text, "1.1")
    return GiveAnswer(text, kind) if kind in SCRIPT else None


def _kind(state: State, idea: Idea) -> str:
    """The one asked for, or else whatever is being asked: a trait, a city, or a scene's number."""
    scene = state.scene.number
    if idea.kind == "name" and scene == "1.4" and not state.blanks:
        return scene
    if idea.kind in IDEAS:
        return idea.kind
    return state.blanks[0].trait if state.blanks else _WHILE_WAITING.get(state.waiting, scene)
