"""What should be playing, and how loud: the game's soundtrack, less what the table asked for instead."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from assistant.games import commands as c
from assistant.games.plan import Plan, Refused, ask_who
from assistant.games.soundtrack import Ambience, Feel, Mood, Soundtrack, Sting
from assistant.jobs import Worker
from assistant.music import announcements
from assistant.music.entries import Entry, Kind
from assistant.music.importer import Importer
from assistant.music.library import Library
from assistant.music.repertoire import Order, Repertoire
from assistant.music.speech import say
from assistant.music.wishes import Wishes
from assistant.settings import Sound

_CLOCK_ADDS = 0.25
_NUDGE = 0.25
_USUAL_INTENSITY = {Mood.TENSE: 0.55, Mood.DUEL: 0.6, Mood.SHOWDOWN: 0.75, Mood.CLIMAX: 0.8, Mood.TRIUMPH: 0.8}
_IN_SILENCE = Soundtrack("")


@dataclass(frozen=True)
class Music:
    """One piece. It plays until it ends or another is chosen, however the mood changes meanwhile."""

    song: Path | None
    """None for a bed: the band plays a theme of its own."""
    finale: bool
    loud: bool
    is_score: bool = False
    as_written: bool = False
    """A score that was asked for is played from its start, not arranged."""
    player: str | None = None
    rival: str | None = None
    answer: Path | None = None
    """The rival's score."""
    alone: bool = False
    """There is nothing to move on to, so an arrangement need not end."""
    take: int = 0
    """Tells one playing from the next, where nothing else does."""


class Selection:
    """It decides from memory. The sound output plays what it says, and tells it when a piece is over."""

    def __init__(self, library: Library, sound: Sound, find_song: Callable[[str | None], str] | None = None):
        self.library = library
        self.volume = {"music": sound.music_volume, "voice": sound.voice_volume}
        self.music: Music | None = None
        self.stings: list[Sting] = []
        """For the sound output to take."""
        self.time_gone = 0.0
        """How much of the scene's clock has run, from 0 to 1."""
        self._find_song = find_song or Importer(library, Worker()).find_song
        self._track: Soundtrack | None = None
        self._repertoire = Repertoire(library)
        self._players: Sequence[str] = ()
        self._genre = ""
        self._wishes = Wishes()
        self._stopped = False
        self._playing: str | None = None
        self.choices = 0
        """Counts them, so that what is worked out from one can be kept until the next."""
        self._places: Counter[Order] = Counter()
        """How far each running order has got, so that a player's next scene goes on from there."""
        self._takes = 0

    def follow(
        self, track: Soundtrack | None, songs: Mapping[str, str], players: Sequence[str], genre: str = ""
    ) -> None:
        before, now = self._track or _IN_SILENCE, track or _IN_SILENCE
        if is_new_scene := (before.label, before.player) != (now.label, now.player):
            self._wishes = Wishes()
            self._stopped = self._stopped and not now.finale
        silenced = self._stopped or self._wishes.hushed
        if self._track and not silenced and (moments := {sting for sting, _ in now.moments - before.moments}):
            self.stings = [max(moments, key=list(Sting).index)]
        self._track, self._players, self._genre, self._repertoire.chosen = track, players, genre, songs
        order = self._running_order()
        if is_new_scene and any(order) and not order[self._places[order] % len(order)]:
            self._places[order] += 1  # a scene opens with its player's song, not with the rest of a bed
        self._choose()

    def begin_again(self) -> None:
        """For another game, whose past has no stings."""
        self._track, self._wishes = None, Wishes()

    def move_on(self, unplayable: bool = False) -> None:
        """The piece is over, or would not play. After the winner's song there is silence."""
        if self.music and unplayable:
            self._repertoire.unplayable.add(self.music.song)
        elif self._wishes.songs:
            self._wishes = replace(self._wishes, songs=self._wishes.songs[1:])
        elif self.music and self.music.finale:
            self._wishes = replace(self._wishes, hushed=True)
        else:
            self._places[self._running_order()] += 1
        self._choose()

    def try_again(self) -> None:
        """The library has changed, so what would not play may now."""
        self._repertoire.unplayable &= {None}

    def hush(self) -> None:
        """Until the next scene."""
        self._wishes = replace(self._wishes, hushed=True)

    @property
    def upcoming(self) -> list[Path]:
        """What may be wanted next, to be made ready: each player's first song, and the one after this."""
        order = self._running_order()
        firsts = [song for name in self._players for song in self._repertoire.songs_of(name)[:1]]
        following = order[(self._places[order] + 1) % len(order)] if order else None
        return [self.library.path(song) for song in (*firsts, following) if song]

    @property
    def feel(self) -> Feel:
        track, wishes = self._track or _IN_SILENCE, self._wishes
        usual = _USUAL_INTENSITY.get(wishes.mood, _IN_SILENCE.intensity) if wishes.mood else track.intensity
        intensity = usual + _CLOCK_ADDS * self.time_gone**2 + wishes.nudge
        return Feel(wishes.mood or track.mood, min(1.0, max(0.0, intensity)), self._genre)

    @property
    def ambience(self) -> Ambience | None:
        """A recording is left as its makers meant it, unless the table asks."""
        wishes, music = self._wishes, self.music
        if self._stopped or wishes.hushed or wishes.no_ambience:
            return None
        arranged = music and not music.as_written and not (self._entry and self._entry.kind is Kind.RECORDING)
        return wishes.ambience or (self._track.ambience if self._track and arranged and not wishes.mood else None)

    def public(self) -> dict[str, object] | None:
        if not self.music and not self.ambience:
            return None
        feel = self.feel
        song = self._title if self.music else str(self.ambience).capitalize()
        return {"song": str(song), "mood": feel.mood.value, "intensity": round(feel.intensity, 2)}

    def plan(self, command: c.SoundCommand) -> Plan:
        match command:
            case c.PlayMusic(player):
                return self._play(player)
            case c.PlayMySong():
                raise ask_who(say("who_is_asking"), c.PlayMusic)
            case c.PlaySong(song):
                songs = tuple(self.library.catalogue.songs_in(found := self._find_song(song)))
                return self._wish(self._introduce(found), songs=songs, no_band=False)
            case c.PlayMood(mood):
                reply = say("mood", mood=say(f"moods.{mood}"))
                return self._wish(reply, mood=mood, nudge=0.0, songs=(), no_band=False)
            case c.Intensity(step):
                return self._nudge(step)
            case c.PlayAmbience(None):
                return Plan(say("ambience.off"), effect=partial(self._change, no_ambience=True, no_band=False))
            case c.PlayAmbience(ambience, alone):
                reply = say("ambience.alone" if alone else "ambience.with", sound=say(f"ambience.{ambience}"))
                return self._wish(reply, ambience=ambience, no_ambience=False, no_band=alone)
            case c.NextSong():
                return self._next()
            case c.WhatsPlaying():
                return Plan(self._describe())
            case c.StopMusic():
                return Plan(say("off"), effect=self._stop)
            case c.Volume(of, step):
                level = min(10, max(1, self.volume[of] + step))
                return Plan(say(f"volume.{of}", level=level), effect=partial(self.volume.update, {of: level}))
            case c.ListSongs():
                return Plan(announcements.read_out(self.library))
        return Plan(effect=partial(self._change, hushed=True))

    def obey(self, command: c.SoundCommand) -> str:
        plan = self.plan(command)
        if plan.effect:
            plan.effect()
        return plan.reply

    # Choosing

    def _choose(self) -> None:
        self.choices += 1
        track, repertoire = self._track or _IN_SILENCE, self._repertoire
        wishes = self._wishes = replace(self._wishes, songs=tuple(repertoire.playable(self._wishes.songs)))
        order = self._running_order()
        is_wanted = wishes.songs or (order and (self._track or wishes.player or wishes.mood))
        if self._stopped or wishes.hushed or wishes.no_band or not is_wanted:
            self.music = self._playing = None
            return
        finale = track.finale and not (wishes.songs or wishes.player or wishes.mood)
        if as_written := bool(wishes.songs or finale):
            self._playing = next(iter(wishes.songs or repertoire.songs_of(track.player)), None)
        else:
            self._playing = order[self._places[order] % len(order)]
        player, rival = (wishes.player, None) if wishes.player or wishes.songs else (track.player, track.rival)
        if self._playing in set(repertoire.songs_of(rival)) - set(repertoire.songs_of(player)):
            player, rival = rival, player
        self.music = Music(
            self.library.path(self._playing) if self._playing else None,
            finale=finale,
            loud=finale and not track.under_talk,
            is_score=bool(self._entry and self._entry.is_sheet),
            as_written=as_written,
            player=player,
            rival=rival,
            answer=next(map(self.library.path, repertoire.scores(repertoire.songs_of(rival))), None),
            alone=len(order) == 1,
            take=self._takes if as_written else self._places[order],
        )

    def _running_order(self) -> Order:
        return self._repertoire.running_order(self._track or _IN_SILENCE, self._wishes)

    # Requests

    def _wish(self, reply: str, **wishes: object) -> Plan:
        def grant() -> None:
            self._stopped = False
            if wishes.get("songs"):  # from the start, even if it is playing
                self._takes += 1
            self._change(hushed=False, **wishes)

        return Plan(reply, effect=grant)

    def _change(self, **wishes: object) -> None:
        self._wishes = replace(self._wishes, **wishes)  # type: ignore[arg-type]
        self._choose()

    def _stop(self) -> None:
        self._stopped = True
        self._choose()

    def _play(self, player: str | None) -> Plan:
        afresh = {"mood": None, "nudge": 0.0, "no_band": False}
        if not player:
            return self._wish(say("on" if self._track else "not_yet"), player=None, songs=(), **afresh)
        if not (songs := self.library.songs_of(player, self._repertoire.chosen)):
            raise Refused(say("no_song", player=player))
        reply = say("players_song", player=player)
        return self._wish(reply, player=player, songs=tuple(self._repertoire.scores(songs[:1])), **afresh)

    def _nudge(self, step: int) -> Plan:
        intensity = self.feel.intensity
        is_only_ambience = self._wishes.no_band and step < 0
        if is_only_ambience or (self.music and intensity == (0.0 if step < 0 else 1.0)):
            return Plan(say("calmest" if step < 0 else "fiercest"))
        change = min(1.0, max(0.0, intensity + step * _NUDGE)) - intensity
        mood = self._wishes.mood or (None if self._track else Mood.CALM)
        reply = say("calmer" if step < 0 else "fiercer")
        return self._wish(reply, nudge=self._wishes.nudge + change, mood=mood, songs=(), no_band=False)

    def _next(self) -> Plan:
        """The next that was asked for, the player's own next song, the next player's, or else another bed."""
        wishes, order = self._wishes, self._running_order()
        if rest := wishes.songs[1:]:
            return self._wish(self._introduce(rest[0]), songs=rest)
        place = self._places[order] + (0 if wishes.songs else 1)
        ahead = {order[at % len(order)]: at for at in reversed(range(place, place + len(order)))}
        if others := {song: at for song, at in ahead.items() if song and song != self._playing}:
            song = min(others, key=others.__getitem__)
            return self._skip(self._introduce(song), order, others[song])
        if name := self._next_player():
            return self._wish(say("players_song", player=name), player=name, songs=(), no_band=False)
        if not self.music:
            return self._play(None)
        if None not in ahead:
            raise Refused(say("no_other"))
        return self._skip(say("one_of_mine"), order, ahead[None])

    def _next_player(self) -> str | None:
        """Round the table. In a mood that was asked for, only a score will do."""
        whose, repertoire = self.music.player if self.music else None, self._repertoire
        seat = self._players.index(whose) if whose in self._players else -1
        for name in (*self._players[seat + 1 :], *self._players[: max(0, seat)]):
            songs = repertoire.songs_of(name)
            if repertoire.scores(songs) if self._wishes.mood or self._wishes.nudge else songs:
                return name
        return None

    def _skip(self, reply: str, order: Order, place: int) -> Plan:
        wish = self._wish(reply, songs=(), no_band=False, player=self._wishes.player or self._winner)

        def skip() -> None:
            assert wish.effect
            self._places[order] = place
            wish.effect()

        return Plan(reply, effect=skip)

    # Telling

    @property
    def _winner(self) -> str | None:
        return self._track.player if self._track and self._track.finale else None

    @property
    def _entry(self) -> Entry | None:
        return self.library.entry(self._playing) if self._playing else None

    @property
    def _title(self) -> str:
        if song := self._entry:
            return announcements.song_title(song, self._players)
        return announcements.bed_title(self.feel.mood, self.music.take if self.music else 0)

    def _introduce(self, song: str) -> str:
        return announcements.introduce(self.library.entry(song), self._players)

    def _describe(self) -> str:
        if not self.music:
            sound = self.ambience
            return say("ambience.alone", sound=say(f"ambience.{sound}")) if sound else say("playing.nothing")
        if not (song := self._entry):
            return say("playing.bed", title=self._title)
        player = self.music.player
        return announcements.describe(song, player if self._playing in self._repertoire.songs_of(player) else None)
