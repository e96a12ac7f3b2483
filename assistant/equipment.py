"""The best recogniser and voice that this machine can get. Each fallback is announced in one line."""

import logging
import os
from pathlib import Path

from assistant.errors import UserError
from assistant.language.words import split
from assistant.settings import Settings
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
    if named := os.environ.get("MAESTRO_VOSK_MODEL"):
        try:
            return VoskRecogniser(Path(named))
        except ModelError as error:
            raise UserError(f"MAESTRO_VOSK_MODEL: {error}") from error
    try:
        return VoskRecogniser(models.vosk_model())
    except ModelError as error:
        from audio.sphinx_recogniser import SphinxRecogniser

        log.warning("%s Meanwhile PocketSphinx listens, and needs a quiet room.", error)
        return SphinxRecogniser()


def synthesiser(settings: Settings) -> Synthesiser:
    if settings.sound.voice == "piper":
        named = os.environ.get("MAESTRO_PIPER_VOICE")
        try:
            return Piper(Path(named) if named else models.piper_model())
        except (ModelError, SynthesisError) as error:
            log.warning("%s Meanwhile espeak-ng speaks.", error)
    return Espeak()
