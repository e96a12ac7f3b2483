"""MacGuffin behind the Game protocol."""

from collections.abc import Mapping, Sequence

from assistant.games.macguffin import explain, lines, prompts, reference, rules, seat, view
from assistant.games.macguffin.events import Fact
from assistant.games.macguffin.phrases import PHRASES, SLOTS
from assistant.games.macguffin.state import State
from assistant.games.protocol import Event
from assistant.language.phrase import Phrase, Slot


class MacGuffin:
    name = "macguffin"
    title = "MacGuffin"
    wording = "macguffin|mcguffin|mac guffin|film noir"
    seats = range(2, 7)
    phrases: Sequence[Phrase] = PHRASES
    slots: Mapping[str, Slot] = SLOTS
    events: Sequence[type[Event[State]]] = Fact.__subclasses__()
    blank = State()
    credit = reference.CREDIT
    reference: Mapping[str, Sequence[Sequence[str]]] = reference.TABLES

    begin = staticmethod(rules.begin)
    decide = staticmethod(rules.decide)
    report = staticmethod(lines.report)
    recall = staticmethod(lines.recall)
    read_back = staticmethod(lines.read_back)
    answer = staticmethod(explain.answer)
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
    flourish = staticmethod(view.flourish)
    seat_view = staticmethod(seat.view)
