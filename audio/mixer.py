"""Speech, chimes and music, summed into the one signal that reaches the loudspeaker."""

import threading
from collections import deque
from dataclasses import dataclass

import numpy as np

from audio.pcm import PLAY_RATE, Samples, silence
from audio.songs import Clip, Song

_DUCKED = 0.25
_DUCK_SECONDS = 0.15
_SWELL_SECONDS = 1.2
CROSSFADE_SECONDS = 2.0
_STOP_SECONDS = 0.5
_KNEE = 0.9


@dataclass
class _Fader:
    """A gain that moves smoothly."""

    level: float = 0.0

    def ramp(self, target: float, seconds: float, length: int) -> Samples:
        """Gains for one block, moving towards `target` at a speed that crosses 0 to 1 in `seconds`."""
        most = length / PLAY_RATE / seconds
        start, self.level = self.level, self.level + min(most, max(-most, target - self.level))
        return np.linspace(start, self.level, length, endpoint=False, dtype=np.float32)


class _Deck:
    """Plays one song at a time, and fades from each to the next."""

    def __init__(self) -> None:
        self._song: Song | None = None
        self._sounding: dict[Song, _Fader] = {}
        self._seconds = CROSSFADE_SECONDS

    def play(self, song: Song | None, at_once: bool = False) -> None:
        self._song, self._seconds = song, CROSSFADE_SECONDS if song and not at_once else _STOP_SECONDS
        if song:
            self._sounding.setdefault(song, _Fader(float(at_once)))

    def render(self, length: int) -> Samples:
        mix = silence(length)
        for song, fader in list(self._sounding.items()):
            block = song.read(length)
            gains = fader.ramp(float(song is self._song), self._seconds, length)
            mix[: len(block)] += block * np.sin(gains[: len(block)] * np.pi / 2)  # equal power
            if len(block) < length or not fader.level:
                del self._sounding[song]
        return mix


class Mixer:
    """`render` runs on the loudspeaker's thread; the rest may be called from any other."""

    def __init__(self) -> None:
        self.voice_gain = 1.0
        self.music_gain = 1.0
        self.duck = False
        """Holds the music down, as it is anyway under the voice."""
        self._lock = threading.Lock()
        self._speech: deque[Clip] = deque()
        self._chimes: list[Clip] = []
        self._songs, self._ambience, self._stings = _Deck(), _Deck(), _Deck()
        self._music, self._ducking = _Fader(), _Fader(1.0)

    @property
    def speaking(self) -> bool:
        return bool(self._speech)

    def speak(self, samples: Samples) -> None:
        with self._lock:
            self._speech.append(Clip(samples))

    def hush(self) -> None:
        with self._lock:
            if self._speech:
                tail = self._speech[0].read(PLAY_RATE // 100)
                self._chimes.append(Clip(tail * np.linspace(1, 0, len(tail), dtype=np.float32)))
                self._speech.clear()

    def chime(self, samples: Samples) -> None:
        with self._lock:
            self._chimes.append(Clip(samples))

    def play(self, song: Song | None, at_once: bool = False) -> None:
        """Crossfades to the song, or fades out. `at_once` leaves its first notes as loud as the rest."""
        with self._lock:
            self._songs.play(song, at_once)

    def lay(self, ambience: Song | None) -> None:
        """Under the song."""
        with self._lock:
            self._ambience.play(ambience)

    def sting(self, sting: Song | None) -> None:
        """Over the song. It goes with words, so it is not held down under them."""
        with self._lock:
            self._stings.play(sting, at_once=True)

    def render(self, length: int) -> tuple[Samples, bool]:
        """The next block, and whether the voice is in it."""
        with self._lock:
            speaking = self.speaking
            mix = self._render_speech(length)
            for clip in list(self._chimes):
                block = clip.read(length)
                mix[: len(block)] += block
                if len(block) < length:
                    self._chimes.remove(clip)
            mix *= self.voice_gain
            mix += self._render_music(length, ducked=speaking or self.duck)
        return _limited(mix), speaking

    def _render_speech(self, length: int) -> Samples:
        mix, filled = silence(length), 0
        while self._speech and filled < length:
            block = self._speech[0].read(length - filled)
            mix[filled : filled + len(block)] = block
            filled += len(block)
            if filled < length:
                self._speech.popleft()
        return mix

    def _render_music(self, length: int, ducked: bool) -> Samples:
        mix = self._songs.render(length) + self._ambience.render(length)
        mix *= self._ducking.ramp(*((_DUCKED, _DUCK_SECONDS) if ducked else (1.0, _SWELL_SECONDS)), length)
        mix += self._stings.render(length)
        return mix * self._music.ramp(self.music_gain, _STOP_SECONDS, length)


def _limited(mix: Samples) -> Samples:
    """Peaks are rounded off short of full scale, where they would otherwise be cut."""
    if (over := np.abs(mix) > _KNEE).any():
        room = 0.99 - _KNEE
        mix[over] = np.sign(mix[over]) * (_KNEE + room * np.tanh((np.abs(mix[over]) - _KNEE) / room))
    return mix
