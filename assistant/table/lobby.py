"""Setting a game up by voice: what to play, and who is playing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from assistant.games import commands as c
from assistant.games import common
from assistant.games.displays import Board
from assistant.games.plan import Refused
from assistant.games.shelf import GAMES
from assistant.language.language import Language
from assistant.language.phrase import Command, Phrase, Several, Slot
from assistant.language.roster import CALL_NAMES, LONGEST_NAME, first_names
from assistant.language.speech import Reply
from assistant.language.words import spelled
from assistant.table.speech import say


@dataclass(frozen=True)
class LobbyCommand(Command):
    """Means something only before a game."""


@dataclass(frozen=True)
class ChooseGame(LobbyCommand):
    """Names the game, and perhaps its players."""

    game: str
    players: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class AddPlayers(LobbyCommand):
    """Seats more players, in order."""

    players: tuple[str | None, ...]
    """None for a name that was spoken, but is not one that can be heard."""


@dataclass(frozen=True)
class Replace(LobbyCommand):
    """Mends a name, or with no new one takes it off the list."""

    old: str | None
    new: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class Ready(LobbyCommand):
    """Everyone is seated."""


# A title works alone too, but one short word is easily misheard: "Muse" as "news".
_CHOICES = {game.name: f"let's play {game.title}" for game in GAMES.values()}

PHRASES = (
    *(
        Phrase(
            lambda players=(), game=game.name: ChooseGame(game, players),
            f"(let's play|play|we'll play|new game of) ({game.wording}) [(with|for) {{names:players}}]",
            f"({game.wording}) [(with|for) {{names:players}}]",
            example=_CHOICES[game.name],
            does="Chooses the game.",
            odds=25,
        )
        for game in GAMES.values()
    ),
    Phrase(
        AddPlayers,
        "[[the] players are|we are|we're|it's|add|and|also] {names:players} [(is|are) playing]",
        example="Mickey, Vera and Otto",
        does="Seats players, in order.",
        odds=40,
    ),
    Phrase(c.Yes, "yes", odds=15),  # to hold its own among the names
    Phrase(
        lambda: AddPlayers((None,)),
        "add a stranger|give me a [call] name",
        example="add a stranger",
        does="Seats a player under a call-name.",
    ),
    Phrase(
        lambda old, new: Replace(old, (new,)),
        "(change|replace) {name:old} (to|with) {name:new}",
        "not {name:old} [but] {name:new}",
        example="change Vera to Sarah",
        does="Mends a name that was misheard.",
    ),
    Phrase(Replace, "(remove|not) {name:old}", example="remove Otto", does="Takes a player off the list."),
    Phrase(
        Ready,
        "that's (everyone|everybody|all|it)",
        "[we're] ready|start [the] game",
        example="that's everyone",
        does="Starts the game; so does “yes”.",
        odds=4,
    ),
)


def language(wake_word: str, typed_names: Iterable[str] = ()) -> Language:
    names = {spelled(name): name for name in (*first_names(), *CALL_NAMES, *typed_names)}
    slots: dict[str, Slot] = {
        "name": names,
        "names": Several((Phrase(lambda name: name, "{name}"),), joined_by="[and]"),
    }
    return Language([*common.ANYWHERE, *PHRASES], {**common.SLOTS, **slots}, wake_word)


def answers(command: Command) -> bool:
    return isinstance(command, LobbyCommand | c.Teach | c.QuickGame | c.Yes | c.No | c.Cancel)


@dataclass(frozen=True)
class Lobby:
    """A game being set up."""

    game: str | None = None
    players: tuple[str, ...] = ()
    ready: bool = False
    guided: bool = False

    @property
    def prompt(self) -> str:
        if not self.game:
            return say("lobby.which_game", choices=", or ".join(_CHOICES.values()))
        if not self.players:
            return say("lobby.who")
        enough = len(self.players) >= GAMES[self.game].seats[0]
        return say("lobby.everyone" if enough else "lobby.who_else", players=self.players)

    @property
    def hints(self) -> list[str]:
        if not self.game:
            return [*_CHOICES.values(), "quick game for four"]
        if not self.players:
            return ["Mickey, Vera and Otto", "add a stranger"]
        return ["that's everyone", "add Lola", f"change {self.players[0]} to Sam"]

    @property
    def board(self) -> Board:
        return Board(GAMES[self.game].title if self.game else "Maestro", spotlight=(self.prompt,))

    def public(self) -> dict[str, object]:
        return {
            "game": self.game,
            "waiting": {"for": "players" if self.game else "game", "from": []},
            "clock": None,
            "players": {name: {} for name in self.players},
        }

    def decide(self, command: Command) -> tuple["Lobby", str]:
        match command:
            case ChooseGame(game, players):
                lobby = replace(self, game=game)._seat([*self.players, *players])
            case AddPlayers(players):
                lobby = self._seat([*self.players, *players])
            case Replace(old, new):
                if old not in self.players:
                    raise Refused(Reply(say("lobby.no_such_name", name=old), prompt=self.prompt))
                at = self.players.index(old)
                lobby = self._seat([*self.players[:at], *new, *self.players[at + 1 :]])
            case Ready() | c.Yes() if self.game and len(self.players) >= GAMES[self.game].seats[0]:
                return replace(self, ready=True), ""
            case c.Teach(on):
                return replace(self, guided=on), Reply(say("lobby.will_teach") if on else "", prompt=self.prompt)
            case c.No() if self.players:
                return self, say("lobby.how_to_mend")
            case c.Cancel():
                lobby = Lobby()
            case _:
                raise Refused(Reply(say("lobby.not_yet"), prompt=self.prompt))
        return lobby, lobby.prompt

    def _seat(self, names: list[str | None]) -> "Lobby":
        spare = (name for name in CALL_NAMES if name not in names)
        players = tuple({spelled(name): name for name in (name or next(spare) for name in names)}.values())
        most = GAMES[self.game].seats[-1] if self.game else max(game.seats[-1] for game in GAMES.values())
        if len(players) > most:
            raise Refused(Reply(say("lobby.full", seats=most), prompt=self.prompt))
        return replace(self, players=players)


def typed_names(line: str) -> list[str]:
    """The names in a typed list such as "add Xiomara, Jean-Luc and Bo", which no fixed list could hold."""
    pieces = re.split(r",|&|\b(?:and|add|with|are|change|to|remove|play)\b", line, flags=re.IGNORECASE)
    names = [piece.strip(" .") for piece in pieces]
    return [n.title() if n.islower() else n for n in names if spelled(n) and n.isprintable() and len(n) <= LONGEST_NAME]
