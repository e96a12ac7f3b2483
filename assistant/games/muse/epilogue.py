"""What is told after a Showdown: how a Question was answered, and the Epilogue in the book's order."""

from assistant.games.muse import story_commands as s
from assistant.games.muse import story_events as told
from assistant.games.muse.move import Move
from assistant.games.muse.prompts import teller, tellers
from assistant.games.muse.speech import say
from assistant.games.muse.state import Part
from assistant.games.plan import Refused
from assistant.games.story import AnswerGiven, GiveAnswer, kept


def give_answer(move: Move, command: GiveAnswer) -> None:
    """An answered Question's label is its place among them, from "1"."""
    state = move.state
    if state.showdown and command.question is None:
        raise move.refusal(say("answer.verdict_first"))  # it would take the place of the last Question's
    labels = [str(place) for place in range(1, len(state.results) + 1)]
    if not labels or command.question not in (None, *labels):
        raise Refused(say("answer.none_yet"))
    label = command.question or labels[-1]
    move.do(AnswerGiven(kept(command.text), label))
    if state.over and label == labels[-1] and teller(state) == state.results[-1].winner:
        finish_part(move)


def tell(move: Move, command: s.TellEpilogue) -> None:
    _needs_the_crisis(move)
    state = move.state
    winner = state.results[-1].winner
    player = move.seated(command.player or move.seat or teller(state) or winner)
    if player == winner:
        return give_answer(move, GiveAnswer(command.text))
    # Playing light, the table may not have named its Supporters.
    if player not in tellers(state) and not state.light:
        raise Refused(say("epilogue.not_theirs", player=player, tellers=tellers(state)))
    while (before := teller(move.state)) not in (None, player):
        move.do(told.PartTold(Part(str(before))))
    move.do(told.PartTold(Part(player, kept(command.text))))
    return _end_if_told(move)


def finish_part(move: Move) -> None:
    if not (player := teller(move.state)):
        return end(move)
    move.do(told.PartTold(Part(player)))
    return _end_if_told(move)


def end(move: Move) -> None:
    """Said twice, it is only agreed with."""
    _needs_the_crisis(move)
    if not move.state.ended:
        move.do(told.Ended())


def _end_if_told(move: Move) -> None:
    state = move.state
    if not teller(state) and not (state.light and len(tellers(state)) == 1 and len(state.present) > 2):
        end(move)


def _needs_the_crisis(move: Move) -> None:
    if not move.state.over:
        raise Refused(say("epilogue.too_soon"))
