import pytest

from tests.rig.muse import SUPPORTED, at_table, named


@pytest.fixture
def game(sit):
    return at_table(sit, "Ana narrates")


def yes(game, question=1):
    return tuple(game.state["questions"][question]["yes"].values())


def test_the_warm_up_and_brainstorm_are_on_the_clock(sit):
    game = at_table(sit, "warm up")
    assert game.state["clock"]["length"] == 300
    game.say("brainstorm")
    assert game.state["clock"]["length"] == 900
    game.say("start the story")
    assert (game.state["clock"], game.waiting) == (None, "turn")


def test_the_story_sheet_takes_free_text_and_checkmarks_gate_praise(sit):
    game = at_table(sit, 'add a threat: "The Flood", 40 days early!; the crisis is: Will Zoë escape?; Ana narrates')
    assert game.state["story"] == [{"kind": "threat", "text": '"The Flood", 40 days early!', "checked": False}]
    assert game.say("what are the questions").startswith("The Crisis: Will Zoë escape?")
    assert "once everything is checked" in game.refused("praise card")
    assert game.say("check threat one").endswith("praise earns the cards. Ana draws.")
    assert "One draw a turn" in game.refused("draw a card")
    game.say("end turn; praise card")


@pytest.mark.parametrize("title", ["The Lighthouse", "The Long Haul", "The Royal Wedding"])
def test_a_ready_made_sheet_is_complete(sit, title):
    state = at_table(sit, f"use {title}").state
    assert [sum(e["kind"] == kind for e in state["story"]) for kind in ("character", "goal", "relationship")] == [3] * 3
    assert all(question["text"].startswith("Will") for question in state["questions"])


def test_a_real_hand_is_never_refused_by_its_count_and_a_full_sheet_sheds(game):
    game.say("Ana has zero cards; yes has six cards")
    assert "shed" in game.say("card on yes")
    assert yes(game) == ("Ana", 6)


def test_the_narrator_discards_only_as_the_turn_ends(game):
    game.say("Ana has six cards; draw a card")
    assert game.each("cards")[0] == 7
    assert "Ana discards one" in game.say("end turn")


@pytest.mark.parametrize("opening", ["jump in", "jump in on that"])
def test_a_jump_in_cancels_a_support(game, opening):
    game.say(f"card on yes; card on yes; {opening}; Ana bids one; no more bids; cancel that")
    assert yes(game) == ("Ana", 1)
    assert (game.state["narrator"], game.each("cards")) == ("Ana", [1, 4, 4, 4])
    assert "One Jump In" in game.refused("jump in")


def test_either_narrator_may_match_a_jump_in_that_follows_a_support(game):
    game.say("card on yes; jump in; Cleo bids one; Ben matches")
    assert game.each("cards") == [2, 2, 4, 3]
    game.say("undo; Ana matches")
    assert (game.state["narrator"], game.each("cards")) == ("Ben", [1, 3, 4, 3])


@pytest.mark.parametrize("closing", ["no more", "no takers", "no one else", "nobody"])
def test_the_words_that_close_a_showdown_close_the_bidding_too(game, closing):
    game.say(f"jump in; Cleo bids one; {closing}")
    assert game.state["narrator"] == "Cleo"


def test_a_listener_must_raise_and_only_the_narrator_matches(game):
    game.say("jump in; Cleo bids two")
    assert "must raise" in game.refused("Dev bids two")
    assert "may only match" in game.refused("Ana bids three")
    assert "Only Ana" in game.refused("Dev matches")


def test_two_subplots_at_most_and_then_it_asks_which(game):
    game.say("time out; raise a question")
    assert "Two Subplots" in game.refused("raise a question")
    assert game.asked("card on yes") == "Question one or two?"
    game.say("two")
    assert yes(game, 2) == ("Ana", 1)


def test_the_verdict_alone_and_the_climax_that_follows_the_last_subplot(sit):
    game = at_table(sit, f"{SUPPORTED}; no more questions; start showdown")
    assert game.asked("yes wins, Cleo for yes, Dev for no") == "How many cards were played?"
    assert "Climax" in game.say("seven")
    assert game.state["result"] == {"side": "yes", "winner": "Ana", "draws": {"Ben": 4, "Dev": 3}}
    game.refused("raise a question")


def test_a_showdown_needs_two_owners(sit):
    game = at_table(sit, f"{SUPPORTED}; Ana owns no")
    assert "two different owners" in game.refused("start showdown")


def test_too_few_tokens_for_the_crisis_are_offered_from_the_bank(sit):
    game = sit("Ana Ben", "muse")
    assert "two tokens short" in game.say("Ana narrates; bring on the climax")


def test_with_no_phones_an_open_hand_game_is_offered_and_called_that(sit):
    game = sit("Ana Ben", "muse")
    assert "open-hand game" in game.asked("deal the cards")
    game.say("yes; Ana narrates")
    hand, others = game.each("hand")
    assert named(hand[0]).removeprefix("the ") in game.say("what does Ana have")
    assert "doesn't have" in game.refused(f"play {named(others[0])} on yes")
    game.say(f"play {named(hand[2])} on yes")
    assert game.each("hand")[0] == hand[:2]


def test_music_follows_the_game(sit):
    game, songs = at_table(sit, SUPPORTED), []
    for lines in ("why", "start showdown", "no wins, two cards; bring on the climax"):
        game.say(lines)
        songs.append(game.state["music"]["mood"])
    assert len(set(songs)) == 3


def test_an_opener_may_be_named_by_its_card_alone(sit):
    game = at_table(sit, f"{SUPPORTED}; start showdown")
    assert game.table.answers(game.table.read("six of spades"))
    assert game.say("six of spades").startswith("Yes shows the six of spades.")
    assert game.say("Ben has the ten of hearts").startswith("No shows the ten of hearts.")
    assert not game.table.answers(game.table.read("that's it"))
    assert game.say("that's it").startswith("The answer is No.")


def test_yes_answers_the_offer_to_cancel(game):
    assert game.say("card on yes; jump in on that; Cleo bids one; that's all").endswith("yes or no?")
    assert game.say("yes").startswith("The Support is cancelled.")


@pytest.mark.parametrize(
    ("answer", "cards"), [("cancel", 0), ("never mind", 1), ("no, leave it", 1), ("oh, forget about it", 1)]
)
def test_only_an_outright_cancel_takes_a_support_back(game, answer, cards):
    game.say("card on yes; jump in on that; Cleo bids one; that's all")
    game.say(answer)
    assert yes(game)[1] == cards


def test_nobody_is_offered_the_cancelling_of_their_own_support(game):
    assert "Cancel" not in game.say("card on yes; jump in; Ana bids one; no more bids")


def test_a_volunteer_to_narrate_is_asked_their_name(sit):
    game = sit("Ana Ben", "muse")
    game.asked("I'll go first")
    assert "Ben narrates." in game.say("Ben")


def test_a_support_out_of_turn_says_whose_turn_it_is(game):
    assert game.refused("Ben plays a card on no") == "It's Ana's turn. If it isn't, say: Ben narrates."
    assert game.say("Ana puts a token on no").startswith("Ana backs No on the Crisis")


def test_an_undo_says_whose_turn_it_is_again(game):
    assert game.say("card on yes; undo") == "Undone: Ana's Support. Ana narrates."


def test_the_bank_gives_just_the_tokens_that_the_crisis_lacks(sit):
    game = sit("Ana Ben", "muse")
    game.say("Ana narrates; bring on the climax")
    assert "tokens from the bank" in game.say("what now")
    assert game.say("tokens from the bank") == "Ana takes one token. Ben takes one token."
    game.say("token on yes; token on no; token on yes; token on no; crisis showdown")
    assert game.each("tokens") == [0, 0]


def test_the_bank_is_offered_again_when_tokens_are_wasted(game):
    assert "short" not in game.say("bring on the climax; token on yes; token on yes")
    assert "one token short" in game.say("token on yes")


def test_a_late_arrival_is_dealt_in_last_and_the_maximum_follows_at_each_hand_s_next_check(game):
    game.say("Ben has six cards")
    game.asked("Felix is joining")
    game.say("yes")
    assert (game.each("cards"), game.each("tokens")) == ([3, 6, 3, 3, 3], [1] * 5)
    assert "Ben discards one" in game.say("end turn; end turn")
    game.say("end turn; end turn")
    assert game.state["narrator"] == "Felix"


def test_a_player_keeps_everything_under_a_new_name(game):
    game.say("card on yes; call Ana Sam")
    assert (yes(game), game.state["players"]["Sam"]) == (("Sam", 1), {"tokens": 1, "cards": 2})
