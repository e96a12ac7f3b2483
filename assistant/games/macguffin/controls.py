"""MacGuffin for fingers and eyes: the phones' buttons, and what the table's screen shows."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from assistant.games import story
from assistant.games.controls import Button, Controls, Plaque, Tableau
from assistant.games.macguffin import commands as c
from assistant.games.macguffin import reference
from assistant.games.macguffin.plays import Note
from assistant.games.macguffin.script import DENOUEMENT, Place
from assistant.games.macguffin.state import HouseRules, State, Wait
from assistant.language.phrase import Command
from assistant.language.words import capital
from assistant.sheets.mending import HEIGHTS


class MacGuffinControls(Controls[State]):
    """A declaration is put together on the page, so it has no button here."""

    about = "Film noir, with sheet music for character sheets."
    orders = (
        *(c.Direct, c.StartIn, c.StartScene, c.EndScene, c.PensDown, c.SkipToDenouement, c.Travel, c.Toll),
        *(c.Declare, c.Withdraw, c.Strike, c.Negate, c.Verdict, c.Step, c.DealSheets, c.MendSheet),
        *(c.Describe, c.LeaveBlank, c.MakeCharacters, story.GiveAnswer, story.TakeNote, story.RewordNote),
    )
    house_rules = MappingProxyType(
        {
            "genre": ("Genre", "The words that the story is told in."),
            "lyrics": ("Lyrics count", "Only if every sheet has some."),
            "dots_are_staccato": ("Dots are staccati", "The dot after a note burns like a true staccato."),
            "liability_once_per": ("A liability is invoked once a locale", "For each target, or each attacker."),
        }
    )
    printouts = MappingProxyType({"blank": "A blank character sheet"})

    def buttons(self, state: State, seat: str | None) -> Iterator[Button]:
        yield from _moves(state, seat)
        if seat in state.locks:
            yield Button("Change it", c.Withdraw(), "lock")
        elif seat and (state.bare or state.waiting in (Wait.CIRCLING, Wait.DECLARATION)):
            yield Button("No note", c.Declare(Note(None)), "no note")
        if state.blanks:
            yield Button("Leave it blank", c.LeaveBlank(), "making", "moment")
            yield Button("That's enough", c.MakeCharacters(on=False), "making")
        if state.waiting in (Wait.DIRECTOR, Wait.START):
            yield Button("Deal ready-made characters", c.DealSheets(), "aside")
            yield Button("Skip to the Showdown", c.SkipToDenouement(), "aside")
        if seat and state.waiting is Wait.START:
            away = seat in state.scene.away
            yield Button("I'm back" if away else "Step out for this scene", c.Step(not away, seat), "aside")

    def step(self, state: State) -> object:
        """Neither another's lock nor "pens down" spoils a lock that is on its way."""
        waiting = Wait.DECLARATION if state.waiting is Wait.CIRCLING else state.waiting
        return state.scene.number, waiting, len(state.scene.rounds)

    def well_formed(self, command: Command) -> bool:
        if isinstance(command, c.Declare):
            return command.pick is None and not command.note.is_total and command.note.height in (None, *HEIGHTS)
        return True

    def tables(self, house_rules: HouseRules) -> Mapping[str, Sequence[Sequence[str]]]:
        return reference.tables(house_rules)

    def teaser(self, public: Mapping[str, Any]) -> str:
        thing = capital(public["answers"].get("1.1", "").rstrip("."))
        return ". ".join(filter(None, (thing, ", ".join(public["route"]))))

    def tableau(self, public: Mapping[str, Any]) -> Tableau:
        told = tuple((f"{e['scene']}  {e['question']}", capital(e["answer"])) for e in public["script"] if e["answer"])
        return Tableau(() if public["ending"] else _reveal(public), told)


def _moves(state: State, seat: str | None) -> Iterator[Button]:
    match state.waiting:
        case Wait.DIRECTOR:
            yield from (Button(name, c.Direct((name,)), "who") for name in state.players)
        case Wait.START:
            yield Button("Start the Showdown" if state.scene.number == DENOUEMENT else "Start scene", c.StartScene())
        case Wait.NARRATION:
            yield Button("End scene", c.EndScene())
        case Wait.CIRCLING:
            yield Button("Pens down", c.PensDown(), "call")
        case Wait.NEGATION:
            yield from _either(state, seat, c.Negate, ("Negate it", "Let it stand"), ("negates", "lets it stand"))
        case Wait.TOLL:
            yield from _either(state, seat, c.Toll, ("Pay the toll", "Sit this one out"), ("pays", "sits out"))
        case Wait.SECOND | Wait.LAST:
            yield from (Button(name, c.Verdict(Place(state.waiting.value), name), "who") for name in state.scene.cast)
        case Wait.DESTINATION:
            yield from (Button(f"Staff {n}", c.Travel(staff=c.Staff(n)), "staff") for n in state.open_staffs)


def _either(
    state: State, seat: str | None, kind: type[c.Negate | c.Toll], own: Sequence[str], theirs: Sequence[str]
) -> Iterator[Button]:
    """As aloud, anyone may answer for anyone."""
    for name in state.called:
        for yes, mine, other in zip((True, False), own, theirs, strict=True):
            yield Button(mine, kind(yes, name)) if name == seat else Button(f"{name} {other}", kind(yes, name), "for")


def _reveal(public: Mapping[str, Any]) -> tuple[Plaque, ...]:
    if not (reveal := public["reveal"]):
        return ()
    result = public["result"]
    winner = result["winner"] if result and result["scene"] == reveal["scene"] else None
    return tuple(
        Plaque(
            name,
            "" if play["total"] is None else str(play["total"]),
            (
                capital(play["note"] or "burnt aloud"),
                *(f"{capital(claim['words'])} {claim['worth']:+}" for claim in play["claims"]),
            ),
            lit=name == winner,
        )
        for name, play in reveal["plays"].items()
    )


CONTROLS = MacGuffinControls()
