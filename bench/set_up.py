"""Setting a game up by voice, through the dialogue: rosters, and the correction that a wrong one takes."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

import numpy as np

from assistant.hearing.listener import BLOCK
from assistant.language.roster import first_names
from assistant.language.words import listed, spelled
from assistant.table import lobby
from assistant.table.lobby import Lobby
from audio import english
from audio.pcm import HEAR_RATE, Samples
from bench import chain, room, stock, voices
from tests.rig import VOSK_MODEL
from tests.rig.typist import Typist

_RARER_NAMES = {
    "tuning": "Anselm Bronwyn Dmitri Fatima Giovanni Ingrid Jamal Kenji Lorenzo Mateo Nadia Rashid Soren Thea Yusuf",
    "reporting": "Amara Benedict Callum Delphine Esteban Farah Gunnar Hiroshi Imogen Leopold Malik Noor Ravi Zelda",
}


def run(half: str, count: int) -> None:
    print(f"\nRosters of two to six in a quiet room, {count} of each kind, {half} half")
    print("| Names | At first try | After at most one correction | Taken one at a time | Stock, at first try |")
    for kind, rarer in (("Common", 0), ("One rarer in each", 1)):
        rosters = [roster(half, at, rarer) for at in range(count)]
        tally = by_maestro(rosters)
        shares = (tally["at first"], tally["at first"] + tally["mended"], tally["one at a time"], _by_stock(rosters))
        print(f"| {kind} | {' | '.join(f'{share / count:.1%}' for share in shares)} |", flush=True)


def roster(half: str, number: int, rarer: int) -> list[str]:
    chance = Random(f"{half} {number}")
    names = chance.sample(first_names(), chance.randint(2, 6) - rarer)
    if rarer:
        names += chance.sample([name for name in _RARER_NAMES[half].split() if name not in first_names()], rarer)
    return chance.sample(names, len(names))


def by_maestro(rosters: Sequence[Sequence[str]], cast: Sequence[str] = voices.ALL) -> Counter[str]:
    """To be asked for the names one at a time is not counted as the correction, but neither is it a first try."""
    tally = Counter[str]()
    with _lobby() as game:
        for at, names in enumerate(rosters):
            game.table.lobby = Lobby("macguffin")
            game.app.open(game.table.prompt)
            speaker = cast[at % len(cast)], at
            _say(game, listed(names), *speaker)
            at_first = _right(game.table.lobby.players, names)
            if game.table.lobby.one_at_a_time:
                tally["one at a time"] += 1
                for name in names:
                    _say(game, name, *speaker)
            if not _right(game.table.lobby.players, names):
                _say(game, _correction(game.table.lobby.players, names), *speaker)
            tally["at first" if at_first else "mended" if _right(game.table.lobby.players, names) else "wrong"] += 1
    return tally


def _correction(seated: Sequence[str], names: Sequence[str]) -> str:
    """What someone would say on hearing the list read back."""
    wrong = [name for name in seated if not any(_same(name, each) for each in names)]
    missing = [name for name in names if not any(_same(name, each) for each in seated)]
    if len(wrong) == len(missing) == 1:
        return f"Change {wrong[0]} to {missing[0]}"
    if len(wrong) == 1 and not missing:
        return f"Remove {wrong[0]}"
    if not wrong and missing and _right([*seated, *missing], names):
        return f"Add {listed(missing)}"
    return f"No, I said {listed(names)}" if seated else listed(names)


def _right(seated: Sequence[str], names: Sequence[str]) -> bool:
    return len(seated) == len(names) and all(map(_same, seated, names))


def _same(one: str, other: str) -> bool:
    """Sara and Sarah are: no ear can tell them apart."""
    one, other = spelled(one), spelled(other)
    return (english.pronunciation(one) or one) == (english.pronunciation(other) or other)


@contextmanager
def _lobby() -> Iterator[Typist]:
    with tempfile.TemporaryDirectory() as folder:
        game = Typist(Path(folder), None, ())
        game.app.listener = chain.listener(game.table.language)
        yield game
        game.stand_up()


def _say(game: Typist, line: str, voice: str, seat: int) -> None:
    sound = _sound(line, voice, seat)
    for at in range(0, len(sound), BLOCK):
        game.app.hear(sound[at : at + BLOCK])


def _sound(line: str, voice: str, seat: int) -> Samples:
    sound = np.pad(room.from_a_seat(voices.speak(voice, f"{line}."), seat), (HEAR_RATE, 2 * HEAR_RATE))
    return sound + room.hiss(len(sound), seat)


def _by_stock(rosters: Sequence[Sequence[str]]) -> int:
    language = lobby.language("Maestro")
    sentences = sorted({spelled(listed(roster("stock", at, 0))) for at in range(stock.SENTENCES)})
    right = 0
    for at, names in enumerate(rosters):
        found = stock.listen(VOSK_MODEL, sentences, _sound(listed(names), voices.ALL[at % len(voices.ALL)], at))[0]
        command = language.read(" ".join(text for _, text in found))
        right += isinstance(command, lobby.AddPlayers) and _right(command.players, names)
    return right
