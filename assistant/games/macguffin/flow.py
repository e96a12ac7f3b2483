"""What happens by itself after a command, up to the next thing that needs a player."""

from collections.abc import Iterable
from dataclasses import replace

from assistant.games.events import applied
from assistant.games.macguffin import casting, scoring, script
from assistant.games.macguffin.claims import vet, with_note
from assistant.games.macguffin.events import (
    Awaited,
    CastChosen,
    Ended,
    Entered,
    Fact,
    NoteShown,
    Played,
    Revealed,
    SceneOpened,
    Settled,
    TakenBack,
    TollTaken,
)
from assistant.games.macguffin.script import DENOUEMENT, Casting, Place
from assistant.games.macguffin.state import Ending, Outcome, Phase, Scene, Stake, State, Wait
from assistant.games.macguffin.ties import rank


def play_out(state: State, causes: Iterable[Fact]) -> list[Fact]:
    """The causes, then all that follows from them. The last event says what the game waits for."""
    events = list(causes)
    state = applied(state, events)
    while True:
        event = _with_locks(state, _next(state))
        events.append(event)
        if isinstance(event, Awaited):
            return events
        state = event.apply(state)


def reconsider(state: State, scene: Scene) -> Settled | TakenBack:
    """What an amendment does to a settled scene: new figures only, or a new course of events."""
    assert scene.outcome
    step = _contest(state, scene)
    if isinstance(step, Settled) and _placings(scene, step.outcome) == _placings(scene, scene.outcome):
        return step
    return TakenBack(scene.number)


def _with_locks(state: State, step: Fact) -> Fact:
    """Nobody is waited for who has locked in, and no lock is opened until everyone else has committed."""
    if not isinstance(step, Awaited):
        return step
    scene = state.scene
    if step.waiting is Wait.CIRCLING:
        return Revealed() if set(scene.cast) <= set(state.locks) else step
    if step.waiting not in (Wait.DECLARATION, Wait.TIEBREAK, Wait.BID):
        return step
    if others := tuple(name for name in step.called if name not in state.locks):
        return Awaited(step.waiting, others, tuple(name for name in others if name in state.phones))
    player = step.called[0]
    lock = state.locks[player]
    assert lock.note
    if step.waiting is not Wait.DECLARATION:
        return NoteShown(player, lock.note.height, lock.note.place, lock.note.staff)
    play = with_note(scene.play(player), lock.note)
    allowed, _ = vet(state, scene, player, play, lock.circled)
    return Played("declared", scene.number, player, replace(play, circled=allowed), allowed)


def _next(state: State) -> Fact:
    scene = state.scene
    if scene.outcome:
        if scene.number == DENOUEMENT:
            return _ending(state)
        following = script.after(scene.number)
        return SceneOpened(following, arrived=script.SCRIPT[following].locale == scene.entry.locale)
    if state.arriving and scene.phase is Phase.PREPARING and scene.entry.casting is Casting.EVERYONE:
        return Entered(state.arriving)
    cast = casting.cast(state)
    if cast != scene.cast:
        return cast if isinstance(cast, Fact) else CastChosen(cast)
    if scene.number == DENOUEMENT:
        # The toll comes before the bid; elsewhere the Director is known all along.
        step = _journey(state) or casting.director(state)
    else:
        step = casting.director(state) or _journey(state)
    if step:
        return step
    if scene.phase is Phase.PREPARING:
        return Awaited(Wait.START)
    if scene.phase is Phase.NARRATION:
        return Awaited(Wait.NARRATION)
    if scene.entry.interlude:
        return Settled(scene.number, Outcome(scene.cast, scene.entry.desire))
    return Awaited(Wait.CIRCLING) if scene.phase is Phase.CIRCLING else _contest(state, scene)


def _journey(state: State) -> Fact | None:
    scene = state.scene
    if scene.phase is not Phase.PREPARING:
        return None
    if not scene.arrived:
        return Awaited(Wait.DESTINATION)
    owing = tuple(name for name in casting.latecomers(state) if name not in scene.tolls)
    if not owing:
        return None
    return TollTaken(owing) if scene.number == DENOUEMENT else Awaited(Wait.TOLL, owing)


def _contest(state: State, scene: Scene) -> Fact:
    negated = False
    if scene.verdict.get(Place.FIRST) in scene.cast:
        ranking = _by_verdict(scene)
    elif silent := tuple(name for name in scene.cast if not scene.play(name).note):
        return Awaited(Wait.DECLARATION, silent)
    else:
        if scene.number != DENOUEMENT and scene.leader and scoring.negation_matters(scene):
            if scene.negates is None:
                return Awaited(Wait.NEGATION, (scene.leader,))
            negated = scene.negates
        ranking = rank(state, scene, Stake.SCENE, scoring.totals(scene, negated), _cuts(scene))
    if isinstance(ranking, Fact):
        return ranking
    totals, growth = scoring.totals(scene, negated), scoring.growth(scene, ranking[0], negated)
    return Settled(scene.number, Outcome(ranking, scene.entry.desire, totals, growth, negated))


def _by_verdict(scene: Scene) -> tuple[str, ...] | Fact:
    winner = scene.verdict[Place.FIRST]
    others = [name for name in scene.cast if name != winner]
    place = scene.entry.also_decides
    if place and len(others) > 1:
        named = scene.verdict.get(place)
        if named not in others:
            return Awaited(Wait(place.value))
        others.sort(key=lambda name: name == named, reverse=place is Place.SECOND)
    return (winner, *others)


def _cuts(scene: Scene) -> set[int]:
    return {1, {None: 1, Place.SECOND: 2, Place.LAST: len(scene.cast) - 1}[scene.entry.also_decides]}


def _placings(scene: Scene, outcome: Outcome) -> list[set[str]]:
    return [set(outcome.ranking[:cut]) for cut in _cuts(scene)]


def _ending(state: State) -> Fact:
    if state.ending:
        return Awaited(Wait.NOTHING)
    ranking = rank(state, state.scene, Stake.GAME, state.desires(), cuts={1, 2})
    if isinstance(ranking, Fact):
        return ranking
    return Ended(Ending(ranking[0], ranking[1], tuple(n for n in state.players if n not in ranking[:2])))
