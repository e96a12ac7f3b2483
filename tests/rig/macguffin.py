"""Short ways to bring a game of MacGuffin to the point that a test is about."""

from assistant.games.macguffin.terms import position
from assistant.sheets.sheet import Sheet, Staff

REVEAL = "start scene; end scene; pens down"


def play_to(game, scene, ranking=None, **desires):
    """Hurries through earlier scenes, which end in the order of `ranking`, then sets the Desires given."""
    ranking = ranking.split() if ranking else list(game.state["players"])
    while game.state["scene"] != scene or game.waiting == "director":
        kind, *called = game.waiting.split()
        cast = [name for name in ranking if name in game.state["cast"]]
        if kind == "declaration":
            game.say(f"{called[0]}, total {20 - ranking.index(called[0])}")
        elif kind in ("tiebreak", "bid"):
            game.say(f"{called[0]}, {position(9 - ranking.index(called[0]))}")
        elif kind == "director":
            game.say(f"{cast[0]} directs")
        else:
            game.say(game.table.hints[0])
    for name, desire in desires.items():
        game.say(f"set {name}'s desire to {desire}")
    return game


def known_sheet(top, lyrics=((0,), (0, 1), (), (), ())):
    notes = ((top, 1), (7, 3), (7, 1), (4, 1), (4, 1), (1, 1), (1, 1), (1, 1))
    staffs = tuple(Staff(n, notes, sharps=1, staccati=1, dots=1, lyrics=lyrics[n]) for n in range(5))
    return Sheet("Blue", staffs, (0, 1, 2, 3, 4), ("one", "two"), source="blue.pdf")


def totals(game):
    return list(game.state["result"]["totals"].values())
