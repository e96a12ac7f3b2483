"""A recogniser together with the language that it listens for."""

import copy
from collections.abc import Callable, Sequence
from functools import cached_property

from assistant.hearing.usual import usual_sentences, usual_words
from assistant.language.automaton import automaton
from assistant.language.language import CLOSERS, FILLERS, REQUESTS, Language
from audio.pcm import Samples
from audio.recogniser import Grammar, Loose, Manners, Recogniser


class Ear:
    """Making one takes a second here, and over ten on a Pi."""

    def __init__(self, recogniser: Recogniser, language: Language):
        self.language = language
        arcs, finals = automaton(language.graph, recogniser.knows)
        usual = frozenset(usual_words(language)).union(*arcs)
        manners = Manners(FILLERS, REQUESTS, CLOSERS)
        self.grammar = Grammar(arcs, finals, language.wake, language.keywords, manners, usual)
        # A copy, so that the last ear may listen on meanwhile, and so that only an ear keeps a decoder in memory.
        self.recogniser = copy.copy(recogniser)
        self.recogniser.use(self.grammar)

    @cached_property
    def loose(self) -> Callable[[Samples], Sequence[str]]:
        """Made when it is first asked for, on a worker."""
        woken = [" ".join((*self.language.wake, sentence)) for sentence in usual_sentences(self.language)]
        return self.recogniser.loosely(woken) if isinstance(self.recogniser, Loose) else lambda sound: ()

    def loosely(self, sound: Samples) -> Sequence[str]:
        """The likeliest ways to hear it in the usual words, less the wake word. For the transcriber's thread."""
        wake = " ".join(self.language.wake)
        return [guess.partition(wake)[2].strip() or guess for guess in self.loose(sound)]
