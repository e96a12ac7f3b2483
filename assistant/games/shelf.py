"""The games on offer: every folder here that has a `game.py`, and any package that MAESTRO_GAMES names."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any

from assistant.errors import UserError
from assistant.games.game import Game


def load(package: str) -> Game[Any]:
    """The game that a package's `game.py` calls GAME."""
    try:
        game: Game[Any] = import_module(f"{package}.game").GAME
    except (ImportError, AttributeError) as error:
        raise UserError(f"There is no game in {package}: {error}.") from error
    return game


_BUILT_IN = [f"{__package__}.{file.parent.name}" for file in sorted(Path(__file__).parent.glob("*/game.py"))]
_ADDED = os.environ.get("MAESTRO_GAMES", "").replace(",", " ").split()

GAMES: dict[str, Game[Any]] = {game.name: game for game in map(load, [*_BUILT_IN, *_ADDED])}
QUICK = next(game for game in GAMES.values() if game.ready_made)
"""The game that the ready-made characters are for."""
