"""The game as the whole table may see and hear it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate
from typing import Any

from assistant.games.displays import Board, Timer
from assistant.games.events import Event
from assistant.games.macguffin import explain, history, plot, scoring, teaching, terms
from assistant.games.macguffin.events import Settled
from assistant.games.macguffin.plays import DROPS, Claim
from assistant.games.macguffin.script import DENOUEMENT, SCRIPT
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import TRAITS, Phase, Scene, State, Wait
from assistant.games.macguffin.terms import written
from assistant.language.words import capital
from assistant.sheets.sheet import Sheet


def over(state: State) -> bool:
    return state.ending is not None


def genre(state: State) -> str:
    return state.house_rules.genre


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
            steps = [*scoring.bumps(scene, player), *scoring.drops(scene, player, scene.outcome.negated)]
            climbs.append(list(accumulate((step.amount for step in steps), initial=note.height)))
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
        "choosing": list(state.choosing),
        "away": [name for name in state.players if name in state.scene.away],
        "arriving": list(state.arriving),
        "open_staffs": list(state.open_staffs),
        "reveal": _face_up(state),
        **_story(state),
    }


def _story(state: State) -> dict[str, Any]:
    characters, answers = {name: state.character(name) for name in state.players}, state.told.answers
    script = [
        {
            "scene": number,
            "question": plot.blank(state, number),
            "answer": answers.get(number),
            "winner": state.winner_of(number),
            "city": state.city_of(scene) if (scene := state.find(number)) else None,
            "desire": entry.desire,
        }
        for number, entry in SCRIPT.items()
    ]
    return {
        "genre": genre(state),
        "characters": {name: {trait: told.get(trait) for trait in TRAITS} for name, told in characters.items()},
        "making": asdict(state.blanks[0]) if state.blanks else None,
        "answers": dict(answers),
        "notes": [note.text for note in state.told.notes],
        "route": state.route,
        "script": script,
        "recap": written(state, history.recap(state)),
    }


def _face_up(state: State) -> dict[str, Any] | None:
    """The plays that have been shown, until the next scene starts."""
    scene = state.last_started
    if not scene or not scene.plays:
        return None
    totals, plays = _totals(scene), {name: scene.plays[name] for name in scene.cast if name in scene.plays}
    return {
        "scene": scene.number,
        "plays": {
            name: {
                "note": play.note and str(terms.note(play.note)),
                "height": play.note and play.note.height,
                "total": totals.get(name),
                "claims": [_shown(state, scene, claim) for claim in play.claims],
            }
            for name, play in plays.items()
        },
    }


def _shown(state: State, scene: Scene, claim: Claim) -> dict[str, Any]:
    worth = scoring.worth(scene, claim)
    return {
        **asdict(claim),
        "words": str(terms.claim(claim)),
        "worth": -worth if claim.kind in DROPS else worth,
        "price": written(state, teaching.price(claim)),
    }


def _totals(scene: Scene) -> Mapping[str, int | None]:
    return scene.outcome.totals if scene.outcome else scoring.totals(scene, negated=False)


def board(state: State) -> Board:
    scene = state.scene
    title = say("board.showdown") if scene.number == DENOUEMENT else say("board.scene", number=scene.number)
    heading = say("board.heading", title=title, city=state.city) if state.city else title
    director = scene.director or say("board.no_director")
    key = "board.alone" if scene.entry.interlude and scene.director else "board.details"
    who = say(key, cast=explain.cast(state), director=director, stake=str(scene.entry.desire))
    rows = [("Player", "Desire", "Liability", "")]
    for name in state.players:
        standing = state.standing(name)
        rows.append((name, str(standing.desire), str(standing.liability), _remark(state, name)))
    return Board(
        capital(written(state, heading)),
        (written(state, explain.question(state)), written(state, who)),
        tuple(rows),
        tuple(written(state, line) for line in _spotlight(state) if line),
    )


def _spotlight(state: State) -> list[str]:
    """The notes as they are called, and the result until the next scene starts."""
    scene = state.last_started
    if ending := state.ending:
        return [
            say("board.has", player=ending.winner, thing=plot.thing(state)),
            say("board.damaged", player=ending.damaged),
            say("board.dead", players=ending.dead) if ending.dead else "",
        ]
    if not scene or scene.phase is not Phase.REVEAL:
        return []
    shown = (f"{name}\N{NO-BREAK SPACE}{total}" for name, total in _totals(scene).items() if total is not None)
    return [
        " · ".join(shown),
        say("board.wins", player=scene.outcome.winner, number=scene.number) if scene.outcome else "",
    ]


def sheets(state: State) -> Mapping[str, Sheet]:
    return state.sheets


def _remark(state: State, player: str) -> str:
    if state.ending:
        return {state.ending.winner: "wins", state.ending.damaged: "damaged"}.get(player, "dead")
    remarks = {
        "called": state.turn == player,
        "locked in": player in state.locks,
        "impaired": state.standing(player).impaired,
        "gone": player in state.gone,
        "stepped out": player in state.scene.away,
        "arriving": player in state.arriving,
    }
    return ", ".join(remark for remark, holds in remarks.items() if holds)
