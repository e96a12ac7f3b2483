"""The case file: the evening's keepsake. `page/dossier.html` sets it in type."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from assistant.games.displays import CaseFile, Chart
from assistant.games.macguffin import plot, situations, terms
from assistant.games.macguffin.script import DENOUEMENT, SCRIPT
from assistant.games.macguffin.situations import Turn
from assistant.games.macguffin.speech import say
from assistant.games.macguffin.state import Scene, Standing, State
from assistant.games.macguffin.terms import written
from assistant.language.words import capital

_TEMPLATE = Path(__file__).parent / "page" / "dossier.html"
_TURNING = (Turn.CLINCHED, Turn.UPSET, Turn.NEW_LEADER)
"""The other situations are remarks, and changed nothing."""


@dataclass(frozen=True)
class Suspect:
    """One of the cast."""

    name: str
    traits: Mapping[str, str]
    standing: Standing
    scenes_won: int
    song: str
    fate: str


@dataclass(frozen=True)
class Entry:
    """One scene, as the file tells it."""

    number: str
    question: str
    answer: str
    result: str
    notes: Sequence[str]


@dataclass(frozen=True)
class Chapter:
    """One locale."""

    number: int
    title: str
    city: str | None
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Dossier:
    """What the page shows besides the verdict and the charts."""

    heading: str
    title: str
    cast: Sequence[Suspect]
    route: Sequence[str]
    chapters: Sequence[Chapter]
    turning_points: Sequence[tuple[str, str]]
    """A scene's number, and what changed in it."""
    ending: Sequence[str]


def case_file(state: State) -> CaseFile:
    chapters, ending = _chapters(state), [written(state, line) for line in _ending(state)]
    trail = [written(state, say("file.trail", cities=" → ".join(state.route)))] if state.route else []
    rows = [
        (entry.number, chapter.city or "", entry.question, winner, f"+{SCRIPT[entry.number].desire}")
        for chapter in chapters
        for entry in chapter.entries
        if (winner := state.winner_of(entry.number))
    ]
    dossier = Dossier(
        heading=written(state, say("file.heading")),
        title=capital(written(state, plot.thing(state))),
        cast=[_suspect(state, name) for name in state.players],
        route=state.route,
        chapters=chapters,
        turning_points=[(s.number, written(state, line)) for s in state.settled for line in _turns(state, s)],
        ending=ending,
    )
    tables = {"The scenes": [("Scene", "City", "Question", "Answered by", "Desire"), *rows]}
    return CaseFile(bool(state.ending), [*ending, *trail], tables, _charts(state), _TEMPLATE, dossier)


def _suspect(state: State, name: str) -> Suspect:
    fate = "gone" if name in state.gone else ""
    if state.ending:
        fate = {state.ending.winner: "winner", state.ending.damaged: "damaged"}.get(name, "dead")
    won = sum(state.winner_of(scene.number) == name for scene in state.settled)
    song = state.sheets[name].title if name in state.sheets else ""
    return Suspect(name, state.character(name), state.standing(name), won, song, fate)


def _chapters(state: State) -> list[Chapter]:
    """Every scene that was settled, or that the table had anything to say of."""
    told = {*state.told.answers, *(note.at for note in state.told.notes), *(scene.number for scene in state.settled)}
    cities = {scene.entry.locale: state.city_of(scene) for scene in state.scenes}
    locales = groupby((entry for number, entry in SCRIPT.items() if number in told), key=lambda entry: entry.locale)
    return [
        Chapter(n, written(state, say(f"file.locale.{n}")), cities.get(n), [_entry(state, e.number) for e in entries])
        for n, entries in locales
    ]


def _entry(state: State, number: str) -> Entry:
    scene, result = state.find(number), ""
    if scene and (outcome := scene.outcome):
        total = None if scene.verdict else outcome.totals.get(outcome.winner)
        key = "file.told_alone" if scene.entry.interlude else "file.won" if total is None else "file.won_on"
        result = written(state, say(key, player=outcome.winner, total=str(total), desire=str(outcome.desire)))
    question = plot.blank(state, number)
    notes = [note.text for note in state.told.notes if note.at == number]
    return Entry(number, question, state.told.answers.get(number, ""), result, notes)


def _turns(state: State, scene: Scene) -> Iterator[str]:
    assert scene.outcome
    if scene.entered:
        yield say("file.entered", players=scene.entered)
    if scene.entry.interlude:
        return
    if turning := next((each for each in situations.of(state, scene) if each.turn in _TURNING), None):
        yield say(f"file.turn.{turning.turn}", player=turning.player, leader=scene.leader)
    if scene.outcome.negated:
        yield say("file.negated", player=scene.leader)
    for name, growth in scene.outcome.growth.items():
        before = scene.opening[name]
        if not before.impaired and Standing(liability=before.liability + growth).impaired:
            asset = state.character(name).get("asset")
            yield say("file.lost_asset" if asset else "file.impaired", player=name, asset=asset)


def _ending(state: State) -> list[str]:
    if not (ending := state.ending):
        return [say("file.open", scene=terms.scene(state.scene.number))]
    demon = state.character(ending.damaged).get("liability")
    return [
        say(
            "file.has", player=ending.winner, thing=plot.thing(state), desire=str(state.standing(ending.winner).desire)
        ),
        say("file.ruined" if demon else "file.damaged", player=ending.damaged, demon=demon),
        *([say("file.died", players=ending.dead)] if ending.dead else []),
    ]


def _charts(state: State) -> list[Chart]:
    # A scene's opening holds the standings after the one before, corrections and all.
    settled = state.settled
    steps = ["", *("End" if scene.number == DENOUEMENT else scene.number for scene in settled)]

    def run(name: str) -> list[Standing]:
        now = state.standing(name)
        return [*(scene.opening.get(name, now if name in state.gone else Standing()) for scene in settled), now]

    return [
        Chart("Desire", steps, {name: [each.desire for each in run(name)] for name in state.players}),
        Chart("The demons", steps, {name: [each.liability for each in run(name)] for name in state.players}, 60),
    ]
