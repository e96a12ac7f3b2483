"""Short ways to bring a game of MacGuffin to the point that a test is about."""

from assistant.games.macguffin.terms import position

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


def totals(game):
    return list(game.state["result"]["totals"].values())
