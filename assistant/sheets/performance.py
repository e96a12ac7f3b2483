"""A score as MIDI, played as it is written. A lone tune's chord names are handed to a small combo."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import mido

from assistant.sheets import abc_notation, midi
from assistant.sheets.files import ScoreFile, open_score
from assistant.sheets.layout import partwise
from assistant.sheets.reader import blaming
from assistant.sheets.sheet import SheetError
from assistant.sheets.sounding import Sounding, Tone, sounding

_TICKS = 480
_DRUMS = 9
_CHANNELS = [channel for channel in range(16) if channel != _DRUMS]
_UPRIGHT_BASS, _PIANO = 32, 0
_RIDE, _HI_HAT = 51, 44
_OPENING_NOTES = 12

Melody = list[tuple[float | None, float]]
"""Pitches in hertz, or None for a rest, with their seconds."""


def perform(path: Path) -> tuple[bytes, Melody]:
    """A MIDI file, and the opening of its tune, unless it was MIDI already."""
    with blaming(path):
        file = open_score(path)
        if file.kind == "midi":
            return file.data, []
        opening = _opening(piece := _sounding(file))
        if len({(tone.part, tone.staff) for tone in piece.tones}) == 1:
            _add_combo(piece)
        return _midi(piece), opening


def listen(path: Path) -> Sounding:
    """Of a MIDI file, only its first pages' worth."""
    with blaming(path):
        return _sounding(open_score(path))


def melody(piece: Sounding) -> list[Tone]:
    """The top line of the staff that is sung, or else of the highest that has much to play."""
    staffs: dict[tuple[int, str], list[Tone]] = {}
    for tone in piece.tones:
        if not tone.drum:
            staffs.setdefault((tone.part, tone.staff), []).append(tone)
    busiest = max((len({tone.start for tone in tones}) for tones in staffs.values()), default=0)

    def likelihood(tones: list[Tone]) -> tuple[bool, bool, float]:
        sung = 4 * sum(tone.sung for tone in tones) > len(tones)
        return sung, sung or 5 * len(tones) > busiest, sum(tone.key for tone in tones) / len(tones)

    line: list[Tone] = []
    for tone in sorted(max(staffs.values(), key=likelihood, default=[]), key=lambda tone: (tone.start, -tone.key)):
        if not line or tone.start > line[-1].start + line[-1].length - 0.01:
            line.append(tone)
        elif tone.key > line[-1].key:
            line[-1:] = [line[-1]._replace(length=tone.start - line[-1].start), tone]
    return line


def _sounding(file: ScoreFile) -> Sounding:
    if file.kind == "abc":
        piece = sounding(abc_notation.as_musicxml(file.text))
        if named := re.search(r"%%MIDI program\s+(?:\d+ +)?(\d{1,3})", file.text):
            piece.programs[0] = int(named[1]) % 128
    elif file.kind == "midi":
        piece = sounding(midi.as_musicxml(file.data))
    elif file.kind == "musicxml":
        piece = sounding(partwise(file.xml()))
    else:
        raise SheetError("it shows the notes but not their timing, so it needs a recording beside it")
    if not piece.tones:
        raise SheetError("it has no notes to play")
    return piece


def _add_combo(piece: Sounding) -> None:
    """A walking bass, a piano that keeps out of the tune's way, and a ride cymbal."""
    bass, keys = len(piece.programs), len(piece.programs) + 1
    piece.programs += [_UPRIGHT_BASS, _PIANO]
    ending = [(piece.bars[-1].start + piece.bars[-1].length, first) for _, first in piece.chords[:1]]
    for (start, chord), (end, following) in pairwise([*piece.chords, *ending]):
        root, next_root = 36 + chord.bass, 36 + following.bass
        steps = sorted({0, *((tone - root) % 12 for tone in chord.tones)})
        beats = max(1, round(end - start))
        for count in range(beats):
            leads_on = count == beats - 1 and count > 0 and next_root != root
            key = next_root + 1 if leads_on else root + steps[count % len(steps)]
            piece.tones.append(Tone(start + count, 0.95, key, bass, force=84))
            piece.tones.append(Tone(start + count, 0.2, _HI_HAT if count % 2 else _RIDE, bass, force=34, drum=True))
        for at, length in ((0.0, 1.4), (5 / 3, beats - 1.8)) if beats > 2 else ((0.0, min(1.4, beats)),):
            piece.tones += [Tone(start + at, length, 52 + (tone - 52) % 12, keys, force=50) for tone in chord.tones[1:]]


def _midi(piece: Sounding) -> bytes:
    track, now = mido.MidiTrack(), 0
    for beat, message in sorted(_messages(piece), key=lambda each: each[0]):
        message.time = (tick := round(beat * _TICKS)) - now
        track.append(message)
        now = tick
    mido.MidiFile(tracks=[track], ticks_per_beat=_TICKS).save(file=(saved := io.BytesIO()))
    return saved.getvalue()


def _messages(piece: Sounding) -> Iterator[tuple[float, mido.Message]]:
    """Parts with one instrument share a channel only if there are too many for one each."""
    players = list(enumerate(piece.programs))
    if len(players) > len(_CHANNELS):
        players = [(0, program) for program in piece.programs]
    channels = {player: _CHANNELS[at % len(_CHANNELS)] for at, player in enumerate(dict.fromkeys(players))}
    for beat, pace in piece.tempos:
        yield beat, mido.MetaMessage("set_tempo", tempo=mido.bpm2tempo(pace))
    for (_, program), channel in channels.items():
        yield 0, mido.Message("program_change", channel=channel, program=program)
    for tone in piece.tones:
        channel = _DRUMS if tone.drum else channels[players[tone.part]]
        yield tone.start, mido.Message("note_on", channel=channel, note=tone.key, velocity=tone.force)
        yield tone.start + tone.length * 0.97, mido.Message("note_off", channel=channel, note=tone.key)


def _opening(piece: Sounding) -> Melody:
    seconds = 60 / piece.tempos[0][1]
    opening: Melody = []
    for tone, following in pairwise(melody(piece)[: _OPENING_NOTES + 1]):
        gap = following.start - tone.start
        sounds = min(tone.length, gap) * 0.9
        opening += [(440 * 2 ** ((tone.key - 69) / 12), sounds * seconds), (None, (gap - sounds) * seconds)]
    return opening
