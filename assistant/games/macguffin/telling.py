"""Keeping the story: the Script's answers, notes, and the characters, which Maestro can ask for in turn."""

import re
from dataclasses import replace

from assistant.games import story
from assistant.games.commands import UseIdea
from assistant.games.events import Event
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import terms
from assistant.games.macguffin.events import BlanksLeft, Fact
from assistant.games.macguffin.script import SCRIPT
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import TRAITS, Blank, Phase, State
from assistant.games.plan import Refused, ask_who, ask_words
from assistant.games.players import Rename
from assistant.games.story import GiveAnswer, RewordNote, TakeNote, kept
from assistant.language.phrase import Command
from assistant.language.words import capital, spelled

COMMANDS = (GiveAnswer, TakeNote, RewordNote, c.Describe, c.TakeDown, c.MakeCharacters, c.LeaveBlank)
_LONGEST_NAME = 4
"""In words. More is talk about a name."""
_AGREEING = ("yes", "yeah", "yep", "sure", "okay", "ok", "fine", "good", "great", "perfect", "i like it", "i like that")
"""With an idea just offered, these take it. They are never a name or a trait."""
_PASSING = ("no", "nope", "no thanks", "pass", "next", "later", "none", "nothing", "i don't know", "no idea", "dunno")
_THAT = re.compile(r"^that (?=(?:he|she|they|I)\b)")
"""As in "her weakness is that she drinks"."""
_INTRODUCTIONS = ("i'm ", "i am ", "my name is ", "my name's ", "the name's ", "i play ", "it's ")


def decide(state: State, command: Command) -> list[Event[State]]:
    match command:
        case GiveAnswer(text, question):
            if question not in (None, *SCRIPT):
                raise Refused(say("refuse.no_such_scene"))
            return [story.AnswerGiven(kept(text), question or latest(state))]
        case TakeNote(text):
            return [story.NoteTaken(kept(text), (state.last_started or state.scene).number)]
        case RewordNote():
            return [story.reword(state.told, command)]
        case c.Describe():
            return _describe(state, command)
        case c.TakeDown("answer"):
            raise ask_words(say("ask.answer", scene=terms.scene(latest(state))), GiveAnswer)
        case c.TakeDown():
            raise ask_words(say("ask.note"), TakeNote)
        case c.MakeCharacters(on=True):
            return [BlanksLeft(_blanks(state))]
    if not state.blanks:
        raise Refused(say("refuse.no_question"))
    return [BlanksLeft(state.blanks[1:] if isinstance(command, c.LeaveBlank) else ())]


def latest(state: State) -> str:
    """The scene that an answer is for: the one just settled or, before any result, the one in play."""
    return (state.settled or [state.scene])[-1].number


def named(state: State, player: str) -> list[Fact]:
    return _filled(state, Blank(player, "name"))


def own_words(state: State, text: str) -> Command | None:
    """Free speech, as the answer to what is being asked about a character."""
    if not state.blanks or text.rstrip().endswith("?"):
        return None
    if spelled(text) in _AGREEING:
        return UseIdea()
    if spelled(text) in _PASSING:
        return c.LeaveBlank()
    blank, words = state.blanks[0], text.strip().removesuffix(".")
    if blank.trait != "name":
        return c.Describe(words, blank.player, blank.trait)
    plain = words.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    name = words[max((len(opening) for opening in _INTRODUCTIONS if plain.startswith(opening)), default=0) :].split()
    return Rename(blank.player, " ".join(map(capital, name))) if 0 < len(name) <= _LONGEST_NAME else None


def invites(state: State) -> bool:
    return bool(state.blanks)


def _describe(state: State, command: c.Describe) -> list[Event[State]]:
    player = command.player or next((blank.player for blank in state.blanks), None)
    if player is None:
        raise ask_who(say("ask.whose"), lambda name: replace(command, player=name))
    return [
        story.TraitGiven(kept(_THAT.sub("", command.text)), player, command.trait),
        *_filled(state, Blank(player, command.trait)),
    ]


def _filled(state: State, blank: Blank) -> list[Fact]:
    return [BlanksLeft(tuple(each for each in state.blanks if each != blank))] if blank in state.blanks else []


def _blanks(state: State) -> tuple[Blank, ...]:
    """One trait at a time round the table, so that its advice is given once and everyone has time to think."""
    if state.scene.phase is not Phase.PREPARING and not state.ending:
        raise Refused(say("refuse.characters_between"))
    characters = {name: state.character(name) for name in state.players if name not in state.gone}
    due = [trait for trait in TRAITS if trait != "motivation" or state.settled]
    names = [Blank(name, "name") for name, traits in characters.items() if not traits]
    blanks = [Blank(name, trait) for trait in due for name, traits in characters.items() if trait not in traits]
    if not blanks:
        raise Refused(say("refuse.characters_made", player=state.present[0]))
    return (*names, *blanks)
