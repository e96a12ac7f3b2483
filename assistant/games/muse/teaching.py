"""Which rule answers a question, and which a newcomer needs just now. The words are in `speech/rules.toml`."""

from assistant.games.muse.readiness import unready
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, State, Wait


def lessons(state: State) -> dict[str, str]:
    due = _playing_light(state) if state.light else _counting(state)
    return {key: say(f"lesson.{key}") for key, now in {"premise": state.waiting is Wait.STORY, **due}.items() if now}


def rule(state: State, topic: str) -> str:
    if topic == "reserve" and not state.house_rules.reserve:
        return say("tide.dead")
    return say(f"rule.{topic}", most=state.maximum)


def _counting(state: State) -> dict[str, bool]:
    turn = state.waiting is Wait.TURN
    return {
        "turn": turn,
        "report": turn,
        "draw": turn and bool(state.last_support),
        "jump in": turn and any(len(question.owners) == 2 for question in state.questions.values()),
        "ready": turn and any(not unready(state, number) for number in state.subplots),
        "openers": state.waiting is Wait.OPENERS,
        "tide": state.waiting is Wait.TIDES,
        "answered": turn and bool(state.results),
        "pacing": turn and len(state.results) > 1,
        "climax": turn and state.climax,
    }


def _playing_light(state: State) -> dict[str, bool]:
    """With no moves to hang them on, the lessons come at the few moments that the table reports."""
    turn, showdown = state.waiting is Wait.TURN, state.showdown
    return {
        "turn": turn,
        "light_turn": turn,
        "openers": bool(showdown),
        "light_tide": bool(showdown),
        "light_rewards": turn and bool(state.results),
        "answered": turn and bool(state.results),
        "light_jump": turn and bool(state.results and state.subplots) and not state.just_raised,
        "pacing": turn and len(state.results) > 1,
        "climax": turn and state.climax,
        "light_crisis": bool(showdown and showdown.question == CRISIS),
    }
