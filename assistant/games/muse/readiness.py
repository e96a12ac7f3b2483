"""What a Question still needs before its Showdown, and which Support would bring that nearer."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations

from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, Side, State
from assistant.language.speech import Reply
from assistant.language.words import capital

_LEAST_SUPPORT = 2


def unready(state: State, question: int) -> str:
    """Why there can be no Showdown on it yet; or nothing."""
    if state.light:
        return ""
    if question == CRISIS and not state.climax:
        return say("unready.climax")
    offer = token_offer(state) if question == CRISIS else ""
    if short := [capital(side) for side in Side if state.count(question, side) < _LEAST_SUPPORT]:
        what = say("word.tokens" if question == CRISIS else "word.cards")
        return Reply(say("unready.both" if short[1:] else "unready.one", side=short[0], what=what), offer)
    owners = set(state.questions[question].owners.values())
    return "" if len(owners) == len(Side) else Reply(say("unready.owners"), offer)


def in_view(state: State) -> int | None:
    """The Question that play is heading for: the Crisis in the Climax, and before it the ripest Subplot."""
    return CRISIS if state.climax else min(state.subplots, key=lambda each: bool(unready(state, each)), default=None)


def what_it_needs(state: State) -> str:
    """Why the Question in view can have no Showdown yet; or nothing."""
    question = in_view(state)
    return say("question.none_open") if question is None else unready(state, question)


def token_offer(state: State) -> str:
    wanted = tokens_wanted(state)
    return say("crisis.short", count=wanted.total()) if wanted else ""


def tokens_wanted(state: State) -> Counter[str]:
    """The fewest tokens from the bank, by player, with which the Crisis could be made ready."""
    if state.light or CRISIS not in state.questions:
        return Counter()
    crisis = state.questions[CRISIS]
    return min(_ways(state, crisis.owners, crisis.tokens, state.tokens), key=_cost)[0]


def side_for_token(state: State) -> Side | None:
    """Where the Narrator's token would bring the Crisis nearer, if anywhere."""
    narrator, crisis = str(state.narrator), state.questions[CRISIS]
    if not state.tokens[narrator]:
        return None
    now = min(map(_cost, _ways(state, crisis.owners, crisis.tokens, state.tokens)))
    held = {**state.tokens, narrator: state.tokens[narrator] - 1}
    for side in sorted(Side, key=lambda side: state.count(CRISIS, side)):
        owners, counts = {**crisis.owners, side: narrator}, {**crisis.tokens, side: state.count(CRISIS, side) + 1}
        if min(map(_cost, _ways(state, owners, counts, held))) < now:
            return side
    return None


def side_for_card(state: State, question: int) -> Side | None:
    """Where the Narrator's card would bring a Subplot nearer, if anywhere."""
    owners = state.questions[question].owners
    for side in sorted(Side, key=lambda side: state.count(question, side)):
        wanting = state.count(question, side) < _LEAST_SUPPORT or owners.get(side) in (None, owners.get(side.other))
        if wanting and owners.get(side.other) != state.narrator:
            return side
    return None


def _ways(
    state: State, owners: Mapping[Side, str], counts: Mapping[Side, int], held: Mapping[str, int]
) -> Iterator[tuple[Counter[str], int]]:
    """For each pair who might end as the owners: what the bank must give, and how many Supports are to come."""
    for pair in permutations(state.present, len(Side)):
        given, supports = Counter[str](), 0
        for side, owner in zip(Side, pair, strict=True):
            needed = max(_LEAST_SUPPORT - counts.get(side, 0), int(owners.get(side) != owner))
            supports += needed
            if needed and not held[owner]:
                given[owner] += 1
        while sum(held[name] for name in state.present) + given.total() < supports:
            given[min(state.present, key=lambda name: held[name] + given[name])] += 1
        yield given, supports


def _cost(way: tuple[Counter[str], int]) -> tuple[int, int]:
    return way[0].total(), way[1]
