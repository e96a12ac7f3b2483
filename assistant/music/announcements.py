"""Says what is playing, and what there is to play."""

from collections.abc import Sequence
from itertools import islice

from assistant.games.soundtrack import Mood
from assistant.language.speech import Reply
from assistant.music.entries import Entry
from assistant.music.library import Library
from assistant.music.speech import say

_SONGS_READ_OUT = 8
_TITLES_FOR_A_MOOD = 2


def bed_title(mood: Mood, take: int) -> str:
    return say(f"beds.{mood}.{take % _TITLES_FOR_A_MOOD}")


def song_title(song: Entry, players: Sequence[str]) -> str:
    """`Vera.abc` is known by the title that is written in it."""
    is_only_a_name = song.title.casefold() in map(str.casefold, players)
    return song.heading if is_only_a_name and song.heading else song.title


def introduce(song: Entry, players: Sequence[str]) -> str:
    title = song_title(song, players)
    owner = next((name for name in players if name.casefold() == title.casefold()), None)
    return say("players_song", player=owner) if owner else say("song", title=title)


def describe(song: Entry, owner: str | None) -> str:
    title = song_title(song, [owner] if owner else [])
    if owner and title.casefold() == owner.casefold():
        return say("players_song", player=owner)
    named = say("playing.by" if song.artist else "playing.song", title=title, artist=song.artist)
    return Reply(named, say("playing.whose", player=owner) if owner else "")


def read_out(library: Library) -> str:
    first = list(islice(library.entries(), _SONGS_READ_OUT))
    lines = [say("library.numbered", number=at, title=e.title) for at, e in enumerate(first, start=1) if not e.fault]
    more = library.catalogue.index.count() - len(first)
    return Reply(*lines, say("library.more", count=more) if more else "") or say("library.empty")
