"""The games on offer."""

from typing import Any

from assistant.games.macguffin.game import MacGuffin
from assistant.games.protocol import Game

GAMES: dict[str, Game[Any]] = {game.name: game for game in (MacGuffin(),)}
