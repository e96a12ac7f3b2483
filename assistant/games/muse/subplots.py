"""Raising, wording and naming Questions, and bringing on the Climax."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import naming
from assistant.games.muse import story_commands as s
from assistant.games.muse import story_events as told
from assistant.games.muse.move import Move
from assistant.games.muse.questions import asked, question_text
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, OpenQuestion, Side, Wait
from assistant.games.muse.story_sheet import bare
from assistant.games.plan import Refused, confirm
from assistant.games.story import kept
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.language.words import capital, spelled


def which(move: Move, fitting: Sequence[int], then: Callable[[int], Command]) -> int:
    """The only one, or else it asks."""
    if len(fitting) == 1:
        return fitting[0]
    state = move.state
    if CRISIS in fitting or any(state.questions[number].text for number in fitting):
        choices = [
            say("question.or_crisis")
            if number == CRISIS
            else say("question.choice", number=number, text=question_text(state, number))
            for number in sorted(fitting, key=lambda number: number == CRISIS)
        ]
        text: str = Reply(say("question.which"), *choices)
    else:
        text = say("question.one_or_two")
    raise naming.ask_which(text, {number: state.questions[number].text for number in fitting}, then)


def which_subplot(move: Move, named: int | None, fitting: Sequence[int], then: Callable[[int], Command]) -> int:
    if not move.state.subplots:
        raise Refused(say("question.none_open"))
    if named is None:
        return which(move, fitting, then)
    if named not in move.state.subplots:
        raise Refused(say("question.crisis_takes_tokens" if named == CRISIS else "question.not_open", number=named))
    return named


def meant(move: Move, about: s.About) -> Command:
    """The move, with the number of the Question that its words name."""
    state, command = move.state, about.command
    texts = {number: each.text for number, each in state.questions.items()}
    found = naming.named(about.text, texts)
    if isinstance(command, c.PlayCard) or not state.climax:
        found = [number for number in found if number != CRISIS] or found
    if len(found) > 1:
        found = [which(move, found, lambda number: replace(command, question=number))]
    if found == [CRISIS] and isinstance(command, c.PlayCard) and not state.light and state.tokens[move.narrator()]:
        raise confirm(say("question.token_instead", side=capital(command.side)), c.PlayToken(command.side))
    if found:
        return replace(command, question=found[0])
    # A card can go on nothing but a Subplot, so words that were misheard cost at most a question.
    if isinstance(command, c.PlayCard) or not all(texts[number] for number in state.subplots):
        return command
    raise Refused(say("question.not_named", words=bare(kept(about.text))))


def word(move: Move, command: c.Word) -> None:
    state, question = move.state, command.question
    unworded = [number for number in state.subplots if not state.questions[number].text]
    if question is None and not state.subplots:
        return raise_question(move, command.text)
    if question != CRISIS:
        question = which_subplot(move, question, unworded[:1] or state.subplots, lambda n: replace(command, question=n))
    return set_words(move, question, kept(command.text), "worded")


def set_words(move: Move, number: int, text: str, how: Literal["worded", "changed"]) -> None:
    move.do(e.QuestionSet(how, number, replace(move.state.questions.get(number, OpenQuestion()), text=text)))


def raise_question(move: Move, text: str) -> None:
    state, text = move.state, kept(text) if text else ""
    if state.closed_to_questions:
        raise Refused(say("question.closed"))
    if text and any(spelled(each.text) == spelled(text) != "" for each in state.questions.values()):
        raise Refused(say("question.open_already", text=asked(text)))
    # Before the story, the first Subplot is open and only waits for its words.
    blank = [number for number in state.subplots if not state.narrator and not state.questions[number].text]
    if text and (number := state.just_raised or next(iter(blank), None)):
        return set_words(move, number, text, "worded")
    if not (free := [number for number in (1, 2) if number not in state.questions]):
        raise Refused(say("question.two_open"))
    return move.do(e.QuestionSet("raised", free[0], OpenQuestion(text)))


def withdraw(move: Move, command: s.Withdraw) -> None:
    move.during(Wait.STORY, Wait.TURN, otherwise="refuse.settle_first")
    state = move.state
    number = which_subplot(move, command.question, state.subplots, lambda n: replace(command, question=n))
    if command.line not in (None, state.questions[number].text):
        raise Refused(say("question.changed"))
    if not state.light and any(state.count(number, side) for side in Side):
        raise Refused(say("question.backed"))
    move.clear_sheets(number)
    move.do(told.Withdrawn(number))
    climax_if_due(move)


def close_questions(move: Move) -> None:
    if move.state.closed_to_questions:
        raise Refused(say("question.closed_already"))
    move.do(e.QuestionsClosed())
    climax_if_due(move)


def bring_on_climax(move: Move) -> None:
    if move.state.climax or not move.state.narrator:
        raise move.refusal(say("crisis.climax_already" if move.state.climax else "refuse.not_begun"))
    move.do(e.ClimaxCame())


def climax_if_due(move: Move) -> None:
    if move.state.closed_to_questions and not move.state.subplots and not move.state.climax:
        move.do(e.ClimaxCame())
