"""Listed commands under each condition: Maestro beside the stock recipe."""

from collections.abc import Sequence
from random import Random

from assistant.language.language import Language
from assistant.language.words import spelled
from bench import chain, lines, recordings, room, stock
from bench.scoring import Decision, Tally
from tests.rig import VOSK_MODEL


def run(
    half: str,
    count: int,
    game: str = "macguffin",
    conditions: Sequence[str] = recordings.CONDITIONS,
    band: room.Band = room.blues_band,
) -> None:
    print(f"\n{game}: {count} commands at each of {len(lines.ROSTERS[half])} tables, {half} half")
    print(f"| Condition | Listener | {Tally.HEADINGS} |")
    for condition in conditions:
        ours, theirs = Tally(), Tally()
        for table in range(len(lines.ROSTERS[half])):
            recording = recordings.commands(half, table, condition, count, say=lines.COMMANDS[game], band=band)
            _by_stock(game, recording, by_maestro(game, recording, ours), theirs)
        print(f"| {condition} | Maestro | {ours.row()} |\n| | stock | {theirs.row()} |", flush=True)


def by_maestro(game: str, recording: recordings.Recording, tally: Tally, timed: bool = True) -> Language:
    hearing = chain.listen(recording, game, timed)
    decisions = [Decision(at, heard.command, heard.sure) for at, heard in hearing.commands]
    tally.mark(recording, [hearing.language.read(each.text) for each in recording.spoken], decisions, hearing.cpu)
    return hearing.language


def _by_stock(game: str, recording: recordings.Recording, language: Language, tally: Tally) -> None:
    chance = Random(0)
    sentences = {f"maestro {spelled(lines.COMMANDS[game](chance, recording.players))}" for _ in range(stock.SENTENCES)}
    found, cpu = stock.listen(VOSK_MODEL, sorted(sentences), recording.heard)
    woken = ((at, language.read(text)) for at, text in found if text.startswith("maestro "))
    meant = [language.read(each.text) for each in recording.spoken]
    tally.mark(recording, meant, [Decision(at, command) for at, command in woken if command], cpu)
