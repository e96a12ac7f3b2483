"""Commands under each condition: `maestro hear` beside the stock recipe."""

import resource
import tempfile
from pathlib import Path
from random import Random

import soundfile

from assistant.language.words import spelled
from audio.pcm import HEAR_RATE, silence
from bench import lines, recordings, stock
from bench.scoring import Decision, Tally
from tests.rig import VOSK_MODEL, json_lines, maestro


def run(half: str, count: int, game: str = "macguffin") -> None:
    print(f"\n{game}: {count} commands at each of {len(lines.ROSTERS[half])} tables, {half} half")
    print(f"| Condition | Listener | {Tally.HEADINGS} |")
    for condition in recordings.CONDITIONS:
        ours, theirs = Tally(), Tally()
        for table in range(len(lines.ROSTERS[half])):
            recording = recordings.commands(half, table, condition, count, say=lines.COMMANDS[game])
            by_maestro(game, recording, ours)
            _by_stock(game, recording, theirs)
        print(f"| {condition} | Maestro | {ours.row()} |\n| | stock | {theirs.row()} |", flush=True)


def by_maestro(game: str, recording: recordings.Recording, tally: Tally) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        heard, played, nothing = (Path(scratch, name) for name in ("heard.wav", "played.wav", "nothing.wav"))
        soundfile.write(heard, recording.heard, HEAR_RATE)
        soundfile.write(nothing, silence(HEAR_RATE), HEAR_RATE)
        reference = []
        if recording.played is not None:
            soundfile.write(played, recording.played, HEAR_RATE)
            reference = ["--reference", played]
        # Start-up is left out of both listeners' CPU.
        start_up = _hear(game, recording, nothing)[1]
        found, cpu = _hear(game, recording, *reference, heard)
    decisions = [Decision(line["at"], line["command"], line["sure"]) for line in found]
    _mark(game, recording, tally, decisions, cpu - start_up)


def _by_stock(game: str, recording: recordings.Recording, tally: Tally) -> None:
    chance = Random(0)
    sentences = {f"maestro {spelled(lines.COMMANDS[game](chance, recording.players))}" for _ in range(stock.SENTENCES)}
    found, cpu = stock.listen(VOSK_MODEL, sorted(sentences), recording.heard)
    found = [(at, text) for at, text in found if text.startswith("maestro ")]
    meanings = _meanings(game, recording, [text for _, text in found])
    _mark(game, recording, tally, [Decision(at, m) for (at, _), m in zip(found, meanings, strict=True) if m], cpu)


def _mark(game: str, recording: recordings.Recording, tally: Tally, decisions: list[Decision], cpu: float) -> None:
    tally.mark(recording, _meanings(game, recording, [each.text for each in recording.spoken]), decisions, cpu)


def _meanings(game: str, recording: recordings.Recording, texts: list[str]) -> list[object]:
    return [line["command"] for line in _hear(game, recording, "--typed", typed="\n".join(texts))[0]]


def _hear(game: str, recording: recordings.Recording, *arguments: object, typed: str = "") -> tuple[list[dict], float]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run = maestro("hear", "--game", game, "--players", ",".join(recording.players), *arguments, typed=typed)
    return json_lines(run), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
