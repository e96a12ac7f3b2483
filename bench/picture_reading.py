"""The parts of bench/pictures. No piece or music font here was trained on."""

import argparse
import json
import resource
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pdfplumber

from assistant.sheets import reader, troupe
from assistant.sheets.files import open_score
from assistant.sheets.picture.course import Course
from assistant.sheets.picture.opening import leaf
from assistant.sheets.picture.page import find_staffs, look_at
from assistant.sheets.picture.spotting import spotters
from assistant.sheets.picture.symbols import Symbol
from assistant.sheets.sheet import SheetError
from bench.processes import scratch, timed
from tests.rig import ROOT, SHARED
from tests.rig.camera import Shot, photograph, printed

SHOTS = {
    "Held over the page": Shot(),
    "Sideways": Shot(size=(4000, 3000), turn=90),
    "Upside down and askew": Shot(turn=195),
    "Curled": Shot(curl=0.05),
    "In shadow, and a little blurred": Shot(shadow=0.6, blur=2.4, noise=6),
    "Two pages": Shot(size=(4000, 3000), curl=0.035, blur=1.1),
    "Shrunk to 2 megapixels": Shot(size=(1200, 1600), blur=0.7, quality=70),
}
MARKS = ("sharps", "flats", "staccati", "dots", "rests", "lyrics")
_KINDS = ("heads", "sharps", "flats", "clef")
_MAESTRO_FONT = "Maestro", (["(cid:161)"], ["(cid:6)"], ["(cid:68)"], ["(cid:9)", "(cid:34)"])
GLYPHS = {
    "echigo-jishi": _MAESTRO_FONT,
    "joplin-elite": _MAESTRO_FONT,
    "handel-concerto": ("Maestro", ("œ", "#", "", "&")),
    "mozart-fugue": ("TTE18BAC60", ("\uf005\uf007", "\uf009", "\uf003", "\uf001\uf002")),
}
"""Each PDF's music font, and its characters of each kind: model-labelled. Their places come from the PDF itself."""
SCANS = Path(__file__).with_name("scanned-heads.json")
_IN_THE_WORKER = (
    "import sys, pathlib, assistant.jobs as j; j.apart('assistant.sheets.reader:read', pathlib.Path(sys.argv[1]))"
)


@dataclass
class Tally:
    """How many were right, of those that are there and of those that were reported."""

    right: int = 0
    there: int = 0
    reported: int = 0

    def add(self, there: Counter[Any], reported: Counter[Any]) -> None:
        self.right += (there & reported).total()
        self.there += there.total()
        self.reported += reported.total()

    def __str__(self) -> str:
        return f"{self.right / max(1, self.there):.1%} / {self.right / max(1, self.reported):.1%} of {self.there}"


def seen_on(path: Path) -> Iterator[tuple[Course, str, Symbol, float]]:
    """Each head and accidental of page 1, with its staff, its kind, and the picture's width."""
    spread = find_staffs(leaf(open_score(path), 0))
    for spotter in spotters(list(look_at(spread.ink, spread.pages[0]))):
        for kind, symbol in [*(("heads", head) for head in spotter.heads), *spotter.accidentals()]:
            yield spotter.view.course, kind, symbol, spread.ink.shape[1]


def engravers() -> None:
    print("\n| Other engravers' PDFs: recall / precision | Heads | Accidentals |")
    total = defaultdict[bool, Tally](Tally)
    for name, (font, characters) in GLYPHS.items():
        path, own = SHARED / f"scores/other/{name}.pdf", defaultdict[bool, Tally](Tally)
        there, space = _set_in_type(path, font, characters)
        reported = []
        for course, kind, symbol, width in seen_on(path):
            down = (5 - symbol.height) / 2 if kind == "heads" else symbol.down  # where its height says that it is
            reported.append(_nearest((kind, *((course.at(symbol.along, down) + 0.5) / width)), there, space))
        for heads in (True, False):
            for tally in (total[heads], own[heads]):
                tally.add(*(Counter(t for t in things if (t[0] == "heads") == heads) for things in (there, reported)))
        print(f"| {name} | {own[True]} | {own[False]} |")
    print(f"| All | {total[True]} | {total[False]} |")


def _set_in_type(path: Path, font: str, characters: Any) -> tuple[list[Any], float]:
    """The heads, and the signs that are past the key signature; and the space. In parts of the page's width."""
    kinds = {character: kind for kind, listed in zip(_KINDS, characters, strict=True) for character in listed}
    page = pdfplumber.open(path).pages[0]
    chars = [char for char in page.chars if font in char["fontname"] and char["text"] in kinds]
    space = max(char["size"] for char in chars) / 4
    places = sorted({(kinds[c["text"]], (c["x0"] + c["x1"]) / 2, page.height - c["matrix"][5]) for c in chars})
    clefs = [(x, y) for kind, x, y in places if kind == "clef"]
    there = [
        (kind, x / page.width, y / page.width)
        for kind, x, y in places
        if kind == "heads" or x - min(clefs, key=lambda clef: abs(clef[1] - y))[0] > 5.5 * space
    ]
    return there, space / page.width


def _nearest(thing: tuple[Any, ...], there: list[Any], space: float) -> tuple[Any, ...]:
    """What is really there, if anything of its kind is within a quarter of a space in height. Else itself."""
    kind, x, y = thing
    near = [t for t in there if t[0] == kind and abs(t[1] - x) < 0.7 * space and abs(t[2] - y) < 0.25 * space]
    return min(near, key=lambda t: abs(t[1] - x), default=thing)


def scans() -> None:
    print("\n| Scans of old editions, model-labelled: recall / precision | Heads |")
    total = Tally()
    for name, labels in json.loads(SCANS.read_text()).items():
        there = [(height, x / 10_000, y / 10_000) for x, y, height in labels["heads"]]
        heads = [
            (head.height, *((course.at(head.along, head.down) + 0.5) / width))
            for course, kind, head, width in seen_on(SHARED / f"scores/other/{name}.pdf")
            if kind == "heads"
        ]
        reported = [_nearest(head, there, 1.6 * labels["space"] / 10_000) for head in heads]
        for tally in (total, own := Tally()):
            tally.add(Counter(there), Counter(reported))
        print(f"| {name} | {own} |")
    print(f"| All | {total} |")


def pieces() -> list[tuple[Path, list[Any]]]:
    """Each PDF, with the staffs of the notation file that it was engraved from."""
    vera = [staff.public() for staff in troupe.characters()["Vera"].staffs]
    ours = [(path, vera) for path in sorted(ROOT.glob("tests/fixtures/smoke-and-sapphires-*.pdf"))]
    return ours + [(path, _answer(path)) for path in sorted(SHARED.glob("scores/pdf/*.pdf"))]


def _answer(pdf: Path) -> list[Any]:
    """The outside answers count no dots, so those are taken from the PDF's own symbols."""
    staffs = zip(json.loads(pdf.with_suffix(".json").read_text())["staffs"], reader.read(pdf).staffs, strict=False)
    return [{**answer, "dots": staff.dots} for answer, staff in staffs]


def photographs(seed: int = 1000) -> None:
    print("\n| Simulated photographs: recall / precision | Notes, by height and chord size | Marks | Systems right |")
    total = defaultdict[str, Tally](Tally)
    pages = [(printed(path), answer) for path, answer in pieces()]
    with scratch() as folder:
        for way, shot in SHOTS.items():
            own, in_order = defaultdict[str, Tally](Tally), 0
            for at, (page, answer) in enumerate(pages):
                facing = [pages[at - 1][0]] if way == "Two pages" else []
                (path := folder / "page.jpg").write_bytes(photograph([page, *facing], shot, seed := seed + 1))
                try:
                    found = [staff for staff in reader.read(path).public()["staffs"] if "page" not in staff]
                except SheetError:
                    found = []
                in_order += [staff["system"] for staff in found] == [staff["system"] for staff in answer]
                for tallies in (own, total):
                    tallies["notes"].add(_notes(answer), _notes(found))
                    tallies["marks"].add(_marks(answer, *MARKS), _marks(found, *MARKS))
                for mark in MARKS:
                    total[mark].add(_marks(answer, mark), _marks(found, mark))
            print(f"| {way} | {own['notes']} | {own['marks']} | {in_order} of {len(pages)} |", flush=True)
    print(f"| All | {total['notes']} | {total['marks']} | |")
    print("\n".join(f"| {mark} | | {total[mark]} | |" for mark in MARKS))


def _notes(staffs: list[Any]) -> Counter[Any]:
    return Counter((at, *note) for at, staff in enumerate(staffs) for note in staff["notes"])


def _marks(staffs: list[Any], *kinds: str) -> Counter[Any]:
    return Counter({(at, kind): int(staff[kind]) for at, staff in enumerate(staffs) for kind in kinds})


def speed() -> None:
    print("\n| 12 megapixels, in the worker | Wall | CPU | Memory |")
    with scratch() as folder:
        jobs = {"Baseline: an ABC tune": troupe.locate("character:Vera")}
        for at, (pdf, answer) in enumerate(sorted(pieces(), key=lambda piece: len(piece[1]))[:: len(pieces()) - 1]):
            jobs[f"{len(answer)} staffs"] = path = folder / f"{at}.jpg"
            path.write_bytes(photograph([printed(pdf)], Shot()))
        for job, path in jobs.items():
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            seconds, megabytes = timed("taskset", "-c", "0", sys.executable, "-c", _IN_THE_WORKER, path, runs=3)
            cpu = (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) / 3
            print(f"| {job} | {seconds:.1f} s | {cpu:.1f} s | {megabytes:.0f} MB |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (engravers, scans, photographs, speed)}
    parser = argparse.ArgumentParser(prog="bench/pictures", description="Reads pictures, and scores what was read.")
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), help="All of them by default.")
    for name in parser.parse_args().parts or parts:
        if name in ("engravers", "scans") and not (SHARED / "scores/other").is_dir():
            print(f"\nSkipping {name}: there is no {SHARED / 'scores/other'}.")
        else:
            parts.get(name, lambda: parser.error(f"the parts are {', '.join(parts)}"))()
