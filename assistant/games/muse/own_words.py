"""What the table's own words mean when they are no phrase: an answer to the set-up, an idea, or a word on the cast."""

import re

from assistant.games.muse import commands as c
from assistant.games.muse import naming, steps, story_sheet
from assistant.games.muse import story_commands as s
from assistant.games.muse.questions import well_formed
from assistant.games.muse.state import KINDS, State
from assistant.games.muse.stories import STORIES
from assistant.language.phrase import Command
from assistant.language.words import spelled, split

_LEAD_IN = re.compile(
    r"(?:(?:um+|uh+|er|hmm+|oh|okay|ok|so|well|right|alright|yes|yeah|and|maybe|perhaps|how about|what about"
    r"|let's (?:say|have|do|go with)|we'll (?:have|go with))\b[,.:\s]+)*",
    re.IGNORECASE,
)
_SUGGESTS = re.compile(r"\b(?:how about|what about|maybe|perhaps)\b", re.IGNORECASE)
_TALK = re.compile(
    r"(?:i|i'm|i'd|i'll|i've|we|we're|we've|you|you're|what|what's|who|who's|why|how|when|where|which|can|could|should"
    r"|shall|would|do|does|did|is|are|don't|no|nah|not|wait|hang on|hold on|sorry|please|thanks|thank|that's|let me"
    r"|let's|give|tell|okay|ok|um|uh|hmm|oh|yes|yeah|love it|never mind|skip|undo|go back|change|the answer is)\b(?!')"
    r"|(?:right|well|good|great|nice|cool|sure)(?: idea| one| then)?$"
)
_CHANGE = re.compile(r"change (?P<change>(?P<old>.+?) (?:in)?to .+)", re.IGNORECASE)
_THEIRS = re.compile(r"(?P<who>.+?)\Ws (?P<kind>goal|relationship) is:? (?P<text>.+)", re.IGNORECASE)
_WHO_IS = re.compile(r"who(?:'s| is| was) (?P<who>.+?)(?: again)?\W*", re.IGNORECASE)
_SHORTEST_QUESTION = 4


def own_words(state: State, text: str) -> Command | None:
    lead_in = _LEAD_IN.match(text := text.strip())
    words, kind = text[lead_in.end() :] if lead_in else text, steps.asking_for(state)
    if not split(words):
        return None
    if of_the_sheet := _about_the_sheet(state, words):
        return of_the_sheet
    # Asked for a scene, "the lighthouse" is no title.
    titles = [title for title in STORIES if naming.key_words(title) == naming.key_words(words)]
    if titles and kind in (None, "seed") and not state.narrator:
        return c.ChooseStory(titles[0])
    if kind == "idea" and (spelled(words).startswith("what if ") or _is_question(words)):
        return s.Jot(words)
    if kind in ("idea", *KINDS):
        is_a_line = not (_is_talk(words, text) or _is_question(words))
        return steps.written_as(state, kind, words.rstrip("?")) if is_a_line else None
    if kind and state.step:
        # Words in another form are taken too, so that the table is told the form.
        fits = _is_question(words) or (not _is_talk(words, text) and len(split(words)) >= _SHORTEST_QUESTION)
        return steps.written_as(state, kind, words) if fits else None
    return c.Word(words, state.just_raised) if kind and _is_question(words) else None


def _about_the_sheet(state: State, words: str) -> Command | None:
    """These are too like other commands to be phrases, and count only where they name what is on the sheet."""
    cast = {name: name for name in story_sheet.names(state)}
    if (said := _CHANGE.fullmatch(words)) and story_sheet.lines_named(state, said["old"]):
        return s.Change(said["change"])
    if (said := _THEIRS.fullmatch(words)) and (who := naming.named(said["who"], cast, naming.CLOSELY)):
        return c.Write(said["kind"].lower(), story_sheet.as_theirs(who[0], said["text"]))
    if (said := _WHO_IS.fullmatch(words)) and naming.named(said["who"], cast, naming.CLOSELY):
        return s.TellAbout(said["who"])
    return None


def _is_question(words: str) -> bool:
    return well_formed(words) and split(words)[1] not in ("you", "i")


def _is_talk(words: str, whole: str) -> bool:
    """Whether it is about the game or the people playing, and so no line of a story."""
    return bool(_TALK.match(spelled(words))) or (words.endswith("?") and not _SUGGESTS.search(whole))
