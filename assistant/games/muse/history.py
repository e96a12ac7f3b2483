"""The story so far: recalled aloud, and bound as a small book."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from assistant.games.displays import CaseFile
from assistant.games.muse import story_sheet
from assistant.games.muse.prompts import prompt
from assistant.games.muse.questions import asked, claim, was_asked
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, Element, Part, Result, State
from assistant.games.muse.story_lines import premise
from assistant.games.muse.story_sheet import bare
from assistant.language.speech import Reply
from assistant.language.words import capital, listed, sentences

_WORDS_FOR_ANSWERS = 50
"""In a recap, which should take about half a minute."""


@dataclass(frozen=True)
class Chapter:
    """The story up to one Question's answer."""

    notes: Sequence[str]
    question: str
    verdict: str
    telling: str
    winner: str
    supporters: Sequence[str]
    crisis: bool


@dataclass(frozen=True)
class Book:
    """What `book.html` sets in type."""

    title: str
    tellers: str
    seed: str
    cast: Sequence[Sequence[Element]]
    """Each character's own line, then their goal and relationship."""
    world: Sequence[Element]
    """The other lines."""
    prologue: Sequence[str]
    chapters: Sequence[Chapter]
    epilogue: Sequence[Part]
    unanswered: Sequence[str]
    afterword: Sequence[str]
    ideas: Sequence[str]


def recap(state: State) -> str:
    crisis = [asked(text) for number, each in state.questions.items() if number == CRISIS and (text := each.text)]
    if not state.narrator:
        return Reply(say("recap.not_begun"), premise(state), *crisis)
    opening = say("recap.titled", title=bare(state.title)) if state.title else say("recap.untitled")
    latest = [say("recap.note", text=bare(note.text)) for note in state.told.notes[-1:]]
    if state.over:
        ending = [say("recap.told", text=bare(part.text)) for part in state.epilogue if part.text]
        closing = say("recap.ended") if state.ended else prompt(state)
        return Reply(opening, premise(state), *_latest_answers(state), *ending, closing)
    still_open = [asked(text) for number in state.subplots if (text := state.questions[number].text)] + crisis
    return Reply(
        opening,
        premise(state),
        *_latest_answers(state),
        *latest,
        say("recap.open", questions=sentences(*still_open)) if still_open else "",
        say("recap.climax") if state.climax else "",
        "" if state.light else prompt(state),
    )


def outcome(state: State, result: Result) -> str:
    """How a Question came out, and what its winner told of it."""
    telling = _telling(state, result)
    return Reply(_verdict(state, result), say("recap.told", text=bare(telling)) if telling else "")


def case_file(state: State) -> CaseFile:
    book = _book(state)
    verdict = [book.title, *(outcome(state, result) for result in state.results[-1:] if state.over)]
    answers = [(was_asked(state, each), capital(each.side), each.winner) for each in state.results]
    lines = [(capital(each.kind), each.text, "✓" if each.checked else "") for each in state.elements]
    tables = {
        "The Questions": [("Question", "Answer", "Won by"), *answers],
        "The Story Sheet": [("Kind", "Line", "Told"), *lines],
    }
    return CaseFile(state.over, verdict, tables, template=Path(__file__).with_name("book.html"), facts=book)


def _latest_answers(state: State) -> list[str]:
    """As many as there is time for. The older ones lose their telling first, and then go."""
    told: list[str] = []
    for result in reversed(state.results):
        room = _WORDS_FOR_ANSWERS - len(sentences(*told).split())
        fitting = [each for each in (outcome(state, result), _verdict(state, result)) if len(each.split()) <= room]
        if told and not fitting:
            break
        told.insert(0, fitting[0] if told else outcome(state, result))
    return told or [say("recap.nothing")]


def _verdict(state: State, result: Result) -> str:
    if sentence := claim(state, result.text, result.side):
        return say("recap.settled", claim=sentence)
    return say("recap.answered", question=was_asked(state, result), side=capital(result.side))


def _telling(state: State, result: Result) -> str:
    place = next(at for at, each in enumerate(state.results, 1) if each is result)
    return state.told.answers.get(str(place), "")


def _book(state: State) -> Book:
    def notes(place: int) -> list[str]:
        return [note.text for note in state.told.notes if note.at == str(place)]

    chapters = [_chapter(state, result, notes(place)) for place, result in enumerate(state.results, 1)]
    cast = [story_sheet.about(state, name) for name in story_sheet.names(state)]
    in_cast = {line for lines in cast for line in lines}
    ending = [Part(state.results[-1].winner, chapters[-1].telling), *state.epilogue] if state.over else []
    return Book(
        title=bare(state.title) or say("book.untitled"),
        tellers=listed(state.players),
        seed=next((each.text for each in state.lines("seed")), ""),
        cast=cast,
        world=[each for each in state.elements if each.kind != "seed" and each not in in_cast],
        prologue=notes(0),
        chapters=chapters,
        epilogue=[part for part in ending if part.text],
        unanswered=[asked(each.text) for _, each in sorted(state.questions.items(), reverse=True) if each.text],
        afterword=notes(len(chapters) + 1),
        ideas=state.ideas,
    )


def _chapter(state: State, result: Result, notes: Sequence[str]) -> Chapter:
    sentence = claim(state, result.text, result.side)
    verdict = say("answer.claim" if sentence else "answer.bare", side=capital(result.side), claim=sentence)
    winner, *supporters = result.showdown.team(result.side)
    crisis = result.showdown.question == CRISIS
    return Chapter(notes, was_asked(state, result), verdict, _telling(state, result), winner, supporters, crisis)
