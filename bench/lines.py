"""What the simulated players say. It is written apart from the product's phrases, as a player would put it."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from assistant.language.words import number

ROSTERS = {
    "tuning": (
        ("Mickey", "Vera", "Otto", "Lola"),
        ("Ana", "Ben", "Cleo"),
        ("Gloria", "Sam", "Vivian", "Hugo", "Kate"),
        ("Frank", "Rita", "Walter", "Nina"),
    ),
    "reporting": (
        ("Mickey", "Vera", "Otto", "Lola", "Felix"),
        ("Joan", "Marcus", "Tess"),
        ("Carmen", "Eddie", "Bruno", "Iris"),
        ("Nick", "Nora", "Victor", "Laura", "Dan", "Phoebe"),
    ),
}

_SHORT = """start scene|end scene|start showdown|burn staccato|pens down|undo|repeat|why|what can I say|what's the score
who is the director|how much time is left|pause the clock|resume the clock|{few} more minutes|play {a}'s song
play the music|stop the music|louder|softer|quiet|stop listening|set {a}'s desire to {many}|short clock|no clock
{a} is leaving|new game|{a} directs|{a} negates|let it stand|{a} pays|{a} sits out|{a} wins|{a} burns {few} sharps
strike {a}'s asset|next stop {city}, staff {staff}|next stop {city}, staff {staff}|we start in {city}
{a}, total {many}|burn {few} flats on {b}""".replace("\n", "|").split("|")
_MUSE = """warm up|brainstorm|{a} narrates|start the story|card on {side}|card on {side}|card on {side}, question two
token on {side}|end turn|draw a card|jump in|time out|raise a question|no more questions|bring on the climax
start showdown|crisis showdown|{a} bids {few}|{a} matches|no more bids|cancel that|no takers|{side} wins, {few} cards
{a} takes a token|{a} owns {side}|undo""".replace("\n", "|").split("|")
_CARD_PLAYS = (
    "{side} shows {card}",
    "{side} shows {card}",
    "{a} turns the tide for {side} with {card}",
    "{a} turns the tide for {side} with {card} and {twin}",
    "{a} plays a pair of {ranks}",
)
_RANKS = (*map(number, range(2, 11)), "jack", "queen", "king", "ace")
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_CITIES = ("Cairo", "Casablanca", "Havana", "Istanbul", "Lisbon", "Paris", "Shanghai", "Vienna", "Chicago", "Berlin")


def command(chance: Random, players: Sequence[str]) -> str:
    """One in three is a declaration, as in a real game."""
    if chance.random() < 1 / 3:
        return declaration(chance, players)
    a, b = chance.sample(players, 2)
    few, many, staff = (number(chance.randint(2, most)) for most in (3, 20, 5))
    return chance.choice(_SHORT).format(a=a, b=b, few=few, many=many, staff=staff, city=chance.choice(_CITIES))


def muse_command(chance: Random, players: Sequence[str]) -> str:
    """One in three names cards."""
    rank, (suit, other) = chance.choice(_RANKS), chance.sample(_SUITS, 2)
    return chance.choice(_CARD_PLAYS if chance.random() < 1 / 3 else _MUSE).format(
        a=chance.choice(players),
        side=chance.choice(("yes", "no")),
        card=f"the {rank} of {suit}",
        twin=f"the {rank} of {other}",
        ranks=rank + ("es" if rank == "six" else "s"),
        few=number(chance.randint(2, 7)),
    )


COMMANDS = {"macguffin": command, "muse": muse_command}


def declaration(chance: Random, players: Sequence[str]) -> str:
    player, rival = chance.sample(players, 2)
    place, most = chance.choice([("line", 5), ("line", 5), ("space", 4), ("above", 3), ("below", 2)])

    def marks(name: str) -> str:
        count = chance.randint(1, 3)
        return f"{number(count)} {name}{'s' if count > 1 and name != 'staccato' else ''}"

    claims = [
        f"chord of {number(chance.randint(2, 4))}",
        *("asset", "locale", "lyric", "desire", "experience", marks("staccato"), marks("sharp")),
        *(f"{drop} on {rival}" for drop in (marks("flat"), marks("rest"), "liability")),
    ]
    made = sorted(chance.sample(range(len(claims)), chance.randint(0, 4)))
    return ", ".join([player, f"{place} {number(chance.randint(1, most))}", *(claims[at] for at in made)])


def narration(half: str, players: Sequence[str], chance: Random) -> list[str]:
    """Table talk, none of it meant for the assistant. The halves share no line."""
    lines = (Path(__file__).parent / f"narration-{half}.txt").read_text().splitlines()
    return [line.format(*chance.sample(players, 2)) for line in lines]
