"""Undo and redo, across restarts."""


def test_redo_survives_a_restart_with_its_clock(sit):
    game = sit()
    game.say("Vera directs; start scene")
    game.app.pass_time(100)
    game.say("end scene; undo; undo")
    game = sit(None)
    game.say("redo")
    assert game.state["clock"]["left"] == game.state["clock"]["length"] - 100
    game = sit(None)
    game.say("redo")
    assert game.waiting == "circling"
    assert game.refused("redo") == "There's nothing to redo."


def test_only_what_was_last_undone_is_redone(sit):
    sit().say("Vera directs; undo; Otto directs; undo")
    game = sit(None)
    game.say("redo")
    assert game.state["director"] == "Otto"
    game.refused("redo")


def test_a_new_move_ends_what_could_be_redone(sit):
    sit().say("Vera directs; start scene; undo; undo; Otto directs")
    sit(None).refused("redo")
