"""PocketSphinx, whose model comes in its wheel. Good for a quiet room on a first run, and no more."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import pocketsphinx

from audio import english, search_graph
from audio.pcm import Samples, to_int16
from audio.recogniser import UNKNOWN, Grammar, Guess, Word

_STORY_WORDS = 60
_STORY_WEIGHT = 3.5
"""Its acoustic model is so loose that story words would otherwise swallow the commands."""
_LANGUAGE_WEIGHT = 6.5
_FRAMES_A_SECOND = 100


class SphinxRecogniser:
    """Searches the same graph as Vosk does, with far fewer words of story."""

    def knows(self, word: str) -> bool:
        return self.sound(word) is not None

    def sound(self, word: str) -> str | None:
        return english.pronunciation(word)

    def use(self, grammar: Grammar) -> None:
        decoder = pocketsphinx.Decoder(lm=None, dict=None, bestpath=False, lw=_LANGUAGE_WEIGHT, loglevel="FATAL")
        grammar = replace(grammar, usual=frozenset())  # they would make it too slow
        arcs = [a for a in search_graph.arcs(grammar, self.knows, _STORY_WORDS, _STORY_WEIGHT) if a.word != UNKNOWN]
        for label, word in {arc.label: arc.word for arc in arcs if arc.word}.items():
            for variant in ("", "(2)", "(3)"):
                if phones := english.pronunciation(word + variant):
                    decoder.add_word(label + variant, phones, update=False)
        moves = [(a.source, a.target, math.exp(-a.cost), a.label)[: 4 if a.word else 3] for a in arcs]
        decoder.add_fsg("table", decoder.create_fsg("table", search_graph.START, search_graph.END, moves))
        decoder.activate_search("table")
        decoder.start_utt()
        self._decoder, self._utterance = decoder, b""

    def attune(self, samples: Samples) -> None:
        """It has no way to."""

    def feed(self, block: Samples) -> Sequence[Word]:
        self._utterance += (data := to_int16(block).tobytes())
        self._decoder.process_raw(data)
        guess = self._decoder.hyp()
        return [search_graph.word_of(label) for label in guess.hypstr.split()] if guess else []

    def finish(self) -> Sequence[Guess]:
        self._decoder.end_utt()
        # Heard whole, an utterance is levelled against itself, and not against whoever spoke last.
        self._decoder.start_utt()
        self._decoder.process_raw(self._utterance, full_utt=True)
        self._decoder.end_utt()
        self._utterance = b""
        words = tuple(
            search_graph.word_of(
                re.sub(r"\(\d\)$", "", part.word),
                part.start_frame / _FRAMES_A_SECOND,
                part.end_frame / _FRAMES_A_SECOND,
            )
            for part in self._decoder.seg() or ()
            if part.word[0] not in "<[("
        )
        self._decoder.start_utt()
        return [Guess(words)]
