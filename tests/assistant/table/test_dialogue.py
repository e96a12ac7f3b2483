"""When speech counts, with and without the wake word."""

import pytest

from assistant.language.heard import Heard


def overhear(game, line, woken=False, sure=True):
    parse = game.table.language.hear(line.split())
    heard = Heard(line, parse and parse.value, woken, bool(parse and parse.standalone), sure)
    return game.app.dialogue.hear(heard)


@pytest.fixture
def telling(sit):
    game = sit()
    game.say("Mickey directs; start scene")
    return game


@pytest.mark.parametrize(
    "line", ["end scene", "undo", "yes", "vera wins", "pens down", "start scene", "vera line five"]
)
def test_a_command_with_no_wake_word_is_story(telling, line):
    assert overhear(telling, line) is None


def test_bare_start_showdown_asks_and_acts_on_the_answer(telling):
    assert overhear(telling, "start showdown").said == "Showdown?"
    assert telling.waiting == "narration"
    assert overhear(telling, "yes").status == "done"
    assert telling.waiting == "circling"


def test_bare_burn_asks_who(telling):
    assert overhear(telling, "burn staccato").said == "Who burns?"
    assert overhear(telling, "vera").said == "Vera burns one staccato."


def test_a_question_lapses_in_silence(telling):
    overhear(telling, "start showdown")
    telling.app.dialogue.lapse()
    assert overhear(telling, "yes") is None


def test_pens_down_and_start_scene_act_at_once_when_awaited(telling):
    telling.say("end scene")
    assert overhear(telling, "pens down").said == "Sheets up. Mickey?"
    for note in ("line one", "line two", "line three", "line four"):
        assert overhear(telling, note).status == "done"
    assert overhear(telling, "vera burns a lyric") is None
    assert overhear(telling, "start scene").status == "done"


def test_an_unsure_hearing_is_read_back_and_a_miss_earns_the_short_form(telling):
    telling.say("end scene; pens down")
    assert overhear(telling, "line five asset", sure=False).said == "Line five, asset?"
    assert overhear(telling, "no").said == "Say again?"
    assert overhear(telling, "mumble", woken=True).said == "I didn't follow that. You could say: Mickey, total twelve."
    assert telling.waiting == "declaration Mickey Vera Otto Lola"


def test_an_unsure_question_is_not_put_back_to_the_table(telling):
    assert overhear(telling, "what's the score", woken=True, sure=False).said == "Did you ask: what's the score?"
    assert overhear(telling, "yes").said.startswith("Desire")


def test_thats_wrong_offers_an_undo_and_answers_a_read_back(telling):
    telling.say("Vera burns two sharps")
    assert telling.asked("that's wrong") == "Undo Vera's burn?"
    assert telling.say("yes") == "Undone: Vera's burn."
    overhear(telling, "end scene", woken=True, sure=False)
    assert overhear(telling, "that's wrong").said == "Carry on."
    assert telling.waiting == "narration"


def test_after_stop_listening_only_listen_or_a_key_wakes_it(telling):
    telling.say("stop listening")
    assert overhear(telling, "end scene", woken=True) is None
    assert overhear(telling, "listen") is None
    assert overhear(telling, "listen", woken=True).said == "Listening."
    telling.say("stop listening; why")
    assert overhear(telling, "end scene", woken=True).status == "done"


def test_repeat_skips_a_say_again(telling):
    score = telling.say("what's the score")
    assert telling.type("gibberish").status == "unknown"
    assert telling.say("repeat") == score


def test_a_new_game_takes_two_hearings_and_can_be_called_off(telling):
    telling.asked("new game")
    telling.say("yes")
    assert telling.waiting == "game"
    telling.say("cancel")
    assert telling.waiting == "narration"


def test_calling_it_a_night_holds_the_clock_and_changes_nothing_else(telling):
    assert telling.say("how many scenes are left").startswith("Twenty scenes after this one.")
    telling.say("we're done for tonight")
    assert (telling.state["clock"]["running"], telling.waiting) == (False, "narration")
    telling.say("resume the clock")
    assert telling.state["clock"]["running"]


def test_a_declaration_long_after_its_name_does_not_fall_to_the_player_being_called(telling):
    telling.say("end scene; pens down")
    assert overhear(telling, "otto") is None
    assert overhear(telling, "line five asset").said == "Otto, line five, asset?"
    overhear(telling, "yes")
    assert telling.waiting == "declaration Mickey Vera Lola"
    overhear(telling, "line one")
    assert telling.waiting == "declaration Vera Lola"


@pytest.mark.parametrize(("name", "declaration"), [("mickey", "line one"), ("otto", "mickey line one")])
def test_a_lone_name_costs_no_question_when_the_speaker_is_plain(telling, name, declaration):
    telling.say("end scene; pens down")
    overhear(telling, name)
    overhear(telling, declaration)
    assert telling.waiting == "declaration Vera Otto Lola"


def test_a_name_that_may_be_the_called_players_is_asked_about_as_theirs(telling):
    def declare(line, *rivals):
        read = telling.table.read
        return telling.app.dialogue.hear(Heard(line, read(line), woken=False, rivals=tuple(map(read, rivals))))

    telling.say("end scene; pens down; line one")
    assert declare("Mickey line five", "Vera line five").said == "Vera, line five?"
    overhear(telling, "yes")
    assert telling.waiting == "declaration Otto Lola"
    assert declare("Lola line two", "Vera line two", "Otto line three").status == "done"
    assert telling.waiting == "declaration Otto"


def test_redo_lasts_until_the_next_change(telling):
    assert telling.say("Vera burns two sharps; undo; what's the score; redo") == "Redone: Vera's burn."
    assert telling.refused("redo") == "There's nothing to redo."
    telling.say("undo; end scene")
    telling.refused("redo")


def test_a_player_who_comes_back_is_told_the_rule(sit):
    assert "unless you undo it" in sit(game="muse").say("Otto is back")
