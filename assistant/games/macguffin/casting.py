"""Who plays a scene and who directs it. The place of one who has left, or stepped out, goes to the next in rank."""

from collections.abc import Iterable

from assistant.games.macguffin.events import Awaited, DirectorChosen, Fact
from assistant.games.macguffin.script import DENOUEMENT, Casting
from assistant.games.macguffin.state import Phase, Stake, State, Wait
from assistant.games.macguffin.ties import by_lot, rank


def cast(state: State) -> tuple[str, ...] | Fact:
    """The cast as far as it is known, or the next step in a tie for a place."""
    scene = state.scene
    staying = _seated(state, scene.cast)
    if scene.phase is Phase.REVEAL and staying:
        return staying
    if scene.phase is not Phase.PREPARING and staying == scene.cast:
        return staying
    match scene.entry.casting:
        case Casting.EVERYONE:
            return state.available
        case Casting.SOLOIST:
            return (_last_placed(state),)
        case Casting.TOP_TWO:
            return _seated(state, _in_rank(state)[:2])
        case Casting.TRAVELLERS:
            return _seated(state, [*_in_rank(state)[:2], *(name for name, paid in scene.tolls.items() if paid)])
        case Casting.ALL_BUT_LAST:
            misses = _last_placed(state.with_scene(away=frozenset())) if len(state.available) > 2 else None
            return tuple(name for name in state.available if name != misses)
        case Casting.MOST_DESIRE:
            desires = {name: state.standing(name).desire for name in state.available}
            ranking = rank(state, scene, Stake.CAST, desires, cuts={2})
            return ranking if isinstance(ranking, Fact) else _seated(state, ranking[:2])


def director(state: State) -> Fact | None:
    """The next step towards a Director, if one is needed."""
    scene = state.scene
    seated = scene.director in state.available
    if scene.phase is not Phase.PREPARING:
        heirs = scene.cast if scene.entry.interlude else _in_rank(state)
        return None if seated else DirectorChosen(heirs[0])
    if len(state.scenes) == 1 and scene.number != DENOUEMENT:
        return None if seated else _first_director(state)
    if scene.number == DENOUEMENT:
        # Whoever sits down once the bid is open has missed it.
        bidders = next((_seated(state, held.among) for held in scene.rounds), ()) or state.present
        ranking = rank(state, scene, Stake.BID, dict.fromkeys(bidders, 0), cuts={1})
        if isinstance(ranking, Fact):
            return ranking
        chosen = ranking[0]
    else:
        chosen = scene.cast[0] if scene.entry.interlude else _in_rank(state)[0]
    return None if chosen == scene.director else DirectorChosen(chosen)


def _first_director(state: State) -> Fact:
    known = state.first_top_notes
    named = known if state.practice is None else state.practice
    if silent := tuple(name for name in state.available if name not in named):
        return Awaited(Wait.DIRECTOR, () if state.practice is None else silent)
    tops = {name: known.get(name, named[name]) for name in state.available}
    lowest = [name for name, top in tops.items() if top == min(tops.values())]
    return DirectorChosen(by_lot(state, lowest)[0], by_lot=len(lowest) > 1)


def latecomers(state: State) -> tuple[str, ...]:
    """Those who missed the last locale's fifth scene, and so face a toll."""
    travelled = len(state.scenes) > 1 and state.scenes[-2].entry.ends_locale
    behind = [name for name in _in_rank(state)[2:] if name not in state.scene.entered]
    return _seated(state, behind) if travelled else ()


def _in_rank(state: State) -> list[str]:
    """Everyone available, by the last scene's ranking, then by the rankings that left them out of it."""
    order: list[str] = []
    for scene in reversed(state.scenes[:-1]):
        order += scene.outcome.ranking if scene.outcome else ()
        if scene.entry.casting is Casting.MOST_DESIRE:
            order += sorted(scene.opening, key=lambda name: -scene.opening[name].desire)
    available = state.available
    return [name for name in dict.fromkeys([*order, *state.players]) if name in available]


def _last_placed(state: State) -> str:
    in_rank = _in_rank(state)
    return ([name for name in in_rank if name in state.scenes[-2].cast] or in_rank)[-1]


def _seated(state: State, players: Iterable[str]) -> tuple[str, ...]:
    chosen = set(players)
    return tuple(name for name in state.available if name in chosen)
