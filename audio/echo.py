"""Takes the assistant's own music and voice out of what the microphone hears, with SpeexDSP."""

import ctypes
import logging

import numpy as np

from audio.alignment import Alignment
from audio.pcm import HEAR_RATE, Samples, from_int16, to_int16

log = logging.getLogger(__name__)

FRAME = 320
_TAIL = 4160
_SET_SAMPLING_RATE = 24


class _Speex:
    """The adaptive filter alone: Speex's preprocessor costs more words than it saves."""

    def __init__(self, library: ctypes.CDLL):
        self._library = library
        library.speex_echo_state_init.restype = ctypes.c_void_p
        self._state = ctypes.c_void_p(library.speex_echo_state_init(FRAME, _TAIL))
        library.speex_echo_ctl(self._state, _SET_SAMPLING_RATE, ctypes.byref(ctypes.c_int(HEAR_RATE)))

    def __call__(self, heard: Samples, played: Samples) -> Samples:
        signals = to_int16(heard), to_int16(played), np.empty(len(heard), np.int16)
        addresses = [signal.ctypes.data for signal in signals]
        for at in range(0, 2 * len(heard), 2 * FRAME):
            self._library.speex_echo_cancellation(self._state, *(ctypes.c_void_p(a + at) for a in addresses))
        return from_int16(signals[2])

    def __del__(self) -> None:
        self._library.speex_echo_state_destroy(self._state)


class EchoCanceller:
    def __init__(self) -> None:
        self._alignment = Alignment()
        self._filter: _Speex | None = None
        try:
            self._library: ctypes.CDLL | None = ctypes.CDLL("libspeexdsp.so.1")
        except OSError:
            log.warning("No echo cancelling, so keep the music low. To mend: sudo apt install libspeexdsp1")
            self._library = None

    @property
    def echoing(self) -> bool | None:
        """Whether the microphone hears the loudspeaker; None until that is known."""
        return self._alignment.found or (False if self._alignment.unheard else None)

    def played(self, block: Samples) -> None:
        self._alignment.played(block)

    def clean(self, heard: Samples) -> Samples:
        """Takes whole frames."""
        moved = self._alignment.heard(heard)
        if not self._library or not self._alignment.found:
            return heard
        if moved or not self._filter:
            self._filter = _Speex(self._library)
            # Learning from the seconds just gone spares the table as many of poor hearing.
            past = self._alignment.recent(FRAME * 150)
            self._filter(past[0][: -len(heard)], past[1][: -len(heard)])
        return self._filter(*self._alignment.recent(len(heard)))
