"""Leading the set-up, from the materials to the rules that tame the chaos."""

from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import steps
from assistant.games.muse import story_events as told
from assistant.games.muse.cards import DECK
from assistant.games.muse.move import Move
from assistant.games.muse.speech import say
from assistant.games.muse.state import Step, Wait, hand
from assistant.games.plan import Refused, confirm
from assistant.games.story import kept

FIRST_HAND = 3
_MOST_IDEAS = 200
_ORDER = list(Step)


def lead(move: Move) -> None:
    """Asked for again, it only repeats its question."""
    _before_the_story(move)
    if not move.state.step:
        _go_to(move, Step.MATERIALS)


def skip(move: Move) -> None:
    state = move.state
    if step := state.step or (state.exercise and Step(state.exercise)):
        _go_to(move, _ORDER[_ORDER.index(step) + 1])
    else:
        lead(move)


def revise(move: Move) -> None:
    move.do(told.StepBegan(Step.REVISE))


def advance(move: Move) -> None:
    """Past whatever the last command has answered, in whichever words it came."""
    state = move.state
    if state.step and state.step is not Step.REVISE and steps.satisfied(state, state.step) and not state.exercise:
        skip(move)


def exercise(move: Move, command: c.Exercise) -> None:
    _before_the_story(move)
    if move.state.step:
        move.do(told.StepBegan(Step(command.which)))
    move.do(e.ExerciseBegan(command.which))


def jot(move: Move, text: str) -> None:
    if len(move.state.ideas) >= _MOST_IDEAS:
        raise Refused(say("setup.too_many_ideas", most=_MOST_IDEAS))
    move.do(told.Jotted(kept(text)))


def have_cards(move: Move) -> None:
    _before_the_story(move)
    if move.state.dealt:
        move.do(e.Dealt("physical", ()))
        deal_hands(move)
    if move.state.step is Step.MATERIALS:
        skip(move)


def deal(move: Move, command: c.DealCards) -> None:
    _before_the_story(move)
    lacking = [name for name in move.state.present if name not in move.state.phones]
    hands = command.hands or ("secret" if move.seat or not lacking else None)
    if not hands:
        key = "deal.open_hands" if len(lacking) == len(move.state.present) else "deal.some_phones"
        raise confirm(say(key, players=lacking), c.DealCards("open"))
    # Were the deck the same either way, an open deal and an undo would show the secret one.
    move.do(e.Dealt(hands, tuple(move.chance(hands).sample(DECK, len(DECK)))))
    deal_hands(move)


def deal_hands(move: Move) -> None:
    for player in move.state.present:
        move.draw(hand(player), FIRST_HAND)


def choose_way(move: Move, light: bool) -> None:
    move.during(Wait.STORY, Wait.TURN, otherwise="refuse.settle_first")
    if light and move.state.dealt:
        raise Refused(say("light.dealt"))
    move.do(told.WayChosen(light))
    if move.state.step in (Step.MATERIALS, Step.WAY):
        _go_to(move, Step.SEED)


def _go_to(move: Move, first: Step) -> None:
    step = next(step for step in _ORDER[_ORDER.index(first) :] if not steps.satisfied(move.state, step))
    move.do(told.StepBegan(step))
    if step in steps.EXERCISES:
        move.do(e.ExerciseBegan("warm-up" if step is Step.WARM_UP else "brainstorm"))


def _before_the_story(move: Move) -> None:
    move.during(Wait.STORY, otherwise="refuse.started")
