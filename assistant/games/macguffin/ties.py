"""Ranking players, and breaking only the ties that matter."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from assistant.games.macguffin.events import Awaited, Fact, RoundHeld
from assistant.games.macguffin.state import Means, Round, Scene, Stake, State, Wait


@dataclass(frozen=True)
class _Level:
    """Players whom nothing has separated yet, and the last round that tried."""

    players: tuple[str, ...]
    after: Round | None = None


def rank(
    state: State, scene: Scene, stake: Stake, scores: Mapping[str, int | None], cuts: Collection[int]
) -> tuple[str, ...] | Fact:
    """The players from first to last, or the next step in breaking a tie.

    A cut of n says that it matters who is among the first n.
    """
    levels = _levels(scores, tuple(scores), None)
    unfinished = None
    for held in scene.rounds:
        # A round among players who are no longer level, after an amendment, falls through unused.
        among = tuple(player for player in held.among if player in scores)
        at = next((i for i, level in enumerate(levels) if level.players == among), None)
        unfinished = None
        if held.stake is stake and at is not None:
            if all(player in held.scores for player in among):
                levels[at : at + 1] = _levels(held.scores, among, held)
            else:
                unfinished = held

    above = 0
    for level in levels:
        if any(above < cut < above + len(level.players) for cut in cuts):
            if unfinished and set(level.players) <= set(unfinished.among):
                called = tuple(player for player in level.players if player not in unfinished.scores)
                return Awaited(Wait.BID if stake is Stake.BID else Wait.TIEBREAK, called)
            return RoundHeld(_next_round(state, scene, stake, level))
        above += len(level.players)
    return tuple(player for level in levels for player in level.players)


def by_lot(state: State, players: Sequence[str]) -> list[str]:
    """Seeded, so that undoing a lot and drawing again gives the same order."""
    return Random(f"{state.seed} {state.scene.number} {players}").sample(players, len(players))


def _levels(scores: Mapping[str, int | None], players: tuple[str, ...], after: Round | None) -> list[_Level]:
    ordered = sorted({scores[player] for player in players}, key=lambda s: math.inf if s is None else -s)
    return [_Level(tuple(player for player in players if scores[player] == score), after) for score in ordered]


def _next_round(state: State, scene: Scene, stake: Stake, level: _Level) -> Round:
    players, last = level.players, level.after
    notes_left = last is None or last.means is Means.VERDICT
    if last and last.means is Means.NOTES and stake is not Stake.BID:
        notes_left = last.scores[players[0]] is not None
    if notes_left:
        return Round(stake, players)
    standings = scene.opening if stake is Stake.SCENE else {name: state.standing(name) for name in players}
    lower_first = {player: -standings[player].desire for player in players}
    if len(set(lower_first.values())) > 1:
        return Round(stake, players, Means.DESIRE, lower_first)
    return Round(stake, players, Means.LOT, {name: -place for place, name in enumerate(by_lot(state, players))})
