"""Kills, a long evening, and a full shelf."""

import json
import subprocess
import time
from contextlib import closing
from random import Random

import numpy as np

from assistant.games.shelf import GAMES
from assistant.storage.journal import Journal
from assistant.table.grammar import game_language
from audio.pcm import HEAR_RATE
from bench import lines, room, voices
from bench.processes import megabytes, scratch, timed
from tests.rig import MAESTRO, json_lines, maestro
from tests.rig.macguffin import play_to
from tests.rig.speaker import Speakers
from tests.rig.typist import Typist

PLAYERS = ["Mickey", "Vera", "Otto", "Lola"]
NEW = ("--game", "macguffin", "--players", ",".join(PLAYERS))


def kills(times: int = 300) -> None:
    """Each run is fed corrections that count upwards, and must start from the last one that was answered."""
    chance, lost, answered, landed = Random(0), 0, 0, 0
    with scratch() as folder:
        maestro(*NEW, "--data", folder, "--typed")
        for _ in range(times):
            command = [MAESTRO, "--data", folder, "--typed", "--json"]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
                resumed = json.loads(game.stdout.readline())["state"]["players"]["Otto"]["desire"]
                lost += resumed not in (answered, (answered + 1) % 100)
                game.stdin.write("".join(f"set Otto's desire to {(resumed + n) % 100}\n" for n in range(1, 90)))
                game.stdin.flush()
                time.sleep(chance.uniform(0, 0.04))
                game.kill()
                replies = [line for line in game.stdout if line.endswith("\n")]
            answered, landed = (resumed + len(replies)) % 100, landed + len(replies)
    print(f"\n{times} kills amid {landed} answered commands: {lost} lost (baseline: none may be).")


def resume() -> None:
    def resuming(folder) -> float:
        return timed(MAESTRO, "--data", folder, "--typed")[0]

    with scratch() as folder:
        new = timed(MAESTRO, *NEW, "--data", folder / "new", "--typed")[0]
        (full := folder / "full").mkdir()
        play_to(game := Typist(full, "macguffin", PLAYERS), "5").stand_up()
        with closing(Journal(full)) as journal:
            usual = journal.transcript(1)
            for _ in range(1000):
                journal.adopt(usual)
        shelf = resuming(full)
        game = Typist(full, None, ())
        for turn in range(9 * len(usual.entries)):
            game.say(f"set Otto's desire to {turn % 50}")
        game.stand_up()
        print(f"\nA new game starts in {new:.2f} s (baseline). Resuming among 1,000 games: {shelf:.2f} s.", end=" ")
        print(f"A game of {10 * len(usual.entries)} commands: {resuming(full):.2f} s.")


def memory(hours: float = 3) -> None:
    """Narration, with a scene played out every few minutes, and the music on. The baseline is the first half hour."""
    chance, read = Random(0), game_language(GAMES["macguffin"], PLAYERS, "Maestro", {})[0].read
    told = [
        voices.speak(voices.FLITE[n % 3], line) for n, line in enumerate(lines.narration("tuning", PLAYERS, chance))
    ]
    with scratch() as folder:
        assert json_lines(maestro("--quick", 4, "--data", folder, "--typed", "--json"))
        table, sizes = Speakers(read, "--data", folder, "--output", "/dev/null", limit=36000), {}
        while table.seconds < hours * 3600:
            for _ in range(100):
                table.play(np.pad(room.from_a_seat(chance.choice(told), 1), (0, HEAR_RATE)))
            steps = (
                ["start scene", "end scene"]
                if table.state["waiting"]["for"] == "start"
                else ["undo", "what's the score"]
            )
            for line in [*steps, f"{chance.choice(PLAYERS)} wins", "why", "undo"]:
                table.narrate(f"Maestro, {line}")
                table.let_it_speak()
            sizes[table.seconds] = megabytes(table.pid)
        table.leave()
    early = max(size for at, size in sizes.items() if at <= 1800)
    late = max(size for at, size in sizes.items() if at >= max(sizes) - 1800)
    print(f"\nMemory: {early:.0f} MB in the first half hour, {late:.0f} MB in the last of {hours:g} hours", end=" ")
    print(f"({late / early - 1:+.1%}), over {len(table.lines)} replies.")
