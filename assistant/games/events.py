"""Events: the facts from which every state is built."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

S = TypeVar("S")


class Event(ABC, Generic[S]):
    """A fact, as the journal stores it. Its class and field names are part of the journal's format."""

    @abstractmethod
    def apply(self, state: S) -> S:
        """Records the fact and decides nothing, so that a change of rules cannot alter an old game."""


def applied(state: S, events: Iterable[Event[S]]) -> S:
    for event in events:
        state = event.apply(state)
    return state


def one_by_one(state: S, events: Iterable[Event[S]]) -> Iterator[tuple[S, Event[S], S]]:
    """Each event, between the states before and after it."""
    for event in events:
        before, state = state, event.apply(state)
        yield before, event, state
