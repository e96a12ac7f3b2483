"""One command's worth of events, with the state as they leave it. The dealer's chores are here too."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from assistant.games.events import Event
from assistant.games.muse import events as e
from assistant.games.muse.cards import FACE_DOWN, Card, in_order, spoken
from assistant.games.muse.prompts import prompt
from assistant.games.muse.speech import say
from assistant.games.muse.state import DECK, DISCARDS, Side, State, Support, Wait, hand, sheet
from assistant.games.plan import Refused
from assistant.language.speech import Reply


class Move:
    """Gathers the events of one command."""

    def __init__(self, state: State, seat: str | None = None):
        self.state = state
        self.seat = seat
        """Whose phone the command came from, if any."""
        self.events: list[Event[State]] = []

    def do(self, event: Event[State]) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    def refusal(self, reason: str) -> Refused:
        """One that also shows the way forward."""
        return Refused(Reply("" if self.state.over else reason, prompt=prompt(self.state)))

    def during(self, *kinds: Wait, otherwise: str = "refuse.not_now") -> None:
        """Refuses at any other time, with the line whose key is given."""
        if self.state.waiting not in kinds:
            raise self.refusal(say(otherwise))

    def seated(self, player: str) -> str:
        if player not in self.state.present:
            raise Refused(say("refuse.gone", player=player))
        return player

    def actor(self, player: str) -> str:
        """Aloud, anyone may speak for anyone. A phone plays only its own cards."""
        if self.seat not in (None, self.seated(player)):
            raise Refused(say("refuse.other_seat", player=player))
        return player

    def narrator(self) -> str:
        self.during(Wait.TURN)
        return self.actor(str(self.state.narrator))

    def chance(self, purpose: str = "") -> Random:
        """Seeded, so that an undo never deals a different card."""
        return Random(f"{self.state.seed} {sorted(self.state.piles.items())}{purpose}")

    def shift(self, cards: Iterable[Card], source: str, target: str) -> None:
        if cards := tuple(cards):
            self.do(e.Moved(cards, source, target))

    def discard_pile(self, pile: str) -> None:
        self.shift(self.state.piles.get(pile, ()), pile, DISCARDS)

    def clear_sheets(self, question: int) -> None:
        for side in Side:
            self.discard_pile(sheet(question, side))

    def draw(self, target: str, count: int) -> None:
        """As many as there are, if the deck and the discards both run out."""
        if not self.state.dealt:
            return self.shift([FACE_DOWN] * count, DECK, target)
        deck, discards = self.state.piles[DECK], self.state.piles.get(DISCARDS, ())
        if len(deck) < count and discards:
            self.do(e.Reshuffled(deck := (*deck, *self.chance().sample(discards, len(discards)))))
        return self.shift(deck[:count], DECK, target)

    def picked(self, player: str, count: int, named: Sequence[Card] = ()) -> tuple[Card, ...]:
        """The cards named, or else the player's lowest, which lets a secret hand be played by voice."""
        if not self.state.dealt:
            return (FACE_DOWN,) * count
        held = self.state.hand(player)
        if len(held) < count:
            raise Refused(say("hand.too_few" if held else "hand.empty", player=player))
        chosen = found(named, held, player)
        return (*chosen, *in_order(set(held) - set(chosen)))[:count]

    def set_owner(self, question: int, side: Side, owner: str | None, tokens: int = 0) -> None:
        was = self.state.questions[question]
        owners = {each: name for each, name in {**was.owners, side: owner}.items() if name}
        counts = {**was.tokens, side: was.tokens.get(side, 0) + tokens}
        self.do(e.QuestionSet("changed", question, replace(was, owners=owners, tokens=counts)))

    def pass_turn(self, after: Support | None = None) -> None:
        self.do(e.TurnBegan(self.state.clockwise(str(self.state.narrator))[0], after))

    def finish(self) -> list[Event[State]]:
        """Players with real cards are told to discard, and trusted to. Dealt hands wait for the choice."""
        for player in () if self.state.dealt else self.state.overfull:
            self.discard(player, self.state.hand(player)[self.state.maximum :])
        return self.events

    def discard(self, player: str, cards: Sequence[Card]) -> None:
        self.do(e.Discarded(player, len(cards)))
        self.shift(cards, hand(player), DISCARDS)


def found(named: Sequence[Card], held: Sequence[Card], player: str) -> list[Card]:
    """The named cards among those held. One named by rank alone is the best of that rank."""
    left, cards = list(in_order(held)), []
    for card in sorted(named, key=lambda card: card[1] == "?"):
        fitting = [each for each in left if each[0] == card[0] and card[1] in ("?", each[1])]
        if not fitting:
            raise Refused(say("hand.lacks", player=player, cards=spoken(named if card[1] == "?" else [card])))
        left.remove(fitting[-1])
        cards.append(fitting[-1])
    return cards
