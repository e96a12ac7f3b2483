"""Events to JSON and back. Each is stored as its class's name and its fields."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from assistant.games.events import Event

_adapter = cache(TypeAdapter)


class UnknownEvent(LookupError):
    """A kind of event that only a later release knows."""


def encoded(events: Sequence[Event[Any]]) -> list[Any]:
    return [[type(event).__name__, _adapter(type(event)).dump_python(event, mode="json")] for event in events]


def decoded(stored: Any, kinds: Iterable[type[Event[Any]]]) -> tuple[Event[Any], ...]:
    """Raises UnknownEvent; or ValueError or TypeError for what is no list of events."""
    by_name = {kind.__name__: kind for kind in kinds}
    if unknown := [name for name, _ in stored if name not in by_name]:
        raise UnknownEvent(unknown[0])
    return tuple(_adapter(by_name[name]).validate_python(fields) for name, fields in stored)
