"""`maestro play`: puts an evening together for the keyboard, a recording or the real table."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from assistant import settings
from assistant.errors import UserError
from assistant.games.commands import OpenGame
from assistant.games.game import Game
from assistant.jobs import Worker
from assistant.language.speech import Reply
from assistant.music.library import Library
from assistant.runtime import engines
from assistant.runtime.app import App, showing
from assistant.runtime.devices import Devices
from assistant.runtime.loop import Loop, View
from assistant.runtime.replay import Playback, blocks
from assistant.runtime.sound_output import SoundOutput
from assistant.runtime.systemd import Service, may_power_off
from assistant.sheets.sheet import Sheet
from assistant.storage.journal import Journal
from assistant.table.new_game import Lineup
from assistant.table.table import Table
from assistant.views.terminal import Terminal
from assistant.web.server import Server
from audio.files import SoundStream, create_wav
from audio.pcm import HEAR_RATE, PLAY_RATE
from audio.synthesis import mime
from hardware import screen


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


def recorded(setup: Setup, recording: Path, output: Path | None) -> None:
    chosen = settings.load(setup.data)
    with ExitStack() as stack:
        microphone = stack.enter_context(closing(SoundStream(recording, HEAR_RATE)))
        recogniser = engines.recogniser(chosen)
        loudspeaker = stack.enter_context(create_wav(output, PLAY_RATE)).write if output else len
        sound_output = SoundOutput(engines.synthesiser(chosen) if output else mime, chosen.wake_word, live=False)
        table, greeting = stack.enter_context(sit_down(setup, chosen, recogniser.sound))
        app = App(table, showing(Terminal(setup.as_json).show), engines.listener(recogniser, table), sound_output)
        app.open(greeting)
        playback = Playback(app, loudspeaker)
        for block in blocks(microphone):
            playback.feed(block)
        playback.run_out()


def live(setup: Setup) -> None:
    chosen, loop = settings.load(setup.data), Loop()
    terminal = Terminal(setup.as_json)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not setup.as_json:
        from assistant.views.dashboard import Dashboard

        terminal = Dashboard()
    with ExitStack() as stack:
        devices = stack.enter_context(Devices(loop, chosen))
        recogniser = devices.recogniser()
        table, greeting = stack.enter_context(
            sit_down(setup, chosen, recogniser.sound if recogniser else str, live=True)
        )
        app = App(table, showing(terminal.show))
        app.dialogue.may_power_off = may_power_off()
        faults = devices.equip(app, recogniser)
        views: list[View] = [Service().refresh]
        for attach in (partial(_serve_phones, setup.data, loop), _light_the_screen):
            try:
                views += attach(app, stack)
            except UserError as fault:
                faults.append(str(fault))
        loop.run(app, Reply(*faults, greeting), terminal, views)


def _serve_phones(data: Path, loop: Loop, app: App, stack: ExitStack) -> list[View]:
    phones = app.table.settings.phones
    if not phones.serve:
        return []
    try:
        server = stack.enter_context(closing(Server(app, data, loop.post)))
    except OSError as error:
        raise UserError(f"No phones tonight: I can't use port {phones.port}.") from error
    app.dialogue.phones = server.bridge
    server.start()
    return [lambda app: server.bridge.refresh(app.snapshot)]


def _light_the_screen(app: App, stack: ExitStack) -> list[View]:
    if not screen.wanted(mode := app.table.settings.screen):
        return []
    try:
        lit = stack.enter_context(closing(screen.Screen(mode)))
    except screen.ScreenError as error:
        raise UserError(str(error)) from error
    from assistant.views.screen import TableScreen  # it loads pygame

    table_screen = TableScreen(lit)
    return [lambda app: table_screen.refresh(app.snapshot)]
