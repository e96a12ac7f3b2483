"""The game as one seat's phone sees it. The only secret is that seat's own lock."""

from typing import Any

from assistant.games.macguffin import terms
from assistant.games.macguffin.claims import CAP, vet
from assistant.games.macguffin.inventory import Inventory
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import DROPS, MARKS, Claim, Kind, Phase, State, Wait


def view(state: State, seat: str) -> dict[str, Any]:
    scene, lock = state.scene, state.locks.get(seat)
    bare = state.waiting in (Wait.TIEBREAK, Wait.BID)
    circling = state.waiting is Wait.CIRCLING and seat in scene.cast
    choosing = circling or seat in state.locks or (seat in state.called and (bare or scene.phase is Phase.REVEAL))
    choosing &= state.waiting is not Wait.NEGATION
    return {
        "choosing": choosing and ("bare" if bare else "full"),
        "locked": lock and lock.note and ", ".join([terms.note(lock.note), *map(terms.claim, lock.circled)]),
        "claims": _claims(state, seat) if choosing and not bare else [],
        "staff": _staff(state, seat),
    }


def _claims(state: State, seat: str) -> list[dict[str, Any]]:
    """Each bump and drop that the rules allow now, with how many of it."""
    scene, staff = state.scene, state.staff_of(state.scene)
    left = Inventory(state, seat).staffs[staff] if staff and seat in state.sheets else None
    offered = []
    for kind in Kind:
        for target in [name for name in scene.cast if name != seat] if kind in DROPS else [None]:
            most = 1 if kind not in MARKS else CAP if scene.number != DENOUEMENT else 9
            if left and (kind in MARKS or kind is Kind.LYRIC):
                most = min(most, left.marks[kind] if kind in MARKS else len(left.lyrics))
            allowed = vet(state, scene, seat, scene.play(seat), [Claim(kind, most, target)])[0] if most else ()
            if allowed and kind is not Kind.CHORD:
                offered.append({"kind": kind, "target": target, "most": allowed[0].count, "mark": kind in MARKS})
    return offered


def _staff(state: State, seat: str) -> dict[str, Any] | None:
    number = state.staff_of(state.scene)
    if not number or seat not in state.sheets:
        return None
    sheet, inventory = state.sheets[seat], Inventory(state, seat)
    if state.waiting is Wait.TIEBREAK and len(reach := inventory.reach(number, state.scene.rounds[-1].stake)) > 1:
        number = next((n for n, left in enumerate(reach, start=1) if left.notes), number)
    left, staff = inventory.staffs[number], sheet.staff(number)
    return {
        "number": number,
        "notes": [
            {"height": h, "size": size, "spent": at not in left.notes} for at, (h, size) in enumerate(staff.notes)
        ],
        "lyrics": [{"text": sheet.lyrics[at], "spent": at not in left.lyrics} for at in staff.lyrics],
    }
