"""One command to a game in progress: the rules, then the journal, then the words to say."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, starmap
from typing import Any

from assistant.games import commands as c
from assistant.games.events import Event
from assistant.games.plan import Question, Refused, confirm
from assistant.language.phrase import Command
from assistant.language.words import sentences
from assistant.music.importer import Importer
from assistant.music.library import title
from assistant.music.selection import Selection
from assistant.sheets.sheet import Sheet
from assistant.table import clock
from assistant.table.events import Guided, SongChosen, TableEvent
from assistant.table.session import Session


class Referee:
    def __init__(self, selection: Selection, importer: Importer):
        self._selection, self._importer = selection, importer
        self._ideas = count()
        self._flourish: Sequence[Sequence[int]] = ()

    def obey(self, session: Session, command: Command) -> str:
        """Raises Refused or Question, having changed nothing."""
        events: Sequence[Event[Any]] = ()
        match command:
            case c.Undo():
                return _undo(session)
            case c.Redo():
                return _redo(session)
            case c.Mistake():
                raise confirm(f"Undo {_last_change(session)}?", c.Undo())
            case c.ChooseSong(player) | c.ChooseSheet(player) if player not in session.seating.players:
                raise Refused("There is no such player.")
            case c.ChooseSong(player, song):
                song = self._importer.find(song)
                events, said = [SongChosen(player, song)], f"{player}'s song is {title(song)}."
            case c.ChooseSheet(player, song):
                self._importer.read(player, song := self._importer.find(song))
                given = self._importer.finished()
                return self.obey(session, given) if given else f"Reading {title(song)}."
            case c.GiveSheet(player, Sheet() as sheet):
                events, said = _decide(session, command)
                song_too = self._selection.library.stand_in(player, sheet, session.seating.songs)
                events = [*events, *starmap(SongChosen, song_too.items())]
            case c.Adjourn():
                session.save_clock()
                session.held = True
                self._selection.obey(c.Quiet())
                return "It's all on file. We'll pick it up from here."
            case c.Teach(on):
                return _teach(session, on)
            case c.Idea():
                return _decide(session, replace(command, turn=next(self._ideas)))[1]
            case c.ClockCommand():
                events, said = clock.decide(session.clock, command)
            case _:
                events, said = _decide(session, command)
        if events:
            session.record(events)
            self._flourish = session.game.flourish(events, session.state)
            said = before_the_prompt(said, session.new_lessons(), session.prompt)
        if isinstance(command, c.ResumeClock):
            session.held = False
        return said

    def take_flourish(self) -> Sequence[Sequence[int]]:
        flourish, self._flourish = self._flourish, ()
        return flourish


def rehearse(session: Session | None, command: Command) -> str | Refused | Question:
    """What a move in the game would come to. Nothing is recorded."""
    if not session or isinstance(command, c.TableCommand):
        return ""
    try:
        return _decide(session, command)[1]
    except (Refused, Question) as balk:
        return balk


def _decide(session: Session, command: Command) -> tuple[Sequence[Event[Any]], str]:
    game, state = session.game, session.state
    if isinstance(command, c.Query):
        return (), game.answer(state, command)
    events = game.decide(state, command)
    return events, game.report(state, events, session.foresee(events).state)


def _teach(session: Session, on: bool) -> str:
    events: Sequence[Event[Any]] = ()
    said = session.prompt if on else "You're on your own."
    with suppress(Refused):  # it is too late for practice, or the game has none
        events, said = _decide(session, c.Practise()) if on else (events, said)
    session.record([Guided(on), *events])
    return sentences(*session.new_lessons(), said)


def _undo(session: Session) -> str:
    what, prompt = _last_change(session), session.prompt
    session.undo()
    return sentences(f"Undone: {what}.", _prompt_since(session, prompt))


def _redo(session: Session) -> str:
    prompt = session.prompt
    if not session.redo():
        raise Refused("There's nothing to redo.")
    return sentences(f"Redone: {_last_change(session)}.", _prompt_since(session, prompt))


def _prompt_since(session: Session, earlier: str) -> str:
    return session.prompt * (session.prompt != earlier or session.game.calling(session.state))


def _last_change(session: Session) -> str:
    if not (event := session.last_change):
        raise Refused("There's nothing to undo.")
    return event.undone if isinstance(event, TableEvent) else session.game.recall(event)


def before_the_prompt(said: str, asides: Sequence[str], prompt: str) -> str:
    """A lesson or an offer goes before the closing question, so that the answer follows what was asked."""
    if any(asides) and said.endswith(prompt):
        return sentences(said.removesuffix(prompt).strip(), *asides, prompt)
    return sentences(said, *asides)
