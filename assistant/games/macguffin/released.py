"""What programs written against an earlier release may call, and Maestro itself no longer does."""

from assistant.games.macguffin.state import State
from assistant.language.words import listed, number


def staffs(state: State) -> str:
    return listed(map(number, state.open_staffs), "or")


def on(target: str | None) -> str:
    return f" on {target}" if target else ""
