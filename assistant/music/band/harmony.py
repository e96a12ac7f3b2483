"""Finds a score's theme, its key and its chords. music21 is slow to load and large, so run this apart."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from music21 import note, roman, stream
from music21.key import Key

from assistant.music.band.theme import Bar, Change, Note, Theme
from assistant.sheets.performance import melody
from assistant.sheets.sheet import SheetError
from assistant.sheets.sounding import Sounding, Tone

_MOST_BARS = 32
_BUSIEST = 2.2
"""Notes a beat. A busier tune is taken at half speed."""
_NUMERALS = {
    "major": ("I", "V", "IV", "vi", "ii", "V7", "iii", "V/V", "V/vi", "V7/IV", "iv"),
    "minor": ("i", "V", "iv", "VI", "III", "VII", "V7", "v", "iio", "IV", "V/V"),
}
"""The commonest first."""
_RARER, _FOREIGN, _WORTH_A_CHANGE = 0.015, 0.4, 0.35

_Weights = Mapping[int, float]
"""How much of a stretch of music each pitch class is."""


def theme_of(piece: Sounding) -> Theme:
    if not (tune := melody(piece)):
        raise SheetError("it has no notes but drums")
    beats, quarters, lilts = _meter(piece, tune)
    length = beats * quarters
    first = _first_downbeat(piece, tune[0].start)
    count = min(_MOST_BARS, max(1, ceil((tune[-1].start + 0.01 - first) / length)))
    starts = [first + bar * length for bar in range(count)]
    tones = [tone for tone in piece.tones if first <= tone.start < first + count * length and not tone.drum]
    key = _key(piece, tones or tune)
    candidates = list(_candidates(key))
    bars = []
    for start in starts:
        within = (tone for tone in tune if start - 0.01 <= tone.start < start + length - 0.01)
        notes = (Note(max(0, tone.start - start) / quarters, tone.length / quarters, tone.key) for tone in within)
        changes = _written(piece, start, length) or _fitted(tones, start, length, beats % 2 == 0, candidates)
        bars.append(Bar(tuple(notes), tuple(change._replace(start=change.start / quarters) for change in changes)))
    return Theme(key.tonic.pitchClass, key.mode == "minor", beats, tuple(bars), lilts)


def _meter(piece: Sounding, tune: Sequence[Tone]) -> tuple[int, float, bool]:
    """The beats in the band's bar, the quarters in a beat, and whether it lilts. Two short bars make one."""
    top, unit = Counter(bar.meter for bar in piece.bars).most_common(1)[0][0]
    lilts = unit >= 8 and top % 3 == 0 and top > 3
    count, quarters = (top // 3, 12 / unit) if lilts else (top, 4 / unit)
    if unit <= 2:
        count, quarters = round(count * quarters), 1.0
    if count in (2, 4) and not lilts and len(tune) * quarters > _BUSIEST * sum(tone.length for tone in tune):
        quarters /= 2
    return 3 if count % 3 == 0 else count if count in (5, 7) else 4, quarters, lilts


def _first_downbeat(piece: Sounding, entry: float) -> float:
    """Past any introduction, and any pickup."""
    bar = next(bar for bar in reversed(piece.bars) if bar.start <= entry)
    whole = 4 * bar.meter[0] / bar.meter[1]
    is_pickup = bar.start + bar.length - entry < whole / 2 or bar.length < whole
    return bar.start + bar.length if is_pickup and bar is not piece.bars[-1] else bar.start


def _key(piece: Sounding, tones: Sequence[Tone]) -> Key:
    """A piece mostly ends on its tonic, which settles a close call."""
    heard = stream.Stream()
    for pitch_class, weight in _weights(tones, tones[0].start, piece.bars[-1].start + piece.bars[-1].length).items():
        heard.append(note.Note(60 + pitch_class, quarterLength=max(1, round(400 * weight))))
    likeliest = heard.analyze("key")
    last = max(piece.tones, key=lambda tone: (not tone.drum, tone.start + tone.length, -tone.key)).key % 12
    home = piece.chords[-1][1].tones[0] if piece.chords else last
    return max(
        [likeliest, *likeliest.alternateInterpretations],
        key=lambda key: key.correlationCoefficient + (0.3 if key.tonic.pitchClass == home else 0),
    )


def _candidates(key: Key) -> Iterator[tuple[tuple[int, ...], float]]:
    """Chords with their handicaps: the key's own, and any triad for a piece that strays."""
    for place, figure in enumerate(_NUMERALS[key.mode]):
        yield tuple(pitch.pitchClass for pitch in roman.RomanNumeral(figure, key).pitches), place * _RARER
    for root in range(12):
        for third in (3, 4):
            yield (root, (root + third) % 12, (root + 7) % 12), _FOREIGN


def _written(piece: Sounding, start: float, length: float) -> list[Change]:
    changes = {max(0.0, time - start): chord for time, chord in piece.chords if time < start + length - 0.01}
    return [Change(time, *chord) for time, chord in sorted(changes.items())] if 0 in changes else []


def _fitted(
    tones: Sequence[Tone], start: float, length: float, halves: bool, chords: Sequence[tuple[tuple[int, ...], float]]
) -> list[Change]:
    """One chord for the bar, unless one for each half fits much better."""

    def best(at: float, span: float) -> tuple[float, Change]:
        weights = _weights(tones, start + at, start + at + span)
        fit, chord = max(((_fit(chord, weights) - handicap, chord) for chord, handicap in chords), key=lambda e: e[0])
        return fit, Change(at, chord, chord[0])

    whole, early, late = best(0, length), best(0, length / 2), best(length / 2, length / 2)
    return [early[1], late[1]] if halves and (early[0] + late[0]) / 2 > whole[0] + _WORTH_A_CHANGE else [whole[1]]


def _fit(chord: Sequence[int], weights: _Weights) -> float:
    inside = sum(weights.get(tone, 0) for tone in chord)
    return 2 * inside - 1 + 0.1 * weights.get(chord[0], 0) - 0.04 * sum(tone not in weights for tone in chord)


def _weights(tones: Sequence[Tone], start: float, end: float) -> _Weights:
    """What sounds as the stretch begins counts double."""
    weights: dict[int, float] = {}
    for tone in tones:
        if (overlap := min(end, tone.start + tone.length) - max(start, tone.start)) > 0:
            weights[tone.key % 12] = weights.get(tone.key % 12, 0) + overlap * (2 if tone.start <= start else 1)
    total = sum(weights.values())
    return {pitch_class: weight / total for pitch_class, weight in weights.items()}
