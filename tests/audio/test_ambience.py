from itertools import islice

import numpy as np
import pytest

from assistant.games.soundtrack import Ambience
from audio.ambience import PLACES
from audio.pcm import rms


@pytest.mark.parametrize("place", Ambience)
def test_a_place_is_near_one_level_and_its_pieces_join_with_no_click(place):
    pieces = np.array(list(islice(PLACES[place](np.random.default_rng(1)), 60)))
    assert 0.6 < rms(pieces.ravel()) < 1.4
    assert rms(pieces[1:, 0] - pieces[:-1, -1]) < 2 * rms(np.diff(pieces.ravel()))
    assert len({piece.tobytes() for piece in pieces}) == len(pieces)
