"""The arithmetic of a scene."""

from dataclasses import dataclass

from assistant.games.macguffin.plays import DROPS, Claim, Kind
from assistant.games.macguffin.state import ASSET, Scene

_WORTH = {Kind.ASSET: ASSET, Kind.LYRIC: 3, Kind.EXPERIENCE: 3}
NEGATION_COST = 2


@dataclass(frozen=True)
class Term:
    """A bump or a drop, as it bears on one player's total."""

    by: str
    claim: Claim
    amount: int


def worth(scene: Scene, claim: Claim) -> int:
    if claim.kind is Kind.CHORD:
        return claim.count - 1
    if claim.kind is Kind.LIABILITY and claim.target:
        return scene.opening[claim.target].liability
    return claim.count * (claim.own.size if claim.own else _WORTH.get(claim.kind, 1))


def bumps(scene: Scene, player: str) -> list[Term]:
    claims = scene.play(player).claims
    return [Term(player, claim, worth(scene, claim)) for claim in claims if claim.kind not in DROPS]


def drops(scene: Scene, player: str, negated: bool = False) -> list[Term]:
    spared = negated and player == scene.leader
    return [
        Term(rival, claim, -worth(scene, claim))
        for rival in scene.cast
        for claim in scene.play(rival).claims
        if claim.target == player and not (spared and claim.kind is Kind.LIABILITY)
    ]


def bumped(scene: Scene, player: str) -> int | None:
    """The player's note and own bumps, before anyone's drops."""
    note = scene.play(player).note
    if note is None or note.height is None:
        return None
    return note.height + sum(term.amount for term in bumps(scene, player))


def totals(scene: Scene, negated: bool) -> dict[str, int | None]:
    def total(player: str) -> int | None:
        own = bumped(scene, player)
        return None if own is None else own + sum(term.amount for term in drops(scene, player, negated))

    return {player: total(player) for player in scene.cast}


def invoked(scene: Scene, player: str) -> bool:
    return any(term.claim.kind is Kind.LIABILITY for term in drops(scene, player))


def negation_matters(scene: Scene) -> bool:
    """Whether negating would make the leader pass, tie or untie with anyone."""
    if scene.leader not in scene.cast:
        return False
    accepted = totals(scene, negated=False)
    low, high = accepted.pop(scene.leader), totals(scene, negated=True)[scene.leader]
    if low is None or high is None or low == high:
        return False
    return any(total is not None and low <= total <= high for total in accepted.values())


def growth(scene: Scene, winner: str, negated: bool) -> dict[str, int]:
    grown = {player: 1 for player in scene.cast if player != winner and invoked(scene, player)}
    if negated and scene.leader:
        grown[scene.leader] = NEGATION_COST
    return grown
