"""Connects the microphone, loudspeaker and pins to an evening. Any may be missing, vanish or come back."""

from contextlib import ExitStack
from functools import partial

from assistant import equipment
from assistant.evening import Evening
from assistant.language.words import sentences
from assistant.live import Loop
from assistant.settings import Settings
from assistant.stage import Stage
from audio.device import PLAY_BLOCK, Loudspeaker, Microphone, Minder
from audio.pcm import HEAR_RATE, PLAY_RATE, Resampler, silence
from audio.recogniser import Recogniser
from hardware.panel import Panel


class Devices(ExitStack):
    def __init__(self, loop: Loop, settings: Settings):
        super().__init__()
        self._loop, self._settings = loop, settings
        self._microphone = Minder(partial(Microphone, settings.sound.microphone))
        self._loudspeaker = Minder(partial(Loudspeaker, settings.sound.loudspeaker))
        self._reference = Resampler(PLAY_RATE, HEAR_RATE)
        self._stage: Stage | None = None
        self.callback(self._microphone.close)
        self.callback(self._loudspeaker.close)

    def recogniser(self) -> Recogniser | None:
        """None while there is no microphone, so that a machine with no sound downloads nothing."""
        return None if self._microphone.wait().fault else equipment.recogniser(self._settings)

    def equip(self, evening: Evening, recogniser: Recogniser | None) -> list[str]:
        """Gives the evening its listener, stage and panel, and sets the sound flowing. Returns the faults."""
        self._evening = evening
        evening.panel = Panel(self._settings.pins, partial(self._loop.post, evening.button))
        self.callback(evening.panel.close)
        faults = [self._microphone.fault, "" if recogniser else "Type your commands.", self._loudspeaker.wait().fault]
        if recogniser:
            self._start_listening(recogniser)
        if not self._loudspeaker.fault:
            self._start_speaking()
        self._microphone.run(self._hear, partial(self._loop.post, self._microphone_changed))
        self._loudspeaker.run(self._play, partial(self._loop.post, self._loudspeaker_changed))
        return [*faults, *evening.panel.faults]

    def _start_listening(self, recogniser: Recogniser) -> None:
        self._evening.listener = equipment.listener(recogniser, self._evening.table, beside_loudspeaker=True)

    def _start_speaking(self) -> None:
        if not self._stage:
            self._stage = Stage(equipment.synthesiser(self._settings), self._settings.wake_word, live=True)
            self.callback(self._stage.voice.close)
        self._stage.voice.hush()
        self._evening.stage = self._stage

    def _microphone_changed(self, fault: str) -> None:
        names = ""
        if not fault and not self._evening.listener:
            names = self._evening.table.hear_with((recogniser := equipment.recogniser(self._settings)).sound)
            self._start_listening(recogniser)
        self._evening.notice(fault or sentences("The microphone is back.", names))

    def _loudspeaker_changed(self, fault: str) -> None:
        if fault:
            self._evening.stage = None
        else:
            self._start_speaking()
        self._evening.notice(fault or "The loudspeaker is back.")

    def _hear(self, microphone: Microphone) -> None:
        samples = microphone.read()
        if self._evening.listener:
            self._loop.post(self._evening.hear, samples)

    def _play(self, loudspeaker: Loudspeaker) -> None:
        """Silence is played too: HDMI swallows a stream's start."""
        stage, listener = self._evening.stage, self._evening.listener
        block, speaking = stage.mixer.render(PLAY_BLOCK) if stage else (silence(PLAY_BLOCK), False)
        if listener:
            # Through the same queue as the microphone, so that the two stay in step however far the loop lags.
            self._loop.post(listener.played, self._reference(block), speaking)
        loudspeaker.write(block, self._evening.replying)
