"""Talk that is meant for nobody but the table: through a running scene, and through a roll call."""

import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import soundfile

from assistant.hearing.listener import BLOCK
from assistant.language.words import spelled
from assistant.table.dialogue import Response
from audio.pcm import Samples
from bench import chain, lines, recordings, stock, voices
from tests.rig import SHARED, VOSK_MODEL
from tests.rig.typist import Typist

_CAST = tuple(voice for voice in voices.ALL if voice != "cori")  # too slow to make hours of
_ONE_PART_IN = 6
CPU = "milliseconds"


def run(half: str, minutes: float) -> None:
    real = tuple(voices.trimmed(soundfile.read(p, dtype="float32")[0]) for p in sorted(SHARED.glob("voices/[0-9]*")))
    if not real:
        print("../shared/voices is absent, so no real voices are mixed in.")
    tables = range(len(lines.ROSTERS[half]))
    scene, roll_call, theirs = Counter[str](), Counter[str](), Counter[str]()
    for table in tables:
        recording = recordings.story(half, table, minutes / len(tables), _CAST, real)
        scene += reactions(recording, calling=False)
        part = replace(recording, heard=recording.heard[: len(recording.heard) // _ONE_PART_IN])
        roll_call += reactions(part, calling=True)
        theirs += _by_stock(part)
    print(f"\n| Talk, {half} half | Minutes | Acted on | Questioned | Refused | CPU s/s |")
    for name, length, tally in (
        ("In a scene", minutes, scene),
        ("In a roll call", minutes / _ONE_PART_IN, roll_call),
        ("Stock recipe, in a scene", minutes / _ONE_PART_IN, theirs),
    ):
        counts = f"{tally['done']} | {tally['asked'] + tally['unknown']} | {tally['refused']}"
        print(f"| {name} | {length:.0f} | {counts} | {tally[CPU] / 60_000 / length:.3f} |")


def reactions(recording: recordings.Recording, calling: bool) -> Counter[str]:
    """The replies by status. A roll call is held open throughout, though a real one lapses after some seconds."""
    tally = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        game = Typist(Path(folder), "macguffin", recording.players, sound=chain.recogniser().sound)
        game.say(f"{recording.players[0]} directs; start scene" + ("; end scene; pens down" if calling else ""))
        dialogue, state = game.app.dialogue, game.table.session.state
        game.app.listener = listener = chain.listener(game.table.language)
        began = time.process_time()
        for block in _blocks(recording.heard):
            game.replies.clear()
            game.app.hear(block)
            for reply in [*game.replies]:
                tally[reply.status] += 1
                _report(recording, listener.now, reply)
                if game.table.session.state != state:
                    game.say("undo")
                dialogue.lapse()
                dialogue.asleep, dialogue.expecting = False, calling
        tally[CPU] = round(1000 * (time.process_time() - began))
        game.stand_up()
    return tally


def _by_stock(recording: recordings.Recording) -> Counter[str]:
    chance, bare = Random(0), ["start showdown", "burn staccato"]
    sentences = {f"maestro {spelled(lines.command(chance, recording.players))}" for _ in range(stock.SENTENCES)}
    sentences.update(bare)
    found, cpu = stock.listen(VOSK_MODEL, sorted(sentences), recording.heard)
    return Counter({"done": sum(text in sentences for _, text in found), CPU: round(1000 * cpu)})


def _blocks(sound: Samples) -> list[Samples]:
    return [sound[at : at + BLOCK] for at in range(0, len(sound), BLOCK)]


def _report(recording: recordings.Recording, now: float, reply: Response) -> None:
    line = [each for each in recording.spoken if each.start < now - 0.7][-1]
    print(f"  {line.voice}: {line.text!r} was {reply.status}, as {reply.heard!r}", flush=True)
