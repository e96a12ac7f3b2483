"""Trains a classifier on a language's wordings. The same wordings and seed give the same classifier."""

from collections import Counter
from random import Random

import numpy as np
from numpy.typing import NDArray

from assistant.language.classifier import END, LONGEST, START, WINDOW, Classifier, pooled
from assistant.language.language import Language
from assistant.language.vectors import Floats, vectors
from training.meaning.samples import Sampler, Samples

FILTERS = 384
EPOCHS = 2
_BATCH = 128
_RATE, _OWN_RATE = 0.006, 0.003
_DECAY = 0.02
_SMOOTHING = 0.02
_DROPPED = 0.3
"""The share of filters that each line goes without."""
_UNFAMILIAR = 0.3
"""The share of words that are shown by their vectors alone, as a word that no wording has will be."""
_STRAY = 0.04
"""How often a word is followed by one that has nothing to do with it."""
_BLUR = 0.035

_Rows = NDArray[np.intp]


def train(language: Language, seed: int = 0, epochs: int = EPOCHS) -> tuple[Classifier, Samples]:
    samples = Sampler(language, Random(seed)).samples()
    counts = Counter(word for line, _ in samples.lines for word in line)
    words = {word: row for row, word in enumerate(("", START, END, *sorted(counts)))}
    headings = {heading: at for at, heading in enumerate(samples.headings)}
    chance = np.random.default_rng(seed)
    network = _Network(vectors().of(list(words)), len(headings), chance)
    lines = [[words[word] for word in line] for line, _ in samples.lines]
    answers = np.array([headings[heading] for _, heading in samples.lines])
    steps, step = epochs * -(-len(lines) // _BATCH), 0
    for _ in range(epochs):
        for batch, rows in _batches(lines, len(words), chance):
            network.learn(rows, answers[batch], min(1, (step := step + 1) / 50) * (1 - step / steps))
    return Classifier(samples.headings, samples.taught, samples.manners, words, *network.weights), samples


def _batches(lines: list[list[int]], words: int, chance: np.random.Generator) -> list[tuple[_Rows, _Rows]]:
    """Lines of like length, between START and END, and filled out with -1."""
    rows = np.full((len(lines), LONGEST + 2), -1)
    for row, line, stray in zip(rows, lines, chance.random(len(lines)), strict=True):
        if stray < _STRAY * len(line):
            at = chance.integers(len(line) + 1)
            line = [*line[:at], chance.integers(3, words) if stray < _STRAY * len(line) * 0.8 else 0, *line[at:]]
        row[: min(len(line), LONGEST) + 2] = [1, *line[:LONGEST], 2]
    lengths = (rows >= 0).sum(axis=1)
    order = np.argsort(lengths + chance.normal(0, 2, len(lines)))
    batches = [order[at : at + _BATCH] for at in chance.permutation(range(0, len(lines), _BATCH))]
    return [(batch, rows[batch, : lengths[batch].max()]) for batch in batches]


class _Network:
    """The weights of a Classifier, and Adam's state for each."""

    def __init__(self, given: Floats, headings: int, chance: np.random.Generator):
        def random(scale: float, *shape: int) -> Floats:
            return chance.standard_normal(shape, np.float32) * scale

        self._given, self._chance, self._step = given, chance, 0
        own = np.zeros_like(given)
        blank = ~given.any(axis=1)
        own[blank] = random(given.shape[1] ** -0.5, blank.sum(), given.shape[1])
        own[0] = 0
        self._blank = blank
        self.weights = (
            own,
            random(0.2, WINDOW, given.shape[1], FILTERS),
            np.zeros(FILTERS, np.float32),
            random(0.02, FILTERS + given.shape[1], headings),
        )
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.weights]

    def learn(self, rows: _Rows, answers: _Rows, pace: float) -> None:
        own, filters, bias, output = self.weights
        chance, (count, length) = self._chance, rows.shape
        # Each different word goes through the filters once, and the lines gather from that.
        words, places = np.unique(np.maximum(rows, 0), return_inverse=True)
        familiar = ((chance.random(len(words)) > _UNFAMILIAR) | self._blank[words])[:, None]
        inputs = self._given[words] + own[words] * familiar
        inputs += chance.standard_normal(inputs.shape, np.float32) * _BLUR
        through, windows = inputs @ filters, length - WINDOW + 1
        found = sum(through[at][places[:, at : at + windows]] for at in range(WINDOW))
        assert isinstance(found, np.ndarray)
        found[rows[:, WINDOW - 1 :] < 0] = -np.inf
        strongest = found.max(axis=1)
        best = np.zeros(strongest.shape, np.intp)
        for at in range(1, windows):
            best[found[:, at] == strongest] = at
        strongest += bias
        kept = ((strongest > 0) & (chance.random(strongest.shape, np.float32) > _DROPPED)) / np.float32(1 - _DROPPED)
        present = rows >= 0
        gist = pooled(inputs[places] * present[..., None], present.sum(axis=1, keepdims=True))
        hidden = np.concatenate([strongest * kept, gist], axis=1)
        scores = hidden @ output
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error = error / error.sum(axis=1, keepdims=True) - _SMOOTHING / output.shape[1]
        error[np.arange(count), answers] -= 1 - _SMOOTHING
        back = (error @ output[:FILTERS].T) * kept
        blame = np.empty_like(through)
        for at in range(WINDOW):
            cells = np.take_along_axis(places, best + at, axis=1) * FILTERS + np.arange(FILTERS)
            blame[at] = np.bincount(cells.ravel(), back.ravel(), through[at].size).reshape(through[at].shape)
        self._step += 1
        self._adjust(0, (blame @ filters.transpose(0, 2, 1)).sum(axis=0) * familiar, _OWN_RATE * pace, words)
        for which, slope in enumerate((inputs.T @ blame, back.sum(axis=0), hidden.T @ error), start=1):
            self._adjust(which, slope, _RATE * pace)

    def _adjust(self, which: int, slope: Floats, rate: float, rows: _Rows | slice = slice(None)) -> None:
        weights, (mean, square) = self.weights[which], self._moments[which]
        mean[rows] += 0.1 * (slope - mean[rows])
        square[rows] += 0.01 * (slope * slope - square[rows])
        spread = np.sqrt(square[rows] / (1 - 0.99**self._step)) + 1e-6
        weights[rows] -= rate * (mean[rows] / spread + _DECAY * weights[rows])
