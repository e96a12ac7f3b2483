"""Joins the ears, the table and the outputs. One thread drives it, with real time or a recording's."""

from collections import deque
from collections.abc import Callable
from typing import Literal

from assistant.clock import Alarm
from assistant.dialogue import Dialogue, Heard, Reply
from assistant.language.phrase import Command
from assistant.listener import Listener
from assistant.stage import Stage
from assistant.table import Table
from audio.pcm import Samples
from hardware.panel import Beep, Panel

_BEEPS: dict[Alarm, tuple[Beep, ...]] = {
    Alarm.RED: ((1320, 0.08),),
    Alarm.TIME: ((880, 0.35), (None, 0.08), (660, 0.35), (None, 0.08), (440, 0.9)),
}
_COUNTDOWN: tuple[Beep, ...] = tuple(b for hz in (523, 587, 659, 698, 784) for b in ((hz, 0.1), (None, 0.9)))
_STOCK_OPENINGS = ("Say again?", "Undone:", "Did you ask:", "Clock paused.", "Clock running.")
_QUESTION_SECONDS = 8.0
_TAPS_TO_POWER_OFF = 5


class Evening:
    """Any of the listener, the stage and the panel may be missing."""

    def __init__(
        self,
        table: Table,
        show: Callable[["Evening", Reply], None],
        listener: Listener | None = None,
        stage: Stage | None = None,
        panel: Panel | None = None,
    ):
        self.table = table
        self.dialogue = Dialogue(table)
        self.now = 0.0
        self.listener, self.stage, self.panel = listener, stage, panel
        self.replies = 0
        """Counts everything shown, so that a screen can tell when there is something new."""
        self.latest = Reply(None, "notice", "")
        self._show_outside = show
        self._taps: deque[float] = deque(maxlen=_TAPS_TO_POWER_OFF)
        self._waited = 0.0
        self._rehearsed: Command | None = None

    @property
    def speaking(self) -> bool:
        return bool(self.stage and self.stage.voice.busy)

    @property
    def attentive(self) -> bool:
        """Whether speech needs no wake word just now."""
        if not self.listener or self.dialogue.asleep:
            return False
        return self.listener.button_held or self.listener.woken or (self.dialogue.expecting and not self.speaking)

    @property
    def replying(self) -> bool:
        """Whether a reply may come, or be cut short, at any moment. With no music, to assume so costs nothing."""
        spoken_to = self.attentive or bool(self.listener and self.listener.likely)
        return spoken_to or self.speaking or not self.table.jukebox.music

    def open(self, greeting: str) -> None:
        self._answer(self.dialogue.open(greeting))

    def type(self, line: str) -> None:
        if line := line.strip():
            self._answer(self.dialogue.typed(line))

    def from_phone(self, seat: str | None, order: str | Command) -> Reply:
        reply, public = self.dialogue.from_phone(seat, order)
        if public and reply.said:
            self._answer(reply)
        elif public:
            self._show(reply)
        return reply

    def hear(self, samples: Samples) -> None:
        assert self.listener
        self.listener.expects = self.dialogue.expects
        self._consider(self.listener.feed(samples))
        if self.stage and not self.dialogue.asleep:
            if self.listener.interrupting:
                self.stage.voice.hush()
            # The pause that ends a command is time enough to make its reply.
            if (likely := self.listener.likely) and likely != self._rehearsed:
                self._rehearsed = likely
                if self.attentive and self.stage.live:
                    self.stage.prepare([self.table.foresee(likely)])

    def button(self, action: Literal["press", "tap", "release"]) -> None:
        self.dialogue.asleep = False
        if self.stage:
            self.stage.voice.hush()
        if self.listener:
            self._consider(self.listener.hold(action == "press", keep=action == "release"))
        if action == "tap":
            self._taps.append(self.now)
            if len(self._taps) == _TAPS_TO_POWER_OFF and self.now - self._taps[0] < 3 and self.dialogue.may_power_off:
                self.dialogue.powering_off = True
                self.notice("Good night.")

    def pass_time(self, seconds: float) -> None:
        self.now += seconds
        if alarm := self.table.pass_time(seconds):
            self._sound(alarm)
        for news in self.table.tend(seconds):
            self.notice(news)
        if self.listener and self.dialogue.expecting and not self.speaking:
            self._waited += seconds
            patience = self.table.settings.answer_seconds
            if self.dialogue.asking:
                patience = min(patience, _QUESTION_SECONDS)
            if self._waited > patience and not self.listener.likely:
                self.dialogue.lapse()
        self._follow()

    def notice(self, text: str) -> None:
        self._show(Reply(None, "notice", text))
        if self.stage:
            self.stage.say(text)

    def _show(self, reply: Reply) -> None:
        self.replies += 1
        self.latest = reply if reply.said else self.latest
        self._show_outside(self, reply)

    def _consider(self, utterances: list[Heard]) -> None:
        for heard in utterances:
            if reply := self.dialogue.hear(heard):
                self._answer(reply)

    def _answer(self, reply: Reply) -> None:
        self._waited, self._rehearsed = 0.0, None
        if self.stage:
            self.stage.voice.hush()
            self.stage.reveal(reply.flourish, self.table.settings.sound.reveal_seconds)
            self.stage.say(reply.said)
        self._show(reply)
        self._follow()
        if self.stage and self.stage.live:
            hinted = filter(None, map(self.table.read, self.table.hints[:3]))
            self.stage.prepare([*map(self.table.foresee, hinted), *_STOCK_OPENINGS])

    def _sound(self, alarm: Alarm) -> None:
        """Never in words: someone is narrating."""
        if alarm is Alarm.COUNTDOWN:
            if self.panel:
                self.panel.play(_COUNTDOWN)
            return
        self._show(Reply(None, "notice", "", alarm=alarm.name.lower()))
        if beeps := _BEEPS.get(alarm):
            if self.stage:
                self.stage.chime(beeps)
            if self.panel:
                self.panel.beep(beeps)

    def _follow(self) -> None:
        """Music and lights derive from the state, so undo and resume put them right."""
        if self.panel:
            clock = self.table.clock
            self.panel.show(clock.colour if clock else None, self.attentive)
        if self.stage:
            listening = self.listener and (self.dialogue.expecting or self.listener.button_held)
            if complaint := self.stage.follow(self.table.jukebox, duck=bool(listening) or self.speaking):
                self.notice(complaint)
            fanfare, self.stage.fanfare = self.stage.fanfare, ()
            if fanfare and self.panel:
                self.panel.play(fanfare)
        listener = self.listener
        if listener and listener.language is not self.table.language and not listener.likely:
            listener.use(self.table.language)
