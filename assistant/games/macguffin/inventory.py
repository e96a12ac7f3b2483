"""What is left on a known sheet. It is worked out from the scenes, so a struck claim or an undo refunds itself."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby

from assistant.games.macguffin import terms
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import PRINTED_MARKS, Claim, Kind, Means, Play, Scene, Stake, State
from assistant.language.words import capital, counted, listed, number, sentences
from assistant.sheets.sheet import STAFFS, Sheet

_HEIGHTS_READ_OUT = 4


@dataclass
class Left:
    """On one staff."""

    notes: dict[int, tuple[int, int]]
    """Height and chord size, by place on the staff."""
    marks: Counter[Kind]
    lyrics: list[int]

    @property
    def top(self) -> int | None:
        return max((height for height, _ in self.notes.values()), default=None)

    def chords(self, height: int | None) -> list[int]:
        return sorted(size for top, size in self.notes.values() if top == height and size > 1)

    def burn(self, height: int | None, size: int = 0) -> bool:
        """A chord of that size, or else the plainest note of that height, which spares the chords."""
        fitting = [(s, place) for place, (h, s) in self.notes.items() if h == height and size in (0, s)]
        if fitting:
            del self.notes[min(fitting)[1]]
        return bool(fitting)


class Inventory:
    def __init__(self, state: State, player: str):
        self._player, self._sheet = player, state.sheets[player]
        self.staffs = {n: _fresh(self._sheet, n, state.house_rules.dots_are_staccato) for n in range(1, STAFFS + 1)}
        for scene in state.scenes:
            if staff := state.staff_of(scene):
                self._spend_scene(scene, staff)

    def spend(self, staff: int, play: Play) -> list[str]:
        """Returns the names of whatever was not there to spend."""
        left, lacking = self.staffs[staff], []
        chord = next((claim.count for claim in play.claims if claim.kind is Kind.CHORD), 0)
        note = play.note
        if note and not note.is_total and note.height is not None and not left.burn(note.height, chord):
            there = left.burn(note.height)
            lacking.append(f"chord of {number(chord)} " * there + "on " * there + terms.position(note.height))
        for claim in play.claims:
            if claim.kind in PRINTED_MARKS:
                if left.marks[claim.kind] < claim.count:
                    lacking.append(claim.kind.value)
                left.marks -= Counter({claim.kind: claim.count})
            elif claim.kind is Kind.LYRIC and not self._strike_lyric(staff, claim):
                lacking.append("lyric")
        return lacking

    def _spend_scene(self, scene: Scene, staff: int) -> None:
        left = self.staffs[staff]
        if scene.tolls.get(self._player) and (scene.number != DENOUEMENT or len(left.notes) > 1):
            left.burn(left.top)
        self.spend(staff, scene.play(self._player))
        for held in scene.rounds:
            if held.means is Means.NOTES and (height := held.scores.get(self._player)) is not None:
                any(each.burn(height) for each in self.reach(staff, held.stake))

    def reach(self, staff: int, stake: Stake) -> list[Left]:
        """The staffs that a bare note may come from: a tie for the game goes on to any, once the last is empty."""
        anywhere = stake is Stake.GAME and not self.staffs[staff].notes
        return list(self.staffs.values()) if anywhere else [self.staffs[staff]]

    def _strike_lyric(self, staff: int, claim: Claim) -> bool:
        printed = self._sheet.staff(staff).lyrics
        meant = printed[claim.which - 1 : claim.which] if claim.which else printed
        unspent = [lyric for lyric in meant if lyric in self.staffs[staff].lyrics]
        if unspent:
            # Unless the player says which, it is the one that costs the other staffs least.
            struck = min(unspent, key=lambda lyric: sum(lyric in left.lyrics for left in self.staffs.values()))
            for left in self.staffs.values():
                left.lyrics = [lyric for lyric in left.lyrics if lyric != struck]
        return bool(unspent)


def before_playing(state: State, scene: Scene, player: str) -> Inventory:
    return Inventory(state.with_scene(scene.number, plays={**scene.plays, player: Play()}), player)


def shortfall(state: State, scene: Scene, player: str, play: Play) -> str:
    """Why the player's sheet cannot pay for this play, with what is left; or nothing, if it can."""
    staff = state.staff_of(scene)
    if player not in state.sheets or not staff:
        return ""
    left = before_playing(state, scene, player).staffs[staff]
    if play.note and play.note.height is None and left.notes:
        return f"{player} has notes, so must play one: {notes(left)}."
    lacking = before_playing(state, scene, player).spend(staff, play)
    if not lacking:
        return ""
    if lacking[0] in PRINTED_MARKS:
        count = left.marks[Kind(lacking[0])]
        has = f"only {terms.claim(Claim(Kind(lacking[0]), count))}" if count else f"no {lacking[0]}"
        return f"{player} has {has} on staff {number(staff)}."
    return sentences(f"{player} has no {lacking[0]}.", "" if lacking[0] == "lyric" else f"Left: {notes(left)}.")


def bare_shortfall(state: State, player: str, height: int | None) -> str:
    scene, staff = state.scene, state.staff_of(state.scene)
    if player not in state.sheets or not staff:
        return ""
    held = scene.rounds[-1]
    unshown = replace(held, scores={name: score for name, score in held.scores.items() if name != player})
    reach = Inventory(state.with_scene(rounds=(*scene.rounds[:-1], unshown)), player).reach(staff, held.stake)
    pooled = Left(dict(enumerate(note for left in reach for note in left.notes.values())), Counter(), [])
    if height is None:
        return f"{player} has notes, so must play one: {notes(pooled)}." * bool(
            pooled.notes and held.stake != Stake.BID
        )
    return "" if pooled.burn(height) else f"{player} has no {terms.position(height)}. Left: {notes(pooled)}."


def notes(left: Left) -> str:
    heights = [(h, len(list(run))) for h, run in groupby(sorted((h for h, _ in left.notes.values()), reverse=True))]
    named = [terms.position(h) + {1: "", 2: " twice"}.get(n, f" {number(n)} times") for h, n in heights]
    lower = sum(count for _, count in heights[_HEIGHTS_READ_OUT:])
    return listed(named[:_HEIGHTS_READ_OUT] + [f"{number(lower)} lower"] * bool(lower)) if named else "no notes"


def summary(state: State, player: str) -> str:
    if player not in state.sheets:
        return f"{player} plays from paper, so only the page knows."
    staffs, staff = Inventory(state, player).staffs, state.staff_of(state.scene)
    if not staff:
        return sentences(*(f"Staff {number(n)} goes up to {terms.position(staffs[n].top)}." for n in state.open_staffs))
    left = staffs[staff]
    marks = [terms.claim(Claim(kind, count)) for kind, count in left.marks.items()]
    marks += [counted(len(left.lyrics), "lyric")] * bool(left.lyrics and state.lyrics)
    return f"{player}: {notes(left)}. {capital(listed(marks or ['no marks']))}."


def _fresh(sheet: Sheet, staff_number: int, dots_count: bool) -> Left:
    staff = sheet.staff(staff_number)
    marks = {
        Kind.STACCATO: staff.staccati + staff.dots * dots_count,
        Kind.SHARP: staff.sharps,
        Kind.FLAT: staff.flats,
        Kind.REST: staff.rests,
    }
    return Left(dict(enumerate(staff.notes)), +Counter(marks), list(staff.lyrics))
