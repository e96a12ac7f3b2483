"""What must not grow: a command's cost with the library or the game's length, and memory with the games opened."""

import shutil
import time
from contextlib import closing
from statistics import median

import soundfile

from assistant.storage.journal import Journal
from bench.endurance import NEW, PLAYERS
from bench.processes import megabytes, scratch
from bench.responses import MOCK_PINS
from tests.rig.ears import sine
from tests.rig.live import Live
from tests.rig.phones import Phone, invitation
from tests.rig.sound_card import SoundCard
from tests.rig.typist import Typist

_USUAL_SONGS, _USUAL_ENTRIES = 200, 150
_NAMES = [
    "Ana", "Ben", "Cleo", "David", "Emma", "Frank", "Grace", "Henry", "Iris", "Jack", "Kate", "Leo", "Mia", "Nora",
    "Oscar", "Paul", "Rose",
]  # fmt: skip


def run() -> None:
    print("\nThe live table, with sound. Each command is timed from typing it to its JSON line.")
    with SoundCard() as card:
        for what, fill, usual in (("songs", _add_songs, _USUAL_SONGS), ("guided entries", _play, _USUAL_ENTRIES)):
            for size, label in ((usual, "Baseline, "), (10 * usual, "")):
                with scratch() as folder:
                    arguments = fill(folder, size)
                    with Live(folder, *arguments, card=card, env=MOCK_PINS) as table:
                        time.sleep(10)  # for the voice to load and the songs to be indexed
                        cost, memory = _command_cost(table), megabytes(table.process.pid)
                print(f"{label}{size} {what}: {cost * 1000:.1f} ms a command, {memory:.0f} MB.", flush=True)
        _open_stored_games(card)


def _command_cost(table: Live) -> float:
    costs = []
    for turn in range(25):
        began = time.monotonic()
        table.type(f"set Otto's desire to {turn % 9 + 1}")
        costs.append(table.arrivals[-1] - began)
        time.sleep(0.2)
    return median(costs)


def _add_songs(folder, count: int) -> tuple[str, ...]:
    (songs := folder / "songs").mkdir()
    soundfile.write(songs / "Vera.wav", sine(220, 2, 8000), 8000)
    for number in range(count - 1):
        shutil.copy(songs / "Vera.wav", songs / f"{_NAMES[number % len(_NAMES)]} in the rain, take {number}.wav")
    return NEW


def _play(folder, entries: int) -> tuple[str, ...]:
    game = Typist(folder, "macguffin", PLAYERS)
    game.say("Vera directs; teach us")
    for turn in range(entries):
        game.say(f"set Otto's desire to {turn % 50}")
    game.stand_up()
    return ()


def _open_stored_games(card: SoundCard, count: int = 15) -> None:
    with scratch() as folder:
        for at in range(count):
            Typist(folder, "macguffin", _NAMES[at : at + 3]).stand_up()
        with closing(Journal(folder)) as journal:
            numbers = [listing.id for listing in journal.games()]
        with Live(folder, card=card, env=MOCK_PINS) as table:
            phone, sizes = Phone(*invitation(table)), []
            time.sleep(10)
            for number in numbers:
                assert phone.post("order", tap=str(number), open={"number": number}).json()["status"] == "done"
                time.sleep(4)
                sizes.append(megabytes(table.process.pid))
    print(f"After opening {count} stored games: {sizes[-1]:.0f} MB. Baseline, after the first two: {sizes[1]:.0f} MB.")
