"""Everything that the table hears: the voice, the chimes and the music."""

import logging
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from assistant.errors import UserError
from assistant.jobs import Worker
from assistant.music.library import title
from assistant.music.rendering import Record, press
from assistant.music.selection import Music, Selection
from audio import tunes
from audio.files import SoundFileError
from audio.mixer import Mixer
from audio.songs import Clip, Song, SongFile
from audio.synthesis import Synthesiser
from audio.voice import Voice
from hardware.panel import Beep

log = logging.getLogger(__name__)

_STEP_DB = 3.0
_UNDER_A_SCENE_DB = -3.0
_FINALE_DB = 9.0


class SoundOutput:
    def __init__(self, synthesise: Synthesiser, wake_word: str, live: bool):
        self.mixer = Mixer()
        self.voice = Voice(synthesise, self.mixer, in_background=live)
        self.fanfare: Sequence[Beep] = ()
        """The opening of the winner's song, from when it starts until someone takes it for the buzzer."""
        # A player or a song may bear the wake word's name, and the assistant must not wake itself.
        self._wake_word = re.compile(rf"\b{re.escape(wake_word)}\b", re.IGNORECASE)
        self.live = live
        self._worker = Worker(in_background=live)
        self._music: Music | None = None
        self._records: dict[tuple[Path, float], Future[Record]] = {}
        self._open: dict[Future[Record], Song] = {}
        self._broken: set[Future[Record]] = set()
        self._foreseen: Sequence[Path] = ()

    def say(self, text: str) -> None:
        self.voice.say(self._speakable(text))

    def prepare(self, texts: Iterable[str]) -> None:
        self.voice.prepare(map(self._speakable, texts))

    def chime(self, beeps: Sequence[Beep]) -> None:
        self.mixer.chime(0.7 * tunes.chime(beeps))

    def reveal(self, climbs: Sequence[Sequence[int]], seconds: float) -> None:
        """It goes before the words, and is hushed with them."""
        if climbs and seconds:
            self.mixer.speak(0.6 * tunes.reveal(climbs, seconds))

    def follow(self, selection: Selection, duck: bool) -> str:
        """Brings the music in line with the jukebox. Returns a complaint, once for each song that will not play."""
        music = selection.music
        lift = _FINALE_DB if self._music and self._music.loud else _UNDER_A_SCENE_DB
        self.mixer.voice_gain = _gain(selection.volume["voice"])
        self.mixer.music_gain = min(1.0, _gain(selection.volume["music"], lift))
        self.mixer.duck = duck
        if self.live and selection.upcoming != self._foreseen:
            self._foreseen = selection.upcoming
            for song in self._foreseen:
                self._record(song)
        # The winner's song would give the ending away, so it waits until that has been read out.
        if music == self._music or (music and music.finale and self.voice.busy):
            return ""
        record = self._record(music.song) if music and music.song else None
        if record and not record.done():
            return ""
        self._music = music
        return self._play(music, record)

    def _play(self, music: Music | None, record: Future[Record] | None) -> str:
        song, complaint = None, ""
        if music and music.song and record:
            try:
                song = self._song(record, music.finale)
            except (UserError, SoundFileError) as error:
                if record not in self._broken:
                    self._broken.add(record)
                    log.warning("%s", error)
                    complaint = f"I can't play {title(music.song.name)}."
        self.mixer.play(song or (Clip(tunes.blues("house")) if music and music.finale else None))
        return complaint

    def _record(self, song: Path) -> Future[Record]:
        """A file that has changed, as one being copied in does, is pressed again."""
        changed = 0.0
        with suppress(OSError):
            changed = song.stat().st_mtime
        if (song, changed) not in self._records:
            self._records[song, changed] = self._worker.submit(press, song)
        return self._records[song, changed]

    def _song(self, pressed: Future[Record], finale: bool) -> Song:
        """Under scenes a song loops and goes on from where it was. The winner's plays once, from the top."""
        record = pressed.result()
        if finale:
            self.fanfare = record.opening
            return SongFile(record.file, loop=False, gain=record.gain)
        if pressed not in self._open:
            self._open[pressed] = SongFile(record.file, loop=True, gain=record.gain)
        return self._open[pressed]

    def _speakable(self, text: str) -> str:
        return self._wake_word.sub("my namesake", text)


def _gain(volume: int, lift: float = 0.0) -> float:
    return float(10 ** (((volume - 10) * _STEP_DB + lift) / 20))
