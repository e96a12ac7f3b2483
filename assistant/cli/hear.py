"""`maestro hear`: what the listening chain makes of a recording or of typed lines, with no game running."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from assistant.games.events import applied
from assistant.games.game import Game
from assistant.hearing.listener import Listener
from assistant.language.heard import Heard
from assistant.language.language import Language
from assistant.runtime import engines
from assistant.runtime.replay import blocks
from assistant.settings import Settings
from assistant.table.grammar import game_language
from assistant.views.terminal import typed_lines
from audio.files import SoundStream
from audio.pcm import HEAR_RATE


def typed(game: Game[Any], players: Sequence[str], settings: Settings) -> None:
    language = _language(game, players, settings, str)
    for line in filter(None, typed_lines()):
        _print(0.0, Heard(line, language.read(line)))


def recorded(game: Game[Any], players: Sequence[str], settings: Settings, path: Path, reference: Path | None) -> None:
    with closing(SoundStream(path, HEAR_RATE)) as microphone:
        played = SoundStream(reference, HEAR_RATE) if reference else None
        recogniser = engines.recogniser(settings)
        listener = Listener(recogniser, _language(game, players, settings, recogniser.sound))

        def report(utterances: list[Heard]) -> None:
            for heard in utterances:
                if heard.woken and heard.command:
                    _print(listener.now, heard)

        if played:
            # A loudspeaker's buffer runs ahead of what is heard, and the canceller counts on that.
            listener.played(played.read(HEAR_RATE // 10))
        for block in blocks(microphone):
            if played:
                listener.played(played.read(len(block)))
            report(listener.feed(block))
        report(listener.finish())


def _language(
    game: Game[Any], players: Sequence[str], settings: Settings, sound: Callable[[str], str | None]
) -> Language:
    state = applied(game.blank, game.begin(players, getattr(settings, game.name), 0))
    return game_language(game, players, settings.wake_word, {}, sound, state)[0]


def _print(at: float, heard: Heard) -> None:
    command = heard.command and {"do": type(heard.command).__name__, **asdict(heard.command)}
    print(json.dumps({"at": round(at, 2), "heard": heard.text, "command": command, "sure": heard.sure}), flush=True)
