"""The phrase graph in the form that a recogniser searches: deterministic, minimal and weighted."""

import math
from collections import Counter
from collections.abc import Callable
from random import Random

from assistant.language.graph import ANY_WORD, DICTATED_WORD, Graph

_Arcs = list[dict[str, int]]
_SAMPLES = 3000
_END = ""


def automaton(
    graph: Graph, knows: Callable[[str], bool]
) -> tuple[list[dict[str, tuple[int, float]]], dict[int, float]]:
    """Each state's arcs with their targets and costs, and the cost of ending in each final state. It starts at 0."""
    arcs, finals = _minimal(*_deterministic(graph, knows))
    taken = _usage(graph, arcs)
    weighted, endings = [], {}
    for state, words in enumerate(arcs):
        # Words that lead to the same state, such as the cities, share their counts: each alone has too few.
        alike, used = Counter(words.values()), Counter[int]()
        for word, target in words.items():
            used[target] += taken[state, word]
        odds = {word: 0.5 + (taken[state, word] + used[to] / alike[to]) / 2 for word, to in words.items()}
        if state in finals:
            odds[_END] = 0.5 + taken[state, _END]
        total = sum(odds.values())
        weighted.append({word: (target, math.log(total / odds[word])) for word, target in words.items()})
        if state in finals:
            endings[state] = math.log(total / odds[_END])
    return weighted, endings


def _deterministic(graph: Graph, knows: Callable[[str], bool]) -> tuple[_Arcs, set[int]]:
    order = [graph.opening()]
    ids = {order[0]: 0}
    arcs: _Arcs = []
    for places in order:
        arcs.append({})
        for word, following in graph.onward(places).items():
            if word in (ANY_WORD, DICTATED_WORD) or knows(word):
                if following not in ids:
                    ids[following] = len(order)
                    order.append(following)
                arcs[-1][word] = ids[following]
    return arcs, {state for state, places in enumerate(order) if graph.ends(places)}


def _minimal(arcs: _Arcs, finals: set[int]) -> tuple[_Arcs, set[int]]:
    """Drops the dead ends that unknown words leave, and merges states with the same future."""
    alive = set(finals)
    while grown := {s for s, out in enumerate(arcs) if s not in alive and not alive.isdisjoint(out.values())}:
        alive |= grown
    arcs = [{word: to for word, to in out.items() if to in alive} for out in arcs]
    group = {state: int(state in finals) for state in sorted(alive)}
    while True:
        futures: dict[object, int] = {}
        finer = {
            state: futures.setdefault((at, tuple((w, group[to]) for w, to in arcs[state].items())), len(futures))
            for state, at in group.items()
        }
        settled, group = len(futures) == len(set(group.values())), finer
        if settled:
            merged = {at: {word: group[to] for word, to in arcs[state].items()} for state, at in group.items()}
            return list(merged.values()), {group[state] for state in finals}


def _usage(graph: Graph, arcs: _Arcs) -> Counter[tuple[int, str]]:
    """How often a sample of utterances leaves each state by each word."""
    chance, taken = Random(0), Counter[tuple[int, str]]()
    for _ in range(_SAMPLES):
        state = 0
        for word in (*graph.sample(chance), _END):
            taken[state, word] += 1
            if word not in arcs[state]:
                break
            state = arcs[state][word]
    return taken
