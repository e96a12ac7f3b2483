"""Muse behind the Game protocol."""

from collections.abc import Mapping, Sequence

from assistant.games.muse import history, lines, prompts, queries, reference, rules, teaching, view
from assistant.games.muse.events import Fact
from assistant.games.muse.phrases import PHRASES
from assistant.games.muse.state import State
from assistant.games.muse.vocabulary import slots
from assistant.games.protocol import Event
from assistant.language.phrase import Command, Phrase
from assistant.sheets.sheet import Sheet


class Muse:
    name = "muse"
    title = "Muse"
    wording = "muse|the card game"
    seats = range(2, 7)
    phrases: Sequence[Phrase] = PHRASES
    events: Sequence[type[Event[State]]] = Fact.__subclasses__()
    blank = State()
    credit = reference.CREDIT
    reference: Mapping[str, Sequence[Sequence[str]]] = reference.TABLES

    slots = staticmethod(slots)
    begin = staticmethod(rules.begin)
    decide = staticmethod(rules.decide)
    report = staticmethod(lines.report)
    recall = staticmethod(lines.recall)
    read_back = staticmethod(lines.read_back)
    answer = staticmethod(queries.answer)
    lessons = staticmethod(teaching.lessons)
    case_file = staticmethod(history.case_file)
    prompt = staticmethod(prompts.prompt)
    hints = staticmethod(prompts.hints)
    calling = staticmethod(prompts.calling)
    answers = staticmethod(prompts.answers)
    welcome = staticmethod(prompts.welcome)
    timer = staticmethod(view.timer)
    soundtrack = staticmethod(view.soundtrack)
    over = staticmethod(view.over)
    board = staticmethod(view.board)
    public = staticmethod(view.public)
    seat_view = staticmethod(view.seat_view)

    @staticmethod
    def in_turn(state: State, command: Command) -> Command:
        return command

    @staticmethod
    def flourish(events: Sequence[Event[State]], after: State) -> list[list[int]]:
        return []

    @staticmethod
    def sheets(state: State) -> dict[str, Sheet]:
        return {}
