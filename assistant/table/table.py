"""Which game is on the table, with its language and its music: starting, resuming and putting away."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from assistant.errors import UserError
from assistant.games import commands as c
from assistant.games.displays import Board
from assistant.games.game import Game
from assistant.games.plan import Refused, confirm
from assistant.games.shelf import GAMES
from assistant.jobs import Worker
from assistant.language import roster
from assistant.language.phrase import Command
from assistant.language.words import listed, sentences
from assistant.music.importer import Importer
from assistant.music.library import Library
from assistant.music.selection import Selection
from assistant.settings import Settings
from assistant.storage.journal import Journal
from assistant.table import clock, lobby, new_game
from assistant.table.dispatch import Referee, before_the_prompt, rehearse
from assistant.table.events import Seating, SongChosen
from assistant.table.grammar import game_language
from assistant.table.lobby import Lobby
from assistant.table.new_game import Lineup
from assistant.table.session import Session

_ANOTHER_GAME = "Start a new game? I'll keep this one."
_ANOTHER_NIGHT_HOURS = 6
_SHELVE_AFTER = 300.0
"""Seconds after the ending. Until then a restart comes back to it, for the song and for undo."""


class Table:
    """Holds a game in progress, or else a lobby in which one is being set up."""

    def __init__(
        self,
        journal: Journal,
        settings: Settings,
        library: Library,
        sound: Callable[[str], str | None] = str,
        worker: Worker | None = None,
    ):
        self.settings = settings
        self.library = library
        self.selection = Selection(library, settings.sound)
        self.session: Session | None = None
        self.lobby = Lobby()
        self.call_names: dict[str, str] = {}
        self.journal = journal
        self._sound = sound
        self._set_aside: Session | None = None
        self._over_for = 0.0
        self._importer = Importer(library, worker or Worker())
        self.referee = Referee(self.selection, self._importer)

    def start(self, lineup: Lineup, guided: bool = False) -> str:
        self.stand_up()
        session, said = new_game.begin(self.journal, self.settings, self.selection.library, lineup)
        names = self._sit(session)
        if not guided:
            return sentences(names, said)
        return sentences(f"{session.game.title}, with {listed(lineup.players)}.", names, self.obey(c.Teach(True)))

    def resume(self, game: Game[Any] | None = None, songs: Mapping[str, str] | None = None) -> str:
        """Sits down to the last unfinished game, if it is the `game` asked for; or else opens the lobby."""
        if not (session := new_game.last_unfinished(self.journal, game)):
            if songs:
                raise UserError("--song needs a game to resume, or --game and --players.")
            self._sit(None)
            self.lobby = Lobby(game.name if game else None)
            return self.prompt
        given = roster.by_player(songs or {}, session.seating.players).items()
        if changed := [SongChosen(player, song) for player, song in given if session.seating.songs.get(player) != song]:
            session.record(changed)
        return self._return_to(session)

    def obey(self, command: Command) -> str:
        """Carries the command out. Raises Refused, Question or UserError, having changed nothing."""
        match command:
            case c.QuickGame(seats, confirmed):
                lineup = new_game.ready_made(seats)
                if self.session and not self.over and not confirmed:
                    raise confirm(_ANOTHER_GAME, c.QuickGame(seats, confirmed=True))
                return self.start(lineup, self.lobby.guided)
            case c.StartGame():
                return self.start(new_game.asked_for(command), command.guided)
            case c.OpenGame(number):
                self.stand_up()
                session = new_game.reopen(self.journal, self.journal.find(number))
                self.journal.take_out(number)
                return self._return_to(session)
            case c.NewGame(confirmed) if self.session:
                return self._new_game(self.session, confirmed)
            case c.SoundCommand():
                said = self.selection.obey(command)
            case _:
                said = self.referee.obey(self.session, command) if self.session else self._in_lobby(command)
        self._cue_music()
        return said

    def hear_with(self, sound: Callable[[str], str | None]) -> str:
        """For another recogniser, which may lack other names. Returns any call-names, to be said."""
        self._sound = sound
        return self._learn_language(self.session) if self.session else ""

    def tend(self, seconds: float) -> Iterator[str]:
        """Takes in new songs, and sheets that have been read meanwhile. Yields what there is to say of them."""
        if self._importer.notices_new_songs(seconds) and self.session:
            self._learn_language(self.session)
            self._cue_music()
        news, self.journal.news = self.journal.news, ""
        if news:
            yield news
        try:
            if given := self._importer.finished():
                yield self.obey(given)
        except (Refused, UserError) as complaint:
            yield str(complaint)

    def foresee(self, command: Command) -> str:
        """What `obey` would say to a move in the game, so that the speech can be made ready."""
        return str(rehearse(self.session, command))

    def balks_at(self, command: Command) -> bool:
        """Whether `obey` would refuse or ask, and so change nothing."""
        asks = command in (c.NewGame(), c.Mistake(), c.PlayMySong()) or (
            isinstance(command, c.QuickGame) and self.session and not self.over
        )
        return bool(asks) or isinstance(rehearse(self.session, command), Exception)

    def pass_time(self, seconds: float) -> clock.Alarm | None:
        if not self.session:
            return None
        before = self.clock
        self.session.pass_time(seconds)
        was_shelved = self._over_for > _SHELVE_AFTER
        self._over_for = self._over_for + seconds if self.over else 0.0
        if was_shelved != (self._over_for > _SHELVE_AFTER):
            self.session.shelve(not was_shelved)
        return clock.alarm_between(before, self.clock)

    def stand_up(self) -> None:
        if self.session:
            self.session.save_clock()
            self.session.shelve(self.over)

    @property
    def clock(self) -> clock.Clock | None:
        return self.session.clock if self.session else None

    @property
    def over(self) -> bool:
        return bool(self.session and self.session.game.over(self.session.state))

    @property
    def prompt(self) -> str:
        return self.session.prompt if self.session else self.lobby.prompt

    @property
    def hints(self) -> Sequence[str]:
        return self.session.game.hints(self.session.state) if self.session else self.lobby.hints

    @property
    def short_form(self) -> str:
        return min(self.hints[:2], key=len) if self.calling else self.hints[0]

    @property
    def calling(self) -> bool:
        return self.session.game.calling(self.session.state) if self.session else True

    @property
    def board(self) -> Board:
        return self.session.game.board(self.session.state) if self.session else self.lobby.board

    def answers(self, command: Command) -> bool:
        if self.session:
            return self.session.game.answers(self.session.state, command)
        return lobby.answers(command)

    def read(self, line: str) -> Command | None:
        command = self.language.read(line)
        if command is None and not self.session and self.lobby.game:
            return lobby.language(self.settings.wake_word, lobby.typed_names(line)).read(line)
        return command

    def public(self) -> dict[str, Any]:
        if not self.session:
            return self.lobby.public()
        game, state = self.session.game, self.session.state
        return {
            "game": game.name,
            "id": self.session.id,
            **game.public(state),
            "clock": self.clock and self.clock.public(),
        }

    def _return_to(self, session: Session) -> str:
        back = f"Back to {session.game.title}, {session.game.board(session.state).heading}."
        names, paused = self._sit(session), "The clock is paused." if session.clock else ""
        another_night = self.journal.hours_idle(session.id) > _ANOTHER_NIGHT_HOURS
        return sentences(back, names, paused, "For a reminder, ask: where were we." * another_night, self.prompt)

    def _sit(self, session: Session | None) -> str:
        self.session, self.lobby, self._over_for = session, Lobby(), 0.0
        self._importer.forget()
        self._cue_music()
        if session:
            return self._learn_language(session)
        self.language, self.call_names = lobby.language(self.settings.wake_word), {}
        return ""

    def _learn_language(self, session: Session) -> str:
        songs, players = self.selection.library.wordings(), session.seating.players
        self.language, self.call_names = game_language(
            session.game, players, self.settings.wake_word, songs, self._sound, session.state
        )
        return sentences(*(f"{name}, your call-name is {alias}." for name, alias in self.call_names.items()))

    def _cue_music(self) -> None:
        seating = self.session.seating if self.session else Seating()
        track = self.session.game.soundtrack(self.session.state) if self.session else None
        self.selection.follow(track, seating.songs, seating.players)

    def _in_lobby(self, command: Command) -> str:
        if isinstance(command, c.Cancel) and self._set_aside:
            self._sit(self._set_aside)
            return sentences("Back to our game.", self.prompt)
        after, said = self.lobby.decide(command)
        if after.ready and after.game:
            first = not any(listing.game == after.game for listing in self.journal.games(most=20))
            offer = "New to it? Say: teach us." * (first and not after.guided)
            said = self.start(Lineup(GAMES[after.game], after.players), after.guided)
            return before_the_prompt(said, [offer], self.prompt)
        self.lobby = after
        return said

    def _new_game(self, session: Session, confirmed: bool) -> str:
        if not confirmed:
            raise confirm(_ANOTHER_GAME, c.NewGame(confirmed=True))
        self.stand_up()
        self._set_aside = session
        return sentences(self._sit(None), self.prompt)
