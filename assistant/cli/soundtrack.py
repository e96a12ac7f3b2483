"""Writes some of the soundtrack to a file, to hear or to study."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import mido

from assistant.errors import UserError
from assistant.games.soundtrack import Ambience, Feel, Mood
from assistant.language.words import listed
from assistant.music import scores, sources
from assistant.music.band.arranger import Arranger
from assistant.music.band.styles import bands
from assistant.music.band.theme import Theme
from assistant.music.library import vetted
from assistant.sheets import troupe
from audio.files import create_wav
from audio.pcm import PLAY_RATE, Samples
from audio.soundfont import PROGRAM, Passage
from audio.streams import Stream
from plumbing.files import written_whole

_FIRST_INTENSITY, _LAST_INTENSITY = 0.2, 0.9
_TICKS_A_SECOND = 960
"""mido's default, at its default tempo."""


@dataclass
class Studio:
    """The band, with no game. With no `intensity` it builds from start to end, as it does under a scene's clock."""

    mood: Mood
    seconds: float
    genre: str = "noir"
    intensity: float | None = None
    song: str | None = None
    rival: str | None = None
    ambience: Ambience | None = None
    seed: int = 0
    _made: float = 0.0

    def write(self, to: Path) -> None:
        if self.genre not in bands():
            raise UserError(f"There is no {self.genre} band. There is {listed(bands(), 'or')}.")
        if to.suffix.lower() not in (".wav", ".mid"):
            raise UserError(f"{to.name} must end in .wav for the sound, or .mid for the notes.")
        arranger = self.arranger()
        try:
            with written_whole(to) as draft:
                draft.touch()
                if to.suffix.lower() == ".mid":
                    _midi(self.passages(arranger)).save(draft)
                else:
                    with create_wav(draft, PLAY_RATE) as wav:
                        for piece in self.sound(arranger):
                            wav.write(piece)
        except OSError as error:
            raise UserError(f"Cannot write {to}: {error.strerror}.") from error

    def arranger(self) -> Arranger:
        return Arranger(self._feel, str(self.seed), _theme(self.song), _theme(self.rival))

    def passages(self, arranger: Arranger) -> Iterator[Passage]:
        for passage in arranger.passages(self.seconds):
            self._made += passage.seconds
            yield passage

    def sound(self, arranger: Arranger) -> Iterator[Samples]:
        under = Stream(sources.ambience(self.ambience, alone=False, seed=self.seed)) if self.ambience else None
        for piece in sources.arranged(self.passages(arranger), self._feel):
            yield piece + under.read(len(piece)) if under else piece

    def _feel(self) -> Feel:
        rising = _FIRST_INTENSITY + (_LAST_INTENSITY - _FIRST_INTENSITY) * min(1.0, self._made / self.seconds)
        return Feel(self.mood, rising if self.intensity is None else self.intensity, self.genre)


def _theme(song: str | None) -> Theme | None:
    if song is None:
        return None
    if ready := troupe.characters().get(song.capitalize()):
        return scores.theme(troupe.locate(ready.source))
    if not vetted(path := Path(song).expanduser()).is_sheet:
        raise UserError(f"{path.name} is a recording, which is played as it is. The band needs a score.")
    return scores.theme(path)


def _midi(passages: Iterable[Passage]) -> mido.MidiFile:
    began, cues = 0.0, []
    for passage in passages:
        cues.append([cue._replace(at=began + cue.at) for cue in passage.cues])
        began += passage.seconds
    track, now = mido.MidiTrack(), 0
    for at, status, *data in sorted(chain(*cues)):
        tick = round(at * _TICKS_A_SECOND)
        track.append(mido.Message.from_bytes([status, *(data[:1] if status & 0xF0 == PROGRAM else data)], tick - now))
        now = tick
    return mido.MidiFile(tracks=[track])
