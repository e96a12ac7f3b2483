"""Keeps the mixer playing what the selection has chosen. It waits for nothing: sound is made on other threads."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path

from assistant.games.soundtrack import Ambience, Feel, Mood
from assistant.jobs import Worker
from assistant.music import scores, sources
from assistant.music.band.arranger import Arranger
from assistant.music.band.theme import Theme
from assistant.music.selection import Music, Selection
from assistant.music.speech import say
from audio.mixer import CROSSFADE_SECONDS, Mixer
from audio.pcm import Samples
from audio.streams import Stream
from hardware.panel import Beep
from plumbing.errors import MaestroError

log = logging.getLogger(__name__)

PIECE_SECONDS = 160.0
"""Of the band's, where there is a song to move on to. So the shortest song comes only twice in five minutes."""
_FINALE_SECONDS = 40.0
_NEARLY_OVER = 5.0


@dataclass
class _Piece:
    """Something chosen, and its sound."""

    music: Music
    stream: Stream
    recording: sources.Recording | None = None
    opening: Future[list[Beep]] | None = None
    over: bool = False


class Playback:
    """What is playing goes on until what follows it is ready, so there is no gap."""

    def __init__(self, mixer: Mixer, live: bool):
        self._mixer, self._live = mixer, live
        self._playing: _Piece | None = None
        self._next: _Piece | None = None
        self._ambience: tuple[tuple[Ambience, bool], Stream] | None = None
        self._sting: Stream | None = None
        self._feel = Feel(Mood.CALM, 0)
        self._arranger: Arranger | None = None
        self._places: dict[Path, float] = {}
        self._times_played: Counter[object] = Counter()
        self._complained_of: set[Path | None] = set()
        self._foreseen: set[Path] = set()
        self._foreseen_at = -1
        self._ahead, self._now = Worker(in_background=live), Worker(in_background=live, niceness=5)

    @property
    def music(self) -> Music | None:
        return self._playing.music if self._playing else None

    def follow(self, selection: Selection, speaking: bool = False, flourish: float = 0.0) -> str:
        """`flourish` is the seconds of other notes for a sting to wait out. Returns any complaint."""
        self._feel = selection.feel
        self._sound_stings(selection, flourish)
        self._lay(selection.ambience, alone=not selection.music)
        if self._live and self._foreseen_at != selection.choices:
            self._foreseen_at = selection.choices
            self._foresee(selection)
        complaint = self._notice_the_end(selection)
        self._get_ready(selection)
        piece = self._next
        if piece and piece.stream.fault and not piece.stream.left:
            self._next = None
            return self._give_up(selection, piece)
        # The winner's song would give the ending away, so it waits until that has been read out.
        held = piece and piece.music.finale and (speaking or (self._sting and self._sting.left > 1))
        if (piece and piece.stream.ready and not held) or (self._playing and not selection.music):
            self._change_to(piece)
        return complaint

    def take_fanfare(self) -> Sequence[Beep]:
        """The opening of the winner's song, once, when it has begun."""
        if not (piece := self._playing) or not (opening := piece.opening) or not opening.done():
            return ()
        piece.opening = None
        return () if opening.exception() else opening.result()

    def close(self) -> None:
        self._change_to(None)
        self._lay(None, alone=False)

    def _notice_the_end(self, selection: Selection) -> str:
        """A song that was asked for is heard to its last note. Any other is faded into the next."""
        piece = self._playing
        if not piece or piece.over or piece.stream.left > (0 if piece.music.as_written else CROSSFADE_SECONDS):
            return ""
        piece.over = True
        if piece.music != selection.music:
            return ""
        if piece.stream.fault:
            return self._give_up(selection, piece)
        selection.move_on()
        return ""

    def _give_up(self, selection: Selection, piece: _Piece) -> str:
        fault, song = piece.stream.fault, piece.music.song
        selection.move_on(unplayable=True)
        if song in self._complained_of:
            return ""
        self._complained_of.add(song)
        log.warning("%s", fault, exc_info=None if isinstance(fault, MaestroError) else fault)
        return say("unplayable", title=selection.library.entry(str(song)).title) if song else say("no_band")

    def _get_ready(self, selection: Selection) -> None:
        music = selection.music
        if self._next and self._next.music != music:
            self._next.stream.close()
            self._next = None
        is_on = self._playing and self._playing.music == music and not self._playing.over
        if music and not is_on and not self._next:
            self._keep_place()
            self._next = self._open(music)

    def _open(self, music: Music) -> _Piece:
        song, recording = music.song, None
        sound: Iterable[Samples]
        if song and not music.is_score:
            sound = recording = sources.Recording(song, 0.0 if music.as_written else self._places.get(song, 0.0))
        elif song and music.as_written:
            sound = sources.as_written(song)
        else:
            self._times_played[song] += 1
            sound = self._arranged(music, seed=f"{music.player} {self._times_played[song]}")
        opening = self._now.submit(sources.opening, song, music.is_score) if song and music.finale else None
        return _Piece(music, Stream(sound, self._live), recording, opening)

    def _arranged(self, music: Music, seed: str) -> Iterator[Samples]:
        answer: Theme | str | None = music.rival
        with suppress(MaestroError):  # a rival's score is complained of when its own turn comes
            answer = scores.theme(music.answer) if music.answer else answer
        theme = scores.theme(music.song) if music.song else None
        self._arranger = arranger = Arranger(lambda: self._feel, seed, theme, answer)
        seconds = _FINALE_SECONDS if music.finale else inf if music.alone and theme else PIECE_SECONDS
        yield from sources.arranged(arranger.passages(seconds), lambda: self._feel)

    def _change_to(self, piece: _Piece | None) -> None:
        self._keep_place()
        self._mixer.play(piece.stream if piece else None, at_once=bool(piece and piece.music.as_written))
        if self._playing:
            self._playing.stream.close()
        self._playing, self._next = piece, None

    def _keep_place(self) -> None:
        if (piece := self._playing) and piece.recording and piece.music.song:
            finished = piece.stream.left < _NEARLY_OVER
            self._places[piece.music.song] = 0.0 if finished else piece.recording.place(piece.stream.played)

    def _lay(self, place: Ambience | None, alone: bool) -> None:
        wanted = (place, alone) if place else None
        laid, stream = self._ambience or (None, None)
        if wanted == laid:
            return
        if stream:
            stream.close()
        self._times_played[place] += 1
        self._ambience = wanted and (wanted, Stream(sources.ambience(*wanted, self._times_played[place]), self._live))
        self._mixer.lay(self._ambience[1] if self._ambience else None)

    def _sound_stings(self, selection: Selection, after: float) -> None:
        while selection.stings:
            if self._sting:
                self._sting.close()
            tonic = self._arranger.tonic if self._arranger else 0
            self._sting = Stream(sources.sting(selection.stings.pop(), self._feel.genre, tonic, after), self._live)
            self._mixer.sting(self._sting)

    def _foresee(self, selection: Selection) -> None:
        """At a low priority, and on a thread that nothing waits for."""
        for song in set(selection.upcoming) - self._foreseen:
            self._foreseen.add(song)
            is_score = selection.library.entry(str(song)).is_sheet
            for prepare in (scores.theme, scores.as_written) if is_score else (sources.gain_of,):
                self._ahead.submit(prepare, song)
