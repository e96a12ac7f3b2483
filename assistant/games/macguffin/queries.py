"""The table's questions, each sent to whatever knows the answer."""

from collections.abc import Callable

from assistant.games.commands import Idea, Query, Recap, Rule, Score
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import explain, history, inventory, teaching
from assistant.games.macguffin.prompts import prompt
from assistant.games.macguffin.script import SCRIPT
from assistant.games.macguffin.state import State
from assistant.games.plan import ask_who
from assistant.language.words import capital, counted, number, sentences


def answer(state: State, query: Query) -> str:
    match query:
        case Score():
            return explain.score(state)
        case Recap():
            return history.recap(state)
        case Rule(topic):
            return teaching.rule(state, topic)
        case Idea(kind):
            idea = query.pick(state.genre.ideas[kind], state.seed)
            return f"Someone who {idea}." if kind in ("asset", "liability") else f"{capital(idea)}."
        case c.MayUse():
            return teaching.may_use(state, query)
        case c.ScenesWon(player):
            return history.wins(state, _asker(state, player, c.ScenesWon))
        case c.WhatIsLeft(player):
            if not state.sheets:
                return "You all play from paper, so only the page knows."
            only = next(iter(state.sheets)) if len(state.sheets) == 1 and not state.called else None
            return inventory.summary(state, _asker(state, player or only, c.WhatIsLeft))
        case c.ScenesLeft():
            left = len(SCRIPT) - 1 - list(SCRIPT).index(state.scene.number)
            return f"{capital(counted(left, 'scene'))} after this one." if left else "This is the last."
        case c.WhoseTurn():
            return prompt(state)
        case c.WhoDirects():
            director = state.scene.director
            return f"{director} directs." if director else sentences("Nobody yet.", prompt(state))
        case c.WhichScene():
            return explain.introduction(state)
        case c.Liabilities():
            standings = {name: state.standing(name) for name in state.present}
            sizes = (f"{n} {number(s.liability)}{', impaired' * s.impaired}" for n, s in standings.items())
            return f"Liabilities: {'; '.join(sizes)}."
    return explain.why(state)


def _asker(state: State, named: str | None, again: Callable[[str], Query]) -> str:
    if not (player := named or next(iter(state.called), None)):
        raise ask_who("Who's asking?", again)
    return player
