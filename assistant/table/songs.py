"""Plans giving a player a song or a sheet from the library."""

from collections.abc import Callable
from dataclasses import replace
from itertools import starmap

from assistant.games import commands as c
from assistant.games.plan import Plan, Refused
from assistant.language.phrase import Command
from assistant.music import speech as music
from assistant.music.importer import Importer
from assistant.music.library import Library
from assistant.table import moves
from assistant.table.events import SongChosen
from assistant.table.session import Session
from assistant.table.speech import say


def choose_song(importer: Importer, session: Session, command: c.ChooseSong) -> Plan:
    _check_seated(session, command.player)
    song = importer.find_song(command.song)
    reply = music.say("library.chosen", player=command.player, title=importer.library.entry(song).title)
    return Plan(reply, [SongChosen(command.player, song)])


def choose_sheet(
    importer: Importer, carry_out: Callable[[Command], str], session: Session, command: c.ChooseSheet
) -> Plan:
    _check_seated(session, command.player)
    song = importer.find_score(command.song)

    def read() -> str:
        importer.read(command.player, song)
        given = importer.finished()
        return carry_out(given) if given else music.say("library.reading", title=importer.library.entry(song).title)

    return Plan(effect=read)


def give_sheet(library: Library, session: Session, command: c.GiveSheet) -> Plan:
    """A sheet is also the song of a player who has none."""
    plan = moves.move(session, command)
    songs = library.stand_in(command.player, command.sheet, session.seating.songs) if command.sheet else {}
    return replace(plan, events=[*plan.events, *starmap(SongChosen, songs.items())])


def _check_seated(session: Session, player: str) -> None:
    if player not in session.seating.players:
        raise Refused(say("game.no_such_player"))
