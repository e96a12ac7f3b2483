"""An evening in real time. Devices and the keyboard post to one queue, and one loop empties it."""

import queue
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from assistant import equipment
from assistant.evening import Evening
from assistant.listener import Listener
from assistant.stage import Stage
from assistant.terminal import Terminal
from audio.device import PLAY_BLOCK, DeviceError, Loudspeaker, Microphone
from audio.pcm import HEAR_RATE, PLAY_RATE, Resampler, Samples
from audio.recogniser import Recogniser
from hardware.panel import Panel

_TICK = 0.05


class Loop:
    def __init__(self) -> None:
        self._inbox: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._stopped = False

    def post(self, job: Callable[..., object], *arguments: object) -> None:
        self._inbox.put(partial(job, *arguments))

    def stop(self) -> None:
        self._stopped = True

    def run(self, evening: Evening, terminal: Terminal) -> None:
        for signum in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(signum, lambda *_: self.stop())
        # The end of typing ends the evening only if nothing else can be heard.
        at_end = (lambda: None) if evening.listener else self.stop
        terminal.start(partial(self.post, evening.type), partial(self.post, at_end), self.stop)
        ticked = time.monotonic()
        try:
            while not self._stopped:
                try:
                    job = self._inbox.get(timeout=_TICK)
                except queue.Empty:
                    job = None
                if (now := time.monotonic()) - ticked >= _TICK:
                    evening.pass_time(now - ticked)
                    terminal.refresh(evening)
                    ticked = now
                if job:
                    job()
        finally:
            terminal.close()


class Devices(ExitStack):
    """The microphone and loudspeaker, as far as they can be had."""

    def __init__(self, loop: Loop, microphone: str, loudspeaker: str):
        super().__init__()
        self.faults: list[str] = []
        self.microphone: Microphone | None = None
        self.loudspeaker: Loudspeaker | None = None
        self._loop = loop
        try:
            self.microphone = Microphone(microphone, lambda block: loop.post(self._heard, block))
            self.callback(self.microphone.close)
        except DeviceError as error:
            self.faults.append(str(error))
        try:
            self.loudspeaker = Loudspeaker(loudspeaker)
        except DeviceError as error:
            self.faults.append(str(error))
        if not self.microphone:
            self.faults.append("Type your commands.")

    def equip(self, evening: Evening, recogniser: Recogniser | None) -> None:
        """Gives the evening its listener, stage and panel, and sets the sound flowing."""
        self._evening = evening
        settings = evening.table.settings
        evening.panel = Panel(settings.pins, partial(self._loop.post, evening.button))
        self.callback(evening.panel.close)
        self.faults += evening.panel.faults
        if self.loudspeaker:
            evening.stage = Stage(equipment.synthesiser(settings), settings.wake_word, live=True)
            self.callback(evening.stage.voice.close)
            self.callback(self.loudspeaker.close)
        if self.microphone and recogniser:
            evening.listener = Listener(recogniser, evening.table.language, beside_loudspeaker=True)
            self._from_microphone = Resampler(self.microphone.rate, HEAR_RATE)
            self.microphone.start()
        if self.loudspeaker and evening.stage:
            self._from_mixer = Resampler(PLAY_RATE, HEAR_RATE)
            self.loudspeaker.play(partial(self._render, evening.stage))

    def _heard(self, block: Samples) -> None:
        self._evening.hear(self._from_microphone(block))

    def _render(self, stage: Stage) -> Samples:
        block, speaking = stage.mixer.render(PLAY_BLOCK)
        if listener := self._evening.listener:
            # Through the same queue as the microphone, so that the two stay in step however far the loop lags.
            self._loop.post(listener.played, self._from_mixer(block), speaking)
        return block
