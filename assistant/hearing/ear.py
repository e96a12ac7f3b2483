"""A recogniser together with the language that it listens for."""

import copy
from collections.abc import Sequence

from assistant.hearing.usual import usual_sentences
from assistant.language.automaton import automaton
from assistant.language.language import CLOSERS, FILLERS, REQUESTS, Language
from audio.pcm import Samples
from audio.recogniser import Grammar, Loose, Manners, Recogniser


class Ear:
    """Making one takes two seconds here, and half a minute on a Pi."""

    def __init__(self, recogniser: Recogniser, language: Language):
        self.language = language
        arcs, finals = automaton(language.graph, recogniser.knows)
        sentences = usual_sentences(language)
        usual = frozenset(" ".join(sentences).split()).union(*arcs)
        manners = Manners(FILLERS, REQUESTS, CLOSERS)
        self.grammar = Grammar(arcs, finals, language.wake, language.keywords, manners, usual)
        # A copy, so that the last ear may listen on meanwhile, and so that only an ear keeps a decoder in memory.
        self.recogniser = copy.copy(recogniser)
        self.recogniser.use(self.grammar)
        woken = [" ".join((*language.wake, sentence)) for sentence in sentences]
        self._loose = self.recogniser.loosely(woken) if isinstance(self.recogniser, Loose) else None

    def loosely(self, sound: Samples) -> Sequence[str]:
        """The likeliest ways to hear it in the usual words, less the wake word. For the transcriber's thread."""
        wake = " ".join(self.language.wake)
        return [guess.partition(wake)[2].strip() or guess for guess in self._loose(sound)] if self._loose else ()
