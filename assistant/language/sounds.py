"""Whether two spellings may be one name."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

_SPELLINGS = (
    (r"[^a-z]", ""),
    (r"ph", "f"),
    (r"^(x|ts)", "s"),
    (r"x", "ks"),
    (r"c(?=[eiy])|z", "s"),
    (r"g(?=[ei])|dg", "j"),
    (r"ch(?=[lr])|ck|c(?!h)|q", "k"),
    (r"(?<![cst])h|(?<=[aeiou])w", ""),
    (r"(?<=[aeiou])t+(?=[aeiouy])", "d"),
    (r"[aeiouy]+", "a"),
    (r"(.)\1+", r"\1"),
)
_SHORTEST_WITH_A_SLIP = 4


@lru_cache(1024)
def sound_of(name: str) -> str:
    """Its consonants, roughly as they are said, and where its vowels are."""
    for pattern, sound in _SPELLINGS:
        name = re.sub(pattern, sound, name)
    return name


def sound_alike(one: str, other: str) -> bool:
    """Both in plain words."""
    if sound_of(one) and sound_of(one) == sound_of(other):
        return True
    return min(len(one), len(other)) >= _SHORTEST_WITH_A_SLIP and OSA.distance(one, other) <= 1
