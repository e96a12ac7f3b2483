"""Spoken lists of players, through the whole listening chain, with one correction where a list comes out wrong.

python -m bench.rosters [tuning] [--count N]
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random

from assistant.hearing.listener import BLOCK, Listener
from assistant.language.roster import first_names
from assistant.language.words import listed, spelled
from assistant.runtime import engines
from assistant.table import lobby
from audio.pcm import HEAR_RATE
from audio.vosk_recogniser import VoskRecogniser
from bench import room, voices
from tests.rig import VOSK_MODEL
from tests.rig.typist import Typist

_UNLISTED = {
    "tuning": "Anika Bronwyn Darius Farida Hamish Imogen Kenji Leila Marisol Nikhil Rowan Soren Tamsin Yusuf",
    "reporting": "Amara Callum Dimitri Esme Gideon Hiroshi Jamal Keisha Lorenzo Mateo Nalini Petra Sanjay Zara",
}
_SHARE_UNLISTED = 0.15
_VOICES = ("slt", "rms", "awb", "john", "ljspeech")

Sound = Callable[[str], str | None]
Same = Callable[[str, str], bool]


def roster(half: str, chance: Random) -> list[str]:
    size, unlisted = chance.randint(2, 6), _UNLISTED[half].split()
    choices = zip(chance.sample(first_names(), size), chance.sample(unlisted, size), strict=True)
    return [other if chance.random() < _SHARE_UNLISTED else name for name, other in choices]


def correction(meant: Sequence[str], seated: Sequence[str], same: Same) -> str:
    """What a player would say on hearing `seated` read back."""
    slips = [(name, slip) for name, slip in zip(meant, seated, strict=False) if not same(name, slip)]
    if len(seated) == len(meant) and len(slips) == 1:
        name, slip = slips[0]
        return f"Change {slip} to {name}." if name in first_names() else _spelling(name)
    return f"No, I said {listed(meant)}." if seated else f"{listed(meant)}."


def _spelling(name: str) -> str:
    return f"It's spelled {', '.join(name.upper())}."


@cache
def _as_read_back(name: str) -> bytes:
    """Piper takes its phonemes from espeak-ng."""
    return subprocess.run(["espeak-ng", "-q", "-x", "-v", "en-us"], input=name.encode(), capture_output=True).stdout


def outcome(meant: list[str], seed: int, listener: Listener, sound_of: Sound, same: Same, show: bool) -> str:
    def say(text: str) -> list[str]:
        speech = room.from_a_seat(voices.speak(_VOICES[seed % len(_VOICES)], text), seed, 0)
        sound = room.hiss(len(speech) + 5 * HEAR_RATE, seed)
        room.lay(sound, speech, 0.8)
        for at in range(0, len(sound), BLOCK):
            game.app.hear(sound[at : at + BLOCK])
        if show:
            print(f"  {text} | heard {game.app.latest.heard} | {game.app.latest.said}", flush=True)
        return list(game.state["players"])

    def is_right(seated: list[str]) -> bool:
        return len(seated) == len(meant) and all(map(same, meant, seated))

    def singly() -> str:
        """Maestro has asked for the names one by one. One of them may be spelled."""
        corrections = 0
        for count, name in enumerate(meant, 1):
            seated = say(f"{name}.")
            if len(seated) != count or not same(name, seated[-1]):
                corrections += 1
                say(_spelling(name) if len(seated) == count else f"{', '.join(name.upper())}.")
        return "right, one at a time" if corrections <= 1 and is_right(list(game.state["players"])) else "wrong"

    with tempfile.TemporaryDirectory() as folder:
        game = Typist(Path(folder), None, (), sound=sound_of)
        game.app.listener = listener
        game.say("MacGuffin")
        found, seated = "right at once", say(f"{listed(meant)}.")
        if game.table.lobby.one_at_a_time:
            found = singly()
        elif not is_right(seated):
            found = "right after one correction" if is_right(say(correction(meant, seated, same))) else "wrong"
        game.stand_up()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.rosters")
    parser.add_argument("half", nargs="?", default="reporting", choices=_UNLISTED)
    parser.add_argument("--count", type=int, default=60)
    asked = parser.parse_args()
    recogniser, chance = VoskRecogniser(VOSK_MODEL), Random(asked.half)
    listener = Listener(recogniser, lobby.language("Maestro"), scribe=engines.scribe())

    def same(one: str, other: str) -> bool:
        """Sara is Sarah, to the ear: by the dictionary, or as the voice would read it back."""
        sounds = [recogniser.sound(spelled(name)) or spelled(name) for name in (one, other)]
        return sounds[0] == sounds[1] or _as_read_back(one) == _as_read_back(other)

    counts = {"All names on the recogniser's list": Counter[str](), "With a name that is not": Counter[str]()}
    for seed in range(asked.count):
        names = roster(asked.half, chance)
        tally = list(counts.values())[not set(names) <= set(first_names())]
        tally[outcome(names, seed, listener, recogniser.sound, same, asked.half == "tuning")] += 1
    for title, tally in counts.items():
        print(f"{title}, {tally.total()}: " + ", ".join(f"{what} {count}" for what, count in tally.most_common()))


if __name__ == "__main__":
    main()
