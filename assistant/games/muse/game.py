"""Muse, as the table sees it."""

from collections.abc import Mapping, Sequence

from assistant.games import story
from assistant.games.events import Event
from assistant.games.game import Game
from assistant.games.muse import (
    hints,
    history,
    ideas,
    lines,
    prompts,
    queries,
    reference,
    rules,
    soundtrack,
    steps,
    teaching,
    view,
)
from assistant.games.muse.events import Fact
from assistant.games.muse.own_words import own_words
from assistant.games.muse.phrases import PHRASES
from assistant.games.muse.state import HouseRules, State
from assistant.games.muse.vocabulary import slots, terms
from assistant.language.phrase import Phrase


class Muse(Game[State]):
    """A story told in turns, and settled by cards."""

    name = "muse"
    title = "Muse"
    other_names = ("the card game",)
    house_rules = HouseRules()
    phrases: Sequence[Phrase] = PHRASES
    events: Sequence[type[Event[State]]] = (*Fact.__subclasses__(), *story.EVENTS)
    blank = State()
    credit = reference.CREDIT
    reference: Mapping[str, Sequence[Sequence[str]]] = reference.TABLES

    slots = staticmethod(slots)
    begin = staticmethod(rules.begin)
    decide = staticmethod(rules.decide)
    secret = staticmethod(rules.secret)
    among_phones = staticmethod(rules.among_phones)
    idea_taken = staticmethod(ideas.taken)
    report = staticmethod(lines.report)
    recall = staticmethod(lines.recall)
    read_back = staticmethod(lines.read_back)
    answer = staticmethod(queries.answer)
    situation = staticmethod(queries.situation)
    lessons = staticmethod(teaching.lessons)
    case_file = staticmethod(history.case_file)
    prompt = staticmethod(prompts.prompt)
    hints = staticmethod(hints.hints)
    vocabulary = staticmethod(terms)
    own_words = staticmethod(own_words)
    invites = staticmethod(steps.invites)
    calling = staticmethod(prompts.calling)
    answers = staticmethod(prompts.answers)
    welcome = staticmethod(prompts.welcome)
    timer = staticmethod(view.timer)
    soundtrack = staticmethod(soundtrack.soundtrack)
    over = staticmethod(view.over)
    board = staticmethod(view.board)
    public = staticmethod(view.public)
    seat_view = staticmethod(view.seat_view)


GAME = Muse()
