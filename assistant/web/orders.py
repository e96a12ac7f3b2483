"""Commands as phones send them: the kind by name, its fields as JSON, and the state that it was made against."""

import secrets
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter

from assistant.games import commands as c
from assistant.games.controls import Span
from assistant.games.plan import Refused
from assistant.games.players import Join, Rename
from assistant.games.story import LONGEST_TEXT
from assistant.language.phrase import Command, Dictated
from assistant.table.dialogue import Dialogue
from assistant.table.table import Table
from assistant.web.speech import say

_LARGEST_NUMBER = 999
_FURTHEST_PIXEL = 100_000
_NAMING_A_PLAYER = ("player", "players", "target", "winner")
_AT_ANY_TABLE = (
    *(c.Yes, c.No, c.Cancel, c.Name, c.Number, Dictated, c.Undo, c.Redo, c.Why),
    *(Join, Rename, c.Leave),
    *(c.PauseClock, c.ResumeClock, c.ExtendClock, c.SetPace),
    *(c.PlayMusic, c.StopMusic, c.NextSong, c.Intensity, c.Volume),
)
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Order(BaseModel):
    """A line as it would be typed, a command, or one of the things that words cannot say."""

    tap: str = Field("", max_length=100)
    """The same in an order that is sent again."""
    against: str | None = None
    """One of the stamps in the phone's picture."""
    do: str | None = None
    fields: dict[str, Any] = {}
    say: str | None = None
    start: c.StartGame | None = None
    open: c.OpenGame | None = None
    song: c.ChooseSong | None = None
    sheet: c.ChooseSheet | None = None

    @property
    def meant(self) -> str | Command:
        return self.start or self.open or self.song or self.sheet or self.say or ""

    def for_table(self, table: Table) -> str | Command:
        if self.do is None:
            return self.meant
        session = table.session
        kinds = {kind.__name__: kind for kind in (*_AT_ANY_TABLE, *(session.game.controls.orders if session else ()))}
        try:
            seated = session.seating.players if session else ()
            fields = _checked(self.fields, None if kinds[self.do] is Join else seated)
            command: Command = _adapter(kinds[self.do]).validate_python(fields)
        except (KeyError, ValueError, RecursionError) as error:
            raise Refused(say("order.malformed")) from error
        if session and not session.game.controls.well_formed(command):
            raise Refused(say("order.malformed"))
        return command


class Stamps:
    """Names the table's state at three grains, so that an order made against an older one can be turned away."""

    def __init__(self) -> None:
        self.now: dict[Span, str] = {}
        self._facts: dict[Span, object] = {}

    def follow(self, dialogue: Dialogue) -> None:
        table, session = dialogue.table, dialogue.table.session
        game = session and session.id
        facts: dict[Span, object] = {
            "game": game,
            "step": (game, session and session.game.controls.step(session.state)),
            "moment": (table.changes, dialogue.question_for(None)),
        }
        kept = {span: stamp for span, stamp in self.now.items() if facts[span] == self._facts[span]}
        self.now, self._facts = {span: kept.get(span) or secrets.token_hex(6) for span in facts}, facts

    def holds(self, stamp: str) -> bool:
        return stamp in self.now.values()


def written(command: Command) -> dict[str, Any]:
    """As `Order` reads it."""
    return {"do": type(command).__name__, "fields": _adapter(type(command)).dump_python(command, mode="json")}


def _checked(value: Any, players: Sequence[str] | None, field: str = "") -> Any:
    """The rules trust a command to hold what a phrase would have: seated players, small numbers, one line of text."""
    match value:
        case dict():
            return {name: _checked(each, players, name) for name, each in value.items()}
        case list():
            return [_checked(each, players, field) for each in value]
        case str() if field in _NAMING_A_PLAYER and players is not None:
            if value not in players:
                raise Refused(say("order.no_such_player"))
        case str():
            if len(value) > LONGEST_TEXT:
                raise Refused(say("order.too_long", most=f"{LONGEST_TEXT:,}"))
            return " ".join("".join(each for each in value if each.isprintable() or each.isspace()).split())
        case int() | float() if not abs(value) <= (_FURTHEST_PIXEL if field in ("x", "y") else _LARGEST_NUMBER):
            raise Refused(say("order.malformed"))
    return value
