"""MacGuffin, as the table sees it."""

from collections.abc import Mapping, Sequence

from assistant.games import story
from assistant.games.events import Event
from assistant.games.game import Game
from assistant.games.macguffin import (
    dossier,
    hints,
    ideas,
    lines,
    prompts,
    queries,
    read_back,
    reference,
    rules,
    seat,
    soundtrack,
    teaching,
    telling,
    view,
)
from assistant.games.macguffin.events import Fact
from assistant.games.macguffin.phrases import PHRASES
from assistant.games.macguffin.state import HouseRules, State
from assistant.games.macguffin.vocabulary import slots, terms_of
from assistant.language.phrase import Phrase


class MacGuffin(Game[State]):
    """Film noir, with sheet music for character sheets."""

    name = "macguffin"
    title = "MacGuffin"
    other_names = ("mcguffin", "mac guffin", "film noir", "noir")
    house_rules = HouseRules()
    ready_made = True
    phrases: Sequence[Phrase] = PHRASES
    events: Sequence[type[Event[State]]] = (*Fact.__subclasses__(), *story.EVENTS)
    blank = State()
    credit = reference.CREDIT
    reference: Mapping[str, Sequence[Sequence[str]]] = reference.TABLES

    slots = staticmethod(slots)
    begin = staticmethod(rules.begin)
    decide = staticmethod(rules.decide)
    among_phones = staticmethod(rules.among_phones)
    secret = staticmethod(rules.secret)
    genre = staticmethod(view.genre)
    vocabulary = staticmethod(terms_of)
    own_words = staticmethod(telling.own_words)
    invites = staticmethod(telling.invites)
    report = staticmethod(lines.report)
    recall = staticmethod(read_back.recall)
    read_back = staticmethod(read_back.read_back)
    answer = staticmethod(queries.answer)
    idea_taken = staticmethod(ideas.taken)
    lessons = staticmethod(teaching.lessons)
    case_file = staticmethod(dossier.case_file)
    prompt = staticmethod(prompts.prompt)
    hints = staticmethod(hints.hints)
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
