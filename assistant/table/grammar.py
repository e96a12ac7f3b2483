"""Builds the language of a game in progress."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from assistant.games import common
from assistant.games.game import Game
from assistant.language import roster
from assistant.language.language import Language
from assistant.language.phrase import Open
from assistant.language.words import spelled


def game_language(
    game: Game[Any],
    players: Sequence[str],
    wake_word: str,
    songs: Mapping[str, str],
    sound: Callable[[str], str | None] = str,
    state: Any = None,
) -> tuple[Language, dict[str, str]]:
    """The language, and the call-names in it. One grammar serves every phase of the game: a grammar for each
    phase would bend a command that is out of place into one that fits."""

    wordings = [folder for folder in (common.WORDINGS, game.folder / "wordings") if folder.is_dir()]

    def build(names: Sequence[str], call_names: Mapping[str, str]) -> Language:
        slots = {
            **common.SLOTS,
            **game.slots(state or game.blank),
            **roster.slots(names, call_names),
            "song": Open(songs),
        }
        return Language([*common.ANYWHERE, *common.IN_A_GAME, *game.phrases], slots, wake_word, wordings)

    nameless = build((), {})
    reserved = {spelled(name) for name in players if nameless.read(name) or spelled(name) == spelled(wake_word)}
    call_names = roster.call_names(players, sound, reserved)
    return build(players, call_names), call_names
