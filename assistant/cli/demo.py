"""`maestro demo`: synthetic players speak a short game, and the real recogniser hears them."""

import logging
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from assistant.cli.play import Setup, sit_down
from assistant.games.shelf import QUICK
from assistant.hearing.listener import BLOCK
from assistant.runtime import engines
from assistant.runtime.app import App
from assistant.runtime.replay import Playback
from assistant.runtime.sound_output import SoundOutput
from assistant.settings import Settings
from assistant.sheets import troupe
from assistant.table.dialogue import Response
from assistant.views.terminal import Terminal
from audio.device import DeviceError, Loudspeaker
from audio.files import create_wav
from audio.pcm import HEAR_RATE, PLAY_RATE, Samples, resample
from audio.songs import Clip
from audio.synthesis import Synthesiser

log = logging.getLogger(__name__)

_PITCH = {"Mickey": 0.92, "Vera": 1.2, "Otto": 1.08}
_TRIES = 3
_STORY = "~"
_SCREENPLAY = (
    ("Vera", "Maestro, start scene."),
    ("Vera", "~It was raining in Chicago, and the dead man held a silver music box."),
    ("Otto", "~I put my gun on the table, where everyone can admire it."),
    ("Otto", "Burn staccato."),
    ("Otto", "Otto."),
    ("Mickey", "Maestro, end scene."),
    ("Vera", "Pens down."),
    ("Mickey", "Mickey, line three, asset."),
    ("Vera", "Vera, line five, locale, two flats on Otto."),
    ("Otto", "Otto, line four, liability on Mickey."),
    ("Vera", "~I slip the box into my coat, and take the night train."),
    ("Mickey", "Maestro, start showdown."),
    ("Otto", "Yes."),
    ("Mickey", "Mickey, line two."),
    ("Vera", "Vera, line three."),
    ("Otto", "Otto, above one."),
    ("Otto", "Maestro, start showdown."),
    ("Otto", "~Midnight, on the roof of the station. Three of us, and one way down."),
    ("Vera", "Maestro, end scene."),
    ("Mickey", "Pens down."),
    ("Mickey", "Mickey, line five, asset, experience."),
    ("Vera", "Vera, above one, desire."),
    ("Otto", "Otto, space three, two rests on Vera."),
)


class _Actors:
    """Speaks into the microphone, and into the room so that the audience hears it too."""

    def __init__(self, synthesise: Synthesiser, terminal: Terminal):
        self._synthesise = synthesise
        self._terminal = terminal
        self._replies: list[Response] = []
        self._in_the_room = Clip(np.zeros(0, np.float32))

    def show(self, app: App, reply: Response) -> None:
        self._replies.append(reply)
        self._terminal.show(app.snapshot, reply)

    def join(self, played: Samples) -> Samples:
        speech = self._in_the_room.read(len(played))
        return np.clip(played + np.pad(speech, (0, len(played) - len(speech))), -1, 1)

    def rehearse(self, player: str, line: str, take: int = 0) -> Samples:
        samples, rate = self._synthesise(line.removeprefix(_STORY))
        # The first take is in character; a second is nearer the voice's own pitch, as people repeat more plainly.
        return 0.4 * resample(samples, rate * (1 + (_PITCH[player] - 1) / (take + 1)), PLAY_RATE)

    def perform(self, app: App, playback: Playback, player: str, line: str, first_take: Samples) -> None:
        meant = None if line.startswith(_STORY) else app.table.read(line)
        asks = bool(meant and not app.dialogue.asking and app.table.balks_at(meant))
        before = app.table.session.state if app.table.session else None
        for take in range(_TRIES):
            playback.wait_for_the_voice()
            playback.wait(0.6)
            self._replies.clear()
            self._say(playback, self.rehearse(player, line, take) if take else first_take)
            for _ in range(20 if meant else 8):
                playback.wait(0 if self._replies else 0.13)
            reply = self._replies[-1] if self._replies else None
            if not meant:
                return None
            if reply and reply.status in ("done", "asked") and app.table.read(reply.heard or "") == meant:
                if reply.status == "asked" and not asks:
                    self.perform(app, playback, player, "Yes.", self.rehearse(player, "Yes."))
                return None
            if app.table.session and app.table.session.state != before:
                app.type("undo")
        log.warning("%r was not heard in %d tries, so it is typed.", line, _TRIES)
        return app.type(line)

    def _say(self, playback: Playback, speech: Samples) -> None:
        self._in_the_room = Clip(speech)
        heard = resample(speech, PLAY_RATE, HEAR_RATE)
        for at in range(0, len(heard), BLOCK):
            playback.feed(heard[at : at + BLOCK])


def run(as_json: bool, output: Path | None) -> None:
    settings = Settings()
    recogniser, synthesise = engines.recogniser(settings), engines.synthesiser(settings)
    actors = _Actors(synthesise, Terminal(as_json))
    takes = [actors.rehearse(player, line) for player, line in _SCREENPLAY]
    with ExitStack() as stack:
        if not output:
            try:
                write = stack.enter_context(closing(Loudspeaker(""))).write
            except DeviceError as error:
                output = Path("maestro-demo.wav").absolute()
                log.warning("%s The evening goes to %s", error, output)
        if output:
            write = stack.enter_context(create_wav(output, PLAY_RATE)).write
        data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="maestro-demo-")))
        characters = troupe.dealt(len(_PITCH))
        setup = Setup(data, QUICK, list(characters), sheets=characters)
        table, greeting = stack.enter_context(sit_down(setup, settings, str))
        sound_output = SoundOutput(synthesise, settings.wake_word, live=not output)
        stack.callback(sound_output.voice.close)
        app = App(table, actors.show, engines.listener(recogniser, table), sound_output)
        playback = Playback(app, lambda played: write(actors.join(played)))
        app.open(greeting)
        for (player, line), take in zip(_SCREENPLAY, takes, strict=True):
            actors.perform(app, playback, player, line, take)
        playback.run_out()
