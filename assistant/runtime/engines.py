"""The best recogniser, transcriber and voice that this machine can get. Each fallback is announced in one line."""

import logging
import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from threading import Event

from assistant.errors import UserError
from assistant.hearing.listener import Listener
from assistant.hearing.scribe import Scribe
from assistant.jobs import Worker
from assistant.language.words import split
from assistant.settings import Settings
from assistant.table.table import Table
from audio import english, models
from audio.models import ModelError
from audio.moonshine import Moonshine
from audio.recogniser import Recogniser
from audio.synthesis import Espeak, Piper, Synthesiser, SynthesisError
from audio.vosk_recogniser import VoskRecogniser

log = logging.getLogger(__name__)

_TRANSCRIBER_NICENESS = 3
"""Just behind the game's thread, and ahead of all other work: someone is waiting."""
_MOST_THREADS = 3


def recogniser(settings: Settings) -> Recogniser:
    chosen = _recogniser()
    _check(settings.wake_word, chosen.knows)
    return chosen


def check_wake_word(settings: Settings) -> None:
    """For a start with no microphone. It fetches nothing, so with no model here a dictionary stands in for one."""
    if settings.wake_word != Settings().wake_word:
        try:
            knows = VoskRecogniser(models.vosk_folder()).knows
        except ModelError:
            knows = english.is_a_word
        _check(settings.wake_word, knows)


def _check(wake_word: str, knows: Callable[[str], bool]) -> None:
    for word in split(wake_word):
        if not knows(word):
            raise UserError(f"The recogniser does not know {word!r}. Set another wake_word in settings.toml.")


def _recogniser() -> Recogniser:
    named = os.environ.get("MAESTRO_VOSK_MODEL")
    if named and not Path(named).is_dir():
        raise UserError(f"MAESTRO_VOSK_MODEL names {named}, which is not a folder.")
    try:
        return VoskRecogniser(Path(named) if named else models.vosk_model())
    except ModelError as error:
        return _stand_in(error)


def listener(recogniser: Recogniser, table: Table, beside_loudspeaker: bool = False) -> Listener:
    """A model's weights are first read here, so this is where a corrupt one shows."""
    live, listening = table.worker.in_background, Event()
    transcribing = Worker(live, _TRANSCRIBER_NICENESS)
    if live:
        transcribing.submit(listening.wait)  # to load the transcriber meanwhile would double the wait for the grammar
    make = partial(Listener, beside_loudspeaker=beside_loudspeaker, scribe=scribe(transcribing), worker=Worker(live))
    try:
        return make(recogniser, table.language)
    except ModelError as error:
        table.hear_with((recogniser := _stand_in(error)).sound)
        return make(recogniser, table.language)
    finally:
        listening.set()


def scribe(worker: Worker | None = None) -> Scribe | None:
    """The model is fetched now, but loaded on the scribe's worker. One core is left to the game."""
    try:
        folder = models.hub_folder(models.MOONSHINE)
    except ModelError as error:
        log.warning("%s Meanwhile only the listed phrases are heard.", error)
        return None
    threads = min(_MOST_THREADS, max(1, len(os.sched_getaffinity(0)) - 1))
    return Scribe(Moonshine(folder, threads), worker)


def _stand_in(error: ModelError) -> Recogniser:
    from audio.sphinx_recogniser import SphinxRecogniser

    log.warning("%s Meanwhile PocketSphinx listens, and needs a quiet room.", error)
    return SphinxRecogniser()


def piper_file() -> Path:
    return Path(os.environ.get("MAESTRO_PIPER_VOICE") or models.piper_model())


def synthesiser(settings: Settings) -> Synthesiser:
    """The voice is fetched now, but loaded when it first speaks, so that listening need not wait for it."""
    try:
        model = piper_file() if settings.sound.voice == "piper" else None
    except ModelError as error:
        log.warning("%s Meanwhile espeak-ng speaks.", error)
        model = None

    @cache
    def loaded() -> Synthesiser:
        try:
            return Piper(model) if model else Espeak()
        except SynthesisError as error:
            log.warning("%s Delete it to have it fetched again. Meanwhile espeak-ng speaks.", error)
            return Espeak()

    return lambda text: loaded()(text)
