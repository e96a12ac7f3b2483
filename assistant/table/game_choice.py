"""Plans the commands that put another game on the table: from the lobby, from a phone, or from the journal."""

from dataclasses import replace
from functools import partial
from typing import Protocol

from assistant.games import commands as c
from assistant.games.plan import Plan, confirm
from assistant.games.shelf import GAMES
from assistant.language.phrase import Command
from assistant.language.speech import Reply
from assistant.storage.journal import Journal
from assistant.table import new_game
from assistant.table.lobby import Lobby
from assistant.table.new_game import Lineup
from assistant.table.preferences import Preferences
from assistant.table.session import Session
from assistant.table.speech import say


class Host(Protocol):
    """What changing games needs of the table."""

    journal: Journal
    preferences: Preferences
    session: Session | None
    lobby: Lobby

    @property
    def over(self) -> bool: ...

    def start(self, lineup: Lineup, guided: bool = False) -> str: ...

    def return_to(self, session: Session) -> str: ...

    def sit(self, session: Session | None) -> str: ...

    def stand_up(self) -> None: ...


class GameChoice:
    """Remembers the game that was set aside for a new one, so that "cancel" goes back to it."""

    def __init__(self, table: Host):
        self._table = table
        self._set_aside: Session | None = None

    def in_lobby(self, command: Command) -> Plan:
        if isinstance(command, c.Cancel) and (aside := self._set_aside):
            return Plan(Reply(say("game.back_to_ours"), prompt=aside.prompt), effect=partial(self._table.sit, aside))
        after, reply = self._table.lobby.decide(command)
        return Plan(reply, effect=partial(self._leave_lobby if after.ready else self._change_lobby, after))

    def quick_game(self, command: c.QuickGame) -> Plan:
        table, lineup = self._table, new_game.ready_made(command.seats)
        if table.session and not table.over and not command.confirmed:
            raise confirm(say("game.another"), replace(command, confirmed=True))
        return Plan(effect=partial(table.start, lineup, table.lobby.guided))

    def start_game(self, command: c.StartGame) -> Plan:
        table, lineup = self._table, new_game.asked_for(command)
        house_rules = new_game.house_rules(table.preferences.settings, lineup)

        def start() -> str:
            opening = table.start(lineup, command.guided)
            table.preferences.keep(lineup.game.name, house_rules)
            return opening

        return Plan(effect=start)

    def open_game(self, command: c.OpenGame) -> Plan:
        table, listing = self._table, self._table.journal.find(command.number)

        def reopen() -> str:
            table.stand_up()
            session = new_game.reopen(table.journal, listing)
            table.journal.take_out(listing.id)
            return table.return_to(session)

        return Plan(effect=reopen)

    def another(self, session: Session, command: c.NewGame) -> Plan:
        if not command.confirmed:
            raise confirm(say("game.another"), c.NewGame(confirmed=True))

        def set_aside() -> None:
            self._table.stand_up()
            self._set_aside = session
            self._table.sit(None)

        return Plan(Lobby().prompt, effect=set_aside)

    def _change_lobby(self, after: Lobby) -> None:
        self._table.lobby = after

    def _leave_lobby(self, ready: Lobby) -> str:
        played = any(listing.game == ready.game for listing in self._table.journal.games(most=20))
        opening = self._table.start(Lineup(GAMES[ready.game or ""], ready.players), ready.guided)
        return opening if played or ready.guided else Reply(opening, say("game.offer_teaching"))
