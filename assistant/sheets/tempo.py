"""How fast a score says to play, in quarters a minute."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

USUAL = 96.0
_SLOWEST, _FASTEST = 20.0, 400.0
_QUARTERS = {"whole": 4, "half": 2, "quarter": 1, "eighth": 0.5, "16th": 0.25}
_MORE_WORDS = {
    "slowly": 56, "lent": 52, "ballad": 66, "ruhig": 66, "mässig": 92, "mäßig": 92, "modéré": 92, "moderately": 92,
    "medium": 108, "lively": 132, "lebhaft": 132, "brightly": 132, "quickly": 132, "vif": 144, "vivo": 160,
}  # fmt: skip


def changes(items: Iterable[tuple[float, Element]]) -> list[tuple[float, float]]:
    """Within one bar. A word such as "Allegro" counts only where the bar gives no number."""
    signs = [(time, item) for time, item in items if item.tag in ("direction", "sound")]
    for read in (_to_be_played, _metronome, _word):
        if found := [(time, min(_FASTEST, max(_SLOWEST, pace))) for time, sign in signs if (pace := read(sign))]:
            return sorted(found)
    return []


def _to_be_played(sign: Element) -> float | None:
    return next(filter(None, (_number(sound.get("tempo", "")) for sound in sign.iter("sound"))), None)


def _metronome(sign: Element) -> float | None:
    """Its number may be hedged, as in "c. 160" or "120-132"."""
    if (mark := sign.find(".//metronome")) is None:
        return None
    beat = _QUARTERS.get(mark.findtext("beat-unit", "").strip(), 1) * (2 - 0.5 ** len(mark.findall("beat-unit-dot")))
    return beat * _number(mark.findtext("per-minute", ""))


def _word(sign: Element) -> float | None:
    opening = " ".join(" ".join(words.text or "" for words in sign.iter("words")).lower().split()[:3])
    if not opening:
        return None
    from music21.tempo import defaultTempoValues

    paces: dict[str, float] = defaultTempoValues | _MORE_WORDS
    found = re.search(rf"\b({'|'.join(sorted(paces, key=len, reverse=True))})\b", opening)
    return paces[found[1]] if found else None


def _number(text: str) -> float:
    return float(found[0]) if (found := re.search(r"\d{1,4}(\.\d+)?", text)) else 0.0
