"""Everything that the table hears: the voice, the chimes and the music."""

import logging
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from assistant.jukebox import Jukebox, Music
from assistant.songbook import title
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


class Stage:
    def __init__(self, synthesise: Synthesiser, wake_word: str, live: bool):
        self.mixer = Mixer()
        self.voice = Voice(synthesise, self.mixer, in_background=live)
        # A player or a song may bear the wake word's name, and the assistant must not wake itself.
        self._wake_word = re.compile(rf"\b{re.escape(wake_word)}\b", re.IGNORECASE)
        self._music: Music | None = None
        self._open: dict[Path, Song] = {}
        self._broken: set[Path] = set()

    def say(self, text: str) -> None:
        self.voice.say(self._speakable(text))

    def prepare(self, texts: Iterable[str]) -> None:
        self.voice.prepare(map(self._speakable, texts))

    def chime(self, beeps: Sequence[Beep]) -> None:
        self.mixer.chime(0.7 * tunes.chime(beeps))

    def follow(self, jukebox: Jukebox, duck: bool) -> str:
        """Brings the music in line with the jukebox. Returns a complaint, once for each song that will not play."""
        music = jukebox.music
        lift = _FINALE_DB if self._music and self._music.finale else _UNDER_A_SCENE_DB
        self.mixer.voice_gain = _gain(jukebox.volume["voice"])
        self.mixer.music_gain = min(1.0, _gain(jukebox.volume["music"], lift))
        self.mixer.duck = duck
        # The winner's song would give the ending away, so it waits until that has been read out.
        if music == self._music or (music and music.finale and self.voice.busy):
            return ""
        self._music, song, complaint = music, None, ""
        if music and music.song:
            try:
                song = self._song(music.song, music.finale)
            except SoundFileError as error:
                if music.song not in self._broken:
                    self._broken.add(music.song)
                    log.warning("%s", error)
                    complaint = f"I can't play {title(music.song.name)}."
        self.mixer.play(song or (Clip(tunes.blues("house")) if music and music.finale else None))
        return complaint

    def _song(self, path: Path, finale: bool) -> Song:
        """Under scenes a song loops and goes on from where it was. The winner's plays once, from the top."""
        if finale:
            return SongFile(path, loop=False)
        if path not in self._open:
            self._open[path] = SongFile(path, loop=True)
        return self._open[path]

    def _speakable(self, text: str) -> str:
        return self._wake_word.sub("my namesake", text)


def _gain(volume: int, lift: float = 0.0) -> float:
    return float(10 ** (((volume - 10) * _STEP_DB + lift) / 20))
