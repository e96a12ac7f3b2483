"""Whether the known sheets are a fair match."""

from statistics import fmean

from assistant.games.macguffin.inventory import fresh
from assistant.games.macguffin.state import State
from assistant.sheets.sheet import STAFFS

_CONTESTS = 4
"""On one staff."""
_CAP = 3
_BADLY = 3
"""A scene's edge that is worth a whole asset."""


def strength(state: State, player: str) -> float:
    """What the sheet can put into an average scene: its best notes, with their chords, marks and lyrics."""
    sheet, per_staff = state.sheets[player], []
    for number in range(1, STAFFS + 1):
        left = fresh(sheet.staff(number), state.house_rules.dots_are_staccato)
        notes = sorted((height + size - 1 for height, size in left.notes.values()), reverse=True)[:_CONTESTS]
        marks = sum(min(count, _CAP * _CONTESTS) for count in left.marks.values())
        lyrics = 3 * min(len(left.lyrics), _CONTESTS) if state.lyrics else 0
        per_staff.append((sum(notes) + marks + lyrics) / _CONTESTS)
    return fmean(per_staff)


def mismatch(state: State) -> tuple[str, str, int] | None:
    """The strongest player, the weakest, and the edge in a scene, if it is enough to spoil the game."""
    strengths = {name: strength(state, name) for name in state.sheets if name not in state.gone}
    if len(strengths) < 2:
        return None
    weak, *_, strong = sorted(strengths, key=strengths.__getitem__)
    edge = strengths[strong] - strengths[weak]
    return (strong, weak, round(edge)) if edge >= _BADLY else None
