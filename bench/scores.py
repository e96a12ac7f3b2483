"""Reading a score, and streaming a song, at a usual size and at ten times it."""

import sys

import soundfile

from audio import tunes
from audio.pcm import PLAY_RATE
from bench.processes import scratch, timed
from tests.rig import MAESTRO, ROOT
from tests.rig.scores import NEW_LINE, NEW_PAGE, SCALE, score

_PARSE = "import music21, sys; music21.converter.parse(sys.argv[1], forceSource=True)"
_STREAM = """import pathlib, sys
from assistant.music.sources import Recording
for piece in Recording(pathlib.Path(sys.argv[1])): pass"""
_DECODE = "import soundfile, sys; soundfile.read(sys.argv[1], dtype='float32')"


def run() -> None:
    print("\n| Job | Maestro | Baseline |")

    def row(job: str, ours: tuple[float, float], baseline: str, theirs: tuple[float, float]) -> None:
        print(f"| {job} | {ours[0]:.1f} s, {ours[1]:.0f} MB | {baseline}: {theirs[0]:.1f} s, {theirs[1]:.0f} MB |")

    with scratch() as folder:
        for pages in (4, 40):
            lines = [
                (NEW_LINE if line % 10 else NEW_PAGE) + SCALE if not bar else SCALE
                for line in range(10 * pages)
                for bar in range(4)
            ]
            (path := folder / "score.musicxml").write_text(score(*lines))
            ours = timed(MAESTRO, "add", path, "--data", folder, runs=2)
            row(
                f"Add {pages} pages of MusicXML",
                ours,
                "music21 alone",
                timed(sys.executable, "-c", _PARSE, path, runs=1),
            )
        pdf = ROOT / "tests/fixtures/smoke-and-sapphires-musescore.pdf"
        row("Add a PDF", timed(MAESTRO, "add", pdf, "--data", folder), "starting up", timed(MAESTRO, "--help"))
        chorus = tunes.blues("bench")[: 30 * PLAY_RATE]
        for minutes in (3, 30):
            with soundfile.SoundFile(path := folder / "song.wav", "w", PLAY_RATE, 1) as song:
                for _ in range(2 * minutes):
                    song.write(chorus)
            ours, theirs = (timed(sys.executable, "-c", code, path, runs=1) for code in (_STREAM, _DECODE))
            row(f"Stream {minutes} minutes", ours, "decoded whole", theirs)
