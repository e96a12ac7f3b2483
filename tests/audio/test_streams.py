import threading
from itertools import repeat

import numpy as np

from audio.pcm import PLAY_RATE
from audio.streams import AHEAD, Stream
from tests.rig.sound_card import until

SECOND = np.full(PLAY_RATE, 0.5, np.float32)


def stalling(seconds, go_on):
    yield from repeat(SECOND, seconds)
    go_on.wait()
    yield from repeat(SECOND, 5)


def test_only_a_little_is_made_ahead():
    made = []
    stream = Stream(made.append(1) or SECOND for _ in range(10_000))
    stream.read(PLAY_RATE)
    assert 1 + AHEAD <= len(made) <= 2 + AHEAD


def test_a_slow_stream_holds_up_no_other():
    go_on = threading.Event()
    slow, quick = Stream(stalling(0, go_on), in_background=True), Stream([SECOND] * 4, in_background=True)
    until(lambda: quick.ready, what="the second stream")
    assert not slow.ready
    go_on.set()
    until(lambda: slow.ready, what="the first stream")
    slow.close()
    quick.close()


def test_a_stall_is_a_counted_gap_with_no_click_and_nothing_lost():
    stream = Stream(stalling(3, go_on := threading.Event()), in_background=True)
    until(lambda: stream.ready, what="the first seconds")
    blocks = [stream.read(960) for _ in range(200)]
    go_on.set()
    until(lambda: stream.ready, what="the rest")
    blocks += [stream.read(960) for _ in range(50)]
    stream.close()
    assert (stream.gaps, round(stream.played, 3)) == (1, 4)
    assert np.abs(np.diff(np.concatenate(blocks))).max() < 0.01
