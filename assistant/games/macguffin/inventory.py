"""What is left on a known sheet. It is worked out from the scenes, so a struck claim or an undo refunds itself."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby

from assistant.games.macguffin import terms
from assistant.games.macguffin.plays import PRINTED_MARKS, Claim, Kind, Note, Play
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import Means, Scene, Stake, State
from assistant.language.speech import Reply
from assistant.sheets.sheet import STAFFS, Staff

_HEIGHTS_READ_OUT = 4


@dataclass
class Left:
    """On one staff."""

    notes: dict[int, tuple[int, int]]
    """Height and chord size, by place on the staff."""
    unspent: dict[Kind, list[int]] = field(default_factory=dict)
    """The places of each kind of mark."""
    lyrics: list[int] = field(default_factory=list)

    @property
    def top(self) -> int | None:
        return max((height for height, _ in self.notes.values()), default=None)

    @property
    def marks(self) -> Counter[Kind]:
        return Counter({kind: len(places) for kind, places in self.unspent.items() if places})

    def chords(self, height: int | None) -> list[int]:
        return sorted(size for top, size in self.notes.values() if top == height and size > 1)

    def burn(self, height: int | None, size: int = 0, place: int | None = None) -> bool:
        """The note in that place, a chord of that size, or else the plainest of that height, to spare the chords."""
        fitting = [
            (s, at) for at, (h, s) in self.notes.items() if h == height and size in (0, s) and place in (None, at)
        ]
        if fitting:
            del self.notes[min(fitting)[1]]
        return bool(fitting)

    def burn_marks(self, claim: Claim) -> bool:
        """Those that the claim names, or else the leftmost. Any that is gone costs another, and makes it False."""
        places = self.unspent[claim.kind]
        named = [place for place in places if place in claim.places]
        taken = [*named, *(place for place in places if place not in named)][: claim.count]
        self.unspent[claim.kind] = [place for place in places if place not in taken]
        return len(taken) == claim.count and len(named) == len(claim.places)


class Inventory:
    """What is left on each of one player's five staffs."""

    def __init__(self, state: State, player: str):
        self._player, self._sheet = player, state.sheets[player]
        self.staffs = {
            n: fresh(self._sheet.staff(n), state.house_rules.dots_are_staccato) for n in range(1, STAFFS + 1)
        }
        for scene in state.scenes:
            if staff := state.staff_of(scene):
                self._spend_scene(scene, staff)

    def spend(self, staff: int, play: Play) -> list[Note | Claim]:
        """Returns whatever was not there to spend."""
        left, note = self.staffs[staff], play.note
        lacking: list[Note | Claim] = []
        chord = next((claim for claim in play.claims if claim.kind is Kind.CHORD), None)
        burns = note and not note.is_total and note.height is not None
        if note and burns and not left.burn(note.height, chord.count if chord else 0, note.place):
            there = left.burn(note.height, place=note.place)
            if note.place is not None:  # its height may have been mended since it was played
                left.notes.pop(note.place, None)
            lacking.append(chord if chord and there else note)
        # Marks that a phone named go first, so that those burnt aloud do not take their places.
        for claim in sorted(play.claims, key=lambda claim: not claim.places):
            if claim.kind in PRINTED_MARKS and not left.burn_marks(claim):
                lacking.append(claim)
            if claim.kind is Kind.LYRIC and not self._strike_lyric(staff, claim):
                lacking.append(claim)
        return lacking

    def reach(self, staff: int, stake: Stake) -> list[Left]:
        """The staffs that a bare note may come from: a tie for the game goes on to any, once the last is empty."""
        anywhere = stake is Stake.GAME and not self.staffs[staff].notes
        return list(self.staffs.values()) if anywhere else [self.staffs[staff]]

    def spend_bare(self, staff: int, stake: Stake, note: Note) -> bool:
        reach = self.reach(staff, stake)
        meant = [left for left in reach if note.staff is None or left is self.staffs.get(note.staff)]
        return any(left.burn(note.height, place=note.place) for left in meant)

    def _spend_scene(self, scene: Scene, staff: int) -> None:
        left = self.staffs[staff]
        if scene.tolls.get(self._player) and (scene.number != DENOUEMENT or len(left.notes) > 1):
            left.burn(left.top)
        bare = [held for held in scene.rounds if held.means is Means.NOTES and self._player in held.scores]
        notes = [(held.stake, held.shown.get(self._player, Note(held.scores[self._player]))) for held in bare]
        # In the order of play, since a note named only by its height takes the first that is free.
        for stake, note in notes:
            if stake in (Stake.CAST, Stake.BID):
                self.spend_bare(staff, stake, note)
        self.spend(staff, scene.play(self._player))
        for stake, note in notes:
            if stake in (Stake.SCENE, Stake.GAME):
                self.spend_bare(staff, stake, note)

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


def fresh(staff: Staff, dots_count: bool) -> Left:
    marks = {
        Kind.STACCATO: staff.staccati + (staff.dots if dots_count else 0),
        Kind.SHARP: staff.sharps,
        Kind.FLAT: staff.flats,
        Kind.REST: staff.rests,
    }
    return Left(dict(enumerate(staff.notes)), {kind: list(range(n)) for kind, n in marks.items()}, list(staff.lyrics))


def before_playing(state: State, scene: Scene, player: str) -> Inventory:
    return Inventory(state.with_scene(scene.number, plays={**scene.plays, player: Play()}), player)


def before_showing(state: State, player: str) -> Inventory:
    """As it was when the open tie-break or bid began."""
    *earlier, held = state.scene.rounds
    return Inventory(state.with_scene(rounds=(*earlier, replace(held, scores={}))), player)


def at_hand(state: State, player: str) -> list[int]:
    """The staffs that the player's next note may come from. None on paper, or before the staff is picked."""
    staff = state.staff_of(state.scene)
    if player not in state.sheets or not staff:
        return []
    for_the_game = state.bare and state.scene.rounds[-1].stake is Stake.GAME
    return list(range(1, STAFFS + 1)) if for_the_game and not unplayed(state, player).staffs[staff].notes else [staff]


def unplayed(state: State, player: str) -> Inventory:
    """With any note that the player has put into the open contest or round given back, since it may be corrected."""
    return before_showing(state, player) if state.bare else before_playing(state, state.scene, player)


def pooled(state: State, player: str) -> Left:
    """The notes of every staff at hand."""
    staffs = unplayed(state, player).staffs
    return Left(dict(enumerate(note for number in at_hand(state, player) for note in staffs[number].notes.values())))


def shortfall(state: State, scene: Scene, player: str, play: Play) -> str:
    """Why the player's sheet cannot pay for this play, with what is left; or nothing, if it can."""
    staff = state.staff_of(scene)
    if player not in state.sheets or not staff:
        return ""
    left = before_playing(state, scene, player).staffs[staff]
    if play.note and play.note.height is None and left.notes:
        return say("sheet.must_play", player=player, notes=notes(left))
    match before_playing(state, scene, player).spend(staff, play):
        case [Note() as note, *_]:
            return _no_such_note(player, note, left)
        case [Claim(Kind.LYRIC), *_]:
            return say("sheet.no_lyric", player=player)
        case [Claim(Kind.CHORD, size), *_] if play.note:
            return say("sheet.no_such_chord", player=player, size=size, note=terms.note(play.note), notes=notes(left))
        case [Claim(kind, places=places), *_]:
            count = left.marks[kind]
            key = "sheet.no_mark" if not count else "sheet.mark_spent" if places else "sheet.few_marks"
            return say(key, player=player, kind=kind.value, marks=terms.claim(Claim(kind, count)), staff=staff)
    return ""


def bare_shortfall(state: State, player: str, height: int | None, note: Note | None = None) -> str:
    """`note` is the very one, if a phone named it."""
    scene, staff = state.scene, state.staff_of(state.scene)
    if player not in state.sheets or not staff:
        return ""
    stake, left, note = scene.rounds[-1].stake, pooled(state, player), note or Note(height)
    if height is None:
        must = left.notes and stake is not Stake.BID
        return say("sheet.must_play", player=player, notes=notes(left)) if must else ""
    return "" if before_showing(state, player).spend_bare(staff, stake, note) else _no_such_note(player, note, left)


def notes(left: Left) -> str:
    heights = [(h, len(list(run))) for h, run in groupby(sorted((h for h, _ in left.notes.values()), reverse=True))]
    named = [
        say({1: "sheet.once", 2: "sheet.twice"}.get(times, "sheet.often"), note=terms.position(height), times=times)
        for height, times in heights[:_HEIGHTS_READ_OUT]
    ]
    if lower := sum(times for _, times in heights[_HEIGHTS_READ_OUT:]):
        named.append(say("sheet.lower", count=lower))
    return say("term.list", items=named) if named else say("sheet.no_notes")


def summary(state: State, player: str) -> str:
    if player not in state.sheets:
        return say("sheet.paper", player=player)
    staffs, staff = Inventory(state, player).staffs, state.staff_of(state.scene)
    if not staff:
        return Reply(*(say("sheet.top", staff=n, note=terms.position(staffs[n].top)) for n in state.open_staffs))
    left = staffs[staff]
    marks = [terms.claim(Claim(kind, count)) for kind, count in left.marks.items()]
    if chords := sum(size > 1 for _, size in left.notes.values()):
        marks.append(say("sheet.chords", count=chords))
    if left.lyrics and state.lyrics:
        marks.append(say("sheet.lyrics", count=len(left.lyrics)))
    return say("sheet.summary", player=player, notes=notes(left), marks=marks or [say("sheet.no_marks")])


def _no_such_note(player: str, note: Note, left: Left) -> str:
    another = note.place is not None and any(height == note.height for height, _ in left.notes.values())
    return say(
        "sheet.note_spent" if another else "sheet.no_such_note", player=player, note=terms.note(note), notes=notes(left)
    )
