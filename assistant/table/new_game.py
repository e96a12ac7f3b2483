"""Beginning a game, and taking a stored one out again."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from assistant.errors import UserError
from assistant.games import commands as c
from assistant.games.events import applied
from assistant.games.game import Game, with_defaults
from assistant.games.plan import Refused
from assistant.games.shelf import GAMES, QUICK
from assistant.language import roster
from assistant.music.library import Library
from assistant.settings import Settings
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet
from assistant.storage.journal import Damaged, Journal, Listing
from assistant.table.events import Seated
from assistant.table.session import Session
from assistant.table.speech import say


@dataclass(frozen=True)
class Lineup:
    """All that a new game starts from."""

    game: Game[Any]
    players: Sequence[str]
    songs: Mapping[str, str] = field(default_factory=dict)
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    house_rules: Mapping[str, Any] = field(default_factory=dict)
    """Those that differ from the settings."""


def ready_made(seats: int, players: Sequence[str] = ()) -> Lineup:
    """Players who give no names take their characters'."""
    if seats not in QUICK.seats or len(players) not in (0, seats):
        raise Refused(say("game.quick_seats", least=QUICK.seats[0], most=QUICK.seats[-1]))
    characters = troupe.dealt(seats)
    players = players or list(characters)
    return Lineup(QUICK, players, sheets=dict(zip(players, characters.values(), strict=True)))


def asked_for(command: c.StartGame) -> Lineup:
    if command.game not in GAMES:
        raise Refused(say("game.unknown"))
    players = [" ".join(name.split()) for name in command.players]
    sheets = ready_made(len(players), players).sheets if command.ready_made else {}
    return Lineup(GAMES[command.game], players, sheets=sheets, house_rules=command.house_rules)


def house_rules(settings: Settings, lineup: Lineup) -> Any:
    """Raises Refused or UserError if the game cannot be played so, or by these players."""
    roster.check(lineup.players, lineup.game.seats)
    usual = getattr(settings, lineup.game.name)
    try:
        return TypeAdapter(type(usual)).validate_python({**asdict(usual), **lineup.house_rules})
    except ValidationError as error:
        raise Refused(say("game.bad_house_rule", cause=error.errors()[0]["msg"])) from error


def begin(journal: Journal, settings: Settings, library: Library, lineup: Lineup) -> tuple[Session, str]:
    game, players = with_defaults(lineup.game), lineup.players
    events = list(game.begin(players, house_rules(settings, lineup), secrets.randbits(63)))
    songs = roster.by_player(lineup.songs, players)
    for player, sheet in roster.by_player(lineup.sheets, players).items():
        events += game.decide(applied(game.blank, events), c.GiveSheet(player, sheet))
        songs |= library.stand_in(player, sheet, songs)
    # Not the game's seed: that deals the cards, and the order of lines must not betray it.
    seated = Seated(tuple(players), settings.clock, songs, seed=secrets.randbits(31))
    session = Session.begin(journal, game, seated, events)
    return session, game.report(game.blank, events, session.state)


def reopen(journal: Journal, listing: Listing) -> Session:
    if listing.game not in GAMES:
        raise UserError(f"Game {listing.id} is of {listing.game}, which this Maestro does not know.")
    return Session.resume(journal, listing.id, GAMES[listing.game])


def last_unfinished(journal: Journal, game: Game[Any] | None) -> Session | None:
    """If it is of the `game` asked for. Damage is mended as it is met, so there is a second try."""
    for _ in range(2):
        try:
            last = journal.last_game()
            return reopen(journal, last) if last and last.game in ([game.name] if game else GAMES) else None
        except Damaged:
            continue
    return None
