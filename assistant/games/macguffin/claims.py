"""Which bumps and drops the rules allow."""

from collections.abc import Iterable
from dataclasses import replace

from assistant.games.macguffin.commands import UNSAID
from assistant.games.macguffin.events import LeftOut
from assistant.games.macguffin.plays import DROPS, MARKS, Claim, Kind, Note, Objection, Play, own_claim
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import Scene, State

_MOST = 99


def well_formed(state: State, claim: Claim) -> bool:
    if claim.kind is Kind.CHORD:
        sized = claim.count == UNSAID or 1 < claim.count <= _MOST
    else:
        sized = 0 < claim.count <= (_MOST if claim.kind in MARKS else 1)
    own = claim.own in state.house_rules.marks and claim.own and own_claim(claim.own).kind is claim.kind
    known = own if claim.own or claim.kind in (Kind.OWN_BUMP, Kind.OWN_DROP) else True
    aimed = claim.target is None or claim.kind in DROPS
    return bool(sized and known and aimed and claim.which >= 0 and len(claim.places) in (0, claim.count))


def with_note(play: Play, note: Note) -> Play:
    """What a declaration starts from: the burns made aloud, less any bumps that a total has in it already."""
    return Play(note, tuple(claim for claim in play.aloud if claim.kind in DROPS or not note.is_total))


def vet(
    state: State, scene: Scene, player: str, play: Play, claims: Iterable[Claim]
) -> tuple[tuple[Claim, ...], list[LeftOut]]:
    """Splits claims added to `play` into those that stand and those left out. They fill a cap in order."""
    allowed: list[Claim] = []
    left_out: list[LeftOut] = []
    for claim in claims:
        made = [*play.claims, *allowed]
        if objection := _objection(state, scene, player, play, made, claim):
            left_out.append(LeftOut(player, claim, objection))
            continue
        count = claim.count
        if claim.kind in MARKS and scene.number != DENOUEMENT:
            count = min(count, claim.cap - sum(other.count for other in made if other.name == claim.name))
        if count:
            allowed.append(replace(claim, count=count, places=claim.places[:count]))
        if count < claim.count:
            left_out.append(LeftOut(player, replace(claim, count=claim.count - count, places=()), Objection.CAP))
    return tuple(allowed), left_out


def _objection(
    state: State, scene: Scene, player: str, play: Play, made: list[Claim], claim: Claim
) -> Objection | None:
    if claim.kind in DROPS:
        if claim.target == player:
            return Objection.SELF
        if claim.target not in scene.cast:
            return Objection.ABSENT
        if claim.kind is Kind.LIABILITY and _invoked_already(state, scene, player, made, claim):
            return Objection.INVOKED
        return None
    if play.note and play.note.height is None:
        return Objection.NO_NOTE
    if claim.kind not in MARKS and any(other.kind is claim.kind for other in made):
        return Objection.ONCE
    match claim.kind:
        case Kind.ASSET if scene.opening[player].impaired:
            return Objection.IMPAIRED
        case Kind.DESIRE if scene.leader != player:
            return Objection.NOT_LEADER
        case Kind.LYRIC if not state.lyrics:
            return Objection.NO_LYRICS
        case Kind.EXPERIENCE | Kind.FIRST_HERE if scene.number != DENOUEMENT:
            return Objection.TOO_EARLY
        case Kind.FIRST_HERE if state.winner_of("4.5") != player:
            return Objection.NOT_FIRST
    return None


def _invoked_already(state: State, scene: Scene, player: str, made: list[Claim], claim: Claim) -> bool:
    targets = {other.target for other in made if other.kind is Kind.LIABILITY}
    for earlier in state.scenes:
        if earlier.outcome and earlier.number != scene.number and earlier.entry.locale == scene.entry.locale:
            invoked = {other.target for other in earlier.play(player).claims if other.kind is Kind.LIABILITY}
            targets |= invoked - {earlier.leader} if earlier.outcome.negated else invoked
    return claim.target in targets if state.house_rules.liability_once_per == "target" else bool(targets)
