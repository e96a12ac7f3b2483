"""The assistant's voice: sentence by sentence, remembered, and made ready ahead of need."""

import logging
import os
import re
import threading
from collections import OrderedDict, deque
from collections.abc import Iterable

import numpy as np

from audio.memory import give_back
from audio.mixer import Mixer
from audio.pcm import PLAY_RATE, Samples, resample, silence
from audio.synthesis import Synthesiser, SynthesisError

log = logging.getLogger(__name__)

_REMEMBERED_BYTES = 12_000_000
_GAP = silence(PLAY_RATE // 5)


class Voice:
    """Unless `in_background`, `say` returns with the whole speech in the mixer, as a recording needs."""

    def __init__(self, synthesise: Synthesiser, mixer: Mixer, in_background: bool):
        self._synthesise = synthesise
        self._mixer = mixer
        self._in_background = in_background
        self._known: OrderedDict[str, tuple[Samples, int]] = OrderedDict()
        self._to_say: deque[str] = deque()
        self._to_prepare: deque[str] = deque()
        self._changed = threading.Condition()
        self._closed = False
        self._worker = threading.Thread(target=self._work, name="voice", daemon=True)
        if in_background:
            self._worker.start()

    @property
    def busy(self) -> bool:
        with self._changed:
            return bool(self._to_say) or self._mixer.speaking

    def say(self, text: str) -> None:
        with self._changed:
            self._to_say += _sentences(text)
            self._pass_on()
            self._changed.notify()
        while self._to_say and not self._in_background:
            self._learn(self._to_say[0])

    def prepare(self, texts: Iterable[str]) -> None:
        """These may be said soon, the first soonest."""
        if self._in_background:
            speeches = [_sentences(text) for text in texts]
            # Every opening sentence comes first: the rest can be made while that one is spoken.
            wanted = [s for speech in speeches for s in speech[:1]] + [s for speech in speeches for s in speech[1:]]
            with self._changed:
                self._to_prepare = deque(list(dict.fromkeys([*wanted, *self._to_prepare]))[:40])
                self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._to_say.clear()
            self._mixer.hush()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._in_background:
            self._worker.join()  # onnxruntime aborts the process if it exits in mid-sentence

    def _work(self) -> None:
        os.nice(10)  # on Linux, this thread alone: listening and the music come first
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._to_say or self._to_prepare)
                if self._closed:
                    return
                sentence = self._to_say[0] if self._to_say else self._to_prepare.popleft()
            if sentence not in self._known:
                self._learn(sentence)

    def _learn(self, sentence: str) -> None:
        try:
            samples, rate = self._synthesise(sentence)
        except SynthesisError as error:
            log.warning("%s", error)
            samples, rate = silence(0), PLAY_RATE
        with self._changed:
            self._known[sentence] = _trimmed(samples, rate), rate
            self._pass_on()
            while sum(known.nbytes for known, _ in self._known.values()) > _REMEMBERED_BYTES:
                self._known.popitem(last=False)
        give_back()

    def _pass_on(self) -> None:
        while self._to_say and self._to_say[0] in self._known:
            sentence = self._to_say.popleft()
            self._known.move_to_end(sentence)
            self._mixer.speak(resample(*self._known[sentence], PLAY_RATE))
            if self._to_say:
                self._mixer.speak(_GAP)


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.?!:;])\s+", text) if sentence]


def _trimmed(samples: Samples, rate: int) -> Samples:
    """Silence before a sentence delays the reply, and silence after it delays the players' answer."""
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[max(0, loud[0] - rate // 200) : loud[-1] + rate // 25] if len(loud) else samples
