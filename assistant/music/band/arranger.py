"""Plans a piece in sections, and plays it a bar at a time, so that it can follow the story as that changes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from math import inf
from random import Random

from assistant.games.soundtrack import Feel, Mood
from assistant.music.band import composer
from assistant.music.band.parts import Channel, Played, Section, played, voicing
from assistant.music.band.styles import Band, Style, band_for, style_for
from assistant.music.band.theme import Bar, Theme, nearest, phrases
from audio.soundfont import CONTROL, NOTE_OFF, NOTE_ON, PROGRAM, Cue, Passage

_SECTION = 8
"""Bars."""
_KEYS = (0, 5, 10, 5, 0, 7, 2, 7)
"""Semitones from home for each time through the theme. Each is a fifth from the last, so only one note changes."""
_VARIATIONS = (composer.ornamented, composer.hinted, composer.improvised, composer.outlined, composer.stated)
_SWING = 0.64
_MOST_HASTE = 1.06
"""From one bar's tempo to the next's."""
_VOLUME, _REVERB = 7, 91


class Arranger:
    """With no theme, it makes one up for each mood. The same seed gives the same piece for the same story."""

    def __init__(
        self, feel: Callable[[], Feel], seed: str, theme: Theme | None = None, answer: Theme | str | None = None
    ):
        """`answer` is a rival's theme, or a name to make one up from."""
        self._feel, self._seed, self._theme, self._answer = feel, seed, theme, answer
        self._chance = Random(seed)
        self._home = self.tonic = theme.tonic if theme else self._chance.choice((0, 2, 4, 5, 7, 9))
        self._choruses, self._variants = count(1), count(self._chance.randrange(6))
        self._lead = 0

    def passages(self, seconds: float = inf) -> Iterator[Passage]:
        """A bar each. It comes to a close at the end of the section in which `seconds` are up."""
        is_opening = True
        while seconds > 0:
            mood, tempo = self._feel().mood, 0.0
            style = style_for(mood)
            for section, at in ((each, at) for each in self._form(mood, is_opening) for at in range(len(each.bars))):
                feel = self._feel()
                if feel.mood != mood or (seconds <= 0 and at == 0):
                    break
                wanted = style.tempo * section.pace * (0.88 + 0.3 * feel.intensity)
                tempo = min(tempo * _MOST_HASTE, max(tempo / _MOST_HASTE, wanted)) if tempo else wanted
                band = band_for(feel.genre)
                swing = 2 / 3 if section.theme.lilts else _SWING if style.swing and band.swings else 0.5
                notes = self._felt(played(section, at, style, band, feel.intensity), feel.intensity, swing)
                yield (bar := passage(notes, band, section.theme.beats, tempo))
                seconds -= bar.seconds
            is_opening = False
        yield self._last_chord()

    def _form(self, mood: Mood, is_opening: bool) -> Iterator[Section]:
        """The theme as it is, an episode of the band's own, the theme varied in the next key, and so on."""
        style = style_for(mood)
        subject = self._subject(mood)
        if is_opening:
            yield Section(subject, [replace(subject.bars[0], notes=())])
        for time_through in count():
            theme = subject.in_key(self.tonic)
            for place, bars in enumerate(phrases(theme.bars, _SECTION)):
                if time_through:
                    yield self._section(theme, self._chance.choice(_VARIATIONS)(theme, bars, style, self._chance))
                else:
                    yield replace(self._section(theme, bars, hand_over=place > 0), density=0.05 * min(place, 2))
            next_key = (self._home + _KEYS[next(self._choruses) % len(_KEYS)]) % 12
            yield self._episode(theme, style, next_key)
            self.tonic = next_key

    def _subject(self, mood: Mood) -> Theme:
        style = style_for(mood)

        def made_up(name: str) -> Theme:
            return composer.compose(style, Random(f"{name} {mood}"), self.tonic, style.beats)

        theme = self._theme or made_up(self._seed)
        if isinstance(self._answer, Theme):
            theme = theme.answered_by(self._answer)
        elif self._answer or mood is Mood.DUEL:
            theme = theme.answered_by(made_up(self._answer or f"{self._seed} answered"))
        return theme.darkened() if style.darkens else theme

    def _episode(self, theme: Theme, style: Style, next_key: int) -> Section:
        """In the theme's relative key, if the mood's tunes are in the other mode."""
        tonic = theme.tonic + 3 * (theme.minor - style.minor)
        episode = replace(composer.compose(style, self._chance, tonic, theme.beats, next_key), lilts=theme.lilts)
        vary = self._chance.choice((composer.hinted, composer.outlined, composer.stated))
        section = self._section(episode, vary(episode, episode.bars, style, self._chance))
        return replace(section, density=section.density - 0.1)

    def _section(self, theme: Theme, bars: tuple[Bar, ...], hand_over: bool = True) -> Section:
        """In a duel each theme keeps its instrument, so that the two can be told apart."""
        chance = self._chance
        self._lead = self._lead + chance.choice((1, 2)) if hand_over else 0
        register = chance.choice((-4, -2, 0, 3, 5))
        return Section(
            theme,
            bars,
            lead=0 if any(bar.voice for bar in theme.bars) else self._lead % 3,
            register=register,
            open_voicing=chance.random() < 0.5 and register <= 0,  # any higher would cover the tune
            density=chance.choice((-0.15, -0.05, 0.05, 0.15)),
            pace=chance.choice((0.95, 1.0, 1.0, 1.05)),
            variant=next(self._variants),
        )

    def _felt(self, notes: Iterable[Played], intensity: float, swing: float) -> Iterator[Played]:
        """Swung, and leaning on the beat, with no two notes struck quite alike."""
        for note in notes:
            start, end = _swung(note.start, swing), _swung(note.start + note.length, swing)
            accent = 6 if note.start == 0 else -5 if note.start % 1 else 0
            force = round(note.force * (0.85 + 0.35 * intensity) + accent + self._chance.gauss(0, 3))
            yield note._replace(start=start, length=end - start, force=force)

    def _last_chord(self) -> Passage:
        feel = self._feel()
        band, home = band_for(feel.genre), composer.chord("Cm" if self._subject(feel.mood).minor else "C", self.tonic)
        notes = [Played(Channel.KEYS, at / 4, 3, key, 54) for at, key in enumerate(voicing(home, band.keys.middle))]
        return passage([*notes, Played(Channel.BASS, 0, 3, nearest([self.tonic], band.bass.middle), 70)], band, 3, 70)


def passage(notes: Iterable[Played], band: Band, beats: float, tempo: float) -> Passage:
    """Each begins by seating the band, since the genre may have changed."""
    beat, cues = 60 / tempo, []
    seats = {Channel.KEYS: band.keys, Channel.PAD: band.pad, Channel.BASS: band.bass, Channel.KIT: band.kit}
    for channel, player in (*enumerate(band.leads), *seats.items()):
        cues += [Cue(0, PROGRAM | channel, player.program), Cue(0, CONTROL | channel, _VOLUME, player.volume)]
        cues.append(Cue(0, CONTROL | channel, _REVERB, 10 if channel == Channel.BASS else 50))
    for note in notes:
        start, key = 0.001 + note.start * beat, min(108, max(24, note.key))
        cues.append(Cue(start, NOTE_ON | note.channel, key, min(127, max(1, note.force))))
        cues.append(Cue(start + max(0.02, note.length * beat - 0.02), NOTE_OFF | note.channel, key))
    return Passage(beats * beat, cues)


def _swung(time: float, swing: float) -> float:
    """Triplets are left as they are."""
    whole, part = divmod(time, 1)
    if abs(3 * part - round(3 * part)) < 0.01:
        return time
    return whole + (2 * part * swing if part < 0.5 else swing + (2 * part - 1) * (1 - swing))
