"""The parts that Muse's phrases are made of, and the words that a transcriber should expect."""

from assistant.games.muse import naming, story_sheet
from assistant.games.muse.cards import RANKS, SUITS, in_order, plural
from assistant.games.muse.state import CRISIS, KINDS, Side, State, Step
from assistant.games.muse.stories import STORIES
from assistant.language.phrase import OneOf, Phrase, Several, Slot
from assistant.language.words import numbers, spelled

_CARD = Phrase(lambda rank, suit: rank + suit, "(the|a|an|) {rank} of {suit}")
_PLAYS = (
    Phrase(lambda cards: in_order(cards), "{cards}", odds=3),
    Phrase(lambda rank, count=2: (rank + "?",) * count, "[a] pair of {ranks:rank}", "{several:count} {ranks:rank}"),
    Phrase(lambda rank, suits: in_order(rank + suit for suit in suits), "[the] {ranks:rank} of {suits}", odds=0.3),
    Phrase(lambda rank: (rank + "?",), "(a|an|one) {rank}", odds=0.2),
)
WHICH = "([on|for|of] {which:question}|)"
_TERMS = ("Crisis", "Subplot", "Showdown", "Epilogue", "Climax", "brainstorm")
_MOST_TERMS = 80
_GENRES = {name: name for name in ("fantasy", "space", "ghost", "mystery", "western", "adventure", "comedy")} | {
    "science fiction": "space",
    "horror": "ghost",
    "detective": "mystery",
    "pirate": "adventure",
}
_TOPICS = (
    *("support", "token", "draw", "checkmark", "jump in", "showdown", "tide", "reserve", "supporter", "time out"),
    *("climax", "crisis", "subplot", "question", "epilogue", "limit", "leaving", "answer sheet", "story sheet"),
    *("warm up", "brainstorm", "chaos", *KINDS),
)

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
    "allies": Several((Phrase(lambda player: player, "{player}"),), "[and]"),
    "bid": numbers(1, 12),
    "count": numbers(0, 30),
    "many": numbers(9, 30),
    "holding": {"cards": "cards", "card": "cards", "tokens": "tokens", "token": "tokens"},
    "story": {spelled(title): title for title in STORIES},
    "element": {kind: kind for kind in KINDS},
    "elements": {f"{kind}s": kind for kind in (*KINDS[1:], "idea")},
    "single": {"seed": "seed", "story seed": "seed", "threat": "threat"},
    "idea": {kind: kind for kind in ("idea", *KINDS, "question", "crisis", "subplot")}
    | {"story": "seed", "genre": "seed", "warm up": "warm-up", "warm up game": "warm-up"},
    "step": {spelled(step): step for step in (Step.SEED, Step.WARM_UP, Step.BRAINSTORM, Step.CRISIS, Step.SUBPLOT)}
    | {f"{step}s": step for step in (Step.CHARACTER, Step.SCENE, Step.GOAL, Step.RELATIONSHIP, Step.THREAT)},
    "genre": _GENRES,
    "kind_of_story": {
        f"{article} {words} story": f"{article.title()} {words} story"
        for words in _GENRES
        for article in ["an" if words == "adventure" else "a"]
    },
    "topic": {topic: topic for topic in _TOPICS}
    | {"tokens": "token", "drawing": "draw", "jumping in": "jump in", "turning the tide": "tide", "hand limit": "limit"}
    | {"story seed": "seed", "taming the chaos": "chaos", "kiss principle": "kiss", "playing light": "light"},
}


def slots(state: State) -> dict[str, Slot]:
    return _SLOTS


def terms(state: State) -> list[str]:
    """The game's own, then the story's: its cast first, as names are what a transcriber gets wrong."""
    cast = [word for name in story_sheet.names(state) for word in name.split() if word != "the"]
    return list(dict.fromkeys([*_TERMS, *cast, *naming.story_words([state.title, *state.written])]))[:_MOST_TERMS]
