"""The case file."""

import base64
import io
import re

import numpy as np
import pytest
import soundfile

from assistant.games.story import TakeNote
from assistant.table import archive
from audio.pcm import HEAR_RATE
from tests.rig.macguffin import play_to

HUM = (0.1 * np.sin(np.arange(HEAR_RATE) / 10)).astype(np.float32)


def page(game):
    return archive.case_file(game.table.journal, game.table.library, game.table.session.id)


def test_it_holds_the_cast_the_route_and_the_story_in_order_as_text(sit):
    game = sit("Mickey Vera Otto")
    game.say("we start in Chicago; Vera's liability is gin; the MacGuffin is a jade monkey")
    play_to(game, "1.3").say("the answer is green")
    game.table.obey(TakeNote("<script>{{ 7 * 7 }}"))
    play_to(game, "5").say("the answer is slashed tyres; next stop Cairo; line one; line two; line three")
    game.say("set Vera's desire to twenty; start showdown; Mickey wins; the answer is he walks into the rain")
    body = page(game).partition("<article>")[2]
    in_order = (
        *("The jade monkey", "Chicago", "Cairo", "The cast", "gin", "a jade monkey", "green"),
        *("&lt;script&gt;{{ 7 * 7 }}", "slashed tyres", "he walks into the rain"),
        *("Mickey went beyond catching.", "Otto died.", "Vera lived, damaged by an old demon: gin."),
    )
    assert re.search(".*".join(map(re.escape, in_order)), body, re.DOTALL)
    assert "<script" not in body


@pytest.mark.parametrize("keep", [True, False])
def test_a_voice_is_kept_only_if_asked_and_plays_only_while_its_words_stand(sit, tmp_path, keep):
    game = sit(toml="[sound]\nkeep_voices = true" if keep else "")
    game.say("the MacGuffin is a jade monkey")
    game.table.keep_voice("a jade monkey", HUM)
    players = re.findall(r'src="data:audio/mpeg;base64,([^"]+)"', page(game))
    assert [round(soundfile.info(io.BytesIO(base64.b64decode(each))).duration) for each in players] == [1] * keep
    assert (tmp_path / "voices").exists() == keep
    game.say("undo")
    assert "<audio" not in page(game)
