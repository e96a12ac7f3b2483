"""Trains each classifier on its wordings, and writes it beside them. `scripts/train-meaning` runs this."""

import argparse
import time

from assistant.games import common
from assistant.games.events import applied
from assistant.games.shelf import GAMES
from assistant.language import roster
from assistant.language.classifier import key_of
from assistant.language.language import Language
from assistant.language.wordings import WEIGHTS
from assistant.table import lobby
from assistant.table.grammar import game_language
from training.meaning.network import train

_PLAYERS = ("Aaa", "Bbb", "Ccc", "Ddd")
"""The classifier sees no name, so these need only be no words."""
_WAKE_WORD = "Maestro"


def languages() -> dict[str, Language]:
    """That of each game with wordings of its own, of the lobby, and of what any game shares."""
    found = {}
    for name, game in GAMES.items():
        if (game.folder / "wordings").is_dir():
            state = applied(game.blank, game.begin(_PLAYERS, game.house_rules, 0))
            found[name] = game_language(game, _PLAYERS, _WAKE_WORD, {}, state=state)[0]
    found["lobby"] = lobby.language_of(_WAKE_WORD, _PLAYERS)
    slots = {**common.SLOTS, **roster.slots(_PLAYERS, {}), "song": found[next(iter(found))].slots["song"]}
    found["core"] = Language([*common.ANYWHERE, *common.IN_A_GAME], slots, _WAKE_WORD, [common.WORDINGS])
    return found


def main() -> None:
    every = languages()
    parser = argparse.ArgumentParser(prog="scripts/train-meaning")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(every)}; all of them by default")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(every):
        parser.error(f"there are no wordings for {', '.join(sorted(unknown))}")
    for name in asked.names or every:
        language, began = every[name], time.process_time()
        classifier, samples = train(language, asked.seed)
        classifier.save(language.wordings[-1] / WEIGHTS)
        seconds = time.process_time() - began
        print(f"{name}: {len(samples.headings)} headings, {len(samples.lines):,} lines, {seconds:.0f} s of CPU")
        if name in GAMES:
            for heading in samples.foreign:
                print(f"  no phrase reads the heading “{heading}”")
        for key in sorted(set(map(key_of, language.phrases)) - classifier.taught):
            print(f"  no wordings for “{key}”")


if __name__ == "__main__":
    main()
