"""Answers to the table's questions."""

from collections.abc import Sequence

from assistant.games.commands import Idea, Query, Recap, Rule, Score, Why
from assistant.games.muse import commands as c
from assistant.games.muse import history, ideas, naming, story_sheet, teaching
from assistant.games.muse import story_commands as s
from assistant.games.muse.cards import each_spoken, in_order, spoken
from assistant.games.muse.prompts import calling, prompt
from assistant.games.muse.questions import asked, question_text
from assistant.games.muse.readiness import in_view
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, KINDS, Side, State, Step, Wait
from assistant.games.muse.stories import STORIES
from assistant.games.muse.story_lines import handle
from assistant.games.muse.story_sheet import bare
from assistant.games.muse.view import reserve
from assistant.games.plan import Refused
from assistant.games.story import kept
from assistant.language.speech import Reply
from assistant.language.words import capital, spelled

_RULE_OF_A_STEP = {step: spelled(step) for step in Step} | {
    Step.WAY: "light",
    Step.REVISE: "story sheet",
    Step.REVIEW: "story sheet",
}
_MOST_IDEAS_READ = 15
_ABOUT = 0.5
"""The share of the words that a note or Question must have."""


def answer(state: State, query: Query) -> str:
    if isinstance(query, Idea):
        return ideas.suggest(state, query)
    # The set-up's question is put again, so that the table knows where it was.
    return Reply(_answer(state, query), prompt=prompt(state) if state.step and calling(state) else "")


def situation(state: State) -> str:
    """Whose turn it is, and what is at stake."""
    if state.waiting is not Wait.TURN or calling(state):
        return prompt(state) if state.step or state.narrator else ""
    question = in_view(state)
    at_stake = "" if question is None else state.questions[question].text
    return Reply("" if state.light else say("turn.is", player=state.narrator), asked(at_stake) if at_stake else "")


def _answer(state: State, query: Query) -> str:
    match query:
        case Score() | c.ReadHand() if state.light:
            return say("light.no_count")
        case Score():
            holdings = [say("hand.holding", player=name, count=state.tokens[name]) for name in state.present]
            return say("hand.tokens", holdings=holdings)
        case Why() if state.step:
            return teaching.rule(state, _RULE_OF_A_STEP[state.step])
        case Recap():
            return history.recap(state)
        case Rule(topic):
            return teaching.rule(state, topic)
        case c.WhoNarrates() if not state.narrator:
            return Reply(say("turn.nobody_yet"), prompt=prompt(state))
        case c.WhoNarrates():
            return say("turn.last_heard" if state.light else "turn.is", player=state.narrator)
        case c.WhichQuestions() if state.over:
            return history.outcome(state, state.results[-1])
        case c.WhichQuestions():
            return Reply(*(_standing(state, question) for question in sorted(state.questions)))
        case c.ReadStory():
            return _sheet(state)
        case s.ReadKind(kind):
            return _of_a_kind(state, kind)
        case s.ListStories():
            return say("sheet.stories", titles=list(STORIES), example=next(iter(STORIES)))
        case s.TellAbout(text):
            return _about(state, text)
        case c.ReadHand(player):
            return _hand(state, player or state.narrator or state.present[0])
    return _why(state)


def _standing(state: State, number: int) -> str:
    question = state.questions[number]
    key = "crisis" if number == CRISIS else "numbered" if len(state.subplots) > 1 else "subplot"
    named = say(f"question.is_{key}", number=number, text=asked(question.text))
    sides = [
        say(
            "question.backer" if side in question.owners else "question.unowned",
            player=question.owners.get(side),
            side=capital(side),
            count=count,
        )
        for side in Side
        if (count := state.count(number, side)) and not state.light
    ]
    backers = say("question.backers", sides=sides) if sides else ""
    return Reply(named if question.text else say("question.unworded", name=question_text(state, number)), backers)


def _sheet(state: State) -> str:
    """Whole before the story, and after that only what is left to check."""
    if not state.elements:
        return say("sheet.on_paper" if state.narrator else "sheet.empty")
    if not state.narrator:
        return Reply(*(_of_a_kind(state, kind) for kind in KINDS if state.lines(kind)))
    left = [handle(state, each) for each in story_sheet.unchecked(state)]
    return say("sheet.left", lines=left) if left else say("sheet.all_checked")


def _of_a_kind(state: State, kind: str) -> str:
    if kind == "idea":
        return _read_out(state.ideas[-_MOST_IDEAS_READ:]) or say("sheet.no_ideas")
    lines = [each.text for each in state.lines(kind)]
    return _read_out(lines) or Reply(say("sheet.none_of", kind=kind), teaching.rule(state, kind))


def _about(state: State, words: str) -> str:
    if player := next((name for name in state.present if spelled(name) == spelled(words)), None):
        sides = [
            say("question.owned", question=question_text(state, number), player=player, side=capital(side))
            for number, question in state.questions.items()
            for side, owner in question.owners.items()
            if owner == player and not state.light
        ]
        won = sum(result.winner == player for result in state.results)
        return Reply(say("question.won" if won else "question.won_none", player=player, count=won), *sides)
    found = story_sheet.lines_named(state, words)
    if found and found[0].kind == "character":
        found = story_sheet.about(state, story_sheet.name_of(found[0].text))
    settled = [history.outcome(state, each) for each in state.results if naming.fit(words, each.text) > _ABOUT]
    notes = [note.text for note in state.told.notes if naming.fit(words, note.text) > _ABOUT]
    wondered = [asked(each.text) for each in state.questions.values() if naming.fit(words, each.text) > _ABOUT]
    if not (found or settled or notes or wondered):
        raise Refused(say("sheet.no_such_line", words=bare(kept(words))))
    return Reply(_read_out([each.text for each in found]), *settled[-1:], _read_out(notes[-1:]), *wondered)


def _read_out(texts: Sequence[str]) -> str:
    return Reply(*(say("sheet.line", line=bare(text)) for text in texts))


def _hand(state: State, player: str) -> str:
    if state.deal == "secret":
        raise Refused(say("hand.secret"))
    if state.deal == "physical":
        return say("hand.counted", player=player, count=len(state.hand(player)))
    held, spare = each_spoken(in_order(state.hand(player))), each_spoken(reserve(state, player))
    return Reply(
        say("hand.held", player=player, cards=held or say("word.no_cards")),
        say("hand.reserve", cards=spare) if spare else "",
    )


def _why(state: State) -> str:
    if state.waiting is Wait.TIDES:
        return Reply(say("why.ranks"), prompt=prompt(state))
    if not state.results:
        return say("answer.none_yet")
    result = state.results[-1]
    showdown = result.showdown
    if len(showdown.openers) < len(Side) or showdown.leader[0] is not result.side:
        return say("why.table", side=capital(result.side))
    return Reply(
        *(say("why.opened", side=capital(side), card=spoken([card])) for side, card in showdown.openers.items()),
        *(say("why.played", player=t.player, cards=spoken(t.cards), side=capital(t.side)) for t in showdown.tides),
        say("why.drew", count=sum(result.draws.values())) if result.draws else "",
        say("why.remainder") if len(set(result.draws.values())) > 1 else "",
    )
