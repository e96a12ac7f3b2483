"""Runs the transcriber on a worker, with as much effort as this machine can afford."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from statistics import median
from threading import Event
from typing import TypeVar

from assistant.hearing import tuning
from assistant.jobs import Worker
from assistant.language.words import spelled
from audio.pcm import HEAR_RATE, Samples, silence
from audio.recogniser import UNKNOWN
from audio.transcriber import Leaning, Transcriber, Transcript

T = TypeVar("T")

_TRIAL = 3 * HEAR_RATE

Loosely = Callable[[Samples], Sequence[str]]
"""A recogniser's guesses in the usual words. It hears them better in a room, but can hear no others."""


class Scribe:
    """A recording gets full effort on any machine, so that it is always heard the same way."""

    def __init__(
        self, transcriber: Transcriber, worker: Worker | None = None, clock: Callable[[], float] = time.monotonic
    ):
        self._transcriber, self._worker, self._clock = transcriber, worker or Worker(), clock
        self.in_background = self._worker.in_background
        self._paces: deque[float] = deque(maxlen=5)
        """Seconds of work for a second of speech, lately."""
        if self.in_background:
            self._worker.submit(self._warm_up)

    @property
    def breadth(self) -> int:
        pace = median(self._paces) if self._paces else 0.0
        return next((breadth for most, breadth in tuning.BREADTHS if pace <= most), 1)

    @property
    def quick(self) -> bool:
        return self.breadth == tuning.BREADTHS[0][1]

    def transcribe(
        self, sound: Samples, leaning: Leaning, outdated: Event, loosely: Loosely | None = None
    ) -> Future[Sequence[Transcript]]:
        """Setting `outdated` cuts the work short."""
        return self._worker.submit(self._transcribe, sound, leaning, outdated, loosely)

    def first(self, job: Callable[[Samples], T], sound: Samples) -> Future[T]:
        """Other work on a sound, which is done by the time that a transcript asked for after it is."""
        return self._worker.submit(job, sound)

    def _warm_up(self) -> None:
        """Loads the model, and then times it, before anyone has to wait for either."""
        self._transcriber.transcribe(silence(HEAR_RATE), Leaning(), 1)
        self._transcribe(silence(_TRIAL), Leaning(), Event(), None)

    def _transcribe(
        self, sound: Samples, leaning: Leaning, outdated: Event, loosely: Loosely | None
    ) -> Sequence[Transcript]:
        if outdated.is_set():
            return ()
        began = self._clock()
        recognised = [words for words in loosely(sound) if words and UNKNOWN not in words] if loosely else []
        leaning = replace(leaning, sentences=[*dict.fromkeys([*leaning.sentences, *recognised])])
        transcripts = self._transcriber.transcribe(sound, leaning, self.breadth, outdated.is_set)
        if self.in_background and not outdated.is_set():
            self._paces.append((self._clock() - began) * HEAR_RATE / max(len(sound), HEAR_RATE))
        return [replace(each, recognised=spelled(each.text) in recognised) for each in transcripts]
