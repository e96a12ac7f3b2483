"""`maestro doctor`: checks the machine at hand, and says how to mend each fault."""

import math
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from assistant import settings
from assistant.cli import microphone_test
from assistant.errors import UserError
from assistant.hearing.listener import BLOCK, Listener
from assistant.runtime import engines
from assistant.settings import Settings
from audio import models, tunes
from audio.device import PLAY_BLOCK, DeviceError, Loudspeaker, Microphone
from audio.echo import EchoCanceller
from audio.models import ModelError
from audio.pcm import HEAR_RATE, PLAY_RATE, Samples, resample, rms
from audio.synthesis import Espeak, Piper, SynthesisError
from audio.vosk_recogniser import VoskRecogniser
from hardware.panel import Panel, on_a_pi

Finding = tuple[Literal["ok", "note", "FAULT"], str, str]

_ECHO_SECONDS = 8
_LEAST_FREE = 100_000_000
_SENTENCE = "Maestro, start the scene. The rain came down on the city all night."


def run(data: Path, listen: bool) -> bool:
    """Whether all is well."""
    well = True
    try:
        chosen = settings.load(data)
    except UserError as error:
        chosen, well = Settings(), False
        print(f"FAULT Settings: {error}")
    for check in (_sound, _hearing, _voice, _pins, partial(_disk, data)):
        for verdict, part, words in check(chosen):
            print(f"{verdict:5} {part}: {words}", flush=True)
            well &= verdict != "FAULT"
    if listen:
        return microphone_test.run(chosen) and well
    print("To test it with your own voice: maestro doctor --listen")
    return well


def _sound(chosen: Settings) -> Iterator[Finding]:
    advice = "Plug one in, stop any running Maestro, or name one under [sound] in settings.toml."
    with ExitStack() as stack:
        microphone = loudspeaker = None
        try:
            microphone = stack.enter_context(closing(Microphone(chosen.sound.microphone)))
            yield "ok", "Microphone", f"{microphone.name}, at {microphone.rate:.0f} Hz. All: {microphone.others}."
            yield _level(_record(microphone, 2))
        except DeviceError as error:
            yield "FAULT", "Microphone", f"{error} {advice}"
        try:
            loudspeaker = stack.enter_context(closing(Loudspeaker(chosen.sound.loudspeaker)))
            yield "ok", "Loudspeaker", f"{loudspeaker.name}, at {loudspeaker.rate:.0f} Hz. All: {loudspeaker.others}."
            if microphone:
                yield _echo(microphone, loudspeaker)
        except DeviceError as error:
            yield "FAULT", "Loudspeaker", f"{error} {advice}"


def _record(microphone: Microphone, seconds: float) -> Samples:
    blocks: list[Samples] = []
    while sum(map(len, blocks)) < seconds * HEAR_RATE:
        blocks.append(microphone.read())
    return np.concatenate(blocks)


def _clips(sound: Samples) -> bool:
    return bool((np.abs(sound) > 0.98).mean() > 0.001)


def _level(room: Samples) -> Finding:
    if rms(room) < 1e-5:
        return "FAULT", "Level", "The microphone gives pure silence. Unmute it, and raise its gain in alsamixer (F4)."
    if _clips(room):
        return "FAULT", "Level", "The microphone is clipping. Lower its gain in alsamixer (F4)."
    decibels = 20 * math.log10(rms(room))
    if decibels > -30:
        return (
            "note",
            "Level",
            f"The room reads {decibels:.0f} dB, which is loud. Lower the gain, or move from the noise.",
        )
    return "ok", "Level", f"The room reads {decibels:.0f} dB, with no clipping."


def _echo(microphone: Microphone, loudspeaker: Loudspeaker) -> Finding:
    tune = 0.5 * tunes.blues("doctor")[: (_ECHO_SECONDS + 1) * PLAY_RATE]

    def play() -> None:
        with suppress(DeviceError):
            for at in range(0, len(tune), PLAY_BLOCK):
                loudspeaker.write(tune[at : at + PLAY_BLOCK])

    microphone.read()  # what it has heard meanwhile
    (player := threading.Thread(target=play)).start()
    try:
        heard = _record(microphone, _ECHO_SECONDS)
    finally:
        player.join()
    canceller, played, cleaned = EchoCanceller(), resample(tune, PLAY_RATE, HEAR_RATE), []
    for at in range(0, _ECHO_SECONDS * HEAR_RATE - BLOCK, BLOCK):
        canceller.played(played[at : at + BLOCK])
        cleaned.append(canceller.clean(heard[at : at + BLOCK]))
    if _clips(heard):
        return "FAULT", "Echo", "The tune made the microphone clip. Move the two apart, or turn one down."
    if not canceller.echoing:
        return "note", "Echo", "The microphone did not hear the tune. If you did not either, check the loudspeaker."
    removed = 20 * math.log10(rms(heard[-2 * HEAR_RATE :]) / max(1e-6, rms(np.concatenate(cleaned)[-2 * HEAR_RATE :])))
    if removed < 8:
        return "note", "Echo", f"Only {removed:.0f} dB removed. Turn the loudspeaker down, and its effects off."
    return "ok", "Echo", f"{removed:.0f} dB of its own music removed."


def _hearing(chosen: Settings) -> Iterator[Finding]:
    try:
        folder = Path(os.environ.get("MAESTRO_VOSK_MODEL") or models.vosk_model())
        listener = Listener(VoskRecogniser(folder), microphone_test.language(chosen))
        yield "ok", "Vosk model", str(folder)
        speech = resample(*Espeak()(_SENTENCE), HEAR_RATE)
    except ModelError as error:
        yield "FAULT", "Vosk model", str(error)
    except SynthesisError as error:
        yield "FAULT", "espeak-ng", f"{error} To mend: sudo apt install espeak-ng"
    else:
        yield _speed("Listening speed", lambda: (listener.feed(speech), len(speech) / HEAR_RATE)[1], 0.8)


def _voice(chosen: Settings) -> Iterator[Finding]:
    if chosen.sound.voice != "piper":
        return
    try:
        speak = Piper(path := engines.piper_file())
    except (ModelError, SynthesisError) as error:
        yield "FAULT", "Piper voice", str(error)
    else:
        yield "ok", "Piper voice", str(path)
        yield _speed("Speaking speed", lambda: len((said := speak(_SENTENCE))[0]) / said[1], 1.5)


def _speed(part: str, work: Callable[[], float], slowest: float) -> Finding:
    began = time.monotonic()
    seconds = work()
    ratio = (time.monotonic() - began) / seconds
    advice = ' Too slow: check the power supply and cooling, or set voice = "espeak".' * (ratio > slowest)
    return "FAULT" if advice else "ok", part, f"{ratio:.2f} s for each second of speech.{advice}"


def _pins(chosen: Settings) -> Iterator[Finding]:
    with closing(Panel(chosen.pins, lambda _: None)) as panel:
        for fault in panel.faults:
            yield "FAULT", "Pins", f"{fault} Stop any running Maestro, or change it under [pins] in settings.toml."
        if panel.fitted:
            for colour in ("green", "amber", "red", None):
                panel.show(colour, listening=colour is None)
                panel.beep([(880, 0.05)])
                time.sleep(0.3)
            yield "ok", "Pins", "Each light should have lit, with a beep. If not, see docs/appliance.md for the wiring."
        elif not on_a_pi():
            yield (
                "note",
                "Pins",
                "This is not a Raspberry Pi, so there is no buzzer, light or button. The game needs none.",
            )


def _disk(data: Path, _: Settings) -> Iterator[Finding]:
    try:
        data.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data, buffering=0) as file:
            began = time.monotonic()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            took = time.monotonic() - began
    except OSError as error:
        yield "FAULT", "Disk", f"Cannot write in {data}: {error.strerror}. Free some space, or pass another --data."
        return
    free = shutil.disk_usage(data).free
    advice = " Remove some songs." * (free < _LEAST_FREE)
    yield (
        "FAULT" if advice else "ok",
        "Disk",
        f"{data} has {free // 10**6} MB free, and saves in {took * 1000:.0f} ms.{advice}",
    )
