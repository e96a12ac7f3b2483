"""Short ways to play Muse."""

from assistant.games.muse.cards import RANKS, SUITS

_A_ROUND = "card on yes; card on no; end turn; end turn"
SUPPORTED = f"Ana narrates; {_A_ROUND}; {_A_ROUND}"
"""Ana owns Yes, Ben owns No, each has two cards on it, and it is Ana's turn."""


def at_table(sit, lines, **options):
    game = sit("Ana Ben Cleo Dev", "muse", **options)
    game.say(lines)
    return game


def named(card):
    return f"the {RANKS[card[0]]} of {SUITS[card[1]]}"


def towards_the_end(state):
    """A line that brings a dealt game nearer its ending, from the public state alone."""
    kind, called = state["waiting"]["for"], state["waiting"]["from"]
    if kind != "turn":
        waited_for = {"story": "start the story", "auction": "no more bids", "openers": "reveal", "tides": "no takers"}
        return waited_for.get(kind) or f"{called[0]} discards"
    crisis, narrator = state["questions"][0], state["narrator"]
    owners = {side: crisis[side]["owner"] for side in ("yes", "no")}
    if not state["climax"]:
        return "bring on the climax"
    wanting = [side for side in owners if crisis[side]["count"] < 2 or not owners[side]]
    if not wanting and len(set(owners.values())) == 2:
        return "crisis showdown"
    if not wanting and narrator in owners.values():
        return "end turn"
    return (
        f"token on {(wanting or ['yes'])[0]}" if state["players"][narrator]["tokens"] else f"{narrator} takes a token"
    )


WRITTEN = (
    "add a character: Mara the keeper; add a character: Old Tom, a ferryman; add a scene: the lamp room; "
    "add a goal: Mara wants to leave the island; add a threat: the flood; "
    "the crisis is: Will Mara reach the lighthouse?; the subplot is: Will Tom sell the ferry?"
)
"""A short Story Sheet."""
