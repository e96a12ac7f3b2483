"""The network that says, for each spot of a strip, what is printed there. training/ makes its weights."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SPACE = 10
"""The pixels between two staff lines in what it is shown."""
STRIDE = 2
"""Pixels to a cell of its maps."""
POINTS = ("head", "sharp", "flat", "natural", "key", "staccato", "dot", "rest", "grace", "clef")
"""Each is a peak in its map. `key` is any sign of a key signature."""
SPANS = ("ledger", "bond", "lyric")
"""Each is a ridge in its map. A `bond` runs from one head of a chord to the next."""
WEIGHTS = Path(__file__).with_name("network.onnx")

Plane = NDArray[np.float32]


def look(ink: Plane) -> dict[str, Plane]:
    """Ink is 0 for paper and 1 for black. Each map holds probabilities."""
    height, width = ink.shape
    padded = np.pad(ink, ((0, -height % 8), (0, -width % 8)))
    (maps,) = _session().run(None, {"ink": padded[None, None]})[0]
    return dict(zip((*POINTS, *SPANS), maps, strict=True))


@cache
def _session() -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are listening to the table
    return onnxruntime.InferenceSession(WEIGHTS, options, providers=["CPUExecutionProvider"])
