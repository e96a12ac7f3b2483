"""Typed lines in people's own words, each beside the listed phrase that it means, or `-` for none.

They are read as `maestro hear --typed` reads them, with no game to narrow the meaning.
"""

import argparse
import csv
import re
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.games.events import applied
from assistant.games.shelf import GAMES
from assistant.language.heard import Heard
from assistant.language.language import Language
from assistant.language.meaning import as_json, meaning, understand
from assistant.language.words import spelled
from assistant.table.grammar import game_language

PLAYERS = {"macguffin": ("Mickey", "Vera", "Otto", "Lola"), "muse": ("Ana", "Ben", "Cleo", "Dev")}
NONE = "-"
HERE = Path(__file__).parent


@dataclass(frozen=True)
class Wording:
    """One line of a file."""

    game: str
    said: str
    meant: str
    guests: tuple[str, ...] = ()
    """Players beside the usual four."""

    @property
    def language(self) -> Language:
        return language(self.game, self.guests)


@cache
def language(name: str, guests: tuple[str, ...] = ()) -> Language:
    game = GAMES[name]
    state = applied(game.blank, game.begin(PLAYERS[name], game.house_rules, 0))
    return game_language(game, (*PLAYERS[name], *guests), "Maestro", {}, state=state)[0]


def wordings(path: Path, guests: tuple[str, ...] = ()) -> list[Wording]:
    with path.open(encoding="utf-8", newline="") as file:
        return [Wording(**row, guests=guests) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def narration(half: str) -> Iterator[Wording]:
    lines = (HERE / f"narration-{half}.txt").read_text(encoding="utf-8").splitlines()
    for at, line in enumerate(line for line in lines if line and not line.startswith("#")):
        game = list(PLAYERS)[at % len(PLAYERS)]
        yield Wording(game, line.format(*PLAYERS[game]), NONE)


def freely(wording: Wording) -> Heard:
    return understand(wording.language, Heard(wording.said, None))


def by_phrases(wording: Wording) -> Heard:
    return Heard(wording.said, wording.language.read(wording.said))


def verdict(wording: Wording, heard: Heard) -> str | None:
    """None if what it means is itself no listed phrase."""
    listed = re.sub(r"\s*\(.*\)", "", wording.meant)
    meant = None if listed == NONE else meaning(wording.language, Heard(listed, None))
    if meant and (not meant.listed or "..." in listed):
        return None
    if not heard.command:
        return "missed" if meant else "left alone"
    if meant and _plain(as_json(heard.command)) == _plain(as_json(meant.command)):
        return "done" if heard.sure else "asked"
    return "wrong" if heard.sure else "asked wrongly"


def _plain(value: object) -> object:
    """Dictated words count whatever their capitals and stops."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return spelled(value) if isinstance(value, str) else value


def measure(title: str, lines: list[Wording], reader: Callable[[Wording], Heard], show: bool) -> None:
    counts, seconds = Counter[str](), []
    for wording in lines:
        began = time.process_time()
        heard = reader(wording)
        seconds.append(time.process_time() - began)
        if found := verdict(wording, heard):
            counts[found] += 1
        if show and found not in ("done", "left alone", None):
            print(f"  {found}: {wording.said} [{wording.meant}] {heard.command}")
    shares = ", ".join(f"{what} {count / counts.total():.1%}" for what, count in counts.most_common())
    print(f"| {title} | {counts.total()} | {shares} | {statistics.median(seconds) * 1000:.1f} ms |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/meaning")
    parser.add_argument("half", nargs="?", default="reporting", help="tuning, reporting, or the path of a like file")
    parser.add_argument("--show", action="store_true", help="list each line that was not simply right")
    parser.add_argument("--guest", action="append", default=[], help="another player whom such a file names")
    asked = parser.parse_args()
    is_half = asked.half in ("tuning", "reporting")
    if asked.show and asked.half == "reporting":
        parser.error("the reporting half is never tuned on, so its misses are not shown")
    lines = wordings(HERE / f"wordings-{asked.half}.tsv" if is_half else Path(asked.half), tuple(asked.guest))
    groups = {
        "Commands": [each for each in lines if each.meant != NONE],
        "Negations and talk": [each for each in lines if each.meant == NONE],
        "Narration": list(narration(asked.half)) if is_half else [],
    }
    print("| Lines | Count | Outcome | Median CPU |\n|---|---|---|---|")
    for title, group in groups.items():
        if group:
            measure(title, group, freely, asked.show)
            measure(f"{title}, by listed phrases alone", group, by_phrases, show=False)


if __name__ == "__main__":
    main()
