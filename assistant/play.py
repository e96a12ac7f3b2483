"""`maestro play`: puts an evening together for the keyboard, a recording or the real table."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from assistant import equipment, settings
from assistant.errors import UserError
from assistant.evening import Evening
from assistant.games.protocol import Game, Refused
from assistant.journal import Journal
from assistant.language.words import sentences
from assistant.listener import Listener
from assistant.live import Devices, Loop
from assistant.recording import Playback, blocks
from assistant.sheets.sheet import Sheet
from assistant.songbook import Songbook
from assistant.stage import Stage
from assistant.table import Table
from assistant.terminal import Terminal
from assistant.workshop import Workshop
from audio.files import SoundStream, create_wav
from audio.pcm import HEAR_RATE, PLAY_RATE
from audio.synthesis import mime


@dataclass(frozen=True)
class Plan:
    """With no players, the last unfinished game is resumed, or one is set up by voice."""

    data: Path
    game: Game[Any] | None = None
    players: Sequence[str] = ()
    songs: Mapping[str, str] = field(default_factory=dict)
    as_json: bool = False
    sheets: Mapping[str, Sheet] = field(default_factory=dict)


@contextmanager
def sit_down(
    plan: Plan, chosen: settings.Settings, sound: Callable[[str], str | None], live: bool = False
) -> Iterator[tuple[Table, str]]:
    """The table, and its greeting."""
    with closing(Journal(plan.data)) as journal:
        table = Table(journal, chosen, Songbook(plan.data / "songs"), sound, Workshop(in_background=live))
        table.jukebox.songbook.create()
        try:
            if plan.game and plan.players:
                yield table, table.start(plan.game, plan.players, plan.songs, plan.sheets)
            else:
                yield table, table.resume(plan.game, plan.songs)
        except Refused as refusal:
            raise UserError(str(refusal)) from refusal
        finally:
            table.stand_up()


def typed(plan: Plan) -> None:
    terminal = Terminal(plan.as_json)
    with sit_down(plan, settings.load(plan.data), str) as (table, greeting):
        evening = Evening(table, terminal.show)
        evening.open(greeting)
        Loop().run(evening, terminal)


def recorded(plan: Plan, recording: Path, output: Path | None) -> None:
    chosen = settings.load(plan.data)
    with ExitStack() as stack:
        microphone = stack.enter_context(closing(SoundStream(recording, HEAR_RATE)))
        recogniser = equipment.recogniser(chosen)
        loudspeaker = stack.enter_context(create_wav(output, PLAY_RATE)).write if output else len
        stage = Stage(equipment.synthesiser(chosen) if output else mime, chosen.wake_word, live=False)
        table, greeting = stack.enter_context(sit_down(plan, chosen, recogniser.sound))
        evening = Evening(table, Terminal(plan.as_json).show, Listener(recogniser, table.language), stage)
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
    with Devices(loop, chosen.sound.microphone, chosen.sound.loudspeaker) as devices:
        recogniser = equipment.recogniser(chosen) if devices.microphone else None
        with sit_down(plan, chosen, recogniser.sound if recogniser else str, live=True) as (table, greeting):
            evening = Evening(table, terminal.show)
            devices.equip(evening, recogniser)
            evening.open(sentences(*devices.faults, greeting))
            loop.run(evening, terminal)
