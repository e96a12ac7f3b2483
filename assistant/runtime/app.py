"""Joins the ears, the table and the outputs. One thread drives it, with real time or a recording's."""

from collections import deque
from collections.abc import Callable
from typing import Literal

from assistant.hearing.listener import Listener
from assistant.language.heard import Heard
from assistant.language.meaning import get_ready
from assistant.language.phrase import Command, Dictated
from assistant.runtime.moment import moment
from assistant.runtime.sound_output import SoundOutput
from assistant.table.clock import Alarm
from assistant.table.dialogue import Dialogue, Response
from assistant.table.speech import say
from assistant.table.table import Table
from assistant.views.checkup import Checkup
from assistant.views.snapshot import Invitation, Snapshot, Standing
from audio.pcm import Samples
from hardware.hotspot import Wifi
from hardware.panel import Beep, Panel

_BEEPS: dict[Alarm, tuple[Beep, ...]] = {
    Alarm.RED: ((1320, 0.08),),
    Alarm.TIME: ((880, 0.35), (None, 0.08), (660, 0.35), (None, 0.08), (440, 0.9)),
}
_COUNTDOWN: tuple[Beep, ...] = tuple(b for hz in (523, 587, 659, 698, 784) for b in ((hz, 0.1), (None, 0.9)))
_STOCK_OPENINGS = ("Say again?", "Undone:", "Did you ask:", "Clock paused.", "Clock running.")
_QUESTION_SECONDS = 8.0
_TAPS_TO_POWER_OFF = 5
_ADDRESS_SECONDS = 20
"""How soon the screens learn of a new address, with nothing said."""


class App:
    """Any of the listener, the sound output and the panel may be missing."""

    def __init__(
        self,
        table: Table,
        show: Callable[["App", Response], None],
        listener: Listener | None = None,
        sound_output: SoundOutput | None = None,
        panel: Panel | None = None,
    ):
        self.table = table
        self.dialogue = Dialogue(table)
        self.now = 0.0
        self.listener, self.sound_output, self.panel = listener, sound_output, panel
        self.checkup: Checkup | None = None
        self.wifi: Wifi | None = None
        self.replies = 0
        """Counts everything shown, so that a screen can tell when there is something new."""
        self.latest = Response(None, "notice", "")
        self._show_outside = show
        self._taps: deque[float] = deque(maxlen=_TAPS_TO_POWER_OFF)
        self._waited = 0.0
        self._missed_transcriber = False
        self._rehearsed: Command | None = None
        self._standing: tuple[object, Standing] | None = None

    @property
    def snapshot(self) -> Snapshot:
        table, dialogue = self.table, self.dialogue
        key = (
            self.replies,
            table.changes,
            dialogue.asking,
            dialogue.asleep,
            dialogue.phones,
            self.wifi,
            self.now // _ADDRESS_SECONDS,
        )
        if not self._standing or self._standing[0] != key:
            self._standing = key, self._take_standing()
        return Snapshot(self._standing[1], self.now, table.clock, self.listener is not None, self.attentive)

    @property
    def speaking(self) -> bool:
        return bool(self.sound_output and self.sound_output.voice.busy)

    @property
    def in_a_scene(self) -> bool:
        """Whether someone may be narrating, so that news which can wait should."""
        return bool(self.table.clock and not self.table.clock.paused)

    @property
    def attentive(self) -> bool:
        """Whether it is being spoken to, is making out what was said, or needs no wake word just now."""
        if not self.listener or self.dialogue.asleep:
            return False
        spoken_to = self.listener.button_held or self.listener.woken or self.listener.thinking
        return spoken_to or (self.dialogue.expecting and not self.speaking)

    @property
    def replying(self) -> bool:
        """Whether a reply may come, or be cut short, at any moment. With no music, to assume so costs nothing."""
        spoken_to = self.attentive or bool(self.listener and self.listener.likely)
        return spoken_to or self.speaking or not self.table.selection.music

    def open(self, greeting: str) -> None:
        self._answer(self.dialogue.open(greeting))
        if self.listener:
            self.table.worker.submit(get_ready, self.table.language)

    def type(self, line: str) -> None:
        if line := line.strip():
            self._answer(self.dialogue.typed(line))

    def from_phone(self, seat: str | None, order: str | Command) -> Response:
        """Words written on a page are shown and not read out, since someone may be narrating."""
        prompt = self.table.prompt
        reply, public = self.dialogue.from_phone(seat, order)
        only_written = isinstance(order, Dictated) and reply.status == "done" and self.table.prompt == prompt
        if public and reply.said and not only_written:
            self._answer(reply)
        elif public:
            self._show(reply)
        return reply

    def hear(self, samples: Samples) -> None:
        assert self.listener
        self.listener.expects, self.listener.moment = self.dialogue.expects, moment(self.dialogue)
        self._consider(self.listener.feed(samples))
        if self.sound_output and not self.dialogue.asleep:
            if self.listener.interrupting:
                self.sound_output.voice.hush()
            # The pause that ends a command is time enough to make its reply.
            if (likely := self.listener.likely) and likely != self._rehearsed:
                self._rehearsed = likely
                if self.attentive and self.sound_output.live:
                    self.sound_output.prepare([self.table.foresee(likely)])

    def button(self, action: Literal["press", "tap", "release"]) -> None:
        self.dialogue.asleep = False
        if self.sound_output:
            self.sound_output.voice.hush()
        if self.listener:
            self._consider(self.listener.hold(action == "press", keep=action == "release"))
        if action == "tap":
            self._taps.append(self.now)
            if len(self._taps) == _TAPS_TO_POWER_OFF and self.now - self._taps[0] < 3 and self.dialogue.may_power_off:
                self.dialogue.powering_off = True
                self.notice(say("power.good_night"))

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
            if self._waited > patience and not self.listener.engaged:
                self.dialogue.lapse()
        self._follow()

    def notice(self, text: str) -> None:
        self._show(Response(None, "notice", text))
        if self.sound_output:
            self.sound_output.say(text)

    def _take_standing(self) -> Standing:
        table, dialogue = self.table, self.dialogue
        return Standing(
            public=table.public(),
            board=table.board,
            players=table.session.seating.players if table.session else (),
            call_names=table.call_names,
            hints=dialogue.hints,
            heard=self.latest.heard,
            said=self.latest.said,
            asking=dialogue.asking,
            asleep=dialogue.asleep,
            wake_word=table.settings.wake_word,
            volume=dict(table.selection.volume),
            phones=Invitation(dialogue.phones.address, dialogue.phones.code, self.wifi) if dialogue.phones else None,
        )

    def _show(self, reply: Response) -> None:
        self.replies += 1
        self.latest = reply if reply.said else self.latest
        self._show_outside(self, reply)

    def _consider(self, utterances: list[Heard]) -> None:
        for heard in utterances:
            if reply := self.dialogue.hear(heard):
                self._answer(reply)
                if not heard.command:
                    self._miss_the_transcriber()

    def _miss_the_transcriber(self) -> None:
        if self.listener and not self.listener.transcribes and not self._missed_transcriber:
            self._missed_transcriber = True
            self.notice(say("hearing.no_transcriber"))

    def _answer(self, reply: Response) -> None:
        self._waited, self._rehearsed = 0.0, None
        if self.sound_output:
            self.sound_output.pronounce = self.table.settings.pronounce
            self.sound_output.voice.hush()
            self.sound_output.reveal(reply.flourish, self.table.settings.sound.reveal_seconds)
            self.sound_output.say(reply.said)
        self._show(reply)
        self._follow()
        if self.sound_output and self.sound_output.live:
            hinted = filter(None, map(self.table.read, self.table.hints[:3]))
            self.sound_output.prepare([*map(self.table.foresee, hinted), *_STOCK_OPENINGS])

    def _sound(self, alarm: Alarm) -> None:
        """Never in words: someone is narrating."""
        if alarm is Alarm.COUNTDOWN:
            if self.panel:
                self.panel.play(_COUNTDOWN)
            return
        self._show(Response(None, "notice", "", alarm=alarm.name.lower()))
        if beeps := _BEEPS.get(alarm):
            if self.sound_output:
                self.sound_output.chime(beeps)
            if self.panel:
                self.panel.beep(beeps)

    def _follow(self) -> None:
        """Music and lights derive from the state, so undo and resume put them right."""
        if self.panel:
            clock = self.table.clock
            self.panel.show(clock.colour if clock else None, self.attentive)
        if self.sound_output:
            listening = self.listener and (self.dialogue.expecting or self.listener.taking_down)
            if complaint := self.sound_output.follow(self.table.selection, duck=bool(listening) or self.speaking):
                self.notice(complaint)
            fanfare, self.sound_output.fanfare = self.sound_output.fanfare, ()
            if fanfare and self.panel:
                self.panel.play(fanfare)
        if self.listener and self.listener.language is not self.table.language:
            self.listener.use(self.table.language)


def showing(view: Callable[[Snapshot, Response], None]) -> Callable[[App, Response], None]:
    """Lets a view have each reply, with a Snapshot in place of the application."""
    return lambda app, reply: view(app.snapshot, reply)
