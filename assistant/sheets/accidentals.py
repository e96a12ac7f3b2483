"""Prints the accidentals that a MusicXML file implies by its pitches but does not write."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

NAMES = {-2: "flat-flat", -1: "flat", 0: "natural", 1: "sharp", 2: "double-sharp"}
_SHARPS = "FCGDAEB"


def signature(fifths: int) -> dict[str, int]:
    """What a key does to each letter, in semitones."""
    return {letter: (fifths + 6 - place) // 7 for place, letter in enumerate(_SHARPS)}


def supply(items: Iterable[Element], key: Element | None) -> None:
    """The items are one bar of one staff, in the order of time, and `key` is the one in force before them."""
    usual, altered = _key(key), dict[tuple[str, str], float]()
    for item in items:
        if (change := item.find("key")) is not None:
            usual, altered = _key(change), {}
        if (pitch := item.find("pitch")) is None:
            continue
        step, alter = pitch.findtext("step", "").strip(), float(pitch.findtext("alter") or 0)
        place = step, pitch.findtext("octave", "").strip()
        if item.find("accidental") is None:
            if item.find("tie[@type='stop']") is not None or item.find("notations/tied[@type='stop']") is not None:
                continue
            if alter != altered.get(place, usual.get(step, 0)) and alter in NAMES:
                SubElement(item, "accidental").text = NAMES[int(alter)]
        altered[place] = alter


def _key(key: Element | None) -> dict[str, float]:
    if key is None:
        return {}
    spelt = zip(key.findall("key-step"), key.findall("key-alter"), strict=False)
    usual = signature(int(key.findtext("fifths") or 0))
    return {**usual, **{(step.text or "").strip(): float(alter.text or 0) for step, alter in spelt}}
