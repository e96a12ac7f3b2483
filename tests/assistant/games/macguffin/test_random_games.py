"""Whatever is said, in whatever order, the books balance and the game can go on."""

import tempfile
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.games.commands import GiveSheet
from assistant.games.macguffin.script import SCRIPT
from assistant.sheets import troupe
from tests.rig.typist import Typist

NAMES = ("Mickey", "Vera", "Otto", "Lola", "Felix", "Joan")
games = given(seed=st.integers(0, 2**32), seats=st.integers(2, 6))


def anything(game, chance):
    """A sentence from anywhere in the language, or else one that the game is waiting for."""
    if chance.random() < 0.45:
        return " ".join(game.table.language.graph.sample(chance)).replace("[unk]", "xyzzy")
    return "yes" if game.app.dialogue.asking else a_way_forward(game, chance)


def a_way_forward(game, chance):
    if game.waiting.split()[0] in ("declaration", "tiebreak", "bid"):
        return chance.choice(["line one", "line two", "no note", "line two, liability on Vera"])
    return game.table.hints[0]


def play(game, chance, steps, barred=()):
    for _ in range(steps):
        line = anything(game, chance)
        if type(game.table.read(line)).__name__ not in ("NewGame", "QuickGame", *barred):
            before = game.table.session.state
            yield before, game.type(line)


@settings(max_examples=12)
@games
def test_desire_sums_to_what_was_awarded(seed, seats):
    with tempfile.TemporaryDirectory() as folder:
        game = Typist(Path(folder), "macguffin", NAMES[:seats])
        for _ in play(game, Random(seed), 250, barred=["Correct", "Adjust", "SkipToDenouement", "StartShowdown"]):
            state = game.state
            played = list(SCRIPT)[: list(SCRIPT).index(state["scene"])]
            finale = 13 * (state["result"] is not None and state["result"]["scene"] == "5")
            assert sum(game.each("desire")) == sum(SCRIPT[number].desire for number in played) + finale
        game.stand_up()


@settings(max_examples=12)
@games
def test_replay_equals_the_live_state_and_undo_and_redo_restore_each_one(seed, seats):
    with tempfile.TemporaryDirectory() as folder:
        game, history = Typist(Path(folder), "macguffin", NAMES[:seats]), []
        for before, reply in play(game, Random(seed), 150, barred=["Undo", "Mistake", "Instead"]):
            assert reply.status == "done" or game.table.session.state == before
            history.append(before)
        history.append(live := game.table.session.state)
        game.table.stand_up = lambda: None  # as after a kill: a finished game is not shelved
        game.stand_up()

        game = Typist(Path(folder), None, ())
        undone = [game.table.session.state]
        assert undone == [live]
        while game.type("undo").status == "done":
            undone.append(game.table.session.state)
        assert distinct(reversed(undone)) == distinct(history)
        for state in reversed(undone[:-1]):
            game.say("redo")
            assert game.table.session.state == state
        game.stand_up()


@settings(max_examples=12)
@games
def test_there_is_always_a_way_to_the_ending(seed, seats):
    with tempfile.TemporaryDirectory() as folder:
        game, chance = Typist(Path(folder), "macguffin", NAMES[:seats]), Random(seed)
        for _ in play(game, chance, chance.randrange(400)):
            game.table.board  # noqa: B018 (drawing it must not fail)
        for _ in range(2000):
            if game.state["ending"]:
                break
            game.say(a_way_forward(game, chance))
        assert game.waiting == "nothing"
        game.stand_up()


@settings(max_examples=6)
@games
def test_no_hint_is_ever_refused(seed, seats):
    """Players follow any hint, on ready-made sheets and on paper, and now and then say something else."""
    with tempfile.TemporaryDirectory() as folder:
        game, chance = Typist(Path(folder), "macguffin", NAMES[:seats]), Random(seed)
        for name, sheet in zip(
            chance.sample(NAMES[:seats], seats - seed % 2), troupe.characters().values(), strict=False
        ):
            game.table.obey(GiveSheet(name, sheet))
        while not game.table.over:
            # The game's own, before the table has left any out.
            hints = game.table.session.game.hints(game.table.session.state)
            assert game.table.offers(hints) == hints
            if chance.random() < 0.1:
                list(play(game, chance, 1, barred=["Undo", "Mistake"]))
            else:
                game.type(chance.choice([hints[0], *hints]))
            if game.app.dialogue.asking:
                game.type("cancel")
        game.stand_up()


def distinct(states):
    states = list(states)
    return [state for state, earlier in zip(states, [None, *states], strict=False) if state != earlier]
