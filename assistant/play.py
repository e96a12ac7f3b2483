"""`maestro play`: puts an evening together for the keyboard, a recording or the real table."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from assistant import equipment, settings
from assistant.commands import OpenGame
from assistant.devices import Devices
from assistant.errors import UserError
from assistant.evening import Evening
from assistant.games.protocol import Game
from assistant.journal import Journal
from assistant.language.words import sentences
from assistant.live import Loop, View
from assistant.opening import Lineup
from assistant.recording import Playback, blocks
from assistant.service import Service, may_power_off
from assistant.sheets.sheet import Sheet
from assistant.songbook import Songbook
from assistant.stage import Stage
from assistant.table import Table
from assistant.terminal import Terminal
from assistant.web.server import Server
from assistant.workshop import Workshop
from audio.files import SoundStream, create_wav
from audio.pcm import HEAR_RATE, PLAY_RATE
from audio.synthesis import mime
from hardware import screen


@dataclass(frozen=True)
class Plan:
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
    plan: Plan, chosen: settings.Settings, sound: Callable[[str], str | None], live: bool = False
) -> Iterator[tuple[Table, str]]:
    """The table, and its greeting."""
    with closing(Journal(plan.data)) as journal:
        table = Table(journal, chosen, Songbook(plan.data / "songs"), sound, Workshop(in_background=live))
        table.jukebox.songbook.create()
        settings.write_template(plan.data)
        try:
            if plan.game and plan.players:
                yield table, table.start(Lineup(plan.game, plan.players, plan.songs, plan.sheets), plan.guided)
            elif plan.stored is not None:
                yield table, table.obey(OpenGame(plan.stored))
            else:
                yield table, table.resume(plan.game, plan.songs)
        finally:
            table.stand_up()


def typed(plan: Plan) -> None:
    terminal = Terminal(plan.as_json)
    with sit_down(plan, settings.load(plan.data), str) as (table, greeting):
        Loop().run(Evening(table, terminal.show), greeting, terminal)


def recorded(plan: Plan, recording: Path, output: Path | None) -> None:
    chosen = settings.load(plan.data)
    with ExitStack() as stack:
        microphone = stack.enter_context(closing(SoundStream(recording, HEAR_RATE)))
        recogniser = equipment.recogniser(chosen)
        loudspeaker = stack.enter_context(create_wav(output, PLAY_RATE)).write if output else len
        stage = Stage(equipment.synthesiser(chosen) if output else mime, chosen.wake_word, live=False)
        table, greeting = stack.enter_context(sit_down(plan, chosen, recogniser.sound))
        evening = Evening(table, Terminal(plan.as_json).show, equipment.listener(recogniser, table), stage)
        evening.open(greeting)
        playback = Playback(evening, loudspeaker)
        for block in blocks(microphone):
            playback.feed(block)
        playback.run_out()


def live(plan: Plan) -> None:
    chosen, loop = settings.load(plan.data), Loop()
    terminal = Terminal(plan.as_json)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not plan.as_json:
        from assistant.dashboard import Dashboard

        terminal = Dashboard()
    with ExitStack() as stack:
        devices = stack.enter_context(Devices(loop, chosen))
        recogniser = devices.recogniser()
        table, greeting = stack.enter_context(
            sit_down(plan, chosen, recogniser.sound if recogniser else str, live=True)
        )
        evening = Evening(table, terminal.show)
        evening.dialogue.may_power_off = may_power_off()
        faults = devices.equip(evening, recogniser)
        views: list[View] = [Service().refresh]
        for attach in (partial(_serve_phones, plan.data, loop), _light_the_screen):
            try:
                views += attach(evening, stack)
            except UserError as fault:
                faults.append(str(fault))
        loop.run(evening, sentences(*faults, greeting), terminal, views)


def _serve_phones(data: Path, loop: Loop, evening: Evening, stack: ExitStack) -> list[View]:
    phones = evening.table.settings.phones
    if not phones.serve:
        return []
    try:
        server = stack.enter_context(closing(Server(evening, data, loop.post)))
    except OSError as error:
        raise UserError(f"No phones tonight: I can't use port {phones.port}.") from error
    evening.dialogue.phones = server.desk
    server.start()
    return [server.desk.refresh]


def _light_the_screen(evening: Evening, stack: ExitStack) -> list[View]:
    if not screen.wanted(mode := evening.table.settings.screen):
        return []
    try:
        lit = stack.enter_context(closing(screen.Screen(mode)))
    except screen.ScreenError as error:
        raise UserError(str(error)) from error
    from assistant.marquee import Marquee  # it loads pygame

    return [Marquee(lit).refresh]
