"""A recogniser together with the language that it listens for."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from assistant.hearing.usual import usual_sentences, usual_words
from assistant.language.automaton import automaton
from assistant.language.heard import Named
from assistant.language.language import CLOSERS, FILLERS, REQUESTS, Language
from assistant.language.roster import name_costs
from audio.pcm import Samples
from audio.recogniser import Grammar, Guess, Loose, Manners, Recogniser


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
    def after_and(self) -> Grammar:
        """The grammar, for a command that is joined on to the last."""
        first, *rest = self.grammar.arcs
        return replace(self.grammar, arcs=[{**first, "and": (0, 0.0)}, *rest])

    def get_ready(self) -> None:
        """Makes what the first own words would have to wait for. For a worker."""
        _ = self._among_names, self._loose

    @cached_property
    def _loose(self) -> Callable[[Samples], Sequence[str]]:
        woken = [" ".join((*self.language.wake, sentence)) for sentence in usual_sentences(self.language)]
        return self.recogniser.loosely(woken) if isinstance(self.recogniser, Loose) else lambda sound: ()

    def loosely(self, sound: Samples) -> Sequence[str]:
        """The likeliest ways to hear it in the usual words, less the wake word. For the transcriber's thread."""
        wake = " ".join(self.language.wake)
        return [guess.partition(wake)[2].strip() or guess for guess in self._loose(sound)]

    @cached_property
    def _among_names(self) -> Callable[[Samples], Sequence[Guess]]:
        if not (self.language.seats_players and isinstance(self.recogniser, Loose)):
            return lambda sound: ()
        own_words = {*self.language.wake, *self.grammar.arcs[0]} - name_costs().keys()
        return self.recogniser.among_names(name_costs(), sorted(own_words))

    def names_in(self, sound: Samples) -> tuple[Named, ...]:
        """No guesses, once a game has begun. For the transcriber's thread."""
        return tuple(
            Named(
                tuple(word.text for word in guess.words if not word.story),
                tuple(word.text for word in guess.words if word.story),
                guess.behind,
            )
            for guess in self._among_names(sound)
        )
