"""Answers in ordinary words, mending, several commands in a breath, guesses and offers."""

import pytest

from assistant import settings
from assistant.errors import UserError
from assistant.language.heard import Heard
from assistant.runtime.sound_output import SoundOutput
from tests.rig.muse import at_table, named


def transcribed(game, line, woken=False, sure=True):
    return game.app.dialogue.hear(Heard(line, None, woken, sure=sure, transcribed=True))


@pytest.fixture
def telling(sit):
    game = sit()
    game.say("Mickey directs; start scene")
    return game


@pytest.fixture
def declaring(telling):
    telling.say("end scene; pens down")
    return telling


def totals(game):
    return game.state["result"]["totals"]


@pytest.mark.parametrize(
    "answer", ["Vera", "that would be Vera", "Vera's", "um, Vera I think", "oh it's just old Vera"]
)
def test_who_takes_any_ordinary_answer(telling, answer):
    telling.asked("burn staccato")
    assert telling.say(answer).startswith("Vera burns")


@pytest.mark.parametrize("answer", ["yep", "sure thing", "go for it", "okay", "yes, he has a train to catch"])
def test_yes_in_other_words(telling, answer):
    telling.asked("Otto is leaving")
    telling.say(answer)
    assert "Otto" not in telling.state["cast"]


@pytest.mark.parametrize("answer", ["nope", "nah", "not yet", "no, he's staying after all", "forget about it"])
def test_no_in_other_words(telling, answer):
    telling.asked("Otto is leaving")
    telling.say(answer)
    assert ("Otto" in telling.state["cast"], telling.app.dialogue.asking) == (True, False)


@pytest.mark.parametrize("line", ["Yes, said the countess, and shot him.", "No, he whispers.", "Pass the wine, Otto."])
def test_with_no_wake_word_talk_answers_nothing(telling, line):
    telling.asked("Otto is leaving")
    assert (transcribed(telling, line), telling.app.dialogue.asking) == (None, True)


def test_a_called_player_answers_in_their_own_words_with_no_wake_word(declaring):
    assert transcribed(declaring, "Let's stop the music.") is None
    assert transcribed(declaring, "I've got the top line.").status == "done"
    assert transcribed(declaring, "Sorry, I meant line 4.").said.startswith("Mickey, seven.")


def test_a_story_after_the_wake_word_or_a_doubtful_waking_gets_no_reply(telling):
    assert transcribed(telling, "She walks into the casino and lights a cigarette.", woken=True) is None
    assert transcribed(telling, "Order us a pizza.", woken=True, sure=False) is None
    assert transcribed(telling, "Order us a pizza.", woken=True).status == "unknown"


def test_mending_changes_only_the_part_named_even_after_the_result(declaring):
    declaring.say("line one; line two; line three; line four, asset; what's the score")
    before = totals(declaring)
    declaring.say("sorry, I meant line five")
    assert totals(declaring) == before | {"Lola": before["Lola"] + 2}
    declaring.say("undo")
    assert declaring.waiting == "declaration Lola"


def test_mending_an_earlier_players_note_leaves_the_last_one_alone(declaring):
    declaring.say("line one; line two; I meant Mickey, line five; line three; line four")
    assert totals(declaring) == {"Mickey": 9, "Vera": 3, "Otto": 5, "Lola": 7}


def test_i_said_after_a_miss_mends_nothing(declaring):
    declaring.say("line one")
    assert declaring.type("flibber").status == "unknown"
    declaring.say("I said line two; line three; line four")
    assert totals(declaring) == {"Mickey": 1, "Vera": 3, "Otto": 5, "Lola": 7}


def test_a_name_is_mended_by_contrast(telling):
    telling.say("Vera burns a sharp")
    assert telling.say("sorry, that was Otto, not Vera").startswith("Otto burns one sharp")


def test_dictation_is_replaced_whole_or_in_part(telling):
    telling.say("take a note: the Swede has the key; no, I said the Swede hid the key")
    assert telling.state["notes"] == ["the Swede hid the key"]
    telling.say("I said Dane, not Swede")
    assert telling.state["notes"] == ["the Dane hid the key"]


def test_a_mending_that_is_refused_leaves_what_was_there(sit):
    game = at_table(sit, "Ana narrates; jump in; Cleo bids one")
    game.refused("I meant Ana")
    assert game.say("no more bids").startswith("Cleo")


def test_words_that_were_asked_for_are_kept_whatever_they_sound_like(telling):
    telling.asked("take a note")
    assert telling.app.dialogue.dictating
    transcribed(telling, "Vera wins him over, and stops the music.")
    assert (telling.state["notes"], telling.waiting) == (["Vera wins him over, and stops the music."], "narration")


def test_two_commands_in_a_breath_are_both_done_and_only_the_last_prompts(telling):
    assert telling.say("end the scene, then pens down").endswith("Mickey?")
    telling.say("Mickey line one and Vera line two")
    assert telling.waiting == "declaration Otto Lola"


def test_the_rest_of_a_breath_waits_for_the_answer_to_its_question(telling):
    telling.asked("burn staccato and then end the scene")
    assert telling.say("Vera").startswith("Vera burns")
    assert telling.waiting == "circling"


def test_a_breath_stops_at_a_refusal_and_says_what_was_done(telling):
    said = telling.say("pause the clock and then Otto pays and then end scene")
    assert (said.startswith("Clock paused."), telling.waiting) == (True, "narration")


def test_a_guess_that_changes_the_game_is_asked_about_once(telling):
    assert telling.asked("wrap this wretched scene up") == "Did you mean: end scene?"
    assert telling.type("flibber").said == "I didn't follow that. You could say: end scene."
    telling.asked("wrap this wretched scene up")
    telling.say("yes, and stop the music")
    assert (telling.waiting, telling.state["music"]) == ("circling", None)


def test_a_phrase_that_is_out_of_place_may_mean_what_fits(telling):
    telling.say("end scene")
    telling.asked("we're done")
    telling.say("yes")
    assert telling.waiting == "declaration Mickey Vera Otto Lola"


def test_someone_who_says_i_is_asked_who(telling):
    telling.asked("I have to go home")
    assert "Lola" in telling.asked("Lola")


@pytest.mark.parametrize("lines", ["", "Vera directs", "Vera directs; start scene; end scene; pens down"])
def test_what_is_offered_for_a_miss_is_not_refused(sit, lines):
    game = sit()
    for line in filter(None, lines.split(";")):
        game.say(line)
    offered = game.type("purple elephant").said.partition("You could say: ")[2]
    assert game.type(offered).status in ("done", "asked")


@pytest.mark.parametrize(
    "frame",
    ["I'm going to put {} on yes", "what's the score and then {} on yes", "I meant {} on yes", "{} onto yes, pal"],
)
def test_a_phone_with_no_seat_learns_nothing_of_a_hand_by_guess_breath_or_mending(sit, frame):
    game = at_table(sit, "what can I say")
    game.table.on_phones = frozenset(game.state["players"])
    game.say("deal secret hands; Ana narrates")
    session, dialogue = game.table.session, game.app.dialogue
    hand = session.game.seat_view(session.state, "Ana")["hand"]
    before, replies = session.state, set()
    for card in (hand[0], next(card for card in ("2C", "3C", "4C", "5C") if card not in hand)):
        reply, public = dialogue.from_phone(None, frame.format(named(card)))
        replies.add((reply.status, reply.said.replace(named(card), "it"), public))
        dialogue.from_phone(None, "yes")
        dialogue.lapse()
    assert len(replies) == 1
    assert session.state == before


def test_a_seats_guessed_words_are_read_back_to_it_alone(telling):
    telling.say("end scene")
    reply, public = telling.app.dialogue.from_phone("Vera", "I'm gambling on line five")
    assert (reply.status, public, telling.app.dialogue.asking) == ("asked", False, False)
    assert telling.app.dialogue.from_phone("Vera", "yep")[0].status == "done"
    assert "Vera" not in telling.waiting


def test_a_name_is_said_as_its_player_asks_after_a_restart_too(sit):
    sit("Siobhan Otto").say("Siobhan is pronounced shiv awn")
    game, spoken = sit(None), []
    game.app.sound_output = SoundOutput(None, "Maestro", live=False)
    game.app.sound_output.voice.say = spoken.append
    assert game.say("Siobhan directs").startswith("Siobhan directs.")
    assert spoken[0].startswith("shiv awn directs.")


@pytest.mark.parametrize("word", ["undo", "Yes", "line", "jump in", "stop"])
def test_a_wake_word_that_opens_a_command_is_refused(tmp_path, word):
    (tmp_path / "settings.toml").write_text(f'wake_word = "{word}"')
    with pytest.raises(UserError, match=f"wake_word: '{word}' would be taken for the start of a command"):
        settings.load(tmp_path)


@pytest.mark.parametrize("word", ["Jeeves", "hey computer", "Sam"])
def test_another_wake_word_is_left_off_free_words(sit, word):
    game = sit(toml=f'wake_word = "{word}"')
    game.say(f"{word}, I think Vera should direct")
    assert game.state["director"] == "Vera"
