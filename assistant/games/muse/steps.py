"""What each step of the set-up asks, when it has enough, and what the table's own words mean in it."""

import re

from assistant.games.commands import Number
from assistant.games.muse import commands as c
from assistant.games.muse import naming, story_sheet
from assistant.games.muse import story_commands as s
from assistant.games.muse.questions import well_formed
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, KINDS, State, Step, Wait
from assistant.language.phrase import Command
from assistant.language.words import split

EXERCISES = (Step.WARM_UP, Step.BRAINSTORM)
PERSONAL = (Step.GOAL, Step.RELATIONSHIP)

_LEAD_IN = re.compile(
    r"(?:(?:um+|uh+|er|hmm+|oh|okay|ok|so|well|right|alright|yes|yeah|and|maybe|perhaps|how about|what about"
    r"|let's (?:say|have|do|go with)|we'll (?:have|go with))\b[,.:\s]+)*",
    re.IGNORECASE,
)
_TALK = re.compile(
    r"(?:i|i'm|i'd|i'll|i've|we|we're|we've|you|you're|what|what's|who|who's|why|how|when|where|which|can|could|should"
    r"|shall|would|do|does|did|is|are|don't|no|nah|not|wait|hang on|hold on|sorry|please|thanks|thank|that's|let me"
    r"|let's|give|tell|okay|ok|um|uh|hmm|oh|yes|yeah|right|well|good|great|nice|cool)\b(?!')"
)
_LONGEST_NAMING = 5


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
    return asking_for(state) not in (None, "idea")


def own_words(state: State, text: str) -> Command | None:
    lead_in = _LEAD_IN.match(text := text.strip())
    words, kind = text[lead_in.end() :] if lead_in else text, asking_for(state)
    if state.over or not split(words):
        return None
    if kind == "idea":
        wondering = split(words)[:2] == ["what", "if"] or split(words)[0] == "will"
        return s.Jot(words) if wondering else None if _is_talk(words, text) else s.Jot(words.rstrip("?"))
    if kind in KINDS:
        return None if _is_talk(words, text) else c.Write(kind, words.rstrip("?"))
    unworded = [number for number in state.subplots if not state.questions[number].text]
    question = question_asked_for(state, state.step)
    if question is None and unworded:
        question = state.just_raised or unworded[0]
    if question is not None and well_formed(words) and split(words)[1] != "you":
        return c.Word(words, question)
    if question is not None and state.step and kind and not _is_talk(words, text):
        return c.Word(words, question) if len(split(words)) > _LONGEST_NAMING - 2 else None
    return _which_question(state, words)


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
    return say(f"setup.ask.{step}")


def _is_talk(words: str, whole: str) -> bool:
    """Whether it is about the game or the people playing, and so no line of a story."""
    suggestion = re.search(r"(?i)\b(?:how|what) about\b|\bmaybe\b", whole)
    return bool(_TALK.match(" ".join(split(words)))) or (words.endswith("?") and not suggestion)


def _which_question(state: State, words: str) -> Command | None:
    """ "The lighthouse one" answers "which Question?" as its number would."""
    if len(state.questions) < 2 or len(split(words)) > _LONGEST_NAMING or not state.narrator:
        return None
    texts = {number: each.text for number, each in state.questions.items()}
    found = naming.named(words, texts, least=0.7)
    found = [number for number in found if number != CRISIS] or found
    return Number(found[0]) if len(found) == 1 else None
