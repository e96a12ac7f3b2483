"""Answers to the table's questions."""

from assistant.games.commands import Idea, Query, Recap, Rule, Score
from assistant.games.muse import commands as c
from assistant.games.muse import history, teaching
from assistant.games.muse.cards import each_spoken, in_order, spoken
from assistant.games.muse.lines import question_text
from assistant.games.muse.prompts import prompt
from assistant.games.muse.state import Side, State, Wait, sheet
from assistant.games.plan import Refused
from assistant.language.words import capital, counted, listed, number, sentences


def answer(state: State, query: Query) -> str:
    match query:
        case Score():
            return f"Tokens: {', '.join(f'{name} {number(state.tokens[name])}' for name in state.present)}."
        case Recap():
            return history.recap(state)
        case Rule(topic):
            return teaching.rule(state, topic)
        case Idea(kind):
            idea = query.pick(teaching.IDEAS[kind], state.seed)
            return idea if idea.endswith("?") else f"{idea}."
        case c.WhoNarrates():
            return f"{state.narrator} narrates." if state.narrator else f"Nobody yet. {prompt(state)}"
        case c.WhichQuestions():
            return sentences(*(_standing(state, question) for question in sorted(state.questions))) or prompt(state)
        case c.ReadStory():
            unchecked = [f"{each.text}." for each in state.elements if not each.checked]
            return sentences(*unchecked) or "Your Story Sheet is on paper."
        case c.ReadHand(player):
            return _hand(state, player or state.narrator or state.present[0])
    return _why(state)


def _standing(state: State, question: int) -> str:
    owners = state.questions[question].owners
    sides = (f"{capital(s)} {number(state.count(question, s))}{f', {owners[s]}' if s in owners else ''}" for s in Side)
    backed = any(state.count(question, side) for side in Side)
    return f"{question_text(state, question)} {'; '.join(sides) if backed else 'Nobody has backed it'}."


def _hand(state: State, player: str) -> str:
    if state.deal == "secret":
        raise Refused("Hands are secret. Look at your phone.")
    if state.deal == "physical":
        return f"By my count {player} has {counted(len(state.hand(player)), 'card')}."
    showdown = state.showdown
    side = showdown.sides.get(player) if showdown and state.waiting is Wait.TIDES else None
    owns = showdown and side and showdown.owner(side) == player and state.house_rules.reserve
    reserve = state.piles[sheet(showdown.question, side)] if owns and showdown and side else ()
    held = listed(each_spoken(in_order(state.hand(player))) or ["no cards"])
    return sentences(f"{player}: {held}.", f"In reserve: {listed(each_spoken(reserve))}." * bool(reserve))


def _why(state: State) -> str:
    if state.waiting is Wait.TIDES:
        return sentences("More cards beat fewer, then rank, then suit: spades, hearts, diamonds, clubs.", prompt(state))
    if not state.results:
        return "No Question has been answered yet."
    result = state.results[-1]
    showdown = result.showdown
    if len(showdown.openers) < len(Side) or showdown.leader[0] is not result.side:
        return f"The table gave it to {capital(result.side)}."
    steps = [f"{capital(side)} opened with {spoken([card])}." for side, card in showdown.openers.items()]
    steps += [f"{tide.player} played {spoken(tide.cards)} for {capital(tide.side)}." for tide in showdown.tides]
    if result.draws:
        steps.append(f"{capital(counted(sum(result.draws.values()), 'card'))} played, so the losers drew as many.")
    if len(set(result.draws.values())) > 1:
        steps.append("The owner takes the remainder.")
    return sentences(*steps)
