"""Playing cards. A card is its rank and suit, as in "TS"; a "?" stands for whichever is not known."""

from collections.abc import Iterable, Sequence

from assistant.language.words import number

Card = str

FACE_DOWN: Card = "??"
RANKS = dict(zip("23456789TJQKA", [*map(number, range(2, 11)), "jack", "queen", "king", "ace"], strict=True))
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
"""From worst to best."""
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)


def worth(card: Card) -> tuple[int, int]:
    return "".join(RANKS).find(card[0]), "".join(SUITS).find(card[1])


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The lowest first."""
    return tuple(sorted(cards, key=worth))


def strength(play: Sequence[Card]) -> tuple[int, int, int]:
    """By number of cards, then rank, then the best suit held."""
    return len(play), *max(map(worth, play))


def plural(rank: str) -> str:
    return RANKS[rank] + ("es" if rank == "6" else "s")


def spoken(play: Sequence[Card]) -> str:
    rank, suit = play[0][0], play[0][1]
    if len(play) > 1:
        return f"{'a pair of' if len(play) == 2 else number(len(play))} {plural(rank)}"
    return f"the {RANKS[rank]} of {SUITS[suit]}" if suit in SUITS else f"one {RANKS[rank]}"


def each_spoken(cards: Iterable[Card]) -> list[str]:
    return [spoken([card]).removeprefix("the ") for card in cards]
