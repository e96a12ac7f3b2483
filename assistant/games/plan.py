"""What a command comes to: a plan, a question or a refusal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from assistant.games.commands import Leave, Name, Yes
from assistant.games.events import Event
from assistant.games.speech import say
from assistant.language.phrase import Command, Dictated
from plumbing.errors import MaestroError


@dataclass(frozen=True)
class Plan:
    """What a command would do. Making one changes nothing."""

    reply: str = ""
    events: Sequence[Event[Any]] = ()
    effect: Callable[[], str | None] | None = None
    """Whatever the journal does not hold, done once the events are safe. Words that it returns follow the reply."""


class Refused(MaestroError):
    """Understood, but not allowed."""

    def __init__(self, reason: str, overruled: Command | None = None):
        super().__init__(reason)
        self.reason = reason
        self.overruled = overruled
        """What to carry out if the table says that it knows better."""


class Question(MaestroError):
    """Nothing changes until this is answered. `then` turns an answer into the command to carry out."""

    def __init__(self, text: str, then: Callable[[Command], Command | None]):
        super().__init__(text)
        self.text = text
        self.then = then


class Dictation(Question):
    """A question whose answer is the speaker's own words, handed to `then` as a bare `Dictated`."""


def ask_words(text: str, then: Callable[[str], Command]) -> Dictation:
    return Dictation(text, lambda answer: then(answer.text) if type(answer) is Dictated else None)


def confirm(text: str, command: Command) -> Question:
    return Question(text, lambda answer: command if isinstance(answer, Yes) else None)


def ask_who(text: str, then: Callable[[str], Command]) -> Question:
    return Question(text, lambda answer: then(answer.player) if isinstance(answer, Name) else None)


def check_leaving(command: Leave, present: Sequence[str]) -> None:
    if command.player not in present:
        raise Refused(say("leaving.gone", player=command.player))
    if len(present) == 2:
        raise Refused(say("leaving.too_few"))
    if not command.confirmed:
        raise confirm(say("leaving.confirm", player=command.player), Leave(command.player, confirmed=True))
