"""The Story Sheet and its Questions, which a Time Out may change at any time."""

from dataclasses import replace

from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import turns
from assistant.games.muse.move import Move
from assistant.games.muse.state import CRISIS, Element, OpenQuestion, Wait
from assistant.games.muse.stories import STORIES
from assistant.games.plan import Refused
from assistant.language.words import number

KINDS = ("seed", "character", "scene", "goal", "relationship", "threat")
_MOST_OF_A_KIND = 8


def choose(move: Move, title: str) -> None:
    move.during(Wait.STORY, otherwise="The story has started.")
    story = STORIES[title]
    move.do(e.StoryWritten("chosen", title, story.elements))
    for question, text in ((CRISIS, story.crisis), (1, story.subplot)):
        move.do(e.QuestionSet("changed", question, replace(move.state.questions[question], text=text)))


def write(move: Move, kind: str, text: str) -> None:
    kept = [each for each in move.state.elements if not each.kind == kind == "seed"]
    if sum(each.kind == kind for each in kept) >= _MOST_OF_A_KIND:
        raise Refused(f"The sheet has room for {number(_MOST_OF_A_KIND)} of those.")
    elements = sorted([*kept, Element(kind, text)], key=lambda each: KINDS.index(each.kind))
    move.do(e.StoryWritten("added", move.state.title, tuple(elements)))


def erase(move: Move, kind: str, place: int) -> None:
    at, elements = _find(move, kind, place), move.state.elements
    move.do(e.StoryWritten("removed", move.state.title, elements[:at] + elements[at + 1 :]))


def check(move: Move, kind: str, place: int) -> None:
    """It earns the turn's draw, if that is still to be had. With the sheet on paper, the draw is all there is."""
    move.narrator()
    if not move.state.elements:
        return turns.draw(move, "checkmark")
    at, elements = _find(move, kind, place), list(move.state.elements)
    if elements[at].checked:
        raise Refused("That one is checked already.")
    elements[at] = replace(elements[at], checked=True)
    move.do(e.StoryWritten("checked", move.state.title, tuple(elements)))
    return None if move.state.drew else turns.draw(move, "checkmark")


def word(move: Move, command: c.Word) -> None:
    question = command.question
    if question != CRISIS:
        question = turns.which_subplot(move, question, move.state.subplots, lambda n: replace(command, question=n))
    move.do(e.QuestionSet("worded", question, replace(move.state.questions[question], text=command.text)))


def raise_question(move: Move, text: str) -> None:
    if move.state.closed_to_questions:
        raise Refused("The table said no more questions.")
    free = [number for number in (1, 2) if number not in move.state.questions]
    if not free:
        raise Refused("Two Subplots are open already.")
    move.do(e.QuestionSet("raised", free[0], OpenQuestion(text)))


def close_questions(move: Move) -> None:
    if move.state.closed_to_questions:
        raise Refused("That's agreed already.")
    move.do(e.QuestionsClosed())
    if not move.state.subplots and not move.state.climax:
        move.do(e.ClimaxCame())


def _find(move: Move, kind: str, place: int) -> int:
    places = [at for at, each in enumerate(move.state.elements) if each.kind == kind]
    if place > len(places):
        raise Refused(f"The sheet has no {kind} {number(place)}.")
    return places[place - 1]
