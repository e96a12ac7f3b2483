"""The game as one seat's phone sees it. The only secret is that seat's own lock."""

from dataclasses import replace
from typing import Any

from assistant.games.macguffin import terms
from assistant.games.macguffin.claims import vet
from assistant.games.macguffin.inventory import Inventory
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import DROPS, MARKS, PRINTED_MARKS, Claim, Kind, Phase, State, Wait, own_claim


def view(state: State, seat: str) -> dict[str, Any]:
    scene, lock = state.scene, state.locks.get(seat)
    bare = state.waiting in (Wait.TIEBREAK, Wait.BID)
    circling = state.waiting is Wait.CIRCLING and seat in scene.cast
    choosing = circling or seat in state.locks or (seat in state.called and (bare or scene.phase is Phase.REVEAL))
    choosing &= state.waiting not in (Wait.NEGATION, Wait.DIRECTOR)
    return {
        "choosing": choosing and ("bare" if bare else "full"),
        "locked": lock and lock.note and ", ".join([terms.note(lock.note), *map(terms.claim, lock.circled)]),
        "round": len(scene.rounds),
        "claims": _claims(state, seat) if choosing and not bare else [],
        "staff": _staff(state, seat),
    }


def _claims(state: State, seat: str) -> list[dict[str, Any]]:
    """Each bump and drop that the rules allow now, with how many of it."""
    scene, staff = state.scene, state.staff_of(state.scene)
    left = Inventory(state, seat).staffs[staff] if staff and seat in state.sheets else None
    offered = []
    usual = [Claim(kind) for kind in Kind if kind not in (Kind.CHORD, Kind.OWN_BUMP, Kind.OWN_DROP)]
    for claim in (*usual, *map(own_claim, state.house_rules.marks)):
        kind = claim.kind
        most = 1 if kind not in MARKS else claim.cap if scene.number != DENOUEMENT else 9
        if left and (kind in PRINTED_MARKS or kind is Kind.LYRIC):
            most = min(most, len(left.lyrics) if kind is Kind.LYRIC else left.marks[kind])
        for target in [name for name in scene.cast if name != seat] if kind in DROPS else [None]:
            allowed, _ = vet(state, scene, seat, scene.play(seat), [replace(claim, count=most, target=target)])
            if allowed:
                offered.append(
                    {"kind": claim.name.lower(), "target": target, "most": allowed[0].count, "mark": kind in MARKS}
                )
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
