"""Everything that the table hears: the voice, the chimes and the music."""

import re
from collections.abc import Iterable, Mapping, Sequence

from assistant.music.playback import Playback
from assistant.music.selection import Selection
from audio import tunes
from audio.mixer import Mixer
from audio.synthesis import Synthesiser
from audio.voice import Voice
from hardware.panel import Beep

_STEP_DB = 3.0
_UNDER_A_SCENE_DB = -3.0
_FINALE_DB = 9.0


class SoundOutput:
    """Unless it is `live`, all sound is made when it is needed, and comes out the same each time."""

    def __init__(self, synthesise: Synthesiser, wake_word: str, live: bool):
        self.mixer = Mixer()
        self.voice = Voice(synthesise, self.mixer, in_background=live)
        self.fanfare: Sequence[Beep] = ()
        """The opening of the winner's song, from when it starts until someone takes it for the buzzer."""
        # A player or a song may bear the wake word's name, and the assistant must not wake itself.
        self._wake_word = re.compile(rf"\b{re.escape(wake_word)}\b", re.IGNORECASE)
        self.pronounce: Mapping[str, str] = {}
        """How to say some players' names."""
        self.live = live
        self.playback = Playback(self.mixer, live)
        self._flourish = 0.0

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
            self._flourish = seconds

    def follow(self, selection: Selection, duck: bool) -> str:
        """Brings the music in line with the selection. Returns a complaint, once for each song that will not play."""
        flourish, self._flourish = self._flourish, 0.0
        complaint = self.playback.follow(selection, self.voice.busy, flourish)
        self.fanfare = self.playback.take_fanfare() or self.fanfare
        lift = _FINALE_DB if self.playback.music and self.playback.music.loud else _UNDER_A_SCENE_DB
        self.mixer.voice_gain = _gain(selection.volume["voice"])
        self.mixer.music_gain = min(1.0, _gain(selection.volume["music"], lift))
        self.mixer.duck = duck
        return complaint

    def _speakable(self, text: str) -> str:
        if sounds := self.pronounce:
            names = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
            text = re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: sounds[name[0]], text)
        return self._wake_word.sub("my namesake", text)


def _gain(volume: int, lift: float = 0.0) -> float:
    return float(10 ** (((volume - 10) * _STEP_DB + lift) / 20))
