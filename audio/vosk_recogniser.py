"""Vosk, decoding on a graph of our own: its phrase lists become a loose model of word pairs, too easily bent."""

import json
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from audio import english, fst, name_graph, search_graph
from audio.dereverb import dry
from audio.memory import give_back
from audio.models import ModelError
from audio.pcm import HEAR_RATE, Samples, to_int16
from audio.recogniser import UNKNOWN, Grammar, Guess, Word
from audio.search_graph import Arc, word_of

_STORY_WORDS = 4000
_LOOSE_GUESSES = 2
_NAME_GUESSES = 16
_NARROW_SEARCH = "--max-active=600 --beam=9.5 --lattice-beam=4"
_WIDE_SEARCH = "--max-active=3000 --beam=13 --lattice-beam=6"
_DECODING = """
--min-active=100
--acoustic-scale=1.0
--frame-subsampling-factor=3
--frames-per-chunk=21
--endpoint.silence-phones=1:2:3:4:5:6:7:8:9:10
"""


class VoskRecogniser:
    """Reads only the model's words at first. Its weights are loaded with each grammar."""

    def __init__(self, folder: Path):
        self._folder = folder.absolute()
        try:
            for part in ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst"):
                if not (folder / part).is_file():
                    raise ValueError(f"it has no {part}")
            listed = folder / "graph/words.txt"
            self._ids = (
                {word: int(id_) for word, id_ in map(str.split, listed.read_text().splitlines())}
                if listed.exists()
                else fst.read_words(folder / "graph/Gr.fst")
            )
        except (OSError, ValueError) as error:
            raise ModelError(f"{folder} is not one of Vosk's small or lgraph models: {error}.") from error
        self._model: Any = None
        self._decoder: Any = None
        self._fed = 0
        self._began = 0.0

    def sound(self, word: str) -> str | None:
        return (english.pronunciation(word) or word) if word in self._ids else None

    def knows(self, word: str) -> bool:
        return word in self._ids

    def use(self, grammar: Grammar) -> None:
        self._model = self._decoder = None
        arcs = search_graph.arcs(grammar, self.knows, _STORY_WORDS)
        self._model, self._decoder = self._load(list(arcs), grammar.usual, _NARROW_SEARCH)
        self._decoder.SetWords(True)
        self._decoder.SetMaxAlternatives(8)
        self._fed, self._began = 0, 0.0

    def among_names(self, names: Mapping[str, float], own_words: Iterable[str]) -> Callable[[Samples], Sequence[Guess]]:
        common = dict(islice(english.common_words().items(), _STORY_WORDS))
        arcs = [arc for arc in name_graph.arcs(names, common, own_words) if not arc.word or self.knows(arc.word)]
        _, decoder = self._load(arcs, (), _WIDE_SEARCH)
        decoder.SetWords(True)
        decoder.SetMaxAlternatives(_NAME_GUESSES)

        def guesses(sound: Samples) -> list[Guess]:
            decoder.AcceptWaveform(to_int16(dry(sound)).tobytes())
            return _guesses(decoder.FinalResult())

        return guesses

    def loosely(self, sentences: Sequence[str]) -> Callable[[Samples], Sequence[str]]:
        """Here Vosk's own model of word pairs is what is wanted. It shares the grammar's weights."""
        import vosk

        decoder = vosk.KaldiRecognizer(self._model, HEAR_RATE, json.dumps([*sentences, UNKNOWN]))
        decoder.SetMaxAlternatives(_LOOSE_GUESSES)

        def guesses(sound: Samples) -> list[str]:
            decoder.AcceptWaveform(to_int16(sound).tobytes())
            return [each["text"].strip() for each in json.loads(decoder.FinalResult()).get("alternatives", ())]

        return guesses

    def attune(self, samples: Samples) -> None:
        self.feed(samples)
        self._decoder.Result()  # unlike the final result, this keeps what it has learnt of the speaker
        self._began = self._fed / HEAR_RATE

    def feed(self, block: Samples) -> Sequence[Word]:
        self._fed += len(block)
        # Vosk's own idea of where an utterance ends is ignored: it decodes on until asked for the result.
        self._decoder.AcceptWaveform(to_int16(block).tobytes())
        return [word_of(text) for text in json.loads(self._decoder.PartialResult())["partial"].split()]

    def finish(self) -> Sequence[Guess]:
        began, self._began = self._began, self._fed / HEAR_RATE
        return _guesses(self._decoder.FinalResult(), began)

    def _load(self, arcs: Sequence[Arc], other_words: Iterable[str], search: str) -> tuple[Any, Any]:
        """A model with this graph, and a decoder of it."""
        import vosk

        vosk.SetLogLevel(-2)
        with tempfile.TemporaryDirectory(prefix="maestro-") as scratch:
            self._lay_out(Path(scratch), arcs, other_words, search)
            try:
                model = vosk.Model(scratch)
                decoder = vosk.KaldiRecognizer(model, HEAR_RATE)
            except Exception as error:  # vosk raises nothing narrower
                raise ModelError(
                    f"Vosk cannot load the model in {self._folder}. Delete it to have it fetched again."
                ) from error
        give_back()
        return model, decoder

    def _lay_out(self, model: Path, arcs: Sequence[Arc], other_words: Iterable[str], search: str) -> None:
        """A model folder that borrows the real one's acoustics, with our graph and decoding options."""
        ours = {"conf/model.conf", "graph/Gr.fst", "graph/words.txt"}
        for part in ("am", "conf", "graph", "ivector"):
            (model / part).mkdir()
            for source in (self._folder / part).glob("*"):
                if f"{part}/{source.name}" not in ours:
                    (model / part / source.name).symlink_to(source)
        # Plain words keep the model's numbers, by which Vosk looks them up for a phrase list.
        plain = {"": 0} | {
            word: self._ids[word] for word in (*sorted(other_words), *(arc.word for arc in arcs)) if word in self._ids
        }
        marked = dict.fromkeys(arc.label for arc in arcs if arc.story)
        written = plain | {label: id_ for id_, label in enumerate(marked, len(self._ids) + 1)}
        numbered = [(a.source, self._ids[a.word] if a.word else 0, written[a.label], a.cost, a.target) for a in arcs]
        fst.write(model / "graph/Gr.fst", numbered, search_graph.END)
        (model / "graph/words.txt").write_text("".join(f"{word or '<eps>'} {id_}\n" for word, id_ in written.items()))
        (model / "conf/model.conf").write_text("\n".join([*search.split(), _DECODING]))


def _guesses(result: str, began: float = 0.0) -> list[Guess]:
    found = json.loads(result).get("alternatives") or [{"confidence": 0}]
    return [
        Guess(
            tuple(word_of(w["word"], w["start"] - began, w["end"] - began) for w in guess.get("result", ())),
            found[0]["confidence"] - guess["confidence"],
        )
        for guess in found
    ]
