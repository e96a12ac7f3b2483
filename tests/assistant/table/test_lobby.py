def test_a_game_is_set_up_by_talking(sit):
    game = sit(None)
    assert game.greeting == "What shall we play? Say let's play MacGuffin, or let's play Muse."
    game.say("let's play MacGuffin; Mickey, Vera and Otto; change Vera to Sarah; add a stranger; remove Otto; yes")
    assert list(game.state["players"]) == ["Mickey", "Sarah", "Duchess"]
    assert game.waiting == "director"


def test_any_name_may_be_typed(sit):
    game = sit(None)
    game.say("MacGuffin; Xiomara, Jean-Luc and Zoë; that's everyone; zoe directs")
    assert game.state["director"] == "Zoë"


def test_one_player_is_too_few_and_seven_too_many(sit):
    game = sit(None)
    game.say("MacGuffin; Vera")
    assert "Who else?" in game.refused("that's everyone")
    assert "only six seats" in game.refused("Ana, Ben, Sam, Kate, Nick and Nora")


def test_a_name_that_cannot_be_heard_gets_a_call_name(sit):
    game = sit("Vera Xqz Undo", sound=lambda word: None if word == "xqz" else word)
    assert "Xqz, your call-name is Duchess. Undo, your call-name is Captain." in game.greeting
    assert game.say("Duchess directs").startswith("Xqz directs.")
