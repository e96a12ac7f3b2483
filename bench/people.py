"""Real people ordering coffee over kitchen noise, by the method of Picovoice's speech-to-intent benchmark."""

import json
import re
from dataclasses import dataclass

import numpy as np
import soundfile

from assistant.hearing.moment import Moment
from assistant.language.language import Language
from assistant.language.phrase import Command, Phrase, Several
from assistant.language.words import spelled
from audio.pcm import HEAR_RATE, Samples, silence
from bench import chain, stock
from tests.rig import SHARED, VOSK_MODEL

_FOLDER = SHARED / "voices"


@dataclass(frozen=True)
class Order(Command):
    """A coffee, as its slots' names and values."""

    slots: frozenset[tuple[str, str]]


def run() -> None:
    if not _FOLDER.is_dir():
        print("../shared/voices is absent, so real people are not measured.")
        return
    labels, slots = (json.loads((_FOLDER / f"{name}.json").read_text()) for name in ("labels", "slots"))
    sentences = [spelled(line) for line in (_FOLDER / "sentences.txt").read_text().splitlines()]
    language = _language(sentences, slots)
    listener = chain.listener(language)
    listener.moment = Moment(wants_words=True, terms=lambda: [value for values in slots.values() for value in values])
    listener.expects = lambda command: True
    noise = soundfile.read(_FOLDER / "kitchen-noise.flac", dtype="float32")[0]
    print(f"\n| Speech above noise | Maestro | of which asked | Stock | (of {len(labels)} orders)")
    for decibels in (6, 24):
        chance, ours, asked, theirs = np.random.default_rng(0), 0, 0, 0
        for file, label in labels.items():
            mixed = _mix(soundfile.read(_FOLDER / file, dtype="float32")[0], noise, decibels, chance)
            # The orders have no wake word, so they are taken as answers to a question.
            heard = [each for each in [*listener.feed(mixed), *listener.finish()] if each.command]
            if heard and _right(heard[-1].command, label):
                ours, asked = ours + 1, asked + (not heard[-1].sure)
            text = " ".join(text for _, text in stock.listen(VOSK_MODEL, sentences, mixed)[0])
            theirs += _right(_spotted(text, slots), label)
        print(f"| {decibels} dB | " + " | ".join(f"{n / len(labels):.1%}" for n in (ours, asked, theirs)) + " |")


def _language(sentences: list[str], slots: dict[str, list[str]]) -> Language:
    """The training sentences' openings, then the order's parts in any sequence."""
    first_value = re.compile(rf" (an? )?({'|'.join(v for values in slots.values() for v in values)})\b.*")
    openings = "|".join(sorted({first_value.sub("", sentence) for sentence in sentences}))

    def parts(*names: str, joined_by: str) -> Several:
        return Several(tuple(Phrase(lambda v, n=name: (n, v), f"{{{name}:v}}") for name in names), joined_by)

    order = Phrase(
        lambda drink, kinds=(), extras=(): Order(frozenset(dict([*kinds, *extras], coffeeDrink=drink).items())),
        f"({openings}) (a|an|) ({{kinds}}|) {{coffeeDrink:drink}} (with {{extras}}|)",
    )
    runs = {
        "kinds": parts("size", "roast", "numberOfShots", joined_by="[and]"),
        "extras": parts("milkAmount", "sugarAmount", joined_by="and"),
    }
    return Language([order], {name: {v: v for v in values} for name, values in slots.items()} | runs, "Maestro")


def _spotted(text: str, slots: dict[str, list[str]]) -> Order:
    """Stock Vosk gives only words, so each slot's values are looked for in them, the longest first."""
    found: dict[str, str] = {}
    for value, name in sorted(((v, n) for n, values in slots.items() for v in values), key=lambda x: -len(x[0])):
        if name not in found and f" {value} " in f" {text} ":
            found[name], text = value, f" {text} ".replace(f" {value} ", " _ ", 1)
    return Order(frozenset(found.items()))


def _right(order: Order, label: dict[str, str]) -> bool:
    return all((name, value.strip()) in order.slots for name, value in label.items())


def _mix(speech: Samples, noise: Samples, decibels: float, chance: np.random.Generator) -> Samples:
    def loudest(sound: Samples) -> float:
        return float((sound[: len(sound) // 2048 * 2048].reshape(-1, 2048) ** 2).sum(axis=1).max())

    speech = np.concatenate([speech, silence(2 * HEAR_RATE)])
    under = noise[chance.integers(len(noise) - len(speech)) :][: len(speech)]
    mixed = speech + under * np.float32(np.sqrt(loudest(speech) / loudest(under) / 10 ** (decibels / 10)))
    return mixed / (2 * np.abs(mixed).max())
