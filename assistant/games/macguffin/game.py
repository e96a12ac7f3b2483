"""MacGuffin, as the table sees it."""

from collections.abc import Mapping, Sequence

from assistant.games.events import Event
from assistant.games.game import Game
from assistant.games.macguffin import (
    history,
    lines,
    prompts,
    queries,
    reference,
    rules,
    seat,
    soundtrack,
    teaching,
    view,
)
from assistant.games.macguffin.events import Fact
from assistant.games.macguffin.phrases import PHRASES
from assistant.games.macguffin.state import HouseRules, State
from assistant.games.macguffin.vocabulary import slots
from assistant.language.phrase import Phrase


class MacGuffin(Game[State]):
    """Film noir, with sheet music for character sheets."""

    name = "macguffin"
    title = "MacGuffin"
    other_names = ("mcguffin", "mac guffin", "film noir")
    house_rules = HouseRules()
    ready_made = True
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
    in_turn = staticmethod(prompts.in_turn)
    welcome = staticmethod(prompts.welcome)
    timer = staticmethod(view.timer)
    soundtrack = staticmethod(soundtrack.soundtrack)
    over = staticmethod(view.over)
    board = staticmethod(view.board)
    public = staticmethod(view.public)
    flourish = staticmethod(view.flourish)
    seat_view = staticmethod(seat.view)
    sheets = staticmethod(view.sheets)


GAME = MacGuffin()
