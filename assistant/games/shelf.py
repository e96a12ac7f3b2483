"""The games on offer."""

from typing import Any

from assistant.games.macguffin.game import MacGuffin
from assistant.games.muse.game import Muse
from assistant.games.protocol import Game

_SHELF: tuple[Game[Any], ...] = (MacGuffin(), Muse())
GAMES: dict[str, Game[Any]] = {game.name: game for game in _SHELF}
QUICK = GAMES["macguffin"]
"""The game that the ready-made characters are for."""
