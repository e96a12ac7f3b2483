"""Connects the microphone, loudspeaker and pins to an evening. Any may be missing, vanish or come back."""

from contextlib import ExitStack
from functools import partial

from assistant.language.words import sentences
from assistant.runtime import engines
from assistant.runtime.app import App
from assistant.runtime.loop import Loop
from assistant.runtime.sound_output import SoundOutput
from assistant.settings import Settings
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
        self._sound_output: SoundOutput | None = None
        self.callback(self._microphone.close)
        self.callback(self._loudspeaker.close)

    def recogniser(self) -> Recogniser | None:
        """None while there is no microphone, so that a machine with no sound downloads nothing."""
        return None if self._microphone.wait().fault else engines.recogniser(self._settings)

    def equip(self, app: App, recogniser: Recogniser | None) -> list[str]:
        """Gives the evening its listener, stage and panel, and sets the sound flowing. Returns the faults."""
        self._app = app
        app.panel = Panel(self._settings.pins, partial(self._loop.post, app.button))
        self.callback(app.panel.close)
        faults = [self._microphone.fault, "" if recogniser else "Type your commands.", self._loudspeaker.wait().fault]
        if recogniser:
            self._start_listening(recogniser)
        if not self._loudspeaker.fault:
            self._start_speaking()
        self._microphone.run(self._hear, partial(self._loop.post, self._microphone_changed))
        self._loudspeaker.run(self._play, partial(self._loop.post, self._loudspeaker_changed))
        return [*faults, *app.panel.faults]

    def _start_listening(self, recogniser: Recogniser) -> None:
        self._app.listener = engines.listener(recogniser, self._app.table, beside_loudspeaker=True)

    def _start_speaking(self) -> None:
        if not self._sound_output:
            self._sound_output = SoundOutput(engines.synthesiser(self._settings), self._settings.wake_word, live=True)
            self.callback(self._sound_output.voice.close)
        self._sound_output.voice.hush()
        self._app.sound_output = self._sound_output

    def _microphone_changed(self, fault: str) -> None:
        names = ""
        if not fault and not self._app.listener:
            names = self._app.table.hear_with((recogniser := engines.recogniser(self._settings)).sound)
            self._start_listening(recogniser)
        self._app.notice(fault or sentences("The microphone is back.", names))

    def _loudspeaker_changed(self, fault: str) -> None:
        if fault:
            self._app.sound_output = None
        else:
            self._start_speaking()
        self._app.notice(fault or "The loudspeaker is back.")

    def _hear(self, microphone: Microphone) -> None:
        samples = microphone.read()
        if self._app.listener:
            self._loop.post(self._app.hear, samples)

    def _play(self, loudspeaker: Loudspeaker) -> None:
        """Silence is played too: HDMI swallows a stream's start."""
        sound_output, listener = self._app.sound_output, self._app.listener
        block, speaking = sound_output.mixer.render(PLAY_BLOCK) if sound_output else (silence(PLAY_BLOCK), False)
        if listener:
            # Through the same queue as the microphone, so that the two stay in step however far the loop lags.
            self._loop.post(listener.played, self._reference(block), speaking)
        loudspeaker.write(block, self._app.replying)
