"""The unlisted wordings of bench/meaning, spoken in the room, beside the same lines typed."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from assistant.language.heard import Heard
from bench import chain, recordings, room, voices, wordings
from bench.wordings import Wording

_WAKE_WORD = re.compile(r"^(\w+,? )?maestro\b", re.IGNORECASE)
_OUTCOMES = ("done", "asked", "wrong", "asked wrongly", "missed")


def run(
    half: str, count: int, conditions: Sequence[str] = ("quiet", "own music"), band: room.Band = room.blues_band
) -> None:
    print(f"\nOwn words, {half} half\n| Condition | Said | {' | '.join(_OUTCOMES).capitalize()} | Median delay |")
    chosen = {game: unlisted(half, game)[:count] for game in wordings.PLAYERS}
    typed = Counter(wordings.verdict(each, wordings.freely(each)) for said in chosen.values() for each in said)
    print(f"| typed | {_row(typed)} | |")
    for condition in conditions:
        marks = [mark for said in chosen.values() for mark in by_maestro(half, said, condition, band=band)]
        delay = median(delay for *_, delay in marks if delay is not None)
        print(f"| {condition} | {_row(Counter(outcome for _, outcome, _ in marks))} | {delay:.2f} s |", flush=True)


def unlisted(half: str, game: str) -> list[Wording]:
    """In a seeded order, and each opening with the wake word."""
    lines = wordings.wordings(Path(__file__).parent / f"wordings-{half}.tsv")
    Random(half).shuffle(lines)
    meant = (each for each in lines if each.game == game and each.meant != wordings.NONE)
    usable = (each for each in meant if wordings.verdict(each, wordings.by_phrases(each)) not in ("done", None))
    return [replace(each, said=_addressed(each.said)) for each in usable]


def by_maestro(
    half: str,
    said: Sequence[Wording],
    condition: str,
    cast: Sequence[str] = voices.ALL,
    band: room.Band = room.blues_band,
) -> list[tuple[Heard, str | None, float | None]]:
    """What each line was taken for, its outcome, and the delay if it went through the transcriber."""
    game = said[0].game
    recording = recordings.in_the_room(half, 0, condition, [each.said for each in said], cast, band, opening="")
    hearing = chain.listen(replace(recording, players=wordings.PLAYERS[game]), game)
    marks = []
    for wording, (spoken, made) in zip(said, recording.each_with(hearing.commands), strict=True):
        outcomes = [(wordings.verdict(wording, heard), at, heard) for at, heard in made]
        # A wrong action counts against the line, whatever else came of it.
        outcomes.sort(key=lambda each: ("wrong", "done", "asked", "asked wrongly").index(each[0]))
        outcome, at, heard = outcomes[0] if outcomes else ("missed", 0.0, Heard("", None))
        marks.append((heard, outcome, at - spoken.end if heard.transcribed else None))
    return marks


def _addressed(line: str) -> str:
    return line if _WAKE_WORD.match(line) else "Maestro, " + re.sub(r",? maestro\b", "", line, flags=re.IGNORECASE)


def _row(counts: Counter) -> str:
    return " | ".join([str(counts.total()), *(f"{counts[each] / counts.total():.1%}" for each in _OUTCOMES)])
