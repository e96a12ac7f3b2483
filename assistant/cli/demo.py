"""`maestro demo`: synthetic players speak a short game, and the real recogniser hears them."""

import logging
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from assistant.cli.play import Setup, sit_down
from assistant.games.shelf import QUICK
from assistant.hearing.listener import BLOCK
from assistant.language.phrase import Command, Dictated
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

_PITCHES = (0.92, 1.2, 1.08)
_TRIES = 3
_STORY = "~"
"""Begins a line of the game's `demo.txt` that is narration, and must get no reply."""


class _Actors:
    """Speaks into the microphone, and into the room so that the audience hears it too."""

    def __init__(self, synthesise: Synthesiser, terminal: Terminal, pitch: Mapping[str, float]):
        self.spoken = self.repeated = self.confirmed = self.typed = 0
        self._pitch = pitch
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
        return 0.4 * resample(samples, rate * (1 + (self._pitch[player] - 1) / (take + 1)), PLAY_RATE)

    def perform(self, app: App, playback: Playback, player: str, line: str, first_take: Samples) -> None:
        meant = None if line.startswith(_STORY) else app.table.read(line)
        asks = bool(meant and not app.dialogue.asking and app.table.balks_at(meant))
        before = app.table.session.state if app.table.session else None
        if isinstance(meant, Dictated) and not (app.listener and app.listener.transcribes):
            playback.wait_for_the_voice()
            self.typed += 1
            return app.type(line)
        self.spoken += bool(meant)
        for take in range(_TRIES):
            self.repeated += bool(take)
            playback.wait_for_the_voice()
            playback.wait(0.6)
            self._replies.clear()
            self._say(playback, self.rehearse(player, line, take) if take else first_take)
            for _ in range(30 if meant else 8):
                playback.wait(0 if self._replies else 0.13)
            reply = self._replies[-1] if self._replies else None
            if not meant:
                return None
            if reply and reply.status in ("done", "asked") and _alike(app.table.read(reply.heard or ""), meant):
                if reply.status == "asked" and not asks:
                    self.confirmed += 1
                    self.perform(app, playback, player, "Yes.", self.rehearse(player, "Yes."))
                return None
            if app.table.session and app.table.session.state != before:
                app.type("undo")
        self.typed += 1
        log.warning("%r was not heard in %d tries, so it is typed.", line, _TRIES)
        return app.type(line)

    def _say(self, playback: Playback, speech: Samples) -> None:
        self._in_the_room = Clip(speech)
        heard = resample(speech, PLAY_RATE, HEAR_RATE)
        for at in range(0, len(heard), BLOCK):
            playback.feed(heard[at : at + BLOCK])


def _alike(heard: Command | None, meant: Command) -> bool:
    """Dictated words stand as they were heard, mistakes and all."""
    if isinstance(heard, Dictated) and isinstance(meant, Dictated):
        return replace(heard, text=meant.text) == meant
    return heard == meant


def run(as_json: bool, output: Path | None) -> None:
    settings = Settings()
    recogniser, synthesise = engines.recogniser(settings), engines.synthesiser(settings)
    characters = troupe.dealt(len(_PITCHES))
    actors = _Actors(synthesise, Terminal(as_json), dict(zip(characters, _PITCHES, strict=True)))
    screenplay = [line.split(": ", 1) for line in (QUICK.folder / "demo.txt").read_text(encoding="utf-8").splitlines()]
    takes = [actors.rehearse(player, line) for player, line in screenplay]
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
        setup = Setup(data, QUICK, list(characters), sheets=characters)
        table, greeting = stack.enter_context(sit_down(setup, settings, str))
        sound_output = SoundOutput(synthesise, settings.wake_word, live=not output)
        stack.callback(sound_output.voice.close)
        app = App(table, actors.show, engines.listener(recogniser, table), sound_output)
        playback = Playback(app, lambda played: write(actors.join(played)))
        app.open(greeting)
        for (player, line), take in zip(screenplay, takes, strict=True):
            actors.perform(app, playback, player, line, take)
        playback.run_out()
    counts = actors.spoken, actors.repeated, actors.confirmed, actors.typed
    log.warning("Commands spoken: %d. Said again: %d. Read back to be sure: %d. Typed in the end: %d.", *counts)
