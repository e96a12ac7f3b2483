"""Writing the Story Sheet, which a Time Out may change at any time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import naming, steps, story_sheet, subplots, turns
from assistant.games.muse import story_commands as s
from assistant.games.muse import story_events as told
from assistant.games.muse.move import Move
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, KINDS, Element, State, Step, Wait
from assistant.games.muse.stories import STORIES
from assistant.games.muse.story_sheet import bare
from assistant.games.plan import Refused, confirm
from assistant.games.story import kept
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.language.words import spelled

_MOST_OF_A_KIND = 12
_MOST_CHOICES = 3


def choose(move: Move, title: str, confirmed: bool = False) -> None:
    move.during(Wait.STORY, otherwise="refuse.started")
    if title not in STORIES:
        raise Refused(say("sheet.no_such_story"))
    if _has_own_words(move.state) and not confirmed:
        raise confirm(say("sheet.replace", title=title), c.ChooseStory(title, confirmed=True))
    story = STORIES[title]
    move.do(e.StoryWritten("chosen", title, story.elements))
    for number, text in ((CRISIS, story.crisis), (next(iter(move.state.subplots), 1), story.subplot)):
        subplots.set_words(move, number, text, "changed")
    if move.state.step or move.state.exercise:
        move.do(told.StepBegan(Step.REVIEW))


def write(move: Move, kind: str, text: str) -> None:
    if kind not in KINDS:
        raise Refused(say("sheet.no_such_kind", kinds=KINDS))
    line = Element(kind, _attributed(move.state, kind, kept(text)))
    others = [each for each in move.state.elements if not each.kind == kind == "seed"]
    _check_new(line, others)
    if sum(each.kind == kind for each in others) >= _MOST_OF_A_KIND:
        raise Refused(say("sheet.full", most=_MOST_OF_A_KIND))
    _set(move, "added", story_sheet.in_order([*others, line]))


def jotted_line(move: Move, words: str) -> Command:
    """What makes an idea from the brainstorm the line that is being asked for."""
    kind = steps.asking_for(move.state)
    if not (found := naming.named(words, {idea: idea for idea in move.state.ideas})):
        raise move.refusal(say("sheet.no_such_idea"))
    if kind is None or kind == "idea":
        raise Refused(say("sheet.idea_as_what", idea=bare(found[0])))
    return steps.written_as(move.state, kind, found[0])


def erase(move: Move, kind: str, place: int, line: str | None = None) -> None:
    gone = _find(move, kind, place, line)
    _set(move, "removed", [each for each in move.state.elements if each is not gone])


def erase_named(move: Move, words: str) -> None:
    line = _named(move, words, lambda line: c.Erase(line.kind, line=line.text))
    erase(move, line.kind, 1, line.text)


def rewrite(move: Move, command: s.Rewrite) -> None:
    old = _find(move, command.kind, 1, command.line)
    new = replace(old, text=kept(command.text))
    _check_new(new, [each for each in move.state.elements if each is not old])
    _swap(move, "changed", old, new)


def change(move: Move, text: str) -> None:
    """Either side of "this to that" may have a "to" of its own, so it parts them where the first fits a line best."""
    parts = [(text[: to.start()], text[to.end() :]) for to in re.finditer(r"(?i),? (?:in)?to[,:]? ", text)]
    if not parts:
        raise Refused(say("sheet.change_how"))

    def fit(part: tuple[str, str]) -> tuple[float, int]:
        fits = [naming.fit(part[0], f"{each.kind} {each.text}") for each in move.state.elements]
        return max(fits, default=0), len(part[0])

    old, new = max(parts, key=fit)
    if spelled(old).removeprefix("the ").removesuffix(" question") in ("crisis", "subplot", "question"):
        return subplots.word(move, c.Word(new, CRISIS if "crisis" in spelled(old) else None))
    line = _named(move, old, lambda line: s.Rewrite(new, line.kind, line.text))
    return rewrite(move, s.Rewrite(new, line.kind, line.text))


def check(move: Move, kind: str, place: int, line: str | None = None) -> None:
    """It earns the turn's draw, if that is still to be had. With the sheet on paper, the draw is all there is."""
    state = move.state
    if not state.elements and line is None:
        return turns.draw(move, "checkmark")
    found = _find(move, kind, place, line)
    if found.checked:
        raise Refused(say("sheet.checked_already", line=bare(found.text)))
    if found.kind == "seed":
        raise Refused(say("sheet.seed_unchecked"))
    earns = state.waiting is Wait.TURN and not (state.drew or state.light)
    if earns:
        move.narrator()
    _swap(move, "checked", found, replace(found, checked=True))
    return turns.draw(move, "checkmark") if earns and turns.cards_left(state) else None


def check_named(move: Move, command: s.CheckNamed) -> None:
    if not move.state.elements and command.on:
        return turns.draw(move, "checkmark")
    if command.on:
        line = _named(move, command.text, lambda line: c.Check(line.kind, line=line.text), checked=False)
        return check(move, line.kind, 1, line.text)
    line = _named(move, command.text, lambda line: s.Uncheck(line.kind, line.text), checked=True)
    return uncheck(move, s.Uncheck(line.kind, line.text))


def uncheck(move: Move, command: s.Uncheck) -> None:
    line = _find(move, command.kind, 1, command.line)
    if not line.checked:
        raise Refused(say("sheet.not_checked", line=bare(line.text)))
    _swap(move, "unchecked", line, replace(line, checked=False))


def check_all(move: Move) -> None:
    if story_sheet.unchecked(move.state):
        _set(move, "all checked", [replace(each, checked=each.kind != "seed") for each in move.state.elements])
    else:
        move.do(told.PaperChecked())


def _attributed(state: State, kind: str, text: str) -> str:
    """ "To see the sea", said when Mara's goal was asked for, is written as hers."""
    who = steps.character_asked_about(state) if state.step == kind else None
    if not who or (mentioned := story_sheet.whose(state, text)) == who:
        return text
    opens_with_name = mentioned and naming.fit(text.split()[0], mentioned)
    return text if kind == "goal" and opens_with_name else story_sheet.as_theirs(who, text)


def _has_own_words(state: State) -> bool:
    story = STORIES.get(state.title)
    ready_made = {*(each.text for each in story.elements), story.crisis, story.subplot} if story else set()
    written = {*(each.text for each in state.elements), *(each.text for each in state.questions.values())}
    return bool(written - ready_made - {""})


def _check_new(line: Element, others: Sequence[Element]) -> None:
    if any(each.kind == line.kind and bare(each.text).casefold() == bare(line.text).casefold() for each in others):
        raise Refused(say("sheet.there_already", line=bare(line.text)))


def _set(
    move: Move,
    how: Literal["added", "removed", "checked", "changed", "unchecked", "all checked"],
    lines: Sequence[Element],
) -> None:
    move.do(e.StoryWritten(how, move.state.title, tuple(lines)))


def _swap(move: Move, how: Literal["checked", "changed", "unchecked"], old: Element, new: Element) -> None:
    _set(move, how, [new if each is old else each for each in move.state.elements])


def _find(move: Move, kind: str, place: int, line: str | None) -> Element:
    lines = move.state.lines(kind)
    if line is not None:
        if found := next((each for each in lines if each.text == line), None):
            return found
        raise Refused(say("sheet.line_gone"))
    if not 1 <= place <= len(lines):
        raise Refused(say("sheet.no_such_place", kind=kind, place=place))
    return lines[place - 1]


def _named(move: Move, words: str, then: Callable[[Element], Command], checked: bool | None = None) -> Element:
    found = story_sheet.lines_named(move.state, words)
    found = [each for each in found if each.checked is checked] or found
    if not found:
        raise Refused(say("sheet.no_such_line", words=bare(kept(words))))
    if len(found) == 1:
        return found[0]
    choices = dict(enumerate(found[:_MOST_CHOICES], 1))
    listed = [say("sheet.choice", number=number, line=bare(each.text)) for number, each in choices.items()]
    texts = {number: each.text for number, each in choices.items()}
    raise naming.ask_which(Reply(*listed, prompt=say("sheet.which")), texts, lambda number: then(choices[number]))
