import pytest

from audio.port import Lead

BLOCK = 0.02


def play(lead, buffered, blocks, prompt):
    for _ in range(blocks):
        buffered += BLOCK - lead.wait(buffered, BLOCK, prompt)
    return buffered


def test_the_buffer_runs_low_only_when_a_reply_may_come():
    lead = Lead()
    assert (buffered := play(lead, 0, 50, prompt=False)) == pytest.approx(0.3)
    assert play(lead, buffered, 1, prompt=True) == pytest.approx(0.08)


def test_a_stall_that_the_full_buffer_hid_is_allowed_for_and_in_time_forgotten():
    lead = Lead()
    stalled = play(lead, 0, 50, prompt=False) - 0.15
    assert 0.2 < (buffered := play(lead, stalled, 50, prompt=True)) < 0.25
    assert play(lead, buffered, 10_000, prompt=True) == pytest.approx(0.08)
