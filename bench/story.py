"""Talk that is meant for nobody but the table: through a running scene, and through a roll call."""

import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import soundfile

from assistant.hearing.listener import BLOCK, Listener
from assistant.language.words import spelled
from assistant.table.dialogue import Response
from audio.pcm import Samples
from audio.vosk_recogniser import VoskRecogniser
from bench import lines, recordings, stock, voices
from tests.rig import SHARED, VOSK_MODEL
from tests.rig.typist import Typist

_CAST = tuple(voice for voice in voices.ALL if voice != "cori")  # too slow to make hours of


def run(half: str, minutes: float) -> None:
    real = tuple(voices.trimmed(soundfile.read(p, dtype="float32")[0]) for p in sorted(SHARED.glob("voices/[0-9]*")))
    if not real:
        print("../shared/voices is absent, so no real voices are mixed in.")
    tables = range(len(lines.ROSTERS[half]))
    scene, roll_call, theirs = Counter[str](), Counter[str](), 0
    for table in tables:
        recording = recordings.story(half, table, minutes / len(tables), _CAST, real)
        scene += reactions(recording, calling=False)
        third = replace(recording, heard=recording.heard[: len(recording.heard) // 3])
        roll_call += reactions(third, calling=True)
        theirs += _stock_actions(third)
    print(f"\n| Talk, {half} half | Minutes | Acted on | Questioned | Refused |")
    for name, length, tally in (("In a scene", minutes, scene), ("In a roll call", minutes / 3, roll_call)):
        print(f"| {name} | {length:.0f} | {tally['done']} | {tally['asked'] + tally['unknown']} | {tally['refused']} |")
    print(f"| Stock recipe, in a scene | {minutes / 3:.0f} | {theirs} | - | - |")


def reactions(recording: recordings.Recording, calling: bool) -> Counter[str]:
    """A roll call is held open throughout, which is the worst case: a real one lapses after some seconds."""
    tally = Counter[str]()
    recogniser = VoskRecogniser(VOSK_MODEL)
    with tempfile.TemporaryDirectory() as folder:
        game = Typist(Path(folder), "macguffin", recording.players, sound=recogniser.sound)
        game.say(f"{recording.players[0]} directs; start scene" + "; end scene; pens down" * calling)
        dialogue, state = game.app.dialogue, game.table.session.state
        listener = Listener(recogniser, game.table.language)
        listener.expects = dialogue.expects
        for block in _blocks(recording.heard):
            for reply in filter(None, map(dialogue.hear, listener.feed(block))):
                tally[reply.status] += 1
                _report(recording, listener.now, reply)
                dialogue.lapse()
                dialogue.asleep, dialogue.expecting = False, calling
                if game.table.session.state != state:
                    game.say("undo")
        game.stand_up()
    return tally


def _stock_actions(recording: recordings.Recording) -> int:
    chance, bare = Random(0), ["start showdown", "burn staccato"]
    sentences = {f"maestro {spelled(lines.command(chance, recording.players))}" for _ in range(stock.SENTENCES)}
    sentences.update(bare)
    return sum(text in sentences for _, text in stock.listen(VOSK_MODEL, sorted(sentences), recording.heard)[0])


def _blocks(sound: Samples) -> list[Samples]:
    return [sound[at : at + BLOCK] for at in range(0, len(sound), BLOCK)]


def _report(recording: recordings.Recording, now: float, reply: Response) -> None:
    line = [each for each in recording.spoken if each.start < now - 0.7][-1]
    print(f"  {line.voice}: {line.text!r} was {reply.status}, as {reply.heard!r}", flush=True)
