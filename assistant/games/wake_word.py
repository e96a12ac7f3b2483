"""A wake word must not be what a command begins with, or the two could not be told apart."""

from assistant.games import common
from assistant.games.shelf import GAMES
from assistant.language import roster
from assistant.language.graph import Graph
from assistant.language.phrase import Open
from assistant.language.words import split


def command_opening_with(wake_word: str) -> str | None:
    """An example of such a command, in any game. Names and titles do not count."""
    for game in GAMES.values():
        slots = {**common.SLOTS, **game.slots(game.blank), **roster.slots((), {}), "song": Open({})}
        slots = {name: Open({}) if isinstance(slot, Open) else slot for name, slot in slots.items()}
        for phrase in (*common.ANYWHERE, *common.IN_A_GAME, *game.phrases):
            graph = Graph([phrase], slots)
            places = graph.opening()
            for word in split(wake_word):
                places = graph.after(places, word)
            if places:
                return phrase.example or wake_word
    return None
