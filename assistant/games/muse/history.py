"""The story so far: recalled aloud, and filed at the end."""

from assistant.games.displays import CaseFile
from assistant.games.muse.state import CRISIS, Result, State
from assistant.language.words import capital, counted, listed, sentences

_ANSWERS_RECALLED = 2


def recap(state: State) -> str:
    if not state.narrator:
        return "The story hasn't begun."
    answers = [f"{_asked(state, result)} {capital(result.side)}." for result in state.results[-_ANSWERS_RECALLED:]]
    still_open = [question.text for question in state.questions.values() if question.text and not state.over]
    return sentences(
        f"Previously{f', in {state.title}' * bool(state.title)}: {counted(len(state.results), 'Question')} answered.",
        *answers,
        f"Still open: {' '.join(still_open)}" * bool(still_open),
        "This is the Climax." * (state.climax and not state.over),
    )


def case_file(state: State) -> CaseFile:
    verdict = [state.title or "A story of our own"]
    if state.over:
        last = state.results[-1]
        verdict += [f"{_asked(state, last)} {capital(last.side)}.", f"{last.winner} told the Epilogue."]
    answers = [
        (_asked(state, result), capital(result.side), listed(result.showdown.team(result.side)))
        for result in state.results
    ]
    answers += [
        (question.text, "Never answered" if state.over else "Open", "")
        for question in state.questions.values()
        if question.text
    ]
    story = [(capital(each.kind), each.text, "✓" * each.checked) for each in state.elements]
    tables = {
        "The Questions": [("Question", "Answer", "Won by"), *answers],
        "The Story Sheet": [("Kind", "Line", "Told"), *story],
    }
    return CaseFile(state.over, verdict, tables)


def _asked(state: State, result: Result) -> str:
    unnamed = "The Crisis:" if result.showdown.question == CRISIS else f"Subplot {state.results.index(result) + 1}:"
    return result.text or unnamed
