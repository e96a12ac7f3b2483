"""The game's terms, as they are spoken."""

from assistant.games.macguffin.commands import UNSAID
from assistant.games.macguffin.events import LeftOut
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import MARKS, Claim, Kind, Note, Objection
from assistant.language.words import capital, counted, number
from assistant.sheets.heights import position as position

_OBJECTIONS = {
    Objection.NO_NOTE: "No {kind} without a note.",
    Objection.IN_TOTAL: "{Kind} left out: the total has it.",
    Objection.BARE_NOTE: "Bare notes only.",
    Objection.CAP: "{Claim} left out: the limit is {cap}.",
    Objection.ONCE: "{Kind} counts only once.",
    Objection.IMPAIRED: "No asset: {player} is impaired.",
    Objection.NOT_LEADER: "No Desire: that's the sole leader's.",
    Objection.NOT_FIRST: "{player} wasn't here first.",
    Objection.TOO_EARLY: "No {kind} before the Showdown.",
    Objection.NO_LYRICS: "No lyrics at this table.",
    Objection.ABSENT: "No {kind}: {target} isn't in the scene.",
    Objection.SELF: "No {kind} on yourself.",
    Objection.INVOKED: "No liability on {target}: once a locale.",
}


def on(target: str | None) -> str:
    return f" on {target}" if target else ""


def claim(made: Claim) -> str:
    if made.kind is Kind.CHORD and made.count != UNSAID:
        return f"chord of {number(made.count)}"
    if made.kind in MARKS:
        plural = "staccato" if made.kind is Kind.STACCATO else None
        return counted(made.count, made.name, plural) + on(made.target)
    return made.name + on(made.target)


def note(played: Note) -> str:
    return f"total {score(played.height)}" if played.is_total else position(played.height)


def score(total: int | None) -> str:
    return "no note" if total is None else number(total)


def scene(scene_number: str) -> str:
    if scene_number == DENOUEMENT:
        return "the Showdown"
    return "scene " + "-".join(number(int(part)) for part in scene_number.split("."))


def left_out(event: LeftOut) -> str:
    name = event.claim.name
    return _OBJECTIONS[event.objection].format(
        kind=name,
        cap=number(event.claim.cap),
        Kind=capital(name),
        Claim=capital(claim(event.claim)),
        player=event.player,
        target=event.claim.target,
    )
