"""The doctor runs each model on one sentence, which shows that it is whole and how fast this machine is."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

import numpy as np

from assistant.cli import microphone_test
from assistant.hearing.listener import Listener
from assistant.settings import Settings
from assistant.views.checkup import Finding
from audio import models
from audio.models import ModelError
from audio.moonshine import Moonshine
from audio.pcm import HEAR_RATE, Samples, resample
from audio.synthesis import Espeak, Piper, SynthesisError
from audio.transcriber import Leaning
from audio.vosk_recogniser import VoskRecogniser

T = TypeVar("T")

_SENTENCE = "Maestro, start the scene. The rain came down on the city all night."
_COOLING = "Check the power supply and cooling"


def findings(chosen: Settings, thorough: bool = False) -> Iterator[Finding]:
    """A missing model has been reported already. Dictation, which is slow to load, is timed only when `thorough`."""
    try:
        speech = np.pad(resample(*Espeak()(_SENTENCE), HEAR_RATE), HEAR_RATE // 4)
    except SynthesisError as error:
        yield Finding("FAULT", "espeak-ng", f"{error} To mend: sudo apt install espeak-ng")
        return
    checks: dict[str, Callable[[], Finding]] = {"Vosk": partial(_listening, chosen, speech)}
    if thorough:
        checks["Moonshine"] = partial(_dictation, speech)
    if chosen.sound.voice == "piper":
        checks["Piper"] = _speaking
    for model in models.missing():
        checks.pop(model.name, None)
    for name, check in checks.items():
        try:
            yield check()
        except (ModelError, SynthesisError) as error:
            yield Finding("FAULT", f"{name} model", str(error))


def _listening(chosen: Settings, speech: Samples) -> Finding:
    language = microphone_test.language(chosen)
    listener, loading = _timed(lambda: Listener(VoskRecogniser(models.chosen_vosk_model()), language))
    ratio = _timed(lambda: listener.feed(speech))[1] * HEAR_RATE / len(speech)
    if ratio > 0.8:
        return Finding("FAULT", "Listening speed", f"{_speed(ratio, loading)} It will fall behind. {_COOLING}.")
    return Finding("ok", "Listening speed", _speed(ratio, loading))


def _dictation(speech: Samples) -> Finding:
    transcriber = Moonshine(models.hub_folder(models.MOONSHINE))
    loading = _timed(lambda: transcriber.transcribe(speech[: HEAR_RATE // 2], Leaning(), 1))[1]
    heard, seconds = _timed(lambda: transcriber.transcribe(speech, Leaning(), 4))
    ratio = seconds * HEAR_RATE / len(speech)
    words = f"{_speed(ratio, loading)} Of a test sentence it made “{heard[0].text if heard else ''}”"
    if ratio > 2:
        return Finding("note", "Dictation speed", f"{words} {_COOLING}.")
    return Finding("ok", "Dictation speed", words)


def _speaking() -> Finding:
    speak, loading = _timed(lambda: Piper(models.chosen_piper_model()))
    (said, rate), seconds = _timed(lambda: speak(_SENTENCE))
    ratio = seconds * rate / len(said)
    if ratio > 1.5:
        return Finding("note", "Speaking speed", f'{_speed(ratio, loading)} {_COOLING}, or set voice = "espeak".')
    return Finding("ok", "Speaking speed", _speed(ratio, loading))


def _speed(ratio: float, loading: float) -> str:
    return f"{ratio:.2f} s for each second of speech, after {loading:.1f} s to load."


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.monotonic()
    return work(), time.monotonic() - began
