"""Connects the microphone, loudspeaker and pins to an evening. Any may be missing, vanish or come back."""

from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from assistant.errors import UserError
from assistant.jobs import fulfil
from assistant.language.speech import Reply
from assistant.runtime import engines
from assistant.runtime.app import App
from assistant.runtime.loop import Loop
from assistant.runtime.sound_output import SoundOutput
from assistant.runtime.speech import say
from assistant.settings import Settings
from audio.device import PLAY_BLOCK, Loudspeaker, Microphone
from audio.finder import Finder
from audio.meter import Meter
from audio.pair import Pair
from audio.pcm import HEAR_RATE, PLAY_RATE, Resampler, silence
from audio.recogniser import Recogniser
from audio.routes import KINDS, Kind
from hardware.lights import Status
from hardware.panel import Action, Panel


def finder(settings: Settings, data: Path | None) -> Finder:
    return Finder({kind: getattr(settings.sound, kind) for kind in KINDS}, data and data / "sound.json")


class Devices(ExitStack):
    """Made before anything else, so that the lights move and the search for sound is under way while the rest loads."""

    def __init__(self, loop: Loop, settings: Settings, data: Path | None = None):
        super().__init__()
        self._loop, self._settings = loop, settings
        self.panel = Panel(settings.pins, partial(loop.post, self._button))
        self.callback(self.panel.close)
        self.panel.signal(Status.STARTING)
        self.pair, self.meter = Pair(finder(settings, data)), Meter()
        self.callback(self.pair.close)
        self._microphone, self._loudspeaker = (self.pair.minders[kind] for kind in KINDS)
        self._reference = Resampler(PLAY_RATE, HEAR_RATE)
        self._sound_output: SoundOutput | None = None

    def recogniser(self) -> Recogniser | None:
        """None while there is no microphone, so that a machine with no sound downloads nothing."""
        return None if self._microphone.wait().fault else engines.recogniser(self._settings)

    def equip(self, app: App, recogniser: Recogniser | None) -> list[str]:
        """Gives the evening its listener, voice and panel, and sets the sound flowing. Returns what to say of them."""
        self._app, app.panel = app, self.panel
        if recogniser:
            self._start_listening(recogniser)
        if not self._loudspeaker.wait().fault:
            app.sound_output = self._load_voice()
        remarks = [self._microphone.fault, "" if recogniser else say("sound.type_instead"), self._loudspeaker.fault]
        remarks += [*map(self.pair.finder.missing, KINDS), self._choice()]
        self._microphone.run(self._hear, self._microphone_changed)
        self._loudspeaker.run(self._play, self._loudspeaker_changed)
        self.pair.watch(partial(self._loop.post, self._tell))
        return [*remarks, *self.panel.faults]

    def _button(self, action: Action) -> None:
        self._app.button(action)

    def _choice(self) -> str:
        """What it chose, if that is news and can be heard."""
        found = self.pair.finder
        microphone, loudspeaker = map(found.chosen, KINDS)
        if not (found.is_news and microphone and loudspeaker and self._app.sound_output):
            return ""
        found.is_news = False
        if microphone.spoken == loudspeaker.spoken:
            return say("sound.one_device", device=microphone.spoken)
        return say("sound.two_devices", microphone=microphone.spoken, loudspeaker=loudspeaker.spoken)

    def _tell(self, *remarks: str) -> None:
        if news := Reply(*remarks, self._choice()):
            self._app.notice(news)

    def _start_listening(self, recogniser: Recogniser) -> None:
        self._app.listener = engines.listener(recogniser, self._app.table, beside_loudspeaker=True)

    def _load_voice(self) -> SoundOutput:
        if not self._sound_output:
            self._sound_output = SoundOutput(engines.synthesiser(self._settings), self._settings.wake_word, live=True)
            self.callback(self._sound_output.voice.close)
        return self._sound_output

    # What follows runs on the devices' own threads, so that the game never waits for a model.

    def _microphone_changed(self, fault: str) -> None:
        remarks = [fault or self._recovered("microphone")]
        if not fault and not self._app.listener:
            try:
                recogniser, names = engines.recogniser(self._settings), Future[str]()
                self._loop.post(fulfil, names, partial(self._app.table.hear_with, recogniser.sound))
                remarks.append(names.result())
                self._start_listening(recogniser)
            except UserError as error:
                remarks.append(str(error))
        self._loop.post(self._tell, *remarks)

    def _loudspeaker_changed(self, fault: str) -> None:
        def switch(sound_output: SoundOutput | None) -> None:
            if sound_output:
                sound_output.voice.hush()
            self._app.sound_output = sound_output
            self._tell(remark)

        remark = fault or self._recovered("loudspeaker")
        self._loop.post(switch, None if fault else self._load_voice())

    def _recovered(self, kind: Kind) -> str:
        self.pair.look_for_more()
        minder = self.pair.minders[kind]
        if minder.route and minder.lost and minder.route.label != minder.lost.label:
            return say("sound.instead", kind=kind, device=minder.route.spoken)
        return say("sound.back", kind=kind)

    def _hear(self, microphone: Microphone) -> None:
        samples = microphone.read()
        self.meter.feed(samples)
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
