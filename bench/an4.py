"""Real people saying numbers, letters and short commands, from Carnegie Mellon's AN4: the transcriber beside Vosk."""

import json
import re
from collections import defaultdict

import soundfile

from assistant.language.words import number, split
from audio.transcriber import Leaning
from bench import chain, stock
from bench.scoring import WordErrors
from tests.rig import SHARED, VOSK_MODEL

_FOLDER = SHARED / "voices/an4"


def run() -> None:
    if not _FOLDER.is_dir():
        print("../shared/voices is absent, so AN4 is not measured.")
        return
    ours, theirs = defaultdict(WordErrors), defaultdict(WordErrors)
    for file, said in json.loads((_FOLDER / "words.json").read_text()).items():
        sound = soundfile.read(_FOLDER / file, dtype="float32")[0]
        written = chain.transcriber().transcribe(sound, Leaning(), 4)[0].text
        for kind in (_kind(said), "All"):
            ours[kind].mark(said, _as_said(written, said))
            theirs[kind].mark(said, " ".join(text for _, text in stock.listen(VOSK_MODEL, None, sound)[0]))
    print("\n| AN4 | Words | Word errors | Vosk's, with no grammar |")
    for kind in sorted(ours, reverse=True):
        print(f"| {kind} | {ours[kind].words} | {ours[kind]} | {theirs[kind]} |")


def _kind(said: str) -> str:
    letters = [len(word) == 1 for word in said.split()]
    return "Letters" if all(letters) else "Mixed" if any(letters) else "Numbers and words"


def _as_said(written: str, said: str) -> str:
    """Runs of capitals are taken apart. Digits do not show how they were grouped aloud, so that is given."""
    apart = re.sub(r"(?<![a-z])[A-Z]{2,}(?![a-z])", lambda run: " ".join(run[0]), written)

    def aloud(digits: re.Match[str]) -> str:
        ways = [" ".join(number(int(group)) for group in grouping) for grouping in _groupings(digits[0])]
        return f" {next((way for way in ways if ' '.join(split(way)) in said), ways[0])} "

    return re.sub(r"\d+", aloud, apart.replace("-", " "))


def _groupings(digits: str) -> list[list[str]]:
    """Into ones and twos, the first being all ones."""
    if len(digits) < 2:
        return [[*digits]]
    return [[digits[:size], *rest] for size in (1, 2) for rest in _groupings(digits[size:])]
