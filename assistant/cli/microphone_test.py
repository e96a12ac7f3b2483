"""`maestro doctor --listen`: the owner reads ten commands, and learns how well this microphone hears them."""

from contextlib import closing
from pathlib import Path
from statistics import median

from assistant.games.shelf import QUICK
from assistant.hearing.listener import Listener
from assistant.language.language import Language
from assistant.runtime import devices, engines
from assistant.settings import Settings
from assistant.table.grammar import game_language
from audio.device import Microphone
from audio.pcm import HEAR_RATE, Samples, rms

COMMANDS = (
    "start scene",
    "burn staccato",
    "what's the score",
    "Vera, line five, asset",
    "two more minutes",
    "Otto, space two, two flats on Vera",
    "next stop Lisbon, staff three",
    "undo",
    "play Vera's song",
    "start showdown",
)
_PATIENCE = 10.0
_GOOD_ENOUGH = 8


def language(settings: Settings) -> Language:
    return game_language(QUICK, ["Vera", "Otto"], settings.wake_word, {})[0]


def run(settings: Settings, data: Path | None = None) -> bool:
    listener = Listener(engines.recogniser(settings), language(settings))
    delays = []
    with closing(devices.finder(settings, data).microphone()) as microphone:
        for command in COMMANDS:
            print(f"Say: “{settings.wake_word}, {command}”", flush=True)
            delay, remark = _hear(listener, microphone, command)
            print(f"     {remark}")
            delays += [] if delay is None else [delay]
    speed = f", {median(delays):.2f} s after you finished" if delays else ""
    print(f"Understood {len(delays)} of {len(COMMANDS)}{speed}.")
    if len(delays) < _GOOD_ENOUGH:
        print("Put the microphone in the middle of the table, on something soft, and away from the loudspeaker.")
    return len(delays) >= _GOOD_ENOUGH


def _hear(listener: Listener, microphone: Microphone, command: str) -> tuple[float | None, str]:
    blocks: list[Samples] = []
    while sum(map(len, blocks)) < _PATIENCE * HEAR_RATE:
        blocks.append(microphone.read())
        for heard in listener.feed(blocks[-1]):
            if heard.woken and heard.sure and heard.command == listener.language.read(command):
                return _quiet_for(blocks), "Understood."
            if heard.woken:
                return None, f"I heard “{heard.text}”{'' if heard.sure else ', and was unsure'}."
    return None, "I heard no command."


def _quiet_for(blocks: list[Samples]) -> float:
    loudest = max(map(rms, blocks))
    last = max(at for at, block in enumerate(blocks) if rms(block) >= loudest / 8)
    return sum(map(len, blocks[last + 1 :])) / HEAR_RATE
