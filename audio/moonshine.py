"""Moonshine base on onnxruntime: an encoder that hears the sound whole, and a decoder that writes a token at a time."""

import tempfile
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from audio import onnx
from audio.beam_search import Search
from audio.dereverb import dry
from audio.memory import give_back
from audio.models import ModelError
from audio.pcm import HEAR_RATE, Samples
from audio.tokens import START, Tokens
from audio.transcriber import Leaning, Transcript

_HEADS, _HEAD_SIZE = 8, 52
_TOKENS_A_SECOND = 8
"""More than anyone says. It ends a decoder that has begun to repeat itself."""
_SHORTEST = HEAR_RATE
_LOUDEST = 0.5


class Moonshine:
    """The model is loaded when it is first asked, on the thread that asks."""

    def __init__(self, folder: Path, threads: int = 1):
        self._folder, self._threads = folder, threads

    def transcribe(
        self, samples: Samples, leaning: Leaning, breadth: int, give_up: Callable[[], bool] = bool
    ) -> Sequence[Transcript]:
        tokens, encoder, decoder = self._parts
        levelled = dry(samples * np.float32(_LOUDEST / max(float(np.abs(samples).max(initial=0)), 1e-4)))
        padded = np.pad(levelled, (0, max(0, _SHORTEST - len(samples))))
        steps = takewhile(lambda _: not give_up(), range(4 + len(padded) * _TOKENS_A_SECOND // HEAR_RATE))
        try:
            decoding = _Decoding(decoder, encoder.run(None, {"input_values": padded[None]})[0])
            logits = decoding.begin([START, *tokens.of(leaning.opening)])
            found = Search(tokens, leaning, breadth).run(logits, decoding.step, steps)
        except Exception as error:  # onnxruntime's share no narrower base
            raise ModelError(f"The model in {self._folder} has failed ({error}).") from error
        del decoding
        give_back()
        return found

    @cached_property
    def _parts(self) -> tuple[Tokens, Any, Any]:
        try:
            with tempfile.TemporaryDirectory(prefix="maestro-") as scratch:
                quicker = Path(scratch, "decoder.onnx")
                _with_an_integer_output_layer(self._folder / "onnx/decoder_model_merged_quantized.onnx", quicker)
                give_back()
                decoder = onnx.session(quicker, self._threads)
            give_back()
            encoder = onnx.session(self._folder / "onnx/encoder_model_quantized.onnx", self._threads)
            return Tokens(self._folder / "tokenizer.json"), encoder, decoder
        except Exception as error:  # the three libraries' errors share no narrower base
            raise ModelError(f"Cannot load the model in {self._folder}. Delete it to have it fetched again.") from error


class _Decoding:
    """The decoder's memory of one sound, and of each guess at its words."""

    def __init__(self, decoder: Any, sound: NDArray[np.float32]):
        self._decoder = decoder
        self._names = [each.name for each in decoder.get_inputs() if each.name.startswith("past_key_values")]
        self._inputs: dict[str, Any] = dict.fromkeys(self._names, np.zeros((1, _HEADS, 0, _HEAD_SIZE), np.float32))
        self._inputs |= {"encoder_hidden_states": sound, "use_cache_branch": np.array([False])}

    def begin(self, opening: Sequence[int]) -> NDArray[np.float32]:
        logits, *memory = self._decoder.run(None, {**self._inputs, "input_ids": np.array([opening], np.int64)})
        self._inputs |= dict(zip(self._names, memory, strict=True), use_cache_branch=np.array([True]))
        return np.asarray(logits[:, -1])

    def step(self, rows: list[int], tokens: list[int]) -> NDArray[np.float32]:
        """The next logits after each token, which continues that row of the last. All rows share one sound."""
        own = {name: self._inputs[name][rows] for name in self._names if ".decoder." in name}
        written = np.array(tokens, np.int64)[:, None]
        logits, *memory = self._decoder.run(None, {**self._inputs, **own, "input_ids": written})
        self._inputs |= {name: kept for name, kept in zip(self._names, memory, strict=True) if name in own}
        return np.asarray(logits[:, -1])


def _with_an_integer_output_layer(published: Path, changed: Path) -> None:
    """As published, the decoder turns its largest matrix into floats anew for every token: four fifths of its time."""
    import onnx as graphs

    model = graphs.load(published)
    for branch in (attribute.g for attribute in model.graph.node[0].attribute):
        makers = {node.output[0]: node for node in branch.node}
        product = makers["logits"]
        to_floats = makers[product.input[1]]
        product.op_type, product.domain = "DynamicQuantizeMatMul", "com.microsoft"
        product.input[1:] = to_floats.input
        branch.node.remove(to_floats)
    model.opset_import.append(graphs.helper.make_opsetid("com.microsoft", 1))
    graphs.save(model, changed)
