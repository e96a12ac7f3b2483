"""What is said as the story is set up and written down. Dictated words are read back once."""

from assistant.games import story
from assistant.games.events import Event
from assistant.games.muse import events as e
from assistant.games.muse import ideas, story_sheet
from assistant.games.muse import story_events as told
from assistant.games.muse.questions import asked, well_formed
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, Element, State, Step
from assistant.games.muse.story_sheet import bare
from assistant.language.speech import Reply


def line(before: State, event: Event[State], after: State) -> str:
    """Nothing, for an event that is not about the story."""
    match event:
        case told.StepBegan(step):
            return _step(after, step)
        case e.ExerciseBegan("warm-up"):
            return say("setup.warm_up", game=ideas.warm_up(after))
        case e.ExerciseBegan():
            return say("setup.step.brainstorm")
        case told.Jotted(text):
            return say("setup.jotted", text=bare(text))
        case e.StoryWritten(how):
            return _written(before, how, after)
        case told.PaperChecked():
            return say("sheet.all_checked")
        case told.Titled(title):
            return say("sheet.titled", title=bare(title))
        case e.QuestionSet("raised" | "worded"):
            return _question(before, event)
        case e.QuestionSet(_, before.just_raised, question) if question == before.questions[event.number]:
            return say("question.unworded_kept")
        case told.Withdrawn():
            return say("question.withdrawn")
        case e.QuestionsClosed():
            return say("question.no_more")
        case story.NoteTaken(text) | story.NoteReworded(text):
            return say("note.taken", text=bare(text)) if text else say("note.removed")
        case story.AnswerGiven(text, label):
            ending = after.over and label == str(len(after.results))
            return say("epilogue.kept" if ending else "answer.kept", text=bare(text))
        case told.PartTold(part) if part.text:
            return say("epilogue.kept", text=bare(part.text))
        case told.Ended():
            return Reply(say("epilogue.end"), "" if after.title else say("epilogue.untitled"))
    return ""


def premise(state: State) -> str:
    """The Seed and the cast."""
    seed = [say("sheet.line", line=bare(each.text)) for each in state.lines("seed")]
    cast = story_sheet.names(state)
    return Reply(*seed, say("setup.cast", names=cast) if cast else "")


def handle(state: State, element: Element) -> str:
    """The fewest words that name a line."""
    if element.kind == "character":
        return story_sheet.name_of(element.text)
    if who := story_sheet.subject(state, element):
        only = [each for each in story_sheet.about(state, who) if each.kind == element.kind] == [element]
        return say("sheet.theirs", who=who, kind=element.kind) if only else bare(element.text)
    return bare(element.text.partition(", ")[0] if element.kind == "scene" else element.text)


def _step(state: State, step: Step) -> str:
    if step is Step.REVIEW:
        crisis = state.questions[CRISIS].text
        return Reply(premise(state), asked(crisis) if crisis else "", _lacking(state))
    if step in (Step.WARM_UP, Step.BRAINSTORM):
        return ""  # the exercise speaks for itself
    jotted = say("setup.jotted_to_use") if step is Step.CHARACTER and state.ideas else ""
    return Reply(say(f"setup.step.{step}"), jotted)


def _lacking(state: State) -> str:
    """Against the book's counts. A blank sheet is taken to be on paper."""
    wanted = [
        say("setup.lack_counts" if short > 1 else "setup.lack_count", count=short, kind=kind)
        for kind, (least, _) in story_sheet.COUNTS.items()
        if kind != "seed" and (short := least - len(state.lines(kind))) > 0
    ]
    for kind in ("goal", "relationship"):
        if names := story_sheet.without(state, kind):
            wanted.append(say("setup.lack_own", kind=kind, names=names))
    if not state.questions[CRISIS].text:
        wanted.append(say("setup.lack_crisis"))
    if not any(state.questions[number].text for number in state.subplots):
        wanted.append(say("setup.lack_subplot"))
    return say("setup.lacks", what=wanted) if wanted and state.elements else ""


def _written(before: State, how: str, after: State) -> str:
    if how == "chosen":
        reviewed_next = before.step or before.exercise
        return Reply(say("sheet.line", line=after.title), "" if reviewed_next else premise(after))
    if how == "all checked":
        return say("sheet.all_checked")
    old, new = (before, after) if how != "removed" else (after, before)
    element = next((each for each in new.elements if each not in old.elements), None)
    if not element:
        return say("sheet.unchanged")
    if how in ("checked", "unchecked"):
        last = say("sheet.all_checked") if not story_sheet.unchecked(after) else ""
        return Reply(say(f"sheet.{how}", line=handle(after, element)), last)
    # An answer to the set-up's own question needs no heading.
    key = "sheet.taken" if how == "added" and before.step == element.kind else f"sheet.{how}"
    return say(key, kind=element.kind, line=bare(element.text))


def _question(state: State, event: e.QuestionSet) -> str:
    text = event.question.text
    if not text:
        return say("question.opened", number=event.number)
    if event.number == CRISIS:
        key = "question.is_crisis"
    elif event.number in state.questions and state.questions[event.number].text:
        key = "question.reworded"
    else:
        key = "question.raised" if state.narrator else "question.is_subplot"
    asked_again = state.step in (Step.CRISIS, Step.SUBPLOT)
    return Reply(say(key, text=asked(text)), "" if well_formed(text) or asked_again else say("question.form"))
