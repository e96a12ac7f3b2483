import pytest

from audio.port import Lead


def test_the_lead_grows_once_for_each_stall_and_then_relaxes():
    lead = Lead(0.08)
    for buffered in (0, 0.01, 0.03, 0.06):
        lead.note(buffered)
    assert lead.seconds == 0.08, "filling the buffer at the start is no stall"
    for buffered in (0, 0, 0.01, 0.16):
        lead.note(buffered)
    assert lead.seconds == pytest.approx(0.18, abs=0.001)
    for _ in range(10_000):
        lead.note(lead.seconds - 0.02)
    assert lead.seconds == 0.08
