"""The listening chain of `maestro hear`, on a recording's clock, which runs on while the transcriber works."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache, partial

from assistant.cli import hear
from assistant.games.shelf import GAMES
from assistant.hearing.listener import BLOCK, Listener
from assistant.hearing.scribe import Scribe
from assistant.jobs import Worker
from assistant.language.heard import Heard
from assistant.language.language import Language
from assistant.settings import Settings
from audio import models
from audio.moonshine import Moonshine
from audio.pcm import HEAR_RATE, Samples, silence
from audio.transcriber import Leaning
from audio.vosk_recogniser import VoskRecogniser
from bench.recordings import Recording
from tests.rig import VOSK_MODEL


class OtherCore(Worker):
    """Does each job at once, but keeps its result back until as much of the recording has passed as it took of CPU."""

    def __init__(self) -> None:
        super().__init__()
        self.in_background = True
        self._now = self._free_at = 0.0
        self._results: deque[tuple[float, Callable[[], None]]] = deque()

    def submit(self, job, *arguments):
        began, future = time.thread_time(), Future()
        result = job(*arguments)
        self._free_at = max(self._free_at, self._now) + time.thread_time() - began
        self._results.append((self._free_at, partial(future.set_result, result)))
        return future

    def blocks(self, sound: Samples) -> Iterator[Samples]:
        for at in range(0, len(sound), BLOCK):
            self._now += BLOCK / HEAR_RATE
            while self._results and self._results[0][0] <= self._now:
                self._results.popleft()[1]()
            yield sound[at : at + BLOCK]


@dataclass(frozen=True)
class Hearing:
    """What was made of one recording, each command with the time of its decision."""

    language: Language
    commands: list[tuple[float, Heard]]
    cpu: float


@cache
def recogniser() -> VoskRecogniser:
    return VoskRecogniser(VOSK_MODEL)


@cache
def transcriber() -> Moonshine:
    loaded = Moonshine(models.hub_folder(models.MOONSHINE))
    loaded.transcribe(silence(HEAR_RATE), Leaning(), 1)
    return loaded


def listener(language: Language) -> Listener:
    """One that waits for the transcriber, for measuring what is heard and not when."""
    return Listener(recogniser(), language, scribe=Scribe(transcriber()))


def listen(recording: Recording, game: str = "macguffin", timed: bool = True) -> Hearing:
    """Start-up is left out of the CPU. Unless `timed`, the machine's speed has no bearing on what is heard."""
    core = OtherCore()
    scribe = Scribe(transcriber(), core, time.thread_time) if timed else Scribe(transcriber())
    ears = hear.listener_for(GAMES[game], recording.players, Settings(), recogniser(), scribe)
    played = None if recording.played is None else recording.loudspeaker()
    began = time.process_time()
    commands = [(ears.now, heard) for heard in hear.commands_in(ears, core.blocks(recording.heard), played)]
    return Hearing(ears.language, commands, time.process_time() - began)
