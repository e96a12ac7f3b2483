"""Synthetic players. What they say is kept in .cache, since synthesis is the slow part of every run."""

import hashlib
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from audio import models
from audio.pcm import HEAR_RATE, Samples, resample
from audio.synthesis import Piper

CACHE = Path(__file__).parent.parent / ".cache"

FLITE = ("slt", "rms", "awb", "kal16")
"""These say a line the same way every time, so the tests use them."""

_PIPER = {
    "john": models.JOHN,
    "ljspeech": models.piper_voice(
        "en_US-ljspeech-medium",
        (63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        (4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
    "cori": models.piper_voice(
        "en_GB-cori-high",
        (114_219_352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
        (4963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
    ),
}
ALL = (*FLITE, "hts", *_PIPER)


def speak(voice: str, text: str, speed: float = 1.0) -> Samples:
    """At 16 kHz, trimmed of silence. `speed` shifts pitch and pace together, which makes another person."""
    kept = CACHE / "speech" / voice / f"{hashlib.sha256(text.encode()).hexdigest()[:20]}.flac"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        samples = resample(*_synthesise(voice, text), HEAR_RATE)
        partial = kept.with_suffix(f".{os.getpid()}.flac")
        soundfile.write(partial, trimmed(samples * (0.8 / np.abs(samples).max())), HEAR_RATE)
        partial.replace(kept)
    return resample(soundfile.read(kept, dtype="float32")[0], HEAR_RATE * speed, HEAR_RATE)


def trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
    return samples[max(0, loud[0] - 160) : loud[-1] + 160]


@cache
def _piper(voice: str) -> Piper:
    return Piper(models.piper_model(_PIPER[voice]))


def _synthesise(voice: str, text: str) -> tuple[Samples, int]:
    if voice in _PIPER:
        return _piper(voice)(text)
    with tempfile.NamedTemporaryFile(suffix=".wav") as wav:
        if voice == "hts":
            command = ["text2wave", "-eval", "(voice_cmu_us_slt_arctic_hts)", "-o", wav.name]
        else:
            command = ["flite", "-voice", voice, "-t", text, "-o", wav.name]
        subprocess.run(command, input=text.encode(), check=True)
        return soundfile.read(wav.name, dtype="float32")
