"""Fortunately, the parlour game: each teller turns the hero's luck around. It shows all that a game must bring."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from assistant.games.displays import Board, Timer
from assistant.games.events import Event
from assistant.games.game import Game
from assistant.games.plan import Refused
from assistant.language.phrase import Command, Phrase
from assistant.language.speech import Phrasebook, Reply

say = Phrasebook(Path(__file__).parent)


@dataclass(frozen=True)
class HouseRules:
    twists: int = 6


@dataclass(frozen=True)
class State:
    players: tuple[str, ...] = ()
    length: int = 0
    tellers: tuple[str, ...] = ()

    @property
    def teller(self):
        return self.players[len(self.tellers) % len(self.players)]

    @property
    def luck(self):
        return "bad" if len(self.tellers) % 2 else "good"


@dataclass(frozen=True)
class Twist(Command):
    luck: str


@dataclass(frozen=True)
class Began(Event[State]):
    players: tuple[str, ...]
    length: int

    def apply(self, state):
        return State(self.players, self.length)


@dataclass(frozen=True)
class Twisted(Event[State]):
    teller: str

    def apply(self, state):
        return replace(state, tellers=(*state.tellers, self.teller))


class Fortunately(Game[State]):
    name = "fortunately"
    title = "Fortunately"
    house_rules = HouseRules()
    blank = State()
    events = (Began, Twisted)
    phrases = tuple(
        Phrase(partial(Twist, luck), f"that was the {luck} news", example=f"that was the {luck} news")
        for luck in ("good", "bad")
    )

    def begin(self, players, house_rules, seed):
        return [Began(tuple(players), house_rules.twists)]

    def decide(self, state, command):
        if self.over(state):
            raise Refused(say("over"))
        if command != Twist(state.luck):
            raise Refused(say("wrong_luck", luck=state.luck))
        return [Twisted(state.teller)]

    def over(self, state):
        return len(state.tellers) == state.length

    def report(self, before, events, after):
        if not after.tellers:
            return Reply(say("begin", players=after.players), prompt=self.prompt(after))
        told = say("told", player=before.teller, twists=after.tellers.count(before.teller))
        return Reply(told, prompt=self.prompt(after))

    def prompt(self, state):
        return say("over") if self.over(state) else say("turn", player=state.teller, luck=state.luck)

    def recall(self, event):
        return say("twist")

    def timer(self, state):
        return None if self.over(state) else Timer(f"twist {len(state.tellers)}", full=90, short=45)

    def public(self, state):
        return {"twists": len(state.tellers)}

    def board(self, state):
        rows = ((name, str(state.tellers.count(name))) for name in state.players)
        return Board(self.title, standings=(("Teller", "Twists"), *rows), spotlight=(self.prompt(state),))


GAME = Fortunately()
