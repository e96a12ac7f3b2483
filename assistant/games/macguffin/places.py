"""Where the spent notes and marks are, after a mend has shifted them along their staff."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.games.macguffin.plays import Claim, Kind, Note, Play
from assistant.games.macguffin.state import Scene, State
from assistant.sheets import seen
from assistant.sheets.mending import moved
from assistant.sheets.sheet import Staff

Moves = Mapping[str, Mapping[int, int]]
"""For "note" and each kind of mark: the new place of all that is still there, by its old one."""

_SEEN_AS: dict[str, seen.Kind] = {"note": "notes", Kind.SHARP: "sharps", Kind.FLAT: "flats", Kind.REST: "rests"}


def moves(before: Staff, after: Staff) -> Moves:
    dots = {before.staccati + old: after.staccati + new for old, new in moved(before, after, "dots").items()}
    found = {str(what): moved(before, after, kind) for what, kind in _SEEN_AS.items()}
    return found | {Kind.STACCATO.value: moved(before, after, "staccati") | dots}


def carried_over(state: State, player: str, staff: int, to: Moves) -> State:
    """What is no longer there loses its place, and counts as if it had been named aloud."""

    def note(old: Note) -> Note:
        return old if old.place is None else replace(old, place=to["note"].get(old.place))

    def claim(old: Claim) -> Claim:
        places = to.get(old.kind, {})
        return replace(old, places=tuple(places[place] for place in old.places if place in places))

    def play(old: Play) -> Play:
        return Play(old.note and note(old.note), tuple(map(claim, old.aloud)), tuple(map(claim, old.circled)))

    def scene(old: Scene) -> Scene:
        if state.staff_of(old) != staff:
            return old
        rounds = (
            replace(held, shown={n: note(s) if n == player else s for n, s in held.shown.items()})
            for held in old.rounds
        )
        return replace(old, plays=plays(old.plays), rounds=tuple(rounds))

    def plays(old: Mapping[str, Play]) -> dict[str, Play]:
        return {name: play(each) if name == player else each for name, each in old.items()}

    locks = plays(state.locks) if state.staff_of(state.scene) == staff else state.locks
    return replace(state, scenes=tuple(map(scene, state.scenes)), locks=locks)
