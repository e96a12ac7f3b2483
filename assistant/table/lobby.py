"""Setting a game up by voice: what to play, and who is playing."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from assistant.games import commands as c
from assistant.games import common
from assistant.games.displays import Board
from assistant.games.plan import Refused
from assistant.games.shelf import GAMES
from assistant.language.language import Language
from assistant.language.names import likeness, names_in
from assistant.language.phrase import Command, Phrase, Several, Slot
from assistant.language.roster import CALL_NAMES, first_names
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
class Meant(LobbyCommand):
    """One name takes the place of the name that is most like it; several, of those last given."""

    players: tuple[str | None, ...]


@dataclass(frozen=True)
class OneAtATime(LobbyCommand):
    """Begins the names again, with each said back as it comes."""


@dataclass(frozen=True)
class Spell(LobbyCommand):
    """Someone is about to spell a name."""


@dataclass(frozen=True)
class WhichGames(LobbyCommand):
    """Asks what there is to play."""

    harmless = True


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
        "(change|replace) {player:old} (to|with) {player:new}",
        "not {player:old} [but] {player:new}",
        example="change Vera to Sarah",
        does="Mends a name that was misheard.",
    ),
    Phrase(Replace, "(remove|not) {player:old}", example="remove Otto", does="Takes a player off the list."),
    Phrase(
        lambda text: Meant((text.strip(" .!").title(),)),
        "it's spelled {dictated:text}",
        example="it's spelled Sara",
        does="Mends the name that is most like it. Any name may be given letter by letter.",
    ),
    Phrase(Spell, "let me spell it", odds=0.3),
    Phrase(OneAtATime, "one at a time", example="one at a time", does="Takes the names again, one by one.", odds=0.5),
    Phrase(c.Undo, "undo [that]|go back|scratch that"),
    Phrase(c.Mistake, "that's wrong", odds=0.5),
    Phrase(WhichGames, "what games are there", odds=0.3),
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
    """For a recogniser, which can hear only names that are listed."""
    return language_of(wake_word, (*first_names(), *CALL_NAMES, *typed_names))


@lru_cache(8)
def language_of(wake_word: str, names: tuple[str, ...]) -> Language:
    slots: dict[str, Slot] = {
        "player": {spelled(name): name for name in names},
        "names": Several((Phrase(lambda player: player, "{player}"),), joined_by="[and]"),
        "game": {title: game.name for game in GAMES.values() for title in game.wording.split("|")},
    }
    wordings = common.WORDINGS, Path(__file__).with_name("wordings")
    return Language([*common.ANYWHERE, *PHRASES], {**common.SLOTS, **slots}, wake_word, wordings, seats_players=True)


def typed_names(line: str) -> list[str]:
    """The names in a typed list such as "add Xiomara, Jean-Luc and Bo", which no fixed list could hold."""
    return names_in(line, language_of("", ()))


def read_back(command: Command) -> str:
    match command:
        case ChooseGame(game, ()):
            return GAMES[game].title
        case ChooseGame(game, players):
            return say("lobby.game_with", title=GAMES[game].title, players=players)
        case AddPlayers(players) if None not in players:
            return say("lobby.add", players=players)
        case Ready():
            return say("lobby.start")
    return ""


def answers(command: Command) -> bool:
    return isinstance(command, LobbyCommand | c.Teach | c.QuickGame | c.Yes | c.No | c.Cancel | c.Mistake | c.Undo)


@dataclass(frozen=True)
class Lobby:
    """A game being set up."""

    game: str | None = None
    players: tuple[str, ...] = ()
    ready: bool = False
    guided: bool = False
    one_at_a_time: bool = False
    before: "Lobby | None" = field(default=None, compare=False, repr=False)
    """Where an undo leads."""

    @property
    def prompt(self) -> str:
        if not self.game:
            which = say("lobby.which_game", choices=", or ".join(_CHOICES.values()))
            return Reply(say("lobby.so_far", players=self.players), which) if self.players else which
        if not self.players:
            return say("lobby.first" if self.one_at_a_time else "lobby.who")
        if self.one_at_a_time:
            return say("lobby.next", name=self.players[-1])
        enough = len(self.players) >= GAMES[self.game].seats[0]
        return say("lobby.everyone" if enough else "lobby.who_else", players=self.players)

    @property
    def most_seats(self) -> int:
        return GAMES[self.game].seats[-1] if self.game else max(game.seats[-1] for game in GAMES.values())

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
                said_again = len(players) >= len(self.players) > 1 and not set(players).isdisjoint(self.players)
                lobby = self._seat([*(() if said_again else self.players), *players])
            case Meant((name,)) if name and self.players:
                among = self.players[-1:] if self.one_at_a_time else self.players
                return self.decide(Replace(max(reversed(among), key=lambda each: likeness(each, name)), (name,)))
            case Meant(players):
                lobby = self._seat([*(self.before.players if self.before else ()), *players])
            case Replace(old, (new,)) if new in self.players and old not in self.players:
                return self.decide(Replace(new, (old,)))
            case Replace(old, new):
                if old not in self.players:
                    raise Refused(Reply(say("lobby.no_such_name", name=old), prompt=self.prompt))
                at = self.players.index(old)
                lobby = self._seat([*self.players[:at], *new, *self.players[at + 1 :]])
            case Ready() | c.Yes() if self.game and len(self.players) >= GAMES[self.game].seats[0]:
                return replace(self, ready=True), ""
            case c.Teach(on):
                return replace(self, guided=on), Reply(say("lobby.will_teach") if on else "", prompt=self.prompt)
            case OneAtATime():
                lobby = replace(self, players=(), one_at_a_time=True, before=self)
                return lobby, Reply(say("lobby.one_at_a_time"), prompt=lobby.prompt)
            case Spell():
                return self, say("lobby.spell")
            case WhichGames():
                return self, Reply(
                    say("lobby.games", games=[game.title for game in GAMES.values()]), prompt=self.prompt
                )
            case c.Undo():
                if not self.before:
                    raise Refused(Reply(say("lobby.nothing_to_undo"), prompt=self.prompt))
                return self.before, self.before.prompt
            case c.No() | c.Mistake() if self.players and self.one_at_a_time:
                return replace(self, players=self.players[:-1], before=self), say("lobby.spell")
            case c.No() | c.Mistake() if self.players:
                return self, say("lobby.how_to_mend")
            case c.Cancel():
                lobby = Lobby()
            case _:
                raise Refused(Reply(say("lobby.not_yet"), prompt=self.prompt))
        return replace(lobby, before=self), lobby.prompt

    def _seat(self, names: list[str | None]) -> "Lobby":
        spare = (name for name in CALL_NAMES if name not in names)
        players = tuple({spelled(name): name for name in (name or next(spare) for name in names)}.values())
        if len(players) > self.most_seats:
            raise Refused(Reply(say("lobby.full", seats=self.most_seats), prompt=self.prompt))
        return replace(self, players=players)
