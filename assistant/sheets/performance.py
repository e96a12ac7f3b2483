"""A score as MIDI. Chord names are not played as written, but handed to a small combo."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from music21 import harmony, midi, spanner, stream, tempo

from assistant.sheets import abc_notation, musicxml
from assistant.sheets.files import open_score
from assistant.sheets.layout import partwise
from assistant.sheets.reader import blaming
from assistant.sheets.sheet import SheetError

_TICKS = 480
_LONGEST_SECONDS = 600
_DRUMS, _BASS, _KEYS = 10, 15, 16
_PROGRAMS = {_BASS: 32, _KEYS: 0}
_RIDE, _HI_HAT = 51, 44
_OPENING_NOTES = 12

Melody = list[tuple[float | None, float]]
"""Pitches in hertz, or None for a rest, with their seconds."""


@dataclass(frozen=True)
class _Tone:
    beat: float
    length: float
    key: int
    channel: int
    force: int = 80


def perform(path: Path) -> tuple[bytes, Melody]:
    """A MIDI file, and the opening of its tune."""
    with blaming(path):
        file = open_score(path)
        if file.kind == "midi":
            return file.data, []
        if file.kind == "pdf":
            raise SheetError("a PDF shows the notes but not their timing, so it needs a recording beside it")
        score = abc_notation.parse(file.text) if file.kind == "abc" else musicxml.parse(partwise(file.xml()))
        if score[spanner.RepeatBracket].first():
            with suppress(Exception):  # broken repeats are played straight through
                score = score.expandRepeats()
        mark = score[tempo.MetronomeMark].first()
        pace = min(240, max(30, (mark and mark.getQuarterBPM()) or 96))
        tones: list[_Tone] = []
        programs = dict(_PROGRAMS)
        for place, part in enumerate(score.parts):
            channel = place % (_DRUMS - 1) + 1
            programs[channel] = part.getInstrument().midiProgram or 0
            tones += _as_written(part, channel)
        if file.kind == "abc" and (named := re.search(r"%%MIDI program\s+(?:\d+ +)?(\d+)", file.text)):
            programs[1] = int(named[1]) % 128
        if not tones:
            raise SheetError("it has no notes to play")
        if len(score.parts) == 1:
            tones += _combo(score)
        tones = [tone for tone in tones if tone.beat * 60 / pace < _LONGEST_SECONDS]
        return _midi(tones, programs, pace), _opening(tones, pace)


def _as_written(part: stream.Part, channel: int) -> Iterator[_Tone]:
    if part.atSoundingPitch is False:
        part.toSoundingPitch(inPlace=True)
    held: dict[int, _Tone] = {}
    for written in part.flatten().notes:
        if isinstance(written, harmony.Harmony) or not written.quarterLength:
            continue
        beat, length = float(written.offset), float(written.quarterLength)
        short = any(mark.name.startswith("stacc") for mark in written.articulations)
        for key in (pitch.midi for pitch in written.pitches):
            earlier = held.pop(key, None)
            tied = earlier is not None and abs(earlier.beat + earlier.length - beat) < 0.01
            if earlier and not tied:
                yield earlier
            start = earlier.beat if earlier and tied else beat
            tone = _Tone(start, beat - start + length * (0.5 if short else 1), key, channel)
            if written.tie and written.tie.type != "stop":
                held[key] = tone
            else:
                yield tone
    yield from held.values()


def _combo(score: stream.Score) -> Iterator[_Tone]:
    """A walking bass, a piano that keeps out of the tune's way, and a ride cymbal."""
    changes = [(float(c.offset), c) for c in score.flatten().getElementsByClass(harmony.ChordSymbol) if c.pitches]
    for (start, chord), (end, following) in pairwise(
        [*changes, (float(score.highestTime), changes[0][1])] if changes else []
    ):
        root, next_root = (36 + each.bass().pitchClass for each in (chord, following))
        steps = sorted({(pitch.pitchClass - root) % 12 for pitch in chord.pitches})
        beats = max(1, round(end - start))
        for count in range(beats):
            leads_on = count == beats - 1 and count > 0 and next_root != root
            key = next_root + 1 if leads_on else root + steps[count % len(steps)]
            yield _Tone(start + count, 0.95, key, _BASS, 84)
            yield _Tone(start + count, 0.2, _HI_HAT if count % 2 else _RIDE, _DRUMS, 34)
        for at, length in ((0.0, 1.4), (5 / 3, beats - 1.8))[: 1 + (beats > 2)]:
            for pitch in chord.pitches[1:]:
                yield _Tone(start + at, min(length, beats), 52 + (pitch.pitchClass - 52) % 12, _KEYS, 50)


def _midi(tones: list[_Tone], programs: dict[int, int], pace: float) -> bytes:
    track, kinds = midi.MidiTrack(1), midi.ChannelVoiceMessages
    speed = midi.MidiEvent(track, midi.MetaEvents.SET_TEMPO)
    speed.data = round(60e6 / pace).to_bytes(3, "big")
    timed = [(0, speed)]
    for channel, program in programs.items():
        timed.append((0, change := midi.MidiEvent(track, kinds.PROGRAM_CHANGE, channel=channel)))
        change.data = program
    for tone in sorted(tones, key=lambda tone: tone.beat):
        for beat, force in ((tone.beat, tone.force), (tone.beat + tone.length * 0.97, 0)):
            timed.append((round(beat * _TICKS), event := midi.MidiEvent(track, kinds.NOTE_ON, channel=tone.channel)))
            event.pitch, event.velocity = tone.key, force
    now = 0
    for tick, event in sorted(timed, key=lambda each: each[0]):
        track.events += [midi.DeltaTime(track, tick - now), event]
        now = tick
    track.events += midi.translate.getEndEvents(track)
    file = midi.MidiFile()
    file.ticksPerQuarterNote, file.tracks = _TICKS, [track]
    return bytes(file.writestr())


def _opening(tones: list[_Tone], pace: float) -> Melody:
    top = {tone.beat: tone for tone in sorted(tones, key=lambda tone: (tone.beat, tone.key)) if tone.channel == 1}
    melody: Melody = []
    for tone, following in pairwise(list(top.values())[: _OPENING_NOTES + 1]):
        gap = following.beat - tone.beat
        sounds = min(tone.length, gap) * 0.9
        melody += [(440 * 2 ** ((tone.key - 69) / 12), sounds * 60 / pace), (None, (gap - sounds) * 60 / pace)]
    return melody
