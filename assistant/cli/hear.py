"""`maestro hear`: what the listening chain makes of a recording or of typed lines, with no game running."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from assistant.games.events import applied
from assistant.games.game import Game
from assistant.hearing.listener import Listener
from assistant.hearing.moment import Moment
from assistant.hearing.scribe import Scribe
from assistant.language.heard import Heard
from assistant.language.language import Language
from assistant.language.meaning import as_json, understand
from assistant.runtime import engines
from assistant.runtime.moment import terms
from assistant.runtime.replay import blocks
from assistant.settings import Settings
from assistant.table.grammar import game_language
from assistant.views.terminal import typed_lines
from audio.files import SoundStream
from audio.pcm import HEAR_RATE, Samples
from audio.recogniser import Recogniser


def typed(game: Game[Any], players: Sequence[str], settings: Settings) -> None:
    language = _language(game, players, settings, str)
    for line in filter(None, typed_lines()):
        _print(0.0, understand(language, Heard(line, None)))


def recorded(game: Game[Any], players: Sequence[str], settings: Settings, path: Path, reference: Path | None) -> None:
    with closing(SoundStream(path, HEAR_RATE)) as microphone:
        played = SoundStream(reference, HEAR_RATE) if reference else None
        listener = listener_for(game, players, settings, engines.recogniser(settings), engines.scribe())
        for heard in commands_in(listener, blocks(microphone), played.read if played else None):
            _print(listener.now, heard)


def listener_for(
    game: Game[Any], players: Sequence[str], settings: Settings, recogniser: Recogniser, scribe: Scribe | None
) -> Listener:
    listener = Listener(recogniser, _language(game, players, settings, recogniser.sound), scribe=scribe)
    listener.moment = Moment(terms=lambda: terms(game, _opening(game, players, settings), players))
    return listener


def commands_in(
    listener: Listener, microphone: Iterable[Samples], played: Callable[[int], Samples] | None
) -> Iterator[Heard]:
    """Those that follow the wake word. `played` gives the loudspeaker's next samples."""
    for heard in _utterances(listener, microphone, played):
        if heard.transcribed:
            heard = understand(listener.language, heard)
        if heard.woken and heard.command:
            yield heard


def _utterances(
    listener: Listener, microphone: Iterable[Samples], played: Callable[[int], Samples] | None
) -> Iterator[Heard]:
    if played:
        # A loudspeaker's buffer runs ahead of what is heard, and the canceller counts on that.
        listener.played(played(HEAR_RATE // 10))
    for block in microphone:
        if played:
            listener.played(played(len(block)))
        yield from listener.feed(block)
    yield from listener.finish()


def _opening(game: Game[Any], players: Sequence[str], settings: Settings) -> Any:
    return applied(game.blank, game.begin(players, getattr(settings, game.name), 0))


def _language(
    game: Game[Any], players: Sequence[str], settings: Settings, sound: Callable[[str], str | None]
) -> Language:
    return game_language(game, players, settings.wake_word, {}, sound, _opening(game, players, settings))[0]


def _print(at: float, heard: Heard) -> None:
    command = as_json(heard.command)
    print(json.dumps({"at": round(at, 2), "heard": heard.text, "command": command, "sure": heard.sure}), flush=True)
