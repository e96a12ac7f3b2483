"""One command to a game in progress: the rules, then the journal, then the words to say."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, starmap
from typing import Any

from assistant import clock
from assistant import commands as c
from assistant.games.protocol import Event, Question, Refused, confirm
from assistant.jukebox import Jukebox
from assistant.language.phrase import Command
from assistant.language.words import sentences
from assistant.librarian import Librarian
from assistant.seating import Guided, SongChosen, TableEvent
from assistant.sheets.sheet import Sheet
from assistant.sitting import Sitting
from assistant.songbook import title


class Referee:
    def __init__(self, jukebox: Jukebox, librarian: Librarian):
        self._jukebox, self._librarian = jukebox, librarian
        self._ideas = count()
        self._flourish: Sequence[Sequence[int]] = ()

    def obey(self, sitting: Sitting, command: Command) -> str:
        """Raises Refused or Question, having changed nothing."""
        events: Sequence[Event[Any]] = ()
        match command:
            case c.Undo():
                return _undo(sitting)
            case c.Redo():
                return _redo(sitting)
            case c.Mistake():
                raise confirm(f"Undo {_last_change(sitting)}?", c.Undo())
            case c.ChooseSong(player) | c.ChooseSheet(player) if player not in sitting.seating.players:
                raise Refused("There is no such player.")
            case c.ChooseSong(player, song):
                song = self._librarian.find(song)
                events, said = [SongChosen(player, song)], f"{player}'s song is {title(song)}."
            case c.ChooseSheet(player, song):
                self._librarian.read(player, song := self._librarian.find(song))
                given = self._librarian.finished()
                return self.obey(sitting, given) if given else f"Reading {title(song)}."
            case c.GiveSheet(player, Sheet() as sheet):
                events, said = _decide(sitting, command)
                song_too = self._jukebox.songbook.stand_in(player, sheet, sitting.seating.songs)
                events = [*events, *starmap(SongChosen, song_too.items())]
            case c.Adjourn():
                sitting.save_clock()
                sitting.held = True
                self._jukebox.obey(c.Quiet())
                return "It's all on file. We'll pick it up from here."
            case c.Teach(on):
                return _teach(sitting, on)
            case c.Idea():
                return _decide(sitting, replace(command, turn=next(self._ideas)))[1]
            case c.ClockCommand():
                events, said = clock.decide(sitting.clock, command)
            case _:
                events, said = _decide(sitting, command)
        if events:
            sitting.record(events)
            self._flourish = sitting.game.flourish(events, sitting.state)
            said = before_the_prompt(said, sitting.new_lessons(), sitting.prompt)
        if isinstance(command, c.ResumeClock):
            sitting.held = False
        return said

    def take_flourish(self) -> Sequence[Sequence[int]]:
        flourish, self._flourish = self._flourish, ()
        return flourish


def rehearse(sitting: Sitting | None, command: Command) -> str | Refused | Question:
    """What a move in the game would come to. Nothing is recorded."""
    if not sitting or isinstance(command, c.TableCommand):
        return ""
    try:
        return _decide(sitting, command)[1]
    except (Refused, Question) as balk:
        return balk


def _decide(sitting: Sitting, command: Command) -> tuple[Sequence[Event[Any]], str]:
    game, state = sitting.game, sitting.state
    if isinstance(command, c.Query):
        return (), game.answer(state, command)
    events = game.decide(state, command)
    return events, game.report(state, events, sitting.foresee(events).state)


def _teach(sitting: Sitting, on: bool) -> str:
    events: Sequence[Event[Any]] = ()
    said = sitting.prompt if on else "You're on your own."
    with suppress(Refused):  # it is too late for practice, or the game has none
        events, said = _decide(sitting, c.Practise()) if on else (events, said)
    sitting.record([Guided(on), *events])
    return sentences(*sitting.new_lessons(), said)


def _undo(sitting: Sitting) -> str:
    what, prompt = _last_change(sitting), sitting.prompt
    sitting.undo()
    return sentences(f"Undone: {what}.", _prompt_since(sitting, prompt))


def _redo(sitting: Sitting) -> str:
    prompt = sitting.prompt
    if not sitting.redo():
        raise Refused("There's nothing to redo.")
    return sentences(f"Redone: {_last_change(sitting)}.", _prompt_since(sitting, prompt))


def _prompt_since(sitting: Sitting, earlier: str) -> str:
    return sitting.prompt * (sitting.prompt != earlier or sitting.game.calling(sitting.state))


def _last_change(sitting: Sitting) -> str:
    if not (event := sitting.last_change):
        raise Refused("There's nothing to undo.")
    return event.undone if isinstance(event, TableEvent) else sitting.game.recall(event)


def before_the_prompt(said: str, asides: Sequence[str], prompt: str) -> str:
    """A lesson or an offer goes before the closing question, so that the answer follows what was asked."""
    if any(asides) and said.endswith(prompt):
        return sentences(said.removesuffix(prompt).strip(), *asides, prompt)
    return sentences(said, *asides)
