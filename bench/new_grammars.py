"""What a change of game costs the listener: time on the game's thread, and memory that is not given back."""

import os
import time

from assistant.games.shelf import GAMES
from assistant.hearing.listener import BLOCK, Listener
from assistant.hearing.scribe import Scribe
from assistant.jobs import Worker
from assistant.language.roster import first_names
from assistant.table.grammar import game_language
from audio.pcm import silence
from bench import chain
from bench.processes import megabytes

_GAMES = 15


def run() -> None:
    def language(number: int):
        game = [*GAMES.values()][number % len(GAMES)]
        return game_language(game, first_names()[4 * number :][:4], "Maestro", {})[0]

    def wait() -> None:
        worker.submit(int).result()

    worker, stalls = Worker(in_background=True, niceness=0), []
    listener = Listener(chain.recogniser(), language(0), scribe=Scribe(chain.transcriber()), worker=worker)
    wait()
    before, began = megabytes(os.getpid(), "VmRSS"), time.process_time()
    for number in range(1, _GAMES + 1):
        wanted, asked = language(number), time.thread_time()
        listener.use(wanted)
        wait()
        listener.feed(silence(BLOCK))
        stalls.append(time.thread_time() - asked)
        wait()
    each, after = (time.process_time() - began) / _GAMES, megabytes(os.getpid(), "VmRSS")
    print(f"\n{_GAMES} grammars: {each:.1f} s of CPU each, at most {max(stalls) * 1000:.0f} ms on the game's thread.")
    print(f"Memory with both engines: {before:.0f} MB before, {after:.0f} MB after.")
