"""Sound that is made a piece at a time, a little ahead of the loudspeaker."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from audio.pcm import PLAY_RATE, Samples, silence

AHEAD = 2.5
"""Seconds. More would outlast a longer stall, but put off a change of mood."""
_EDGE = PLAY_RATE // 200
_RISE = np.linspace(0, 1, _EDGE, dtype=np.float32)


class Stream:
    """A song for the mixer. In the background each has a thread of its own, so a slow one holds up no other, and
    the loudspeaker waits for none. Otherwise a piece is made when it is read, and comes out the same every time."""

    def __init__(self, pieces: Iterable[Samples], in_background: bool = False):
        self.fault: Exception | None = None
        """What ended it early."""
        self.played = 0.0
        self.gaps = 0
        """How often the loudspeaker came for sound that had not been made."""
        self._pieces: Iterator[Samples] = iter(pieces)
        self._made: deque[Samples] = deque()
        self._length = 0
        self._ended, self._silent = False, True
        self._in_background = in_background
        self._changed = threading.Condition()
        if in_background:
            threading.Thread(target=self._keep_ahead, name="stream", daemon=True).start()
        else:
            self._fill(0)

    @property
    def ready(self) -> bool:
        return self._ended or self._length >= AHEAD * PLAY_RATE

    @property
    def left(self) -> float:
        """Seconds, once the end is in sight."""
        return self._length / PLAY_RATE if self._ended else float("inf")

    def read(self, length: int) -> Samples:
        if not self._in_background:
            self._fill(length)
        with self._changed:
            block = self._take(length)
            ended, dry = self._ended, self._length < _EDGE
            self._changed.notify()
        self.played += len(block) / PLAY_RATE
        edge = _RISE[: len(block)]
        if self._silent:
            block[: len(edge)] *= edge
        if dry:
            block[len(block) - len(edge) :] *= edge[::-1]
        self.gaps += dry and not ended and not self._silent
        self._silent = dry
        return block if ended else np.concatenate([block, silence(length - len(block))])

    def close(self) -> None:
        """What has been made can still be read, which is enough to fade out on."""
        with self._changed:
            self._ended = True
            self._changed.notify()

    def _take(self, length: int) -> Samples:
        taken = [silence(0)]
        while length and self._made:
            piece = self._made.popleft()
            if len(piece) > length:
                self._made.appendleft(piece[length:])
            taken.append(piece[:length])
            length -= len(taken[-1])
            self._length -= len(taken[-1])
        return np.concatenate(taken)

    def _fill(self, beyond: int) -> None:
        while not self._ended and self._length < AHEAD * PLAY_RATE + beyond:
            try:
                piece = next(self._pieces)
            except StopIteration:
                self.close()
            except Exception as error:  # for whoever plays it to report
                self.fault = error
                self.close()
            else:
                with self._changed:
                    self._made.append(piece)
                    self._length += len(piece)

    def _keep_ahead(self) -> None:
        while not self._ended:
            self._fill(PLAY_RATE // 2)  # in bursts, so that the thread wakes seldom
            with self._changed:
                self._changed.wait_for(lambda: self._ended or not self.ready)
        self._pieces = iter(())  # lets go of the file or the synthesiser
