"""What each step of the set-up asks, and when it has enough."""

from assistant.games.muse import commands as c
from assistant.games.muse import story_commands as s
from assistant.games.muse import story_sheet
from assistant.games.muse.questions import well_formed
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, KINDS, State, Step, Wait
from assistant.language.phrase import Command

EXERCISES = (Step.WARM_UP, Step.BRAINSTORM)
PERSONAL = (Step.GOAL, Step.RELATIONSHIP)


def satisfied(state: State, step: Step) -> bool:
    """Whether the step has nothing left to ask."""
    if step in PERSONAL:
        return not story_sheet.without(state, step)
    if step in story_sheet.COUNTS:
        return len(state.lines(step)) >= story_sheet.COUNTS[step][1]
    if step in (Step.CRISIS, Step.SUBPLOT):
        number = question_asked_for(state, step)
        return number is None or well_formed(state.questions[number].text)
    if step in EXERCISES:
        return all(satisfied(state, each) for each in (Step.CHARACTER, Step.CRISIS))
    if step in (Step.MATERIALS, Step.WAY):
        return state.dealt or (step is Step.WAY and state.light)
    return step is Step.REVISE


def optional(state: State) -> bool:
    """Whether the book's least has been written, and one more is only offered."""
    step = state.step
    return step in story_sheet.COUNTS and len(state.lines(step)) >= story_sheet.COUNTS[step][0]


def question_asked_for(state: State, step: Step | None) -> int | None:
    return CRISIS if step is Step.CRISIS else next(iter(state.subplots), None) if step is Step.SUBPLOT else None


def character_asked_about(state: State) -> str | None:
    return next(iter(story_sheet.without(state, state.step)), None) if state.step in PERSONAL else None


def asking_for(state: State) -> str | None:
    """The kind of words that would be taken down just now: a kind of line, "crisis", "subplot" or "idea"."""
    if state.exercise == "brainstorm":
        return "idea"
    if state.step in (*KINDS, Step.CRISIS, Step.SUBPLOT):
        return str(state.step)
    return "subplot" if state.awaits_words and state.waiting in (Wait.STORY, Wait.TURN) else None


def written_as(state: State, kind: str, text: str) -> Command:
    """The command that takes the words down as a line of that kind, a Question, or an idea."""
    if state.exercise == "brainstorm":
        return s.Jot(text)
    if kind in KINDS:
        return c.Write(kind, text)
    if kind == "crisis":
        return c.Word(text, CRISIS)
    return c.Word(text, question_asked_for(state, state.step)) if state.step is Step.SUBPLOT else c.Raise(text)


def invites(state: State) -> bool:
    """A brainstorm is a quarter of an hour of talk, so there an idea needs the wake word."""
    return asking_for(state) not in (None, "idea") or state.step is Step.REVISE


def prompt(state: State) -> str:
    step = state.step
    if state.exercise:
        return say(f"setup.ask.{state.exercise}")
    if step is None:
        return say("setup.ask.ready" if state.elements else "setup.ask.offer")
    if who := character_asked_about(state):
        return say(f"setup.ask.{step}", who=who)
    if step in (Step.CHARACTER, Step.SCENE, Step.THREAT):
        return say(f"setup.ask.{step}_{min(len(state.lines(step)) + 1, story_sheet.COUNTS[step][1])}")
    if (number := question_asked_for(state, step)) is not None and state.questions[number].text:
        return say("setup.ask.reword")
    if step is Step.CRISIS:
        return say("setup.ask.crisis", who=next(iter(story_sheet.names(state)), say("idea.someone")))
    return say(f"setup.ask.{step}")
