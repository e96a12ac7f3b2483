"""How people usually put a command, drawn from the wordings that teach the classifier, for the ears to lean on."""

import re
from random import Random

from assistant.language import wordings
from assistant.language.language import Language

_OF_EACH_WORDING = 12
_OF_THE_PHRASES = 1500
_RULE = re.compile(r"<(\w+)>")
_CHOICE = re.compile(r"\((?P<needed>[^()\[\]]*)\)|\[(?P<optional>[^()\[\]]*)\]")
_SLOT = re.compile(r"\{(\w+)[^}]*\}")
_WORD = re.compile(r"(?<![\[\w])[a-z][a-z']*")


def usual_words(language: Language) -> set[str]:
    """Those of the wordings themselves, less what fills their slots."""
    found = wordings.read(language.wordings)
    text = "\n".join([*_templates(language, found), *(line for rule in found.rules.values() for line in rule)])
    return set(re.findall(r"[a-z][a-z']*", _RULE.sub(" ", _SLOT.sub(" ", text)).lower()))


def usual_sentences(language: Language) -> list[str]:
    """A seeded sample in plain words, with this table's names. hassil would take ten times as long over them."""
    found, chance = wordings.read(language.wordings), Random(0)

    def choose(choice: re.Match[str]) -> str:
        if choice["optional"] is not None and chance.random() < 0.5:
            return ""
        return chance.choice(choice[0][1:-1].split("|"))

    def fill(slot: re.Match[str]) -> str:
        return " ".join(language.slot_graph(slot[1]).sample(chance)) if slot[1] in language.slots else ""

    def say(wording: str) -> str:
        while _RULE.search(wording):
            wording = _RULE.sub(lambda rule: f"({chance.choice(found.rules.get(rule[1], ['']))})", wording)
        wording = f"({wording})"
        while _CHOICE.search(wording):
            wording = _CHOICE.sub(choose, wording)
        return _SLOT.sub(fill, wording)

    said = [say(line) for line in _templates(language, found) for _ in range(_times(line))]
    said += [" ".join(language.graph.sample(chance)) for _ in range(_OF_THE_PHRASES)]
    return [" ".join(_WORD.findall(sentence.lower())) for sentence in said]


def _times(wording: str) -> int:
    """More often for one that has more choices."""
    return min(1 + wording.count("|") // 2 + 2 * wording.count("<"), _OF_EACH_WORDING)


def _templates(language: Language, found: wordings.Wordings) -> list[str]:
    synonyms = [said for _, said in wordings.synonyms(language.wordings)]
    return [line for under in (*found.headings.values(), synonyms) for line in under]
