"""Facts about English, taken from the dictionary and language model that come with PocketSphinx."""

import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from audio import models

_KEPT = 6000


def pronunciation(word: str) -> str | None:
    at = _dictionary().find(f"\n{word} ")
    return None if at < 0 else _dictionary()[at + len(word) + 2 : _dictionary().index("\n", at + 1)]


@cache
def common_words() -> dict[str, float]:
    """The commonest words first, each with its cost: minus the log of its frequency."""
    saved = models.folder() / f"common-words-{_KEPT}.json"
    with suppress(OSError, ValueError):
        return dict(json.loads(saved.read_text()))
    import pocketsphinx

    logs = pocketsphinx.LogMath()
    model = pocketsphinx.NGramModel(pocketsphinx.Config(loglevel="FATAL"), logs, str(_file("en-us.lm.bin")))
    words = {line.partition(" ")[0] for line in _dictionary().splitlines()}
    costs = sorted((-logs.log_to_ln(model.prob([word])), word) for word in words if word.replace("'", "").isalpha())
    common = {word: round(cost, 2) for cost, word in costs[:_KEPT]}
    with suppress(OSError):
        saved.parent.mkdir(parents=True, exist_ok=True)
        partial = saved.with_suffix(f".{os.getpid()}.part")
        partial.write_text(json.dumps(common))
        partial.replace(saved)
    return common


@cache
def _dictionary() -> str:
    return "\n" + _file("cmudict-en-us.dict").read_text() + "\n"


def _file(name: str) -> Path:
    import pocketsphinx

    return Path(pocketsphinx.get_model_path("en-us")) / name
