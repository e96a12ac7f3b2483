"""`maestro play`: sitting down at a table, and playing by keyboard."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from assistant import settings
from assistant.games.commands import OpenGame
from assistant.games.game import Game
from assistant.jobs import Worker
from assistant.music.library import Library
from assistant.runtime.app import App, showing
from assistant.runtime.loop import Loop
from assistant.sheets.sheet import Sheet
from assistant.storage.journal import Journal
from assistant.table.new_game import Lineup
from assistant.table.table import Table
from assistant.views.terminal import Terminal


@dataclass(frozen=True)
class Setup:
    """With no players, the last unfinished game is resumed, or one is set up by voice."""

    data: Path
    game: Game[Any] | None = None
    players: Sequence[str] = ()
    songs: Mapping[str, str] = field(default_factory=dict)
    as_json: bool = False
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    guided: bool = False
    stored: int | None = None
    """The number of an earlier game to go on with."""


@contextmanager
def sit_down(
    setup: Setup, chosen: settings.Settings, sound: Callable[[str], str | None], live: bool = False
) -> Iterator[tuple[Table, str]]:
    """The table, and its greeting."""
    with closing(Journal(setup.data)) as journal:
        table = Table(journal, chosen, Library(setup.data / "songs"), sound, Worker(in_background=live))
        table.library.create()
        settings.write_template(setup.data)
        try:
            if setup.game and setup.players:
                yield table, table.start(Lineup(setup.game, setup.players, setup.songs, setup.sheets), setup.guided)
            elif setup.stored is not None:
                yield table, table.carry_out(OpenGame(setup.stored))
            else:
                yield table, table.resume(setup.game, setup.songs)
        finally:
            table.stand_up()


def typed(setup: Setup) -> None:
    terminal = Terminal(setup.as_json)
    with sit_down(setup, settings.load(setup.data), str) as (table, greeting):
        Loop().run(App(table, showing(terminal.show)), greeting, terminal)
