"""A recogniser together with the language that it listens for."""

import copy
from dataclasses import dataclass

from assistant.language.automaton import automaton
from assistant.language.language import CLOSERS, FILLERS, REQUESTS, Language
from audio.recogniser import Grammar, Manners, Recogniser


@dataclass(frozen=True)
class Ear:
    """Making one takes a second here, and a quarter of a minute on a Pi."""

    recogniser: Recogniser
    language: Language
    grammar: Grammar

    @classmethod
    def of(cls, recogniser: Recogniser, language: Language) -> "Ear":
        arcs, finals = automaton(language.graph, recogniser.knows)
        grammar = Grammar(arcs, finals, language.wake, language.keywords, Manners(FILLERS, REQUESTS, CLOSERS))
        # A copy, so that the original may listen on meanwhile, and so that only an ear keeps a decoder in memory.
        tuned = copy.copy(recogniser)
        tuned.use(grammar)
        return cls(tuned, language, grammar)
