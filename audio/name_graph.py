"""The graph for a list of people: thousands of names, with a little common English before and after.

It has too many names to be searched all the time, so it hears only what is being transcribed.
"""

from collections.abc import Iterable, Iterator, Mapping

from audio.search_graph import END, START, Arc

_BEFORE, _NAME, _NAMED, _LAST_NAME, _DONE, _AFTER = range(2, 8)

# Minus log probabilities, chosen on the tuning half of bench.rosters.
_TALK_BEFORE, _TALK_AFTER = 5.0, 6.0
_NEXT, _NO_JOINT = 0.5, 2.0
_JOINTS = {"and": 1.0, "to": 4.0}
_OWN_WORD = 5.0


def arcs(names: Mapping[str, float], common: Mapping[str, float], own_words: Iterable[str]) -> Iterator[Arc]:
    """Each word comes with its cost, but for Maestro's own. All but the names are marked as story."""
    yield Arc(START, _NAME, 0)
    yield Arc(START, _BEFORE, _TALK_BEFORE)
    yield Arc(_BEFORE, _NAME, 0)
    yield Arc(_BEFORE, END, 0)
    yield Arc(_NAMED, _NAME, _NEXT)
    yield Arc(_NAMED, _DONE, _NO_JOINT)
    yield Arc(_DONE, END, 0)
    yield Arc(_DONE, _AFTER, _TALK_AFTER)
    yield Arc(_AFTER, END, 0)
    yield from (Arc(_NAMED, _LAST_NAME, cost, joint, story=True) for joint, cost in _JOINTS.items())
    for name, cost in names.items():
        yield Arc(_NAME, _NAMED, cost, name)
        yield Arc(_LAST_NAME, _DONE, cost, name)
    talk = {**common, **{word: min(common.get(word, _OWN_WORD), _OWN_WORD) for word in own_words}}
    for word, cost in talk.items():
        yield Arc(_BEFORE, _BEFORE, cost, word, story=True)
        yield Arc(_AFTER, _AFTER, cost, word, story=True)
