"""The best recogniser and voice that this machine can get. Each fallback is announced in one line."""

import logging
import os
from functools import cache
from pathlib import Path

from assistant.errors import UserError
from assistant.hearing.listener import Listener
from assistant.language.words import split
from assistant.settings import Settings
from assistant.table.table import Table
from audio import models
from audio.models import ModelError
from audio.recogniser import Recogniser
from audio.synthesis import Espeak, Piper, Synthesiser, SynthesisError
from audio.vosk_recogniser import VoskRecogniser

log = logging.getLogger(__name__)


def recogniser(settings: Settings) -> Recogniser:
    chosen = _recogniser()
    for word in split(settings.wake_word):
        if not chosen.knows(word):
            raise UserError(f"The recogniser does not know {word!r}. Set another wake_word in settings.toml.")
    return chosen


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
    try:
        return Listener(recogniser, table.language, beside_loudspeaker)
    except ModelError as error:
        table.hear_with((recogniser := _stand_in(error)).sound)
        return Listener(recogniser, table.language, beside_loudspeaker)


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
