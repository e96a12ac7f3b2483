"""The buttons of one phone. Each has been planned, so none is refused while the table stands as it does."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from assistant.games import commands as c
from assistant.games.controls import Button, Span
from assistant.games.plan import Dictation, Question, Refused
from assistant.language.phrase import Command, Dictated
from assistant.language.words import capital
from assistant.table.dialogue import Dialogue
from assistant.web.orders import Stamps, written

_LARGEST_ANSWER = 20
_AT_ANY_TABLE = (
    Button("Undo", c.Undo(), "undo", "moment"),
    Button("Redo", c.Redo(), "history", "moment"),
    Button("Why?", c.Why(), "history", "game"),
    Button("Play the music", c.PlayMusic(), "music", "moment"),
    Button("Stop the music", c.StopMusic(), "music", "game"),
    Button("Next song", c.NextSong(), "music", "moment"),
    Button("Calmer", c.Intensity(-1), "music", "game"),
    Button("More intense", c.Intensity(1), "music", "game"),
    Button("Music softer", c.Volume("music", -1), "volume", "game"),
    Button("Music louder", c.Volume("music", 1), "volume", "game"),
    Button("Voice softer", c.Volume("voice", -1), "volume", "game"),
    Button("Voice louder", c.Volume("voice", 1), "volume", "game"),
    Button("Full clock", c.SetPace("full"), "pace", "game"),
    Button("Short clock", c.SetPace("short"), "pace", "game"),
    Button("No clock", c.SetPace("none"), "pace", "game"),
)


class Offers:
    """Good for as long as the table does not change."""

    def __init__(self, dialogue: Dialogue, stamps: Stamps):
        self._dialogue, self._table, self._stamps = dialogue, dialogue.table, stamps

    def buttons(self, seat: str | None) -> list[dict[str, Any]]:
        if not (session := self._table.session):
            return []
        controls = session.game.controls
        own = [self._offer(each) for each in controls.buttons(session.state, seat) if self._allows(seat, each.command)]
        return [*(own if controls.orders else self._hints(seat)), *self._for_everyone]

    def question(self, seat: str | None) -> dict[str, Any] | None:
        """What this phone is being asked, with the answers that would be taken."""
        if not (asked := self._dialogue.question_for(seat)):
            return None
        in_private = asked is not self._dialogue.question_for(None)
        holds: Span = "step" if in_private else "moment"
        answers = {label: answer for label, answer in self._answers().items() if self._allows(seat, asked.then(answer))}
        answers["No" if list(answers) == ["Yes"] else "Never mind"] = c.Cancel()
        return {
            "text": self._table.wording.peek(asked.text),
            "answers": [self._offer(Button(label, answer, holds=holds)) for label, answer in answers.items()],
            "words": isinstance(asked, Dictation) and self._offer(Button("Send", Dictated(""), holds=holds)),
        }

    @cached_property
    def _for_everyone(self) -> list[dict[str, Any]]:
        offers = [self._offer(each) for each in (*_AT_ANY_TABLE, *self._clock()) if self._allows(None, each.command)]
        # A phone asks before it undoes, in the words that name what would be taken back.
        check = self._table.outcome(c.Mistake())
        asks = self._table.wording.peek(check.text) if isinstance(check, Question) else ""
        return [{**offer, "asks": asks} if offer["place"] == "undo" else offer for offer in offers]

    def _clock(self) -> Iterator[Button]:
        if clock := self._table.clock:
            yield (
                Button("Resume", c.ResumeClock(), "clock") if clock.paused else Button("Pause", c.PauseClock(), "clock")
            )
            yield Button("Two more minutes", c.ExtendClock(2), "clock", "moment")

    def _hints(self, seat: str | None) -> list[dict[str, Any]]:
        return [
            {"label": capital(hint), "place": "main", "order": {"say": hint, "against": self._stamps.now["step"]}}
            for hint in self._table.hints
            if self._allows(seat, self._table.read(hint))
        ]

    def _answers(self) -> dict[str, Command]:
        players = self._table.session.seating.players if self._table.session else ()
        numbers = {str(value): c.Number(value) for value in range(_LARGEST_ANSWER + 1)}
        return {"Yes": c.Yes(), "No": c.No(), **numbers, **{name: c.Name(name) for name in players}}

    def _allows(self, seat: str | None, command: Command | None) -> bool:
        return command is not None and not isinstance(self._dialogue.outcome_for(seat, command), Refused)

    def _offer(self, button: Button) -> dict[str, Any]:
        order = {**written(button.command), "against": self._stamps.now[button.holds]}
        return {"label": button.label, "about": button.about, "place": button.place, "order": order}
