"""`maestro play --input`: a recording stands in for the microphone and for time."""

from contextlib import ExitStack, closing
from pathlib import Path

from assistant import settings
from assistant.cli.play import Setup, sit_down
from assistant.runtime import engines
from assistant.runtime.app import App, showing
from assistant.runtime.replay import Playback, blocks
from assistant.runtime.sound_output import SoundOutput
from assistant.views.terminal import Terminal
from audio.files import SoundStream, create_wav
from audio.pcm import HEAR_RATE, PLAY_RATE
from audio.synthesis import mime


def recorded(setup: Setup, recording: Path, output: Path | None) -> None:
    chosen = settings.load(setup.data)
    with ExitStack() as stack:
        microphone = stack.enter_context(closing(SoundStream(recording, HEAR_RATE)))
        recogniser = engines.recogniser(chosen)
        loudspeaker = stack.enter_context(create_wav(output, PLAY_RATE)).write if output else len
        sound_output = SoundOutput(engines.synthesiser(chosen) if output else mime, chosen.wake_word, live=False)
        table, greeting = stack.enter_context(sit_down(setup, chosen, recogniser.sound))
        app = App(table, showing(Terminal(setup.as_json).show), engines.listener(recogniser, table), sound_output)
        app.open(greeting)
        playback = Playback(app, loudspeaker)
        for block in blocks(microphone):
            playback.feed(block)
        playback.run_out()
