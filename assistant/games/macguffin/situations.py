"""Reading the game: what was remarkable about a result, and who can still win."""

from dataclasses import dataclass
from enum import StrEnum, auto

from assistant.games.macguffin import script
from assistant.games.macguffin.state import Scene, State

_ROUT = 8
"""A margin that no one claim makes."""
_UPSET = 5
"""How far in Desire the winner must have trailed the leader whom they beat."""
_RUN = 3
_SMALL_STAKE = 2
"""Desire that is not worth a remark."""


class Turn(StrEnum):
    """The most telling first."""

    CLINCHED = auto()
    UPSET = auto()
    THIRD_LOSS = auto()
    NEW_LEADER = auto()
    THIRD_WIN = auto()
    ROUT = auto()
    WHISKER = auto()


@dataclass(frozen=True)
class Situation:
    """Something to remark on, and whom it is about."""

    turn: Turn
    player: str


def of(state: State, scene: Scene) -> list[Situation]:
    """For a settled contest, the most telling first."""
    assert scene.outcome
    outcome, winner, loser = scene.outcome, scene.outcome.winner, loser_of(scene)
    before = {name: standing.desire for name, standing in scene.opening.items()}
    after = before | {winner: before[winner] + outcome.desire}
    totals = [total for name in outcome.ranking[:2] if (total := outcome.totals.get(name)) is not None]
    margin = totals[0] - totals[1] if len(totals) == 2 and not scene.verdict else 0
    leads, wins = _sole_leader(after) == winner, _running(state, scene, winner, won=True)
    to_come = sum(entry.desire for entry in script.from_on(scene.number)[1:])
    underdog = before[winner] == min(before[name] for name in outcome.ranking) <= max(before.values()) - _UPSET
    holds = {
        Turn.CLINCHED: _margin(after) > to_come > 0 and _margin(before) <= to_come + outcome.desire,
        Turn.UPSET: underdog and scene.leader in outcome.ranking and wins == 1,
        Turn.THIRD_LOSS: loser and _running(state, scene, loser, won=False) == _RUN,
        Turn.NEW_LEADER: leads and winner != scene.leader and max(before.values()) > _SMALL_STAKE,
        Turn.THIRD_WIN: wins == _RUN,
        Turn.ROUT: margin >= _ROUT,
        Turn.WHISKER: margin == 1 and outcome.desire > _SMALL_STAKE,
    }
    about = {Turn.CLINCHED: _sole_leader(after), Turn.THIRD_LOSS: loser}
    return [Situation(turn, about.get(turn) or winner) for turn in Turn if holds[turn]]


def within_reach(state: State, player: str) -> int:
    """The most Desire that the player could still gain. An interlude is had only by losing the scene before."""
    scene = state.scene
    if scene.outcome or player in state.gone:
        return 0
    shut_out = scene.cast and player not in scene.cast and scene.entry.casting is not script.Casting.TRAVELLERS
    later = sum(entry.desire for entry in script.from_on(scene.number)[1:] if not entry.interlude)
    return later if shut_out else later + scene.entry.desire


def _sole_leader(desires: dict[str, int]) -> str | None:
    return max(desires, key=desires.__getitem__) if _margin(desires) else None


def _margin(desires: dict[str, int]) -> int:
    first, second = sorted(desires.values(), reverse=True)[:2]
    return first - second


def loser_of(scene: Scene) -> str | None:
    """Nobody, where the last place was shared or never named."""
    assert scene.outcome
    *above, last = scene.outcome.ranking
    if len(above) == 1 or scene.entry.also_decides is script.Place.LAST:
        return last if above else None
    totals = scene.outcome.totals
    return last if above and not scene.verdict and totals[last] != totals[above[-1]] else None


def _running(state: State, scene: Scene, player: str, won: bool) -> int:
    """How many of the player's contests, up to this one, have ended the same way."""
    run = 0
    for each in state.settled:
        if each.outcome and not each.entry.interlude and player in each.outcome.ranking:
            run = run + 1 if player == (each.outcome.winner if won else loser_of(each)) else 0
        if each.number == scene.number:
            break
    return run
