"""What programs written against an earlier release may call, and Maestro itself no longer does."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from assistant.games import commands as c
from assistant.games.plan import Plan, Question, Refused
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.music.importer import Importer
from assistant.music.selection import Selection
from assistant.table import history, moves, songs, timing
from assistant.table.session import Session


class Referee:
    """Carries out commands on a session that has no table around it."""

    def __init__(self, jukebox: Selection, librarian: Importer):
        self._selection, self._importer = jukebox, librarian
        self._flourish: Sequence[Sequence[int]] = ()

    def obey(self, sitting: Session, command: Command) -> str:
        planners: dict[type, Callable[[Session, Any], Plan]] = {
            c.Undo: history.undo,
            c.Redo: history.redo,
            c.Mistake: history.offer_undo,
            c.ChooseSong: partial(songs.choose_song, self._importer),
            c.ChooseSheet: partial(songs.choose_sheet, self._importer, partial(self.obey, sitting)),
            c.GiveSheet: partial(songs.give_sheet, self._importer.library),
            c.Adjourn: partial(timing.adjourn, self._selection.hush),
            c.Teach: moves.teach,
            c.Idea: moves.idea,
            c.Query: moves.query,
            c.ClockCommand: timing.plan,
            Command: moves.move,
        }
        plan = next(planner for kind, planner in planners.items() if isinstance(command, kind))(sitting, command)
        if plan.events:
            sitting.record(plan.events)
        reply = Reply(plan.reply, (plan.effect and plan.effect()) or "")
        self._flourish = reply.flourish
        return reply

    def take_flourish(self) -> Sequence[Sequence[int]]:
        flourish, self._flourish = self._flourish, ()
        return flourish


def rehearse(sitting: Session | None, command: Command) -> str | Refused | Question:
    if not sitting or isinstance(command, c.TableCommand):
        return ""
    try:
        return (moves.query(sitting, command) if isinstance(command, c.Query) else moves.move(sitting, command)).reply
    except (Refused, Question) as balk:
        return balk


def before_the_prompt(said: str, asides: Sequence[str], prompt: str) -> str:
    lines = said.removesuffix(prompt)
    return Reply(lines.strip(), *asides, prompt=said[len(lines) :])
