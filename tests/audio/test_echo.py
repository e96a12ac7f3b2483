import numpy as np
import pytest

from audio.echo import FRAME, EchoCanceller
from audio.pcm import HEAR_RATE, rms
from bench import room, voices

LENGTH = 400 * FRAME


def cleaned(heard, played):
    canceller = EchoCanceller()
    frames = []
    for at in range(0, LENGTH, FRAME):
        canceller.played(played[at : at + FRAME])
        frames.append(canceller.clean(heard[at : at + FRAME]))
    return np.concatenate(frames)


@pytest.mark.parametrize(("delay", "drift"), [(0.05, 50), (0.4, -50), (0.12, 200)])
def test_it_finds_the_delay_and_drift_and_leaves_the_player(delay, drift):
    played = room.music(LENGTH, 1, [voices.speak("rms", "The night is long and the rain comes down.")])
    echo, player = room.echo(played, 2, +5, drift, delay), room.hiss(LENGTH, 3)
    room.lay(player, room.from_a_seat(voices.speak("slt", "Maestro, what's the score?"), 4), 21)
    left = cleaned(echo + player, played) - player
    assert rms(left[-4 * HEAR_RATE :]) < rms(echo) / 8


def test_a_passing_likeness_to_the_loudspeaker_is_no_echo():
    played, heard = room.music(LENGTH, 1), room.hiss(LENGTH, 3)
    for second in range(0, 20, 4):
        room.lay(heard, room.from_a_seat(voices.speak("rms", "The night is long and the rain comes down."), 1), second)
    heard[: 3 * HEAR_RATE] += 0.03 * played[: 3 * HEAR_RATE]
    assert np.array_equal(cleaned(heard, played), heard)


def test_with_headphones_the_microphone_is_left_alone():
    heard = room.hiss(LENGTH, 3)
    assert np.array_equal(cleaned(heard, room.music(LENGTH, 1)), heard)
