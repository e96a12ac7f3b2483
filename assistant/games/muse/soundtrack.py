"""How a game of Muse feels, as its Questions ripen."""

from assistant.games.muse.state import CRISIS, Side, State
from assistant.games.soundtrack import Mood, Soundtrack, Sting

_RIPE = 0.5


def soundtrack(state: State) -> Soundtrack | None:
    moments = _moments(state)
    if state.over:
        winner = state.results[-1].winner
        return Soundtrack("epilogue", winner, True, under_talk=True, mood=Mood.TRIUMPH, intensity=0.6, moments=moments)
    if not state.narrator and not state.exercise:
        return None
    mood, intensity = _feel(state)
    label = "Showdown" if state.showdown else "Climax" if state.climax else "Calm"
    return Soundtrack(label, mood=mood, intensity=intensity, moments=moments)


def _feel(state: State) -> tuple[Mood, float]:
    if not state.narrator:
        return Mood.PLAYFUL, 0.2
    if showdown := state.showdown:
        stakes = 0.85 if showdown.question == CRISIS else 0.6
        return Mood.SHOWDOWN, min(1.0, stakes + 0.05 * len(showdown.tides))
    if state.time_out:
        return Mood.INTERLUDE, 0.1
    if state.auction:
        return Mood.DUEL, 0.5
    if state.climax:
        return Mood.CLIMAX, 0.65 + 0.15 * _staked(state, CRISIS)
    ripest = max((_staked(state, question) for question in state.questions), default=0.0)
    mood = Mood.TENSE if ripest >= _RIPE else Mood.MYSTERY if ripest else Mood.CALM
    return mood, 0.15 + 0.35 * ripest + min(0.1, 0.025 * len(state.results))


def _staked(state: State, question: int) -> float:
    """From 0 to 1, by the cards or tokens on its two sides."""
    return min(1.0, sum(state.count(question, side) for side in Side) / (2 * state.maximum))


def _moments(state: State) -> frozenset[tuple[Sting, str]]:
    """The openers of each Showdown."""
    revealed = len(state.results) + bool(state.showdown and len(state.showdown.openers) == len(Side))
    return frozenset((Sting.REVEAL, str(count)) for count in range(revealed))
