"""Setting a game up by voice: short answers to the assistant's questions, and lists of names."""

import time
from collections.abc import Sequence
from random import Random

from assistant.hearing.listener import BLOCK, Listener
from assistant.language.roster import first_names
from assistant.language.words import listed, number, spelled
from assistant.table import lobby
from audio.vosk_recogniser import VoskRecogniser
from bench import lines, recordings, stock
from bench.scoring import Decision, Tally
from tests.rig import VOSK_MODEL

_ANSWERS = """MacGuffin|Muse|let's play MacGuffin|let's play Muse|teach us|quick game for {few}|yes|no|that's everyone
add {a}|remove {a}|change {a} to {b}""".replace("\n", "|").split("|")


def answer(chance: Random, _: Sequence[str]) -> str:
    a, b = chance.sample(first_names(), 2)
    return chance.choice(_ANSWERS).format(a=a, b=b, few=number(chance.randint(2, 6)))


def names(chance: Random, _: Sequence[str]) -> str:
    return listed(chance.sample(first_names(), chance.randint(2, 6)))


def run(half: str, count: int) -> None:
    print(f"\nSet-up, in a quiet room: {count * len(lines.ROSTERS[half])} of each, {half} half")
    print(f"| Said | Listener | {Tally.HEADINGS} |")
    sentences = {spelled(say(Random(seed), ())) for say in (answer, names) for seed in range(stock.SENTENCES)}
    for say in (answer, names):
        ours, theirs = Tally(), Tally()
        for table in range(len(lines.ROSTERS[half])):
            recording = recordings.commands(half, table, "quiet", count, say=say, opening="")
            by_maestro(recording, ours)
            stock.mark(recording, sentences, lobby.language("Maestro"), theirs)
        print(f"| {say.__name__} | Maestro | {ours.row()} |\n| | stock | {theirs.row()} |", flush=True)


def by_maestro(recording: recordings.Recording, tally: Tally) -> None:
    listener = Listener(VoskRecogniser(VOSK_MODEL), lobby.language("Maestro"))
    listener.expects = lobby.answers
    decisions, began = [], time.process_time()
    for at in range(0, len(recording.heard), BLOCK):
        for heard in listener.feed(recording.heard[at : at + BLOCK]):
            if heard.command and (heard.woken or lobby.answers(heard.command)):
                decisions.append(Decision(listener.now, heard.command, heard.sure))
    cpu = time.process_time() - began
    tally.mark(recording, [listener.language.read(each.text) for each in recording.spoken], decisions, cpu)
