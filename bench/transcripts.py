"""Prints the transcript of each recording named, so that bench/arm64 can compare two machines."""

import sys

import soundfile

from audio import models
from audio.moonshine import Moonshine
from audio.transcriber import Leaning

transcriber = Moonshine(models.hub_folder(models.MOONSHINE))
for path in sys.argv[1:]:
    sound = soundfile.read(path, dtype="float32")[0]
    print(transcriber.transcribe(sound, Leaning("Maestro,", ("Vera", "Otto")), 2)[0].text, flush=True)
