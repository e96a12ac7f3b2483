"""The baseline: the recipe in Vosk's examples. A phrase list, [unk], its endpointer, and a whole-utterance match."""

import json
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import vosk

from assistant.language.language import Language
from audio.pcm import HEAR_RATE, Samples, to_int16
from bench.recordings import Recording
from bench.scoring import Decision, Tally
from tests.rig import VOSK_MODEL

SENTENCES = 3000
"""How many samples of the language make its phrase list."""
_BLOCK = 4000


@cache
def _model(folder: Path) -> vosk.Model:
    vosk.SetLogLevel(-2)
    return vosk.Model(str(folder))


def listen(model: Path, phrases: Iterable[str] | None, heard: Samples) -> tuple[list[tuple[float, str]], float]:
    """Each utterance with the time of its decision, and the CPU seconds spent decoding. No phrases, no grammar."""
    grammar = () if phrases is None else (json.dumps([*phrases, "[unk]"]),)
    recogniser = vosk.KaldiRecognizer(_model(model), HEAR_RATE, *grammar)
    data, results, began = to_int16(heard), [], time.process_time()
    for at in range(0, len(data), _BLOCK):
        if recogniser.AcceptWaveform(data[at : at + _BLOCK].tobytes()):
            results.append(((at + _BLOCK) / HEAR_RATE, json.loads(recogniser.Result())["text"]))
    results.append((len(data) / HEAR_RATE, json.loads(recogniser.FinalResult())["text"]))
    return [result for result in results if result[1]], time.process_time() - began


def mark(recording: Recording, sentences: Iterable[str], language: Language, tally: Tally) -> None:
    """For answers, which have no wake word."""
    found, cpu = listen(VOSK_MODEL, sorted(sentences), recording.heard)
    decisions = [Decision(at, command) for at, text in found if (command := language.read(text))]
    tally.mark(recording, [language.read(each.text) for each in recording.spoken], decisions, cpu)
