"""Dictated answers and notes, some with pauses: the words that are wrong, beside Vosk with no grammar."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

from assistant.language.phrase import Dictated
from bench import chain, lines, recordings, room, stock, voices
from bench.scoring import WordErrors
from tests.rig import VOSK_MODEL

_AFTER_EACH = 4.0


@dataclass
class Marks:
    """A dictation that is missed, or taken for another command, has all its words wrong."""

    errors: WordErrors = field(default_factory=WordErrors)
    said: int = 0
    delays: list[float] = field(default_factory=list)
    """Of each that was taken down."""


def run(half: str, conditions: Sequence[str] = ("quiet", "own music"), band: room.Band = room.blues_band) -> None:
    print(f"\nDictation, {half} half\n| Condition | Said | Taken down | Word errors | Vosk's | Median delay |")
    for condition in conditions:
        ours, theirs = Marks(), WordErrors()
        for table in range(len(lines.ROSTERS[half])):
            recording = record(half, table, condition, band=band)
            by_maestro(recording, ours)
            _by_vosk(recording, theirs)
        taken, delay = len(ours.delays) / ours.said, median(ours.delays)
        print(f"| {condition} | {ours.said} | {taken:.1%} | {ours.errors} | {theirs} | {delay:.2f} s |", flush=True)


def record(
    half: str,
    table: int,
    condition: str,
    count: int | None = None,
    cast: Sequence[str] = voices.ALL,
    band: room.Band = room.blues_band,
) -> recordings.Recording:
    chance, players = Random(f"dictation {half} {table}"), lines.ROSTERS[half][table]
    told = (Path(__file__).parent / f"dictation-{half}.txt").read_text().splitlines()[:count]
    said = [line.format(*chance.sample(players, 2)).replace(" is:", " is") for line in told]
    turn = 3 * table % len(cast)
    turned = [*cast[turn:], *cast[:turn]]
    return recordings.in_the_room(half, table, condition, said, turned, band=band, gap=_AFTER_EACH)


def by_maestro(recording: recordings.Recording, marks: Marks) -> None:
    hearing = chain.listen(recording)
    for spoken, made in recording.each_with(hearing.commands):
        meant = hearing.language.read(spoken.text)
        taken = [(at, heard.command) for at, heard in made if type(heard.command) is type(meant)]
        assert isinstance(meant, Dictated), spoken.text
        marks.said += 1
        marks.errors.mark(meant.text, taken[0][1].text if taken else "")
        marks.delays += [at - spoken.end for at, _ in taken[:1]]


def _by_vosk(recording: recordings.Recording, errors: WordErrors) -> None:
    """Marked on the whole line, since it cannot tell where the dictation begins."""
    for spoken, made in recording.each_with(stock.listen(VOSK_MODEL, None, recording.heard)[0]):
        errors.mark(f"Maestro, {spoken.text}", " ".join(text for _, text in made))
