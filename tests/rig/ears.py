"""Checks on sound: what it says, and whether a known piece is in it."""

import numpy as np

from bench import stock
from tests.rig import VOSK_MODEL


def which_is_said(samples, phrases):
    """The words of these phrases that the sound holds, by Vosk's stock recipe."""
    return " ".join(text for _, text in stock.listen(VOSK_MODEL, phrases, samples)[0])


def likeness(sound, piece):
    """The best correlation of the piece with any stretch of the sound: near 1 if it is there."""
    size = 1 << (len(sound) + len(piece)).bit_length()
    match = np.fft.irfft(np.fft.rfft(sound, size) * np.conj(np.fft.rfft(piece, size)))[: len(sound) - len(piece)]
    energy = np.cumsum(sound.astype(float) ** 2)
    return float((match / np.sqrt((energy[len(piece) :] - energy[: -len(piece)] + 1e-6) * (piece @ piece))).max())


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


def sine(hertz, seconds, rate):
    return (0.3 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)).astype(np.float32)
