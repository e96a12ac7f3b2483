"""Facts about English, taken from the dictionary and language model that come with PocketSphinx."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import Any

from audio import models
from plumbing.files import written_whole

_KEPT = 20_000
_SOUND_ALIKES = 20
_ENTRY = re.compile(r"^(\S+) (.+)$", re.MULTILINE)


@cache
def pronunciation(word: str) -> str | None:
    at = _dictionary().find(f"\n{word} ")
    return None if at < 0 else _dictionary()[at + len(word) + 2 : _dictionary().index("\n", at + 1)]


def is_a_word(word: str) -> bool:
    return pronunciation(word) is not None


@cache
def sounds_like(word: str) -> list[str]:
    """Common words, of no fewer syllables, that differ from this one in a few sounds. The nearest first."""
    return list(_kept(f"alike-{word.encode().hex()[:100]}", lambda: _sound_alikes(word)))


@cache
def common_words() -> dict[str, float]:
    """The commonest words first, each with its cost: minus the log of its frequency."""
    return dict(_kept(f"common-words-{_KEPT}", _commonest))


def _sound_alikes(word: str) -> list[str]:
    sounds = pronunciation(word) or ""
    exact, rough = SequenceMatcher(b=sounds.split()), SequenceMatcher(b=_skeleton(sounds))
    alike, syllables = [], _skeleton(sounds).count("vowel")
    for other, phones in _ENTRY.findall(_dictionary()):
        if other in common_words() and not phones.startswith(sounds) and not other.startswith(word):
            exact.set_seq1(phones.split())
            if exact.quick_ratio() >= 0.45 and _skeleton(phones).count("vowel") >= syllables:
                rough.set_seq1(_skeleton(phones))
                alike.append((-exact.ratio() - 2 * rough.ratio(), common_words()[other], other))
    return [other for *_, other in sorted(alike)[:_SOUND_ALIKES]]


def _skeleton(phones: str) -> list[str]:
    """Vowels are what accents and rooms change most, so here they are all one."""
    return ["vowel" if phone[0] in "AEIOU" else phone for phone in phones.replace("ER", "R AH").split()]


def _commonest() -> dict[str, float]:
    import pocketsphinx

    logs = pocketsphinx.LogMath()
    model = pocketsphinx.NGramModel(pocketsphinx.Config(loglevel="FATAL"), logs, str(_file("en-us.lm.bin")))
    words = {line.partition(" ")[0] for line in _dictionary().splitlines()}
    costs = sorted((-logs.log_to_ln(model.prob([word])), word) for word in words if word.replace("'", "").isalpha())
    return {word: round(cost, 2) for cost, word in costs[:_KEPT]}


def _kept(name: str, work_out: Callable[[], Any]) -> Any:
    """Beside the models, since each takes seconds on a Pi."""
    saved = models.folder() / f"{name}.json"
    with suppress(OSError, ValueError):
        return json.loads(saved.read_text())
    value = work_out()
    with suppress(OSError):
        saved.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(saved) as draft:
            draft.write_text(json.dumps(value))
    return value


@cache
def _dictionary() -> str:
    return "\n" + _file("cmudict-en-us.dict").read_text() + "\n"


def _file(name: str) -> Path:
    import pocketsphinx

    return Path(pocketsphinx.get_model_path("en-us")) / name
