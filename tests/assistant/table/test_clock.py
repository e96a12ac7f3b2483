import pytest

from tests.rig.macguffin import play_to


@pytest.fixture
def telling(sit):
    game = sit()
    game.say("Mickey directs; start scene")
    return game


@pytest.mark.parametrize(
    ("pace", "scene", "minutes"), [("full", "1.1", 10), ("full", "1.3", 5), ("short", "1.1", 5), ("short", "1.3", 2)]
)
def test_lengths(sit, pace, scene, minutes):
    game = play_to(sit(), scene)
    game.say(f"{pace} clock; start scene")
    assert game.state["clock"] == {"length": minutes * 60, "left": minutes * 60, "running": True}


def test_no_clock(telling):
    telling.say("no clock")
    assert telling.state["clock"] is None
    assert telling.refused("pause the clock") == "No clock is running."


def test_it_warns_without_a_word_and_never_ends_the_scene(telling):
    colours = []
    for _ in range(650):
        telling.app.pass_time(1)
        colours.append(telling.table.clock.colour)
    assert (colours.index("amber"), colours.index("red")) == (479, 539)
    assert [(reply.alarm, reply.said) for reply in telling.replies[3:]] == [("amber", ""), ("red", ""), ("time", "")]
    assert telling.waiting == "narration"
    assert telling.say("two more minutes") == "Two minutes left."
    assert telling.state["clock"] == {"length": 720, "left": 120, "running": True}


def test_pause_and_resume(telling):
    telling.say("pause the clock")
    telling.app.pass_time(50)
    telling.say("resume the clock")
    telling.app.pass_time(30)
    assert telling.say("how much time is left") == "Nine minutes thirty seconds left."


def test_undoing_the_end_of_a_scene_finds_the_clock_as_it_was(telling):
    telling.app.pass_time(100)
    telling.say("end scene; undo")
    assert telling.state["clock"]["left"] == 500


def test_a_resumed_game_has_its_clock_paused(telling, sit):
    telling.app.pass_time(100)
    assert sit(None).state["clock"] == {"length": 600, "left": 500, "running": False}


def test_redoing_the_start_of_a_scene_finds_the_clock_as_it_was(telling, sit):
    telling.app.pass_time(100)
    telling.say("undo; redo")
    assert telling.state["clock"]["left"] == 500
    assert sit(None).state["clock"]["left"] == 500
