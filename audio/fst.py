"""Just enough of OpenFst's binary format: read a graph's words, and write a graph."""

import math
import struct
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

_MAGIC = 2125659606
_EXPANDED_MUTABLE_SORTED = 0x1000_0003


def read_words(path: Path) -> dict[str, int]:
    """The first symbol table of a stored graph. Raises ValueError if there is none."""
    data = path.read_bytes()
    at = 0

    def take(layout: str) -> tuple[int, ...]:
        nonlocal at
        at += struct.calcsize(layout)
        return struct.unpack_from(layout, data, at - struct.calcsize(layout))

    try:
        if take("<i") != (_MAGIC,):
            raise ValueError("not an OpenFst graph")
        for _ in ("graph type", "arc type"):
            take(f"<{take('<i')[0]}x")
        _version, flags, *_ = take("<iiQqqq")
        if not flags & 3:
            raise ValueError("the graph holds no words")
        take(f"<{take('<ii')[1]}x")
        words = {}
        for _ in range(take("<qq")[1]):
            end = at + 4 + data[at]  # no word is 256 bytes long
            words[data[at + 4 : end].decode()] = int.from_bytes(data[end : end + 8], "little")
            at = end + 8
    except (struct.error, IndexError) as error:
        raise ValueError("the graph is cut short") from error
    return words


def write(path: Path, arcs: Sequence[tuple[int, int, int, float, int]], final: int) -> None:
    """Arcs are source, word heard, word written, cost and target. State 0 is the start, and word 0 is no word."""
    leaving = defaultdict(list)
    for source, *arc in sorted(arcs):
        leaving[source].append(struct.pack("<iifi", *arc))
    states = max(final, *(arc[-1] for arc in arcs)) + 1
    with path.open("wb") as file:
        file.write(struct.pack("<ii6si8s", _MAGIC, 6, b"vector", 8, b"standard"))
        file.write(struct.pack("<iiQqqq", 2, 0, _EXPANDED_MUTABLE_SORTED, 0, states, 0))
        for state in range(states):
            file.write(struct.pack("<fq", 0 if state == final else math.inf, len(leaving[state])))
            file.writelines(leaving[state])
