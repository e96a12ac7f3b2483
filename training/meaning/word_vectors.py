"""Makes the word vectors that ship with Maestro: what MiniLM makes of each common word alone, in fewer dimensions.

python -m training.meaning.word_vectors
"""

import json

import numpy as np

from assistant.language.vectors import FILE, Floats, unit
from audio.models import HubModel, hub_folder
from plumbing.files import written_whole

MINILM = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    {
        "onnx/model_quantized.onnx": (
            22_972_370,
            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        ),
        "tokenizer.json": (711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    },
)
DIMENSIONS = 96
_MAIN_WORDS = 6000
"""The dimensions are those that tell the commonest words apart."""
_STEPS = 15
"""On each side of zero. Finer ones make the file larger, and nothing better."""
_BATCH = 256


def main() -> None:
    words, whole = _embedded()
    centred = whole - whole[:_MAIN_WORDS].mean(axis=0)
    _, spread, axes = np.linalg.svd(centred[:_MAIN_WORDS], full_matrices=False)
    reduced = centred @ axes[:DIMENSIONS].T / np.sqrt(spread[:DIMENSIONS])
    coarse = np.round(reduced / np.abs(reduced).max(axis=1, keepdims=True) * _STEPS).astype(np.int8)
    with written_whole(FILE) as draft, draft.open("wb") as file:
        np.savez_compressed(file, words=np.frombuffer(" ".join(words).encode(), np.uint8), vectors=coarse)


def _embedded() -> tuple[list[str], Floats]:
    """Each whole word of the model's vocabulary, which lists the commonest first."""
    import onnxruntime

    folder = hub_folder(MINILM)
    ids = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    words = sorted((word for word in ids if word.isascii() and word.isalpha()), key=ids.__getitem__)
    model, found = onnxruntime.InferenceSession(folder / "onnx/model_quantized.onnx"), []
    for at in range(0, len(words), _BATCH):
        rows = np.array([[ids["[CLS]"], ids[word], ids["[SEP]"]] for word in words[at : at + _BATCH]])
        inputs = {"input_ids": rows, "attention_mask": np.ones_like(rows), "token_type_ids": np.zeros_like(rows)}
        found.append(model.run(None, inputs)[0].mean(axis=1))
    return words, unit(np.concatenate(found))


if __name__ == "__main__":
    main()
