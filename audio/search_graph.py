"""The graph that a recogniser searches: the exact commands, in competition with a loop of common English.

A recogniser that knows only commands bends any talk into one. Here ordinary talk has somewhere else to go,
and each word comes back marked with the side that won it.
"""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from audio import english
from audio.recogniser import DICTATED, UNKNOWN, Grammar, Word

START, END, _STORY, _WOKEN, _OWN_WORDS, _COMMAND = range(6)
_STORY_MARK = "~"

# Minus log probabilities, chosen on the tuning half of bench/hearing.
_WAKE = 3.0
_BARE = 1.5
_DECOY = 2.5
_GIVE_UP = 3.0
_OFF_THE_LIST = 2.0
_USUAL_WORD = 7.0
_TALK_ON = 2.0
_NOISE = 6.0
_OPEN_WORD = 3.0
_BREAK_OFF = 2.0
_MANNERS = 4.5
_PER_WORD = -0.6
"""Noise passes for silence, so that without this a soft word is dropped sooner than heard."""


class Arc(NamedTuple):
    """A move from one state to another, on a word or on none."""

    source: int
    target: int
    cost: float
    word: str = ""
    story: bool = False

    @property
    def label(self) -> str:
        return _STORY_MARK + self.word if self.story else self.word


def word_of(label: str, start: float = 0.0, end: float = 0.0) -> Word:
    return Word(label.removeprefix(_STORY_MARK), label.startswith(_STORY_MARK), start, end)


def arcs(grammar: Grammar, knows: Callable[[str], bool], story_words: int, story_weight: float = 1) -> Iterator[Arc]:
    yield Arc(START, _STORY, 0)
    yield Arc(START, _COMMAND, _BARE)
    yield Arc(_WOKEN, _COMMAND, 0)
    yield Arc(_WOKEN, _STORY, _GIVE_UP)
    yield Arc(_STORY, END, 0)

    common = ((w, cost) for w, cost in english.common_words().items() if knows(w) and (w,) != grammar.wake)
    story = dict(islice(common, story_words))
    for word, cost in [*story.items(), (UNKNOWN, _NOISE)]:
        yield Arc(_STORY, _STORY, cost * story_weight, word, story=True)

    spare = count(_COMMAND + len(grammar.arcs))
    yield from _chain(_STORY, _WOKEN, _WAKE, grammar.wake, spare)

    # A command is so much cheaper than the same words as story that "mister, stop the music" would be bent
    # into one, were it not as cheap after "mister".
    for decoy in filter(knows, english.sounds_like(grammar.wake[-1])):
        yield Arc(_STORY, _WOKEN, _WAKE + _DECOY, decoy, story=True)

    yield from _commands(grammar)
    yield from _own_words(grammar, story, knows, story_weight)
    extras = (*_manners(grammar, spare), *_near_misses(grammar, story, spare))
    yield from (arc for arc in extras if not arc.word or knows(arc.word))


def _chain(source: int, target: int, cost: float, words: Sequence[str], spare: Iterator[int]) -> Iterator[Arc]:
    states = [source, *islice(spare, len(words) - 1), target]
    for place, word in enumerate(words):
        yield Arc(states[place], states[place + 1], 0 if place else cost, word)


def _own_words(
    grammar: Grammar, story: Mapping[str, float], knows: Callable[[str], bool], weight: float
) -> Iterator[Arc]:
    """After the wake word. With only common words to go to, "take a nap" would be bent into "take a note"."""
    yield Arc(_WOKEN, _OWN_WORDS, _OFF_THE_LIST)
    yield Arc(_OWN_WORDS, _STORY, _GIVE_UP - _OFF_THE_LIST)
    yield Arc(_OWN_WORDS, END, 0)
    for word in filter(knows, sorted(grammar.usual - {*grammar.wake, UNKNOWN})):
        yield Arc(_OWN_WORDS, _OWN_WORDS, min(story.get(word, _USUAL_WORD), _USUAL_WORD) * weight, word, story=True)


def _manners(grammar: Grammar, spare: Iterator[int]) -> Iterator[Arc]:
    manners, closed = grammar.manners, next(spare)
    yield from (Arc(START, _COMMAND, _BARE + _MANNERS, filler) for filler in manners.fillers)
    for opener in (*manners.fillers, *manners.requests):
        yield from _chain(_WOKEN, _COMMAND, _MANNERS, opener.split(), spare)
    yield from (Arc(_COMMAND + state, closed, cost + _MANNERS) for state, cost in grammar.finals.items())
    yield from (Arc(closed, END, 0, closer) for closer in manners.closers)


def _commands(grammar: Grammar) -> Iterator[Arc]:
    for state, words in enumerate(grammar.arcs):
        here = _COMMAND + state
        for word, (target, cost) in words.items():
            if word == DICTATED:
                yield Arc(here, _STORY, cost)
            elif word == UNKNOWN:
                yield Arc(here, _COMMAND + target, _OPEN_WORD, word)
            else:
                yield Arc(here, _COMMAND + target, cost + _PER_WORD if state else cost, word)
        yield Arc(here, here, _NOISE, UNKNOWN, story=True)
        if state in grammar.finals:
            yield Arc(here, END, grammar.finals[state])
            yield Arc(here, _STORY, grammar.finals[state] + _TALK_ON)
        elif state:
            yield Arc(here, END, _BREAK_OFF)  # or a pause would force what came before it into some short command


def _near_misses(grammar: Grammar, story: Container[str], spare: Iterator[int]) -> Iterator[Arc]:
    """Story that opens like a phrase that needs no wake word, made nearly as cheap: "earn a flat", "start shouting"."""
    for first, (state, cost) in grammar.arcs[0].items():
        seconds = grammar.arcs[state]
        if first in grammar.keywords:
            begun = next(spare)
            for decoy in english.sounds_like(first):
                yield Arc(START, begun, _BARE + cost + _DECOY, decoy, story=True)
            # Nobody says "earn staccato".
            yield from (Arc(begun, _COMMAND + to, c + _PER_WORD, w) for w, (to, c) in seconds.items() if w in story)
        for keyword in sorted(grammar.keywords & seconds.keys()):
            begun = next(spare)
            yield Arc(START, begun, _BARE + cost, first, story=True)
            for decoy in english.sounds_like(keyword):
                yield Arc(begun, _STORY, seconds[keyword][1] + _PER_WORD + _DECOY, decoy, story=True)
