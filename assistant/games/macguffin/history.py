"""The story so far, recalled aloud."""

from assistant.games.macguffin import explain, gist, plot, terms
from assistant.games.macguffin.script import SCRIPT
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import Scene, State
from assistant.language.speech import Reply

_WINS_RECALLED = 3
_PLOT_WORDS = 62
"""With the route, about thirty seconds of speech."""
_WORDS_IN_AN_ANSWER = 20
_BACKBONE = ("1.4", "2.2", "4.4", "4.2", "2.5", "1.5")
"""The answers that the rest of the plot hangs on, after what the MacGuffin is."""


def recap(state: State) -> str:
    story = _plot(state)
    if not (story or state.settled):
        return say("recap.not_begun")
    if not story:
        last = state.settled[-1].number
        story = [say("recap.last_asked", question=plot.blank(state, last), player=state.winner_of(last))]
    route = say("recap.route", cities=terms.run(state.route)) if state.route else ""
    impaired = [name for name in state.present if state.standing(name).impaired]
    return Reply(
        say("recap.opening"),
        *story,
        route,
        explain.score(state),
        say("recap.impaired", players=impaired) if impaired else "",
        explain.ending(state, again=True) if state.ending else say("recap.now", scene=terms.scene(state.scene.number)),
    )


def wins(state: State, player: str) -> str:
    won = [scene for scene in state.settled if state.winner_of(scene.number) == player]
    if not won:
        return say("standing.no_wins", player=player)
    best = sorted(won, key=lambda scene: -scene.entry.desire)[:_WINS_RECALLED]
    return Reply(say("standing.wins", player=player, count=len(won)), *(_recalled(state, scene) for scene in best))


def _recalled(state: State, scene: Scene) -> str:
    if answer := state.told.answers.get(scene.number):
        return plot.told(scene.number, gist.clipped(answer, _WORDS_IN_AN_ANSWER), state)
    where = state.city_of(scene) or terms.scene(scene.number)
    return say("standing.won_in", where=where, question=plot.blank(state, scene.number))


def _plot(state: State) -> list[str]:
    """As much as there is time for, chosen by how much it matters, and told in order."""
    answers, notes = state.told.answers, state.told.notes
    lines = {n: plot.told(n, gist.clipped(answers[n], _WORDS_IN_AN_ANSWER), state) for n in SCRIPT if n in answers}
    latest_first = list(reversed(lines))
    for back, note in enumerate(list(dict.fromkeys(note.text for note in notes))[-2:]):
        lines[f"note {back}"] = say("recap.note", text=gist.clipped(note, _WORDS_IN_AN_ANSWER))
    chosen, words = set(), 0
    for key in dict.fromkeys(["1.1", *latest_first[:1], *_BACKBONE[:2], "note 1", "note 0", *_BACKBONE, *latest_first]):
        if key in lines and words + len(lines[key].split()) <= _PLOT_WORDS:
            chosen.add(key)
            words += len(lines[key].split())
    return [line for key, line in lines.items() if key in chosen]
