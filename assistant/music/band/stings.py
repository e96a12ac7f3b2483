"""A few notes to mark a moment, for the band that is playing and in its key."""

from assistant.games.soundtrack import Sting
from assistant.music.band.arranger import passage
from assistant.music.band.parts import Channel, Played
from assistant.music.band.styles import band_for
from assistant.music.band.theme import nearest
from audio.soundfont import Passage

_TEMPO = 120
_LEAD = 0
# For each player: the beat, the length, and semitones from the tonic.
_STINGS: dict[Sting, dict[int, list[tuple[float, float, int]]]] = {
    Sting.CITY: {  # a call that climbs, and stays open
        _LEAD: [(0, 0.5, -5), (0.5, 0.5, 0), (1, 0.5, 2), (1.5, 2, 7)],
        Channel.KEYS: [(1.5, 2, 0), (1.5, 2, 7), (1.5, 2, 14)],
        Channel.BASS: [(0, 1.5, 7), (1.5, 2, 0)],
    },
    Sting.REVEAL: {  # two stabs, and a chord that does not resolve
        _LEAD: [(0, 0.3, 0), (0.5, 0.3, 3), (1, 1.5, 6)],
        Channel.KEYS: [(0, 0.3, 0), (0.5, 0.3, 0), (1, 1.5, 0), (1, 1.5, 3), (1, 1.5, 9)],
        Channel.BASS: [(0, 0.3, 0), (0.5, 0.3, 0), (1, 1.5, 0)],
    },
    Sting.IMPAIRMENT: {  # a slide down by semitones
        _LEAD: [(0, 0.6, 3), (0.6, 0.6, 2), (1.2, 0.6, 1), (1.8, 1.7, 0)],
        Channel.KEYS: [(1.8, 1.7, -6), (1.8, 1.7, 3)],
        Channel.BASS: [(1.8, 1.7, 0)],
    },
    Sting.DEATH: {  # a knell
        Channel.KEYS: [(beat, 1.9, step) for beat in (0, 2, 4) for step in (-24, -12, -5, 3)],
        Channel.PAD: [(0, 6, 0), (0, 6, 3)],
        Channel.BASS: [(0, 2, 0), (2, 2, -4), (4, 2, 0)],
    },
}


def sting(kind: Sting, genre: str, tonic: int) -> Passage:
    band = band_for(genre)
    players = {_LEAD: band.leads[0], Channel.KEYS: band.keys, Channel.PAD: band.pad, Channel.BASS: band.bass}
    notes = [
        Played(channel, start, length, nearest([tonic], players[channel].middle) + step, 84)
        for channel, part in _STINGS[kind].items()
        for start, length, step in part
    ]
    return passage(notes, band, max(note.start + note.length for note in notes), _TEMPO)
