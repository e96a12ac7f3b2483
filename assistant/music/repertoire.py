"""The songs of one game, and the order in which a scene goes through them."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from assistant.games.soundtrack import Soundtrack
from assistant.music.entries import Kind
from assistant.music.library import Library
from assistant.music.wishes import Wishes

_SONGS_BETWEEN_BEDS = 3

Order = tuple[str | None, ...]
"""Files, with None for a bed: a piece of the band's own."""


class Repertoire:
    """It leaves out what has been found not to play."""

    def __init__(self, library: Library):
        self.library = library
        self.chosen: Mapping[str, str] = {}
        self.unplayable: set[Path | None] = set()

    def songs_of(self, player: str | None) -> list[str]:
        return self.playable(self.library.songs_of(player, self.chosen)) if player else []

    def playable(self, songs: Sequence[str]) -> list[str]:
        return [song for song in songs if not self.unplayable or self.library.path(song) not in self.unplayable]

    def scores(self, songs: Sequence[str]) -> list[str]:
        return [song for song in songs if self.library.entry(song).kind is Kind.SCORE]

    def running_order(self, track: Soundtrack, wishes: Wishes) -> Order:
        """A recording cannot change its mood, so it gives way when the table asks for one."""
        if wishes.player:
            songs = self.songs_of(wishes.player)
        else:
            turns = zip_longest(self.songs_of(track.player), self.songs_of(track.rival))
            songs = list(dict.fromkeys(song for turn in turns for song in turn if song))
        if wishes.mood or wishes.nudge:
            songs = self.scores(songs)
        for name in (wishes.mood,) if wishes.mood else (track.mood, track.label):
            if name and not songs and not wishes.nudge:
                songs = self.playable(self.library.songs_of(name, {}))
        order: list[str | None] = []
        for start in range(0, len(songs), _SONGS_BETWEEN_BEDS):
            some = songs[start : start + _SONGS_BETWEEN_BEDS]
            order += some if self.scores(some) else [*some, None]  # an arrangement has the band's episodes in it
        return tuple(song for song in order or [None] if song or None not in self.unplayable)
