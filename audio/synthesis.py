"""Text to sound: Piper, or espeak-ng where Piper cannot be had."""

import io
import json
import subprocess
from pathlib import Path
from typing import Protocol

import numpy as np
import soundfile

from audio import onnx
from audio.pcm import Samples, silence
from plumbing.errors import MaestroError


class SynthesisError(MaestroError):
    """A voice could not be loaded, or could not speak."""


class Synthesiser(Protocol):
    """Says a sentence."""

    def __call__(self, text: str) -> tuple[Samples, int]:
        """The samples and their rate."""


class Piper:
    """A neural voice."""

    def __init__(self, model: Path):
        try:
            from piper import PiperConfig, PiperVoice

            config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_text(encoding="utf-8")))
            session = onnx.session(model)
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise SynthesisError(f"Cannot load the voice {model}: {error}") from error
        self._voice = PiperVoice(session, config)

    def __call__(self, text: str) -> tuple[Samples, int]:
        # Piper reads [[...]] as phonemes, and a name or a title is only ever text.
        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(text.replace("[", " "))]
        return np.concatenate([silence(0), *chunks]).astype(np.float32), self._voice.config.sample_rate


class Espeak:
    """A robotic voice that needs no model."""

    def __init__(self, voice: str = "en-us", pitch: int = 30, speed: int = 160):
        self._command = ["espeak-ng", "-v", voice, "-p", str(pitch), "-s", str(speed), "-b", "1", "--stdout"]

    def __call__(self, text: str) -> tuple[Samples, int]:
        try:
            line = text.replace("[", " ").encode(errors="replace")
            wav = subprocess.run(self._command, input=line, capture_output=True, check=True, timeout=30).stdout
            samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
        except (OSError, subprocess.SubprocessError, soundfile.LibsndfileError) as error:
            raise SynthesisError(f"espeak-ng failed: {error}") from error
        return samples, rate


def mime(text: str) -> tuple[Samples, int]:
    """Silence as long as the words would take, for when nobody will hear them."""
    return silence(len(text) * 480), 8000
