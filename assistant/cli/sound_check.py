"""The doctor's check of the microphone and loudspeaker: which it finds, the room's level, and the echo."""

import math
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import numpy as np

from assistant.hearing.listener import BLOCK
from assistant.runtime import devices
from assistant.runtime.checkup import chirp_findings, device_finding
from assistant.settings import Settings
from assistant.views.checkup import Finding
from audio import tunes
from audio.device import DeviceError, Loudspeaker, Microphone
from audio.echo import EchoCanceller
from audio.meter import clips
from audio.pcm import HEAR_RATE, PLAY_RATE, Samples, resample, rms

_ECHO_SECONDS = 8
_LOUD_ROOM_DB = -30
_LEAST_REMOVED_DB = 8


def findings(chosen: Settings, data: Path) -> Iterator[Finding]:
    found, microphone = devices.finder(chosen, data), None
    with suppress(DeviceError):  # opening each device will name the cause
        found.settle(afresh=True)
    with ExitStack() as stack:
        try:
            microphone = stack.enter_context(closing(found.microphone()))
            yield device_finding(found, "microphone", f"{microphone.name}, at {microphone.rate:.0f} Hz")
            yield _level(_record(microphone, 2))
        except DeviceError as error:
            yield device_finding(found, "microphone", "", str(error))
        try:
            loudspeaker = stack.enter_context(closing(found.loudspeaker()))
            yield device_finding(found, "loudspeaker", f"{loudspeaker.name}, at {loudspeaker.rate:.0f} Hz")
            yield from chirp_findings(found)
            if microphone:
                yield _echo(microphone, loudspeaker)
        except DeviceError as error:
            yield device_finding(found, "loudspeaker", "", str(error))


def _record(microphone: Microphone, seconds: float) -> Samples:
    blocks: list[Samples] = []
    while sum(map(len, blocks)) < seconds * HEAR_RATE:
        blocks.append(microphone.read())
    return np.concatenate(blocks)


def _level(room: Samples) -> Finding:
    if rms(room) < 1e-5:
        advice = "Unmute it, and raise its gain in alsamixer (F4)."
        return Finding("FAULT", "Level", f"The microphone gives pure silence. {advice}")
    if clips(room):
        return Finding("FAULT", "Level", "The microphone is clipping. Lower its gain in alsamixer (F4).")
    if (decibels := 20 * math.log10(rms(room))) > _LOUD_ROOM_DB:
        advice = "Lower the gain, or move from the noise."
        return Finding("note", "Level", f"The room reads {decibels:.0f} dB, which is loud. {advice}")
    return Finding("ok", "Level", f"The room reads {decibels:.0f} dB, with no clipping.")


def _echo(microphone: Microphone, loudspeaker: Loudspeaker) -> Finding:
    tune = 0.5 * tunes.blues("doctor")[: (_ECHO_SECONDS + 1) * PLAY_RATE]

    def play() -> None:
        with suppress(DeviceError):
            loudspeaker.play(tune)

    microphone.backlog()
    (player := threading.Thread(target=play)).start()
    try:
        heard = _record(microphone, _ECHO_SECONDS)
    finally:
        player.join()
    canceller, played, cleaned = EchoCanceller(), resample(tune, PLAY_RATE, HEAR_RATE), []
    for at in range(0, _ECHO_SECONDS * HEAR_RATE - BLOCK, BLOCK):
        canceller.played(played[at : at + BLOCK])
        cleaned.append(canceller.clean(heard[at : at + BLOCK]))
    if clips(heard):
        return Finding("FAULT", "Echo", "The tune made the microphone clip. Move the two apart, or turn one down.")
    if not canceller.echoing:
        advice = "If you did not either, check the loudspeaker."
        return Finding("note", "Echo", f"The microphone did not hear the tune. {advice}")
    removed = 20 * math.log10(rms(heard[-2 * HEAR_RATE :]) / max(1e-6, rms(np.concatenate(cleaned)[-2 * HEAR_RATE :])))
    if removed < _LEAST_REMOVED_DB:
        advice = "Turn the loudspeaker down, and its effects off."
        return Finding("note", "Echo", f"Only {removed:.0f} dB removed. {advice}")
    return Finding("ok", "Echo", f"{removed:.0f} dB of its own music removed.")
