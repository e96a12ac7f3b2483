"""How a game of MacGuffin feels, scene by scene."""

from math import log

from assistant.games.macguffin.script import DENOUEMENT, SCRIPT, Casting
from assistant.games.macguffin.state import Phase, Scene, State, Wait
from assistant.games.soundtrack import Ambience, Mood, Soundtrack, Sting

_THE_PAST, _THE_CHASE = 3, 4
"""The locales."""
_LOWEST, _HIGHEST = 0.2, 0.75
"""The intensity of the smallest stake and of the greatest, with all their time still to run."""
_PLACES = {
    "noir": {Mood.TRAVEL: Ambience.TRAIN, Mood.INTERLUDE: Ambience.RAIN, Mood.MYSTERY: Ambience.STREET},
    "western": {Mood.TRAVEL: Ambience.TRAIN, Mood.INTERLUDE: Ambience.FIRE, Mood.DUEL: Ambience.WIND},
    "fantasy": {Mood.TRAVEL: Ambience.SEA, Mood.INTERLUDE: Ambience.FIRE},
    "historical": {Mood.TRAVEL: Ambience.SEA, Mood.INTERLUDE: Ambience.FIRE},
    "space": {Mood.TRAVEL: Ambience.WIND},
}


def soundtrack(state: State) -> Soundtrack | None:
    """The Director's song runs on under the winner's telling, until the next scene starts."""
    if state.ending:
        winner = state.ending.winner
        return Soundtrack("ending", winner, finale=True, mood=Mood.TRIUMPH, intensity=1.0, moments=_moments(state))
    scene = state.last_started
    if not scene or not scene.director:
        return None
    mood, intensity = _feel(state, scene)
    rivals = [name for name in scene.cast if name != scene.director] if _is_duel(scene) else []
    return Soundtrack(
        scene.number,
        scene.director,
        mood=mood,
        intensity=intensity,
        rival=rivals[0] if rivals else None,
        ambience=_PLACES.get(state.house_rules.genre, {}).get(mood),
        moments=_moments(state),
    )


def _feel(state: State, scene: Scene) -> tuple[Mood, float]:
    stakes = _LOWEST + (_HIGHEST - _LOWEST) * log(scene.entry.desire, SCRIPT[DENOUEMENT].desire)
    if scene.phase is Phase.NARRATION:
        return _mood(scene), _LOWEST / 2 if scene.entry.interlude else stakes
    if scene is state.scene:
        return Mood.REVEAL, stakes
    on_the_way = state.waiting in (Wait.DESTINATION, Wait.TOLL)
    return Mood.TRAVEL if on_the_way else Mood.CALM, _LOWEST


def _mood(scene: Scene) -> Mood:
    entry = scene.entry
    if entry.number == DENOUEMENT:
        return Mood.SHOWDOWN
    if entry.interlude:
        return Mood.INTERLUDE
    if entry.casting is Casting.TOP_TWO:
        return Mood.DUEL
    if entry.locale == _THE_PAST:
        return Mood.FLASHBACK
    if entry.casting is Casting.TRAVELLERS:
        return Mood.TRAVEL
    return Mood.TENSE if entry.locale == _THE_CHASE else Mood.MYSTERY


def _is_duel(scene: Scene) -> bool:
    return scene.entry.casting in (Casting.TOP_TWO, Casting.MOST_DESIRE)


def _moments(state: State) -> frozenset[tuple[Sting, str]]:
    return frozenset(
        [
            *((Sting.REVEAL, s.number) for s in state.scenes if s.phase is Phase.REVEAL and not s.entry.interlude),
            *((Sting.CITY, scene.city) for scene in state.scenes if scene.city),
            *((Sting.IMPAIRMENT, name) for name in state.players if state.standing(name).impaired),
            *((Sting.DEATH, name) for name in (state.ending.dead if state.ending else ())),
        ]
    )
