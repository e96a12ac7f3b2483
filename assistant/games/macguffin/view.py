"""The game as the whole table may see and hear it."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from assistant.games.displays import Board, Timer
from assistant.games.events import Event
from assistant.games.macguffin import explain, scoring
from assistant.games.macguffin.events import Settled
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import Phase, State, Wait
from assistant.language.words import capital, listed
from assistant.sheets.sheet import Sheet


def over(state: State) -> bool:
    return state.ending is not None


def timer(state: State) -> Timer | None:
    if state.waiting is not Wait.NARRATION:
        return None
    full, short = state.scene.entry.minutes
    return Timer(state.scene.number, full * 60, short * 60)


def flourish(events: Sequence[Event[State]], state: State) -> list[list[int]]:
    """The winner's note comes last."""
    scene = state.last_contest
    if not scene or not scene.outcome or not any(isinstance(e, Settled) and e.scene == scene.number for e in events):
        return []
    climbs = []
    for player in reversed(scene.outcome.ranking):
        note = scene.play(player).note
        if note and note.height is not None:
            terms = [*scoring.bumps(scene, player), *scoring.drops(scene, player, scene.outcome.negated)]
            climbs.append(list(accumulate((term.amount for term in terms), initial=note.height)))
    return climbs


def public(state: State) -> dict[str, Any]:
    standings = {name: state.standing(name) for name in state.players}
    contest, ending = state.last_contest, state.ending
    outcome = contest.outcome if contest else None
    return {
        "waiting": {"for": state.waiting.value, "from": list(state.called)},
        "scene": state.scene.number,
        "city": state.city,
        "cast": list(state.scene.cast),
        "director": state.scene.director,
        "players": {
            name: {"desire": standing.desire, "liability": standing.liability, "impaired": standing.impaired}
            for name, standing in standings.items()
        },
        "locked": [name for name in state.players if name in state.locks],
        "sheets": {name: sheet.title for name, sheet in state.sheets.items()},
        "gone": [name for name in state.players if name in state.gone],
        "result": contest
        and outcome
        and {"scene": contest.number, "winner": outcome.winner, "totals": dict(outcome.totals)},
        "ending": ending and {"winner": ending.winner, "damaged": ending.damaged, "dead": list(ending.dead)},
    }


def board(state: State) -> Board:
    scene = state.scene
    heading = "The Showdown" if scene.number == DENOUEMENT else f"Scene {scene.number}"
    details = (
        explain.question(state),
        f"{capital(explain.cast(state))}. Director: {scene.director or 'not yet'}. Stake: {scene.entry.desire}.",
    )
    rows = [("Player", "Desire", "Liability", "")]
    for name in state.players:
        standing = state.standing(name)
        rows.append((name, str(standing.desire), str(standing.liability), _remark(state, name)))
    return Board(heading + (f", {state.city}" if state.city else ""), details, tuple(rows), tuple(_reveal(state)))


def _reveal(state: State) -> list[str]:
    """The notes as they are called, and the result until the next scene starts."""
    scene = state.last_started
    if state.ending:
        ending = state.ending
        dead = [f"Dead: {listed(ending.dead)}"] * bool(ending.dead)
        return [f"{ending.winner} has {state.genre.retell('the MacGuffin')}", f"Damaged: {ending.damaged}", *dead]
    if not scene or scene.phase is not Phase.REVEAL:
        return []
    totals = scene.outcome.totals if scene.outcome else scoring.totals(scene, negated=False)
    shown = " · ".join(f"{name}\N{NO-BREAK SPACE}{total}" for name, total in totals.items() if total is not None)
    return [line for line in (shown, f"{scene.outcome.winner} wins {scene.number}" if scene.outcome else "") if line]


def sheets(state: State) -> Mapping[str, Sheet]:
    return state.sheets


def _remark(state: State, player: str) -> str:
    if state.ending:
        return {state.ending.winner: "wins", state.ending.damaged: "damaged"}.get(player, "dead")
    remarks = {
        "called": state.called[:1] == (player,),
        "locked in": player in state.locks,
        "impaired": state.standing(player).impaired,
        "gone": player in state.gone,
    }
    return ", ".join(remark for remark, holds in remarks.items() if holds)
