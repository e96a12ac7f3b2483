"""The game's terms, as they are spoken."""

from collections.abc import Iterable
from functools import reduce

from assistant.games.macguffin.commands import UNSAID
from assistant.games.macguffin.events import LeftOut
from assistant.games.macguffin.plays import MARKS, Claim, Kind, Note
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import State
from assistant.language.speech import PlainWording
from assistant.language.words import counted, number
from assistant.sheets.heights import position as position


def written(state: State, line: str) -> str:
    """For a screen or a page, where a line keeps one wording."""
    return str(PlainWording(state.house_rules.genre).say(line))


def claim(made: Claim) -> str:
    what = made.name
    if made.kind is Kind.CHORD and made.count != UNSAID:
        what = say("term.chord", size=made.count)
    elif made.kind in MARKS:
        what = counted(made.count, made.name, made.name if made.kind is Kind.STACCATO else None)
    return aimed(what, made.target)


def aimed(what: str, target: str | None) -> str:
    return say("term.aimed", what=what, target=target) if target else what


def note(played: Note) -> str:
    return say("term.total", total=score(played.height)) if played.is_total else position(played.height)


def score(total: int | None) -> str:
    return position(None) if total is None else number(total)


def scene(scene_number: str) -> str:
    if scene_number == DENOUEMENT:
        return say("term.showdown")
    locale, place = map(int, scene_number.split("."))
    return say("term.scene", locale=locale, place=place)


def city(name: str | None) -> str:
    return name or say("term.nowhere")


def run(items: Iterable[str]) -> str:
    """At least one item, with only commas between."""
    return reduce(lambda head, tail: say("term.run", head=head, tail=tail), items)


def left_out(event: LeftOut) -> str:
    made = event.claim
    facts = {"kind": made.name, "cap": made.cap, "claim": claim(made), "player": event.player, "target": made.target}
    return say(f"left_out.{event.objection.name.lower()}", **facts)
