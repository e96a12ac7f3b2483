"""Playing light: the table runs its own cards, and reports only how each Showdown came out."""

from dataclasses import replace

from assistant.games.commands import No, Yes
from assistant.games.muse import commands as c
from assistant.games.muse import events as e
from assistant.games.muse import subplots
from assistant.games.muse.move import Move
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, Result, Showdown, Side, Wait
from assistant.games.plan import Question, Refused, ask_who, confirm
from assistant.language.phrase import Command

UNCOUNTED = (
    *(c.Draw, c.PlayCard, c.PlayToken, c.Discard, c.JumpIn, c.PlaceBid, c.Match, c.CloseBids, c.Reveal, c.Show),
    *(c.TurnTide, c.NoTakers, c.Join, c.TakeToken, c.TopUp, c.Own, c.SetHolding, c.SetSheet),
)
"""What the table need not report."""


def call(move: Move, question: int | None) -> None:
    """It is optional, and brings the Question's words and the music."""
    move.during(Wait.TURN)
    move.do(e.ShowdownCalled(Showdown(_question(move, c.StartShowdown(question)), {})))


def call_off(move: Move) -> None:
    if not move.state.showdown:
        raise move.refusal(say("refuse.no_showdown"))
    move.do(e.Cancelled("showdown"))


def verdict(move: Move, command: c.Verdict) -> None:
    move.during(Wait.TURN, Wait.OPENERS)
    state = move.state
    if not (winner := command.winner):
        raise ask_who(say("light.who_won"), lambda name: replace(command, winner=name))
    if not (side := command.side):
        raise Question(say("light.which_side", player=winner), lambda said: _with_side(command, said))
    called = state.showdown.question if state.showdown and command.question is None else None
    question = _question(move, command) if called is None else called
    sides = {winner: side} | dict.fromkeys(command.allies, side) | dict(command.supporters)
    if sides[winner] is not side:
        raise Refused(say("tide.no_changing", player=winner, side=side.title()))
    for name in sides:
        move.seated(name)
    move.do(e.Answered(Result(Showdown(question, sides), state.questions[question].text, side, {})))
    move.clear_sheets(question)
    move.do(e.TurnBegan(winner))
    if question != CRISIS:
        subplots.climax_if_due(move)


def _question(move: Move, command: c.StartShowdown | c.Verdict) -> int:
    """To name the Crisis is to agree on the Climax. The game never ends on a guess."""
    state, question = move.state, command.question
    if question is None and not state.subplots and not state.climax:
        raise confirm(say("light.is_it_the_crisis"), replace(command, question=CRISIS))
    if question is None:
        fitting = [*state.subplots, CRISIS] if state.climax else state.subplots
        question = subplots.which(move, fitting, lambda number: replace(command, question=number))
    if question not in state.questions:
        raise Refused(say("question.not_open", number=question))
    if question == CRISIS and not state.climax:
        move.do(e.ClimaxCame())
    return question


def _with_side(command: c.Verdict, said: Command) -> Command | None:
    if isinstance(said, Yes | No):
        return replace(command, side=Side.YES if isinstance(said, Yes) else Side.NO)
    return replace(command, side=said.side) if isinstance(said, c.Verdict) and not said.winner else None
