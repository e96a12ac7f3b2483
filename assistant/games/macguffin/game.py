"""MacGuffin behind the Game protocol."""

from collections.abc import Mapping, Sequence

from assistant.games.macguffin import history, lines, prompts, queries, reference, rules, seat, teaching, view
from assistant.games.macguffin.events import Fact
from assistant.games.macguffin.phrases import PHRASES
from assistant.games.macguffin.state import State
from assistant.games.macguffin.vocabulary import slots
from assistant.games.protocol import Event
from assistant.language.phrase import Phrase


class MacGuffin:
    name = "macguffin"
    title = "MacGuffin"
    wording = "macguffin|mcguffin|mac guffin|film noir"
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
    in_turn = staticmethod(prompts.in_turn)
    welcome = staticmethod(prompts.welcome)
    timer = staticmethod(view.timer)
    soundtrack = staticmethod(view.soundtrack)
    over = staticmethod(view.over)
    board = staticmethod(view.board)
    public = staticmethod(view.public)
    flourish = staticmethod(view.flourish)
    seat_view = staticmethod(seat.view)
    sheets = staticmethod(view.sheets)
