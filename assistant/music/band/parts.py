"""What each player does with one bar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from statistics import median
from typing import NamedTuple

from assistant.music.band.composer import strokes
from assistant.music.band.styles import Band, Levels, Style
from assistant.music.band.theme import Bar, Change, Theme, nearest, neighbour
from audio.soundfont import DRUMS

_STEADY, _BUSY, _DOUBLED = 0.35, 0.65, 0.85
_DRUM_FORCES = {"t": 44, "h": 52, "s": 50, "w": 48, "k": 58, "d": 56}


class Channel(IntEnum):
    """The three leads come first."""

    KEYS = 3
    PAD = 4
    BASS = 5
    KIT = DRUMS


class Played(NamedTuple):
    """A note, in beats from the start of its bar."""

    channel: int
    start: float
    length: float
    key: int
    force: int


@dataclass(frozen=True)
class Section:
    """Some bars that are played one way."""

    theme: Theme
    bars: Sequence[Bar]
    lead: int = 0
    """Which of the band's leads has the tune. The next has any answer."""
    register: int = 0
    """Semitones above or below where the players usually are."""
    open_voicing: bool = False
    density: float = 0.0
    """Added to the intensity, in choosing who plays and how much."""
    pace: float = 1.0
    variant: int = 0
    """Chooses among patterns."""


def played(section: Section, at: int, style: Style, band: Band, intensity: float) -> Iterator[Played]:
    bar, following = section.bars[at], section.bars[(at + 1) % len(section.bars)]
    density = intensity + section.density

    def pattern(levels: Levels) -> str:
        choices = levels[(density >= _STEADY) + (density >= _BUSY)]
        return choices[section.variant % len(choices)]

    yield from _tune(section, bar, band, doubled=density >= _DOUBLED)
    yield from _bass(section.theme, bar, following.changes[0], pattern(style.bass), band.bass.middle)
    yield from _keys(section, bar, pattern(style.keys), band.keys.middle + style.lift + section.register)
    if density >= style.pad_from:
        yield from _pad(section.theme, bar, band.pad.middle)
    yield from _drums(section.theme, pattern(style.drums), band, at == len(section.bars) - 1 and density >= _STEADY)


def voicing(chord: Change, middle: int, is_open: bool = False) -> list[int]:
    """Within an octave, so that one chord moves to the next by small steps. A rich one leaves its root to the bass."""
    tones = chord.tones[1:5] if len(chord.tones) > 3 else chord.tones
    keys = sorted(middle - 6 + (tone - middle + 6) % 12 for tone in tones)
    if is_open and len(keys) > 2:
        keys[1] += 12
    return sorted(keys)


def _tune(section: Section, bar: Bar, band: Band, doubled: bool) -> Iterator[Played]:
    lead, second = (section.lead + bar.voice) % len(band.leads), (section.lead + 2) % len(band.leads)
    lies = median([note.key for each in section.bars if each.voice == bar.voice for note in each.notes] or [0])
    for channel, force in ((lead, 72), (second, 54)) if doubled else ((lead, 72),):
        octaves = round((band.leads[channel].middle + section.register / 2 - lies) / 12)
        for note in bar.notes:
            yield Played(channel, note.start, note.length, note.key + 12 * octaves, force)


def _bass(theme: Theme, bar: Bar, following: Change, pattern: str, middle: int) -> Iterator[Played]:
    under = None
    for start, length, degree in _broken_at_changes(theme, bar, pattern):
        is_new, under = bar.chord_at(start) != under, bar.chord_at(start)
        key = root = nearest([under.bass], middle)
        if degree == "w" and not is_new:
            target = nearest([following.bass], middle)
            key = neighbour(theme.scale_over(under), target, 1 if root > target else -1)
        elif not is_new or degree == "8":
            key = nearest(under.tones, root + {"1": 0, "3": 3.5, "5": 7, "8": 12}[degree])
        yield Played(Channel.BASS, start, length, key, 78)


def _keys(section: Section, bar: Bar, pattern: str, middle: int) -> Iterator[Played]:
    for start, length, which in _broken_at_changes(section.theme, bar, pattern):
        keys = voicing(bar.chord_at(start), middle, section.open_voicing)
        if which == "x":
            yield from (Played(Channel.KEYS, start, length, key, 54) for key in keys)
        else:
            ladder = sorted({key + octave for key in keys for octave in (0, 12, 24)})
            yield Played(Channel.KEYS, start, length, ladder[(int(which) - 1) % len(ladder)], 60)


def _pad(theme: Theme, bar: Bar, middle: int) -> Iterator[Played]:
    for start, length, _ in _broken_at_changes(theme, bar, "x".ljust(2 * theme.beats, "-")):
        yield from (Played(Channel.PAD, start, length, key, 52) for key in voicing(bar.chord_at(start), middle)[::2])


def _drums(theme: Theme, pattern: str, band: Band, fills: bool) -> Iterator[Played]:
    lines = pattern.split()
    if lines and fills:
        lines.append("ssd".rjust(2 * theme.beats, "."))
    hits = {(start, drum) for line in lines for start, _, drum in strokes(line, theme.beats)}
    for start, drum in sorted(hits):
        yield Played(Channel.KIT, start, 0.5, band.drums[drum], _DRUM_FORCES[drum])


def _broken_at_changes(theme: Theme, bar: Bar, pattern: str) -> Iterator[tuple[float, float, str]]:
    """A note that is held into another chord is struck again."""
    for start, length, character in strokes(pattern, theme.beats):
        cuts = [change.start for change in bar.changes if start < change.start < start + length]
        for begins, ends in zip([start, *cuts], [*cuts, start + length], strict=True):
            yield begins, ends - begins, character
