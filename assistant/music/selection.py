"""Which song should be playing, and how loud: the game's soundtrack, less what the table asked for instead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from assistant.games import commands as c
from assistant.games.plan import Plan, Refused, ask_who
from assistant.games.soundtrack import Soundtrack
from assistant.language.words import capital, number
from assistant.music.library import Library, title
from assistant.settings import Sound
from assistant.sheets import troupe

_SONGS_READ_OUT = 8
_MOODS = {"Calm": "Rita", "Showdown": "Otto", "Climax": "Felix"}
"""Whose ready-made tune stands in, unless the folder has a song of that name."""


@dataclass(frozen=True)
class Music:
    song: Path | None
    """None for the house tune, which stands in for a winner who brought no song."""
    finale: bool
    loud: bool


class Selection:
    def __init__(self, library: Library, sound: Sound):
        self.library = library
        self.volume = {"music": sound.music_volume, "voice": sound.voice_volume}
        self.music: Music | None = None
        self.upcoming: list[Path] = []
        """Every player's song, to be made ready before it is needed."""
        self._track: Soundtrack | None = None
        self._songs: Mapping[str, str] = {}
        self._players: Sequence[str] = ()
        self._request: str | None = None
        self._hushed = False
        self._stopped = False

    def follow(self, track: Soundtrack | None, songs: Mapping[str, str], players: Sequence[str]) -> None:
        self.upcoming = [song for name in players if (song := self.library.song_of(name, songs))]
        if track != self._track:
            self._request, self._hushed = None, False
            self._stopped &= not (track and track.finale)
        self._track, self._songs, self._players = track, songs, players
        player = self._player
        song = self.library.song_of(player, songs) if player else self._mood(track.label) if track else None
        if track and not track.player:
            self.upcoming += map(self._mood, _MOODS)
        finale = bool(track and track.finale)
        loud = bool(track and track.finale and not track.under_talk)
        self.music = Music(song, finale, loud) if (song or finale) and not (self._hushed or self._stopped) else None

    def plan(self, command: c.SoundCommand) -> Plan:
        """Its effect is heard at the next `follow`."""
        match command:
            case c.PlayMusic(player):
                return self._play(player)
            case c.PlayMySong():
                raise ask_who("Who's asking?", c.PlayMusic)
            case c.NextSong():
                return self._play(self._next_player())
            case c.StopMusic():
                return Plan("Music off.", effect=self._stop)
            case c.Volume(of, step):
                level = min(10, max(1, self.volume[of] + step))
                return Plan(f"{capital(of)} at {number(level)}.", effect=partial(self.volume.update, {of: level}))
            case c.ListSongs():
                files = self.library.files()
                read = [f"{capital(number(n))}, {title(file)}." for n, file in enumerate(files, start=1)]
                more = f" And {number(len(read) - _SONGS_READ_OUT)} more." if len(read) > _SONGS_READ_OUT else ""
                return Plan(" ".join(read[:_SONGS_READ_OUT]) + more or "The songs folder is empty.")
        return Plan(effect=self.hush)

    def obey(self, command: c.SoundCommand) -> str:
        plan = self.plan(command)
        if plan.effect:
            plan.effect()
        return plan.reply

    def hush(self) -> None:
        """Until the next scene."""
        self._hushed = True

    def _stop(self) -> None:
        self._stopped = True

    @property
    def _player(self) -> str | None:
        """Whose song is on: the one asked for, else the game's choice."""
        return self._request or (self._track.player if self._track else None)

    def _next_player(self) -> str:
        at = self._players.index(self._player) if self._player in self._players else -1
        for name in (*self._players[at + 1 :], *self._players[: max(0, at)]):
            if self.library.song_of(name, self._songs):
                return name
        raise Refused("Nobody has another song.")

    def _mood(self, mood: str) -> Path:
        return self.library.song_of(mood, {}) or troupe.locate(troupe.characters()[_MOODS[mood]].source)

    def _play(self, asked_for: str | None) -> Plan:
        def request() -> None:
            self._request, self._hushed, self._stopped = asked_for, False, False

        if asked_for and not self.library.song_of(asked_for, self._songs):
            raise Refused(f"{asked_for} has no song yet.")
        if not (player := asked_for or (self._track.player if self._track else None)):
            return Plan("Music on." if self._track else "Music comes when the story starts.", effect=request)
        has_one = self.library.song_of(player, self._songs)
        return Plan(f"{player}'s song." if has_one else f"Music on. {player} has no song.", effect=request)
