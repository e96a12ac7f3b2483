"""MIDI to sound, with pygame. It takes over the process's SDL mixer and holds the whole song, so run it apart."""

import io
import os
from pathlib import Path

import numpy as np
import soundfile

from audio.files import SoundFileError

_RATE = 44_100
_SOUNDFONTS = ("/usr/share/sounds/sf2/default-GM.sf2", "/usr/share/sounds/sf2/TimGM6mb.sf2")


def render(midi: bytes, to: Path) -> None:
    font = os.environ.get("MAESTRO_SOUNDFONT") or next(filter(os.path.exists, _SOUNDFONTS), None)
    if not font:
        raise SoundFileError("Playing a score needs a SoundFont: sudo apt install timgm6mb-soundfont")
    os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame

    try:
        pygame.mixer.init(_RATE, -16, 2, allowedchanges=0)
        pygame.mixer.set_soundfont(font)
        sound = np.frombuffer(pygame.mixer.Sound(io.BytesIO(midi)).get_raw(), np.int16).reshape(-1, 2)
    except pygame.error as error:
        raise SoundFileError(f"Cannot play the MIDI with {font}: {error}.") from error
    heard = np.flatnonzero(np.abs(sound[:, 0]) > 8)
    if not len(heard):
        raise SoundFileError("The score makes no sound.")
    soundfile.write(to, sound[heard[0] : heard[-1]].mean(axis=1, dtype=np.float32) / 32768, _RATE, format="FLAC")
