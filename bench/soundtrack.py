"""The soundtrack, measured from its sound, beside a ready-made tune that is looped as written."""

import argparse
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random

import mido
import numpy as np
import soundfile
from numpy.lib.stride_tricks import sliding_window_view

from assistant.cli.soundtrack import Studio
from assistant.games.soundtrack import Ambience, Mood
from assistant.music import sources
from assistant.sheets import troupe
from audio.pcm import HEAR_RATE, PLAY_RATE, Samples, resample, rms
from audio.soundfont import DRUMS, NOTE_OFF, NOTE_ON
from audio.streams import Stream
from bench.processes import scratch
from tests.rig import ROOT

_SECONDS = 300
_SAME = 0.9
"""The correlation of two stretches' spectrograms from which they count as the same music."""
_PROMPT = 0.025
_MAJOR = np.array([1, 0, 1, 0, 1, 1, 0, 1, 0, 1, 0, 1])
_COST = """import os, pathlib, resource
from assistant.cli.soundtrack import Ambience, Mood, Studio, sources
from audio.mixer import Mixer
from audio.streams import Stream
from bench.processes import megabytes
def spent():
    own, children = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(own[:2]) + sum(children[:2]), megabytes(os.getpid(), "VmHWM"), children.ru_maxrss / 1000
before, mixer = spent(), Mixer()
mixer.play(stream := Stream({sound}))
mixer.lay(Stream(sources.ambience(Ambience.RAIN, alone=False)) if {rain} else None)
while stream.left:
    mixer.render(960)
cpu, own, child = spent()
minutes, share = stream.played / 60, (cpu - before[0]) / stream.played
print(f"{{minutes:.0f}} min | {{share:.1%}} | {{own - before[1]:.0f}} MB | {{child:.0f}} MB")"""

_LIBRARY = """import os, pathlib, sys, time
from bench.processes import megabytes
from tests.rig.typist import Typist
game = Typist(pathlib.Path(sys.argv[1]), "macguffin", ["Vera", "Otto"])
game.say("Vera directs; start scene; play harbor nocturn")  # which waits for the index
for line in ("set Otto's desire to six", "play harbor nocturn"):
    began = time.thread_time()
    for _ in range(20):
        game.type(line)
    print(f"{(time.thread_time() - began) * 50:.0f} ms | ", end="")
print(f"{megabytes(os.getpid()):.0f} MB")"""


def band(length: int, seed: int) -> Samples:
    """As the microphone's rate has it: a ready-made tune in a mood that the seed picks, building, over rain."""
    names, moods = list(troupe.characters()), (Mood.MYSTERY, Mood.DUEL, Mood.TRAVEL, Mood.SHOWDOWN)
    studio = Studio(moods[seed % 4], length / HEAR_RATE, song=names[seed % 6], ambience=Ambience.RAIN, seed=seed)
    return _at_the_ear(studio.sound(studio.arranger()))[:length]


def loop(length: int, seed: int) -> Samples:
    """The same tune as written, round and round."""
    tune = troupe.locate(list(troupe.characters().values())[seed % 6].source)
    return np.resize(_at_the_ear(sources.as_written(tune)), length)


def quality() -> None:
    print("\n| Five minutes | Most times that ten seconds come | In key | On the beat (by chance) | Level | Peak |")
    _row("Baseline: looped", loop(_SECONDS * HEAR_RATE, 0), "")
    for mood, song in (*((mood, "Mickey") for mood in Mood), (Mood.CALM, None), (Mood.CLIMAX, None)):
        notes, studio = (Studio(mood, _SECONDS, "noir" if song else "chamber", song=song) for _ in range(2))
        sound = _at_the_ear(studio.sound(studio.arranger()))[: _SECONDS * HEAR_RATE]
        on_beat, chance = _on_the_beat(sound, [bar.seconds for bar in notes.passages(notes.arranger())])
        _row(f"{mood}, {song or 'a bed'}", sound, f"{on_beat:.0%} ({chance:.0%})")


def _row(label: str, sound: Samples, beat: str) -> None:
    level = " to ".join(_decibels(rms(part)) for part in (sound[: 30 * HEAR_RATE], sound[-30 * HEAR_RATE :]))
    figures = f"{_most_repeats(sound)} | {_in_key(sound):.0%} | {beat} | {level} | {np.abs(sound).max():.2f}"
    print(f"| {label} | {figures} |", flush=True)


def cost() -> None:
    print(
        "\n| Through the mixer | Length | Share of a core | Memory added | Peak of the process that reads the score |"
    )
    with scratch() as folder:
        _long_midi(folder / "long.mid", minutes=45)
        arranged = "(s := Studio(Mood.{}, 300, song='Mickey', rival='Vera')).sound(s.arranger())"
        for label, sound, rain in (
            ("Baseline: silence", "[sources.silence(48000)] * 300", False),
            ("The Showdown, over rain", arranged.format("SHOWDOWN"), True),
            ("An interlude", arranged.format("INTERLUDE"), False),
            ("A MIDI file", f"sources.as_written(pathlib.Path('{folder}/long.mid'))", False),
        ):
            with scratch() as cold:
                command = ["env", f"XDG_CACHE_HOME={cold}", sys.executable, "-c", _COST.format(sound=sound, rain=rain)]
                row = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
            print(f"| {label} | {row} |", flush=True)


def library() -> None:
    print("\n| Songs | Processor time for a command | For a song by a misspelt title | Memory of the table's process |")
    words = sorted({word for word in (ROOT / "bench/narration-tuning.txt").read_text().split() if word.isalpha()})
    for count in (200, 2000, 20_000):
        with scratch() as folder:
            soundfile.write(song := folder / "song.wav", np.sin(np.arange(8000)) / 3, 8000)
            chance = Random(0)
            for at in range(count):
                (album := folder / f"songs/Artist {at // 100}/Album {at // 10}").mkdir(parents=True, exist_ok=True)
                name = " ".join(chance.sample(words, 3)) if at else "Harbour Nocturne"
                (album / f"{at % 10 + 1:02} {name}.wav").hardlink_to(song)
            command = ["env", f"XDG_CACHE_HOME={folder}", sys.executable, "-c", _LIBRARY, folder]
            print(f"| {count} | {subprocess.check_output(command, text=True).strip()} |", flush=True)


def pictures(to: Path = Path("soundtrack.png")) -> None:
    """A piano roll, a colour for each player, above the spectrogram."""
    from matplotlib.figure import Figure

    figure = Figure((13, 8), layout="constrained")
    axes = iter(figure.subplots(4))
    for mood, song, rival in ((Mood.MYSTERY, "Mickey", None), (Mood.DUEL, "Vera", "Otto")):
        notes, sound = (Studio(mood, 180, song=song, rival=rival) for _ in range(2))
        roll, began = next(axes), 0.0
        for bar in notes.passages(notes.arranger()):
            played = [cue for cue in bar.cues if cue.status & 0xF0 in (NOTE_ON, NOTE_OFF) and cue.status & 15 != DRUMS]
            for on, off in zip(played[::2], played[1::2], strict=True):
                roll.hlines(on.first, began + on.at, began + off.at, f"C{on.status & 15}", linewidth=2)
            began += bar.seconds
        roll.set(title=f"{mood}: {' and '.join(filter(None, (song, rival)))}", xlim=(0, 180), ylabel="MIDI key")
        (spectrum := next(axes)).specgram(
            _at_the_ear(sound.sound(sound.arranger())), NFFT=1024, Fs=HEAR_RATE, vmin=-100
        )
        spectrum.set(xlim=(0, 180), ylim=(0, 5000), ylabel="Hz")
    figure.savefig(to, dpi=80)
    print(to)


def _at_the_ear(pieces: Iterable[Samples]) -> Samples:
    return resample(Stream(pieces).read(3600 * PLAY_RATE), PLAY_RATE, HEAR_RATE)


def _decibels(level: float) -> str:
    return f"{20 * np.log10(level):.0f} dB"


def _spectra(sound: Samples, size: int, hop: int) -> np.ndarray:
    return np.abs(np.fft.rfft(sliding_window_view(sound, size)[::hop] * np.hanning(size).astype(np.float32)))


@cache
def _semitones(size: int) -> np.ndarray:
    """Which bins belong to each of five octaves of keys, from C3."""
    keys = np.round(69 + 12 * np.log2(np.fft.rfftfreq(size, 1 / HEAR_RATE).clip(1) / 440))
    return (keys[:, None] == np.arange(48, 108)).astype(np.float32)


def _most_repeats(sound: Samples) -> int:
    """Each second's next ten are compared with every other ten, to a tenth of a second."""
    frames = np.sqrt(_spectra(sound, 4096, HEAR_RATE // 10) @ _semitones(4096))
    stretches = sliding_window_view(frames - frames.mean(axis=0), 100, axis=0).reshape(-1, 6000)
    stretches = stretches / np.linalg.norm(stretches, axis=1, keepdims=True)
    matches = (np.flatnonzero(row > _SAME) for row in stretches[::10] @ stretches.T)
    return max(1 + int((np.diff(found) > 50).sum()) for found in matches)


def _in_key(sound: Samples) -> float:
    """The share of each fifteen seconds' power that lies in the scale that fits it best. Noise has 58%."""
    chroma = (_spectra(sound, 8192, 4000) ** 2 @ _semitones(8192)).reshape(-1, 5, 12).sum(axis=1)
    spans = [chroma[at : at + 60].sum(axis=0) for at in range(0, len(chroma) - 60, 60)]
    return float(np.mean([max(span @ np.roll(_MAJOR, key) for key in range(12)) / span.sum() for span in spans]))


def _on_the_beat(sound: Samples, bars: list[float]) -> tuple[float, float]:
    """The share of attacks that are within 25 ms of a half-beat, straight or swung, and the share of time that is."""
    hop = HEAR_RATE // 200
    rises = np.diff(np.sqrt(_spectra(sound, 512, hop)), axis=0).clip(0).sum(axis=1)
    is_peak = rises[10:-10] == sliding_window_view(rises, 21).max(axis=1)
    times = (np.arange(10, len(rises) - 10) * hop + 320) / HEAR_RATE
    attacks = times[is_peak & (rises[10:-10] > np.median(rises) + 2 * rises.std())]
    starts, parts = np.cumsum([0, *bars]), [(beat + part) / 4 for beat in range(4) for part in (0, 0.5, 0.64)]
    grid = np.array([start + part * length for start, length in zip(starts, bars, strict=False) for part in parts])

    def near(moments: np.ndarray) -> float:
        return float(np.mean(np.abs(moments[:, None] - grid).min(axis=1) < _PROMPT))

    return near(attacks), near(times[::37])


def _long_midi(path: Path, minutes: int) -> None:
    """Four parts in quavers."""
    tracks = [mido.MidiTrack() for _ in range(4)]
    for part, track in enumerate(tracks):
        for step in range(minutes * 240):
            note = {"channel": part, "note": 40 + 12 * part + (0, 4, 7, 9, 5)[step % 5]}
            track += [mido.Message("note_on", **note), mido.Message("note_off", **note, time=240)]
    mido.MidiFile(tracks=tracks).save(path)


if __name__ == "__main__":
    PARTS = {"quality": quality, "cost": cost, "library": library, "pictures": pictures}
    parser = argparse.ArgumentParser(prog="python -m bench.soundtrack", description=__doc__)
    parser.add_argument("part", choices=PARTS)
    PARTS[parser.parse_args().part]()
