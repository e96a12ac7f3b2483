"""The parts that Muse's phrases are made of: cards, plays, sides and topics."""

from assistant.games.muse.cards import RANKS, SUITS, in_order, plural
from assistant.games.muse.state import CRISIS, Side, State
from assistant.games.muse.stories import STORIES
from assistant.games.muse.story import KINDS
from assistant.games.muse.teaching import IDEAS, RULES
from assistant.language.phrase import OneOf, Phrase, Several, Slot, Typed
from assistant.language.words import numbers, spelled

_CARD = Phrase(lambda rank, suit: rank + suit, "(the|a|an|) {rank} of {suit}")
_PLAYS = (
    Phrase(lambda cards: in_order(cards), "{cards}", odds=3),
    Phrase(lambda rank, count=2: (rank + "?",) * count, "[a] pair of {ranks:rank}", "{several:count} {ranks:rank}"),
    Phrase(lambda rank, suits: in_order(rank + suit for suit in suits), "[the] {ranks:rank} of {suits}", odds=0.3),
    Phrase(lambda rank: (rank + "?",), "(a|an|one) {rank}", odds=0.2),
)
WHICH = "([on|for|of] {which:question}|)"

_SLOTS: dict[str, Slot] = {
    "side": {side.value: side for side in Side},
    "rank": {name: rank for rank, name in RANKS.items()} | {"deuce": "2"},
    "ranks": {plural(rank): rank for rank in RANKS},
    "suit": {name: suit for suit, name in SUITS.items()},
    "suits": Several((Phrase(lambda suit: suit, "{suit}"),), joined_by="[and]"),
    "card": OneOf((_CARD,)),
    "cards": Several((_CARD,), joined_by="(and|)"),
    "play": OneOf(_PLAYS),
    "several": numbers(2, 4),
    "which": {"question one": 1, "question two": 2, "the crisis": CRISIS, "crisis": CRISIS}
    | {"the first question": 1, "the second question": 2},
    "supporters": Several((Phrase(lambda player, side: (player, side), "{player} (for|supports) {side}"),), "[and]"),
    "bid": numbers(1, 12),
    "count": numbers(0, 30),
    "many": numbers(9, 30),
    "holding": {"cards": "cards", "card": "cards", "tokens": "tokens", "token": "tokens"},
    "story": {spelled(title): title for title in STORIES},
    "element": {kind: kind for kind in KINDS},
    "text": Typed(),
    "idea": {kind: kind for kind in IDEAS} | {"idea": "seed", "story": "seed"},
    "topic": {topic: topic for topic in RULES if topic not in ("win", "lose")}
    | {
        "tokens": "token",
        "drawing": "draw",
        "jumping in": "jump in",
        "turning the tide": "tide",
        "hand limit": "limit",
    },
}


def slots(state: State) -> dict[str, Slot]:
    return _SLOTS
