"""Which game is on the table, with its language and its music: starting, resuming and putting away."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from assistant import clock, lobby, opening
from assistant import commands as c
from assistant.errors import UserError
from assistant.games.protocol import Board, Game, Refused, confirm
from assistant.games.shelf import GAMES
from assistant.journal import Journal
from assistant.jukebox import Jukebox
from assistant.language import roster
from assistant.language.phrase import Command
from assistant.language.tongue import game_language
from assistant.language.words import listed, sentences
from assistant.librarian import Librarian
from assistant.lobby import Lobby
from assistant.opening import Lineup
from assistant.referee import Referee, before_the_prompt, rehearse
from assistant.seating import Seating, SongChosen
from assistant.settings import Settings
from assistant.sitting import Sitting
from assistant.songbook import Songbook
from assistant.workshop import Workshop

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
        songbook: Songbook,
        sound: Callable[[str], str | None] = str,
        workshop: Workshop | None = None,
    ):
        self.settings = settings
        self.jukebox = Jukebox(songbook, settings.sound)
        self.sitting: Sitting | None = None
        self.lobby = Lobby()
        self.call_names: dict[str, str] = {}
        self.journal = journal
        self._sound = sound
        self._set_aside: Sitting | None = None
        self._over_for = 0.0
        self._librarian = Librarian(songbook, workshop or Workshop())
        self.referee = Referee(self.jukebox, self._librarian)

    def start(self, lineup: Lineup, guided: bool = False) -> str:
        self.stand_up()
        sitting, said = opening.begin(self.journal, self.settings, self.jukebox.songbook, lineup)
        names = self._sit(sitting)
        if not guided:
            return sentences(names, said)
        return sentences(f"{sitting.game.title}, with {listed(lineup.players)}.", names, self.obey(c.Teach(True)))

    def resume(self, game: Game[Any] | None = None, songs: Mapping[str, str] | None = None) -> str:
        """Sits down to the last unfinished game, if it is the `game` asked for; or else opens the lobby."""
        if not (sitting := opening.last_unfinished(self.journal, game)):
            if songs:
                raise UserError("--song needs a game to resume, or --game and --players.")
            self._sit(None)
            self.lobby = Lobby(game.name if game else None)
            return self.prompt
        given = roster.by_player(songs or {}, sitting.seating.players).items()
        if changed := [SongChosen(player, song) for player, song in given if sitting.seating.songs.get(player) != song]:
            sitting.record(changed)
        return self._return_to(sitting)

    def obey(self, command: Command) -> str:
        """Carries the command out. Raises Refused, Question or UserError, having changed nothing."""
        match command:
            case c.QuickGame(seats, confirmed):
                lineup = opening.ready_made(seats)
                if self.sitting and not self.over and not confirmed:
                    raise confirm(_ANOTHER_GAME, c.QuickGame(seats, confirmed=True))
                return self.start(lineup, self.lobby.guided)
            case c.StartGame():
                return self.start(opening.asked_for(command), command.guided)
            case c.OpenGame(number):
                self.stand_up()
                sitting = opening.reopen(self.journal, self.journal.find(number))
                self.journal.take_out(number)
                return self._return_to(sitting)
            case c.NewGame(confirmed) if self.sitting:
                return self._new_game(self.sitting, confirmed)
            case c.SoundCommand():
                said = self.jukebox.obey(command)
            case _:
                said = self.referee.obey(self.sitting, command) if self.sitting else self._in_lobby(command)
        self._cue_music()
        return said

    def hear_with(self, sound: Callable[[str], str | None]) -> str:
        """For another recogniser, which may lack other names. Returns any call-names, to be said."""
        self._sound = sound
        return self._learn_language(self.sitting) if self.sitting else ""

    def tend(self, seconds: float) -> Iterator[str]:
        """Takes in new songs, and sheets that have been read meanwhile. Yields what there is to say of them."""
        if self._librarian.notices_new_songs(seconds) and self.sitting:
            self._learn_language(self.sitting)
            self._cue_music()
        news, self.journal.news = self.journal.news, ""
        if news:
            yield news
        try:
            if given := self._librarian.finished():
                yield self.obey(given)
        except (Refused, UserError) as complaint:
            yield str(complaint)

    def foresee(self, command: Command) -> str:
        """What `obey` would say to a move in the game, so that the speech can be made ready."""
        return str(rehearse(self.sitting, command))

    def balks_at(self, command: Command) -> bool:
        """Whether `obey` would refuse or ask, and so change nothing."""
        asks = command in (c.NewGame(), c.Mistake(), c.PlayMySong()) or (
            isinstance(command, c.QuickGame) and self.sitting and not self.over
        )
        return bool(asks) or isinstance(rehearse(self.sitting, command), Exception)

    def pass_time(self, seconds: float) -> clock.Alarm | None:
        if not self.sitting:
            return None
        before = self.clock
        self.sitting.pass_time(seconds)
        was_shelved = self._over_for > _SHELVE_AFTER
        self._over_for = self._over_for + seconds if self.over else 0.0
        if was_shelved != (self._over_for > _SHELVE_AFTER):
            self.sitting.shelve(not was_shelved)
        return clock.alarm_between(before, self.clock)

    def stand_up(self) -> None:
        if self.sitting:
            self.sitting.save_clock()
            self.sitting.shelve(self.over)

    @property
    def clock(self) -> clock.Clock | None:
        return self.sitting.clock if self.sitting else None

    @property
    def over(self) -> bool:
        return bool(self.sitting and self.sitting.game.over(self.sitting.state))

    @property
    def prompt(self) -> str:
        return self.sitting.prompt if self.sitting else self.lobby.prompt

    @property
    def hints(self) -> Sequence[str]:
        return self.sitting.game.hints(self.sitting.state) if self.sitting else self.lobby.hints

    @property
    def short_form(self) -> str:
        return min(self.hints[:2], key=len) if self.calling else self.hints[0]

    @property
    def calling(self) -> bool:
        return self.sitting.game.calling(self.sitting.state) if self.sitting else True

    @property
    def board(self) -> Board:
        return self.sitting.game.board(self.sitting.state) if self.sitting else self.lobby.board

    def answers(self, command: Command) -> bool:
        if self.sitting:
            return self.sitting.game.answers(self.sitting.state, command)
        return lobby.answers(command)

    def read(self, line: str) -> Command | None:
        command = self.language.read(line)
        if command is None and not self.sitting and self.lobby.game:
            return lobby.language(self.settings.wake_word, lobby.typed_names(line)).read(line)
        return command

    def public(self) -> dict[str, Any]:
        if not self.sitting:
            return self.lobby.public()
        game, state = self.sitting.game, self.sitting.state
        return {
            "game": game.name,
            "id": self.sitting.id,
            **game.public(state),
            "clock": self.clock and self.clock.public(),
        }

    def _return_to(self, sitting: Sitting) -> str:
        back = f"Back to {sitting.game.title}, {sitting.game.board(sitting.state).heading}."
        names, paused = self._sit(sitting), "The clock is paused." if sitting.clock else ""
        another_night = self.journal.hours_idle(sitting.id) > _ANOTHER_NIGHT_HOURS
        return sentences(back, names, paused, "For a reminder, ask: where were we." * another_night, self.prompt)

    def _sit(self, sitting: Sitting | None) -> str:
        self.sitting, self.lobby, self._over_for = sitting, Lobby(), 0.0
        self._librarian.forget()
        self._cue_music()
        if sitting:
            return self._learn_language(sitting)
        self.language, self.call_names = lobby.language(self.settings.wake_word), {}
        return ""

    def _learn_language(self, sitting: Sitting) -> str:
        songs, players = self.jukebox.songbook.wordings(), sitting.seating.players
        self.language, self.call_names = game_language(
            sitting.game, players, self.settings.wake_word, songs, self._sound, sitting.state
        )
        return sentences(*(f"{name}, your call-name is {alias}." for name, alias in self.call_names.items()))

    def _cue_music(self) -> None:
        seating = self.sitting.seating if self.sitting else Seating()
        track = self.sitting.game.soundtrack(self.sitting.state) if self.sitting else None
        self.jukebox.follow(track, seating.songs, seating.players)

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

    def _new_game(self, sitting: Sitting, confirmed: bool) -> str:
        if not confirmed:
            raise confirm(_ANOTHER_GAME, c.NewGame(confirmed=True))
        self.stand_up()
        self._set_aside = sitting
        return sentences(self._sit(None), self.prompt)
