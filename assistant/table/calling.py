"""While players are called by name, a name that was heard may not be the one that was meant."""

from dataclasses import replace

from assistant.language.heard import Heard
from assistant.table.table import Table


def after_a_name(table: Table, name: str, heard: Heard) -> Heard | None:
    """A name, a long pause and an answer may be one answer out of turn, or someone's aside and one in turn."""
    session, text = table.session, f"{name} {heard.text}"
    if not (session and name and (whole := table.read(text))):
        return None
    out_of_turn = session.game.in_turn(session.state, whole) != whole
    return Heard(text, whole, heard.woken, sure=False) if out_of_turn and not table.balks_at(whole) else None


def in_turn(table: Table, heard: Heard) -> Heard:
    """A name is the easiest word to mishear. If it may have been that of the player being called, asks so."""
    session = table.session
    if not (session and heard.command):
        return heard
    likelier = session.game.in_turn(session.state, heard.command)
    return replace(heard, command=likelier, sure=False) if likelier in heard.rivals else heard
