"""An evening driven by a recording, which stands in for the microphone and for time."""

from collections.abc import Callable, Iterator

from assistant.hearing.listener import BLOCK
from assistant.runtime.app import App
from audio.files import SoundStream
from audio.pcm import HEAR_RATE, PLAY_RATE, Resampler, Samples, silence

_LAST_WORDS = 3.5
_FINALE = 20.0


def blocks(stream: SoundStream) -> Iterator[Samples]:
    while len(block := stream.read(BLOCK)):
        yield block


class Playback:
    """Feeds the application a block at a time, and passes the time that each took to say."""

    def __init__(self, app: App, loudspeaker: Callable[[Samples], object]):
        self._app = app
        self._loudspeaker = loudspeaker
        self._reference = Resampler(PLAY_RATE, HEAR_RATE)

    def feed(self, block: Samples) -> None:
        app = self._app
        assert app.sound_output
        assert app.listener
        played, speaking = app.sound_output.mixer.render(len(block) * PLAY_RATE // HEAR_RATE)
        self._loudspeaker(played)
        app.listener.played(self._reference(played), speaking)
        app.pass_time(len(block) / HEAR_RATE)
        app.hear(block)

    def wait(self, seconds: float) -> None:
        for _ in range(int(seconds * HEAR_RATE / BLOCK)):
            self.feed(silence(BLOCK))

    def wait_for_the_voice(self) -> None:
        while self._app.speaking:
            self.feed(silence(BLOCK))

    def run_out(self) -> None:
        """Lets the last command be decided and answered, and the winner's song begin."""
        assert self._app.listener
        if self._app.listener.in_utterance:
            self.wait(_LAST_WORDS)
        self.wait_for_the_voice()
        self.wait(_FINALE if self._app.table.over else 0)
