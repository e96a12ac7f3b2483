"""Ideas on request, from `ideas.toml` and in the genre of the Seed; and a nudge for a Narrator who is stuck."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from assistant.games.commands import Idea
from assistant.games.muse import naming, steps, story_sheet
from assistant.games.muse.questions import asked
from assistant.games.muse.speech import say
from assistant.games.muse.state import KINDS, State
from assistant.games.muse.story_sheet import bare
from assistant.language.phrase import Command
from assistant.language.words import capital

_FOR_A_BRAINSTORM = ("character", "scene", "threat")


@cache
def _tables() -> Mapping[str, Any]:
    return tomllib.loads(Path(__file__).with_name("ideas.toml").read_text(encoding="utf-8"))


def genres() -> Mapping[str, Mapping[str, Sequence[str]]]:
    tables: Mapping[str, Mapping[str, Sequence[str]]] = _tables()["genre"]
    return tables


def suggest(state: State, query: Idea) -> str:
    kind = _kind(state, query)
    if kind == "nudge":
        return _nudge(state, query.turn)
    if kind == "warm-up":
        return say("setup.warm_up", game=warm_up(state, query.turn + 1))
    return say("idea.offer", idea=say("sheet.line", line=_idea(state, kind, query)))


def taken(state: State, idea: Idea) -> Command | None:
    """What writes down the idea that was suggested."""
    kind = _kind(state, idea)
    return None if kind in ("nudge", "warm-up") else steps.written_as(state, kind, _idea(state, kind, idea))


def warm_up(state: State, turn: int = 0) -> str:
    return Idea("warm-up", turn).pick(_tables()["warm-ups"], state.seed)


def _kind(state: State, query: Idea) -> str:
    """Asked for just "an idea", it offers what the table is working on."""
    if query.kind in genres():
        return "seed"
    if query.kind == "question":
        return "crisis" if state.step == "crisis" else "subplot"
    if query.kind != "idea":
        return query.kind
    if state.exercise:
        return "warm-up" if state.exercise == "warm-up" else _FOR_A_BRAINSTORM[query.turn % len(_FOR_A_BRAINSTORM)]
    if wanted := steps.asking_for(state):
        return wanted
    if state.narrator:
        return "nudge"
    return next((kind for kind in KINDS if not state.lines(kind)), "threat")


def _idea(state: State, kind: str, query: Idea) -> str:
    fitting = [query.kind] if query.kind in genres() else list(genres()) if kind == "seed" else _genres_of(state)
    cast = story_sheet.names(state) or [say("idea.someone")]
    turn = 0 if kind == "crisis" else query.turn
    who = next(iter(story_sheet.without(state, kind) if kind in steps.PERSONAL else ()), cast[turn % len(cast)])
    others = [name for name in cast if name != who] or [say("idea.another")]
    patterns = [pattern for genre in fitting for pattern in genres()[genre][kind]]
    ideas = [capital(each.format(who=who, other=others[query.turn % len(others)])) for each in patterns]
    used = set(state.written)
    return query.pick([idea for idea in ideas if idea not in used] or ideas, state.seed)


def _genres_of(state: State) -> list[str]:
    """Those that the Seed has most cues for; with none, all."""
    words = {word for each in state.lines("seed") for word in naming.key_words(each.text)}
    cues = {genre: len(words.intersection(table["cues"])) for genre, table in genres().items()}
    return [genre for genre in cues if cues[genre] == max(cues.values())]


def _nudge(state: State, turn: int) -> str:
    """From a line with no checkmark, as telling it earns a card; after those, from any line or open Question."""
    lines = [(each.kind, each.text) for each in story_sheet.unchecked(state)] or [
        *((each.kind, each.text) for each in state.elements if each.kind != "seed"),
        *(("question", asked(each.text)) for each in state.questions.values() if each.text),
    ]
    if not lines:
        return say("nudge.blank")
    kind, text = Random(state.seed).sample(lines, len(lines))[turn % len(lines)]
    cast = story_sheet.names(state) or [say("idea.someone")]
    who = story_sheet.name_of(text) if kind == "character" else cast[turn % len(cast)]
    return say(f"nudge.{kind}", line=bare(text), who=who)
