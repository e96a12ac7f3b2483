"""The game as one seat's phone sees it. The only secret is that seat's own lock."""

from dataclasses import asdict, replace
from typing import Any

from assistant.games.macguffin import inventory, scoring, teaching, terms
from assistant.games.macguffin.claims import vet
from assistant.games.macguffin.plays import DROPS, MARKS, PRINTED_MARKS, Claim, Kind, own_claim
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import State, Wait

_MOST_ON_PAPER = 9


def view(state: State, seat: str) -> dict[str, Any]:
    scene, lock = state.scene, state.locks.get(seat)
    circling = state.waiting is Wait.CIRCLING and seat in scene.cast
    called = (state.bare or state.waiting is Wait.DECLARATION) and (seat in state.called or lock is not None)
    choosing = circling or called
    narrating = state.waiting is Wait.NARRATION and seat in scene.cast and not scene.entry.interlude
    staffs, at_hand = _staffs(state, seat), inventory.at_hand(state, seat)
    usable = [staffs[number - 1] for number in at_hand] if staffs else []
    return {
        "choosing": choosing and ("bare" if state.bare else "full"),
        "locked": lock and lock.note and str(terms.run([terms.note(lock.note), *map(terms.claim, lock.circled)])),
        "lock": lock and asdict(lock),
        "round": len(scene.rounds),
        "claims": _claims(state, seat) if narrating or (choosing and not state.bare) else [],
        "aloud": sum(term.amount for term in scoring.bumps(scene, seat) if term.claim in scene.play(seat).aloud),
        "staff": next(
            (s for s in usable if not all(note["spent"] for note in s["notes"])), usable[-1] if usable else None
        ),
        "staffs": staffs,
        "at_hand": at_hand,
    }


def _claims(state: State, seat: str) -> list[dict[str, Any]]:
    """Each bump and drop that the rules allow now, with how many of it. A chord's worth is for each extra note."""
    scene, staff = state.scene, state.staff_of(state.scene)
    left = inventory.Inventory(state, seat).staffs[staff] if staff and seat in state.sheets else None
    counted = left if left and not state.sheets[seat].from_picture else None
    offered = []
    usual = [Claim(kind, 2 if kind is Kind.CHORD else 1) for kind in Kind if kind not in (Kind.OWN_BUMP, Kind.OWN_DROP)]
    for claim in (*usual, *map(own_claim, state.house_rules.marks)):
        kind = claim.kind
        most = 1 if kind not in MARKS else claim.cap if scene.number != DENOUEMENT else _MOST_ON_PAPER
        if counted and kind in PRINTED_MARKS:
            most = counted.marks[kind]
        elif counted and kind is Kind.LYRIC:
            most = min(most, len(counted.lyrics))
        for target in [name for name in scene.cast if name != seat] if kind in DROPS else [None]:
            allowed, _ = vet(state, scene, seat, scene.play(seat), [replace(claim, count=most, target=target)])
            if allowed:
                worth = scoring.worth(scene, replace(claim, target=target))
                offered.append(
                    {
                        "kind": claim.name.lower(),
                        "claim": asdict(replace(claim, target=target)),
                        "target": target,
                        "most": allowed[0].count,
                        "mark": kind in MARKS,
                        "worth": -worth if kind in DROPS else worth,
                        "price": terms.written(state, teaching.price(claim)),
                    }
                )
    return offered


def _staffs(state: State, seat: str) -> list[dict[str, Any]] | None:
    if not (sheet := state.sheets.get(seat)):
        return None
    shown = []
    for number, left in inventory.Inventory(state, seat).staffs.items():
        staff = sheet.staff(number)
        printed = inventory.fresh(staff, state.house_rules.dots_are_staccato).unspent
        shown.append(
            {
                "number": number,
                "open": number in state.open_staffs,
                "notes": [
                    {"height": h, "size": n, "spent": at not in left.notes} for at, (h, n) in enumerate(staff.notes)
                ],
                "marks": {
                    kind.value: [at not in left.unspent[kind] for at in places] for kind, places in printed.items()
                },
                "lyrics": [{"text": sheet.lyrics[at], "spent": at not in left.lyrics} for at in staff.lyrics],
            }
        )
    return shown
