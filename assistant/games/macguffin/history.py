"""The story so far: recalled aloud, and filed at the end."""

from assistant.games.displays import CaseFile, Chart
from assistant.games.macguffin import explain, terms
from assistant.games.macguffin.script import DENOUEMENT
from assistant.games.macguffin.state import Scene, State
from assistant.language.words import capital, counted, listed, number, sentences

_WINS_RECALLED = 3


def recap(state: State) -> str:
    settled = _settled(state)
    if not settled:
        return "The story hasn't begun."
    cities = [scene.city for scene in state.scenes if scene.city]
    desires = state.desires()
    leaders = [name for name, desire in desires.items() if desire == max(desires.values())]
    impaired = [name for name in state.present if state.standing(name).impaired]
    last = settled[-1]
    return sentences(
        f"Previously: {', then '.join(dict.fromkeys(cities))}." if cities else "Previously.",
        f"We asked: {explain.question(state, last)} {state.winner_of(last.number)} had the answer.",
        f"{listed(leaders)} {'lead' if leaders[1:] else 'leads'}, on {number(desires[leaders[0]])}.",
        f"{listed(impaired)}: impaired." if impaired else "",
        explain.ending(state) if state.ending else f"Now, {terms.scene(state.scene.number)}.",
    )


def wins(state: State, player: str) -> str:
    won = [scene for scene in _settled(state) if state.winner_of(scene.number) == player]
    if not won:
        return f"{player} has won nothing yet."
    best = sorted(won, key=lambda scene: -scene.entry.desire)[:_WINS_RECALLED]
    recalled = [
        f"In {_city(state, scene) or terms.scene(scene.number)}: {explain.question(state, scene)}" for scene in best
    ]
    return sentences(f"{player} won {counted(len(won), 'scene')}.", *recalled)


def case_file(state: State) -> CaseFile:
    settled, ending = _settled(state), state.ending
    verdict = [f"The trail has reached {terms.scene(state.scene.number)}."]
    if ending:
        verdict = [
            state.genre.retell(
                f"{ending.winner} has the MacGuffin, with {state.standing(ending.winner).desire} Desire."
            ),
            sentences(f"{ending.damaged} lived, damaged.", f"{listed(ending.dead)} died." * bool(ending.dead)),
        ]
    if cities := [scene.city for scene in state.scenes if scene.city]:
        verdict.append(f"The trail: {' → '.join(dict.fromkeys(cities))}.")
    # A scene's opening holds the standings after the one before, corrections and all.
    started = [scene for scene in state.scenes if scene.opening]
    standings = {
        n: [s.opening.get(n, state.standing(n)) for s in started[: len(settled)]] + [state.standing(n)]
        for n in state.players
    }
    steps = ["", *("End" if scene.number == DENOUEMENT else scene.number for scene in settled)]
    rows = [
        (
            scene.number,
            _city(state, scene),
            explain.question(state, scene),
            str(state.winner_of(scene.number)),
            f"+{scene.entry.desire}",
        )
        for scene in settled
    ]
    return CaseFile(
        bool(ending),
        [capital(line) for line in verdict],
        {"The scenes": [("Scene", "City", "Question", "Answered by", "Desire"), *rows]},
        [
            Chart("Desire", steps, {name: [each.desire for each in run] for name, run in standings.items()}),
            Chart("The demons", steps, {name: [each.liability for each in run] for name, run in standings.items()}, 60),
        ],
    )


def _settled(state: State) -> list[Scene]:
    return [scene for scene in state.scenes if scene.outcome]


def _city(state: State, scene: Scene) -> str:
    return next(each.city for each in state.scenes if each.entry.locale == scene.entry.locale) or ""
