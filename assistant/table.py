"""One command in: the rules, then the journal, then the words to say."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import starmap
from typing import Any

from assistant import clock, lobby
from assistant import commands as c
from assistant.errors import UserError
from assistant.games.protocol import Board, Event, Game, Question, Refused, confirm
from assistant.games.shelf import GAMES, QUICK
from assistant.journal import Journal
from assistant.jukebox import Jukebox
from assistant.language import roster
from assistant.language.phrase import Command
from assistant.language.tongue import game_language
from assistant.language.words import number, sentences
from assistant.librarian import Librarian
from assistant.lobby import Lobby
from assistant.seating import Seated, Seating, SongChosen, TableEvent
from assistant.settings import Settings
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet
from assistant.sitting import Sitting
from assistant.songbook import Songbook, title
from assistant.workshop import Workshop

_ANOTHER_GAME = "Start a new game? I'll keep this one."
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
        self._journal = journal
        self._sound = sound
        self._set_aside: Sitting | None = None
        self._over_for = 0.0
        self._flourish: Sequence[Sequence[int]] = ()
        self._librarian = Librarian(songbook, workshop or Workshop())

    def start(
        self, game: Game[Any], players: Sequence[str], songs: Mapping[str, str], sheets: Mapping[str, Sheet]
    ) -> str:
        events = list(game.begin(players, getattr(self.settings, game.name), secrets.randbits(32)))
        songs, sheets = roster.by_player(songs, players), roster.by_player(sheets, players)
        state = reduce(lambda state, event: event.apply(state), events, game.blank)
        for player, sheet in sheets.items():
            events += (given := game.decide(state, c.GiveSheet(player, sheet)))
            state = reduce(lambda state, event: event.apply(state), given, state)
            songs |= self._librarian.as_song(player, sheet, songs)
        sitting = Sitting.begin(self._journal, game, Seated(tuple(players), self.settings.clock, songs), events)
        return sentences(self._sit(sitting), game.report(game.blank, events, sitting.state))

    def resume(self, game: Game[Any] | None = None, songs: Mapping[str, str] | None = None) -> str:
        """Sits down to the last unfinished game, if it is the `game` asked for; or else opens the lobby."""
        last = self._journal.last_game()
        if last is None or last[1] not in ([game.name] if game else GAMES):
            if songs:
                raise UserError("--song needs a game to resume, or --game and --players.")
            self._sit(None)
            self.lobby = Lobby(game.name if game else None)
            return self.prompt
        sitting = Sitting.resume(self._journal, last[0], GAMES[last[1]])
        given = roster.by_player(songs or {}, sitting.seating.players).items()
        if changed := [SongChosen(player, song) for player, song in given if sitting.seating.songs.get(player) != song]:
            sitting.record(changed)
        names = self._sit(sitting)
        paused = "The clock is paused." if sitting.clock else ""
        return sentences(
            f"Back to {sitting.game.title}, {sitting.game.board(sitting.state).heading}.", names, paused, self.prompt
        )

    def obey(self, command: Command) -> str:
        """Carries the command out. Raises Refused, Question or JournalError, having changed nothing."""
        if isinstance(command, c.QuickGame):
            return self._quick_game(command)
        said = self._in_game(self.sitting, command) if self.sitting else self._in_lobby(command)
        self._cue_music()
        return said

    def take_flourish(self) -> Sequence[Sequence[int]]:
        flourish, self._flourish = self._flourish, ()
        return flourish

    def tend(self, seconds: float) -> Iterator[str]:
        """Takes in new songs, and sheets that have been read meanwhile. Yields what there is to say of them."""
        if self._librarian.notices_new_songs(seconds) and self.sitting:
            self._learn_language(self.sitting)
            self._cue_music()
        try:
            if given := self._librarian.finished():
                yield self.obey(given)
        except (Refused, UserError) as complaint:
            yield str(complaint)

    def foresee(self, command: Command) -> str:
        """What `obey` would say to a move in the game, so that the speech can be made ready."""
        return str(self._rehearse(command))

    def balks_at(self, command: Command) -> bool:
        """Whether `obey` would refuse or ask, and so change nothing."""
        asks = command == c.NewGame() or (isinstance(command, c.QuickGame) and self.sitting and not self.over)
        return bool(asks) or isinstance(self._rehearse(command), Exception)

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
        return self.sitting.game.prompt(self.sitting.state) if self.sitting else self.lobby.prompt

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
        return isinstance(command, lobby.LobbyCommand | c.QuickGame | c.Yes | c.No | c.Cancel)

    def read(self, line: str) -> Command | None:
        command = self.language.read(line)
        if command is None and not self.sitting and self.lobby.game:
            return lobby.language(self.settings.wake_word, lobby.typed_names(line)).read(line)
        return command

    def public(self) -> dict[str, Any]:
        if not self.sitting:
            return self.lobby.public()
        game, state = self.sitting.game, self.sitting.state
        return {"game": game.name, **game.public(state), "clock": self.clock.public() if self.clock else None}

    def _rehearse(self, command: Command) -> str | Refused | Question:
        if not self.sitting or isinstance(command, c.TableCommand):
            return ""
        try:
            return self._decide(self.sitting, command)[1]
        except (Refused, Question) as balk:
            return balk

    def _sit(self, sitting: Sitting | None) -> str:
        self.sitting, self.lobby, self._over_for = sitting, Lobby(), 0.0
        self._librarian.forget()
        if sitting:
            self._learn_language(sitting)
        else:
            self.language, self.call_names = lobby.language(self.settings.wake_word), {}
        self._cue_music()
        return sentences(*(f"{name}, your call-name is {alias}." for name, alias in self.call_names.items()))

    def _learn_language(self, sitting: Sitting) -> None:
        songs, players = self.jukebox.songbook.wordings(), sitting.seating.players
        self.language, self.call_names = game_language(
            sitting.game, players, self.settings.wake_word, songs, self._sound
        )

    def _cue_music(self) -> None:
        seating = self.sitting.seating if self.sitting else Seating()
        track = self.sitting.game.soundtrack(self.sitting.state) if self.sitting else None
        self.jukebox.follow(track, seating.songs, seating.players)

    def _quick_game(self, command: c.QuickGame) -> str:
        if command.seats not in QUICK.seats:
            raise Refused(f"A quick game seats {number(QUICK.seats[0])} to {number(QUICK.seats[-1])}.")
        if self.sitting and not self.over and not command.confirmed:
            raise confirm(_ANOTHER_GAME, c.QuickGame(command.seats, confirmed=True))
        self.stand_up()
        characters = troupe.dealt(command.seats)
        return self.start(QUICK, list(characters), {}, characters)

    def _in_lobby(self, command: Command) -> str:
        if isinstance(command, c.SoundCommand):
            return self.jukebox.obey(command)
        if isinstance(command, c.Cancel) and self._set_aside:
            self._sit(self._set_aside)
            return sentences("Back to our game.", self.prompt)
        after, said = self.lobby.decide(command)
        if after.ready and after.game:
            return self.start(GAMES[after.game], after.players, {}, {})
        self.lobby = after
        return said

    def _in_game(self, sitting: Sitting, command: Command) -> str:
        events: Sequence[Event[Any]] = ()
        match command:
            case c.SoundCommand():
                return self.jukebox.obey(command)
            case c.Undo():
                return self._undo(sitting)
            case c.NewGame(confirmed):
                if not confirmed:
                    raise confirm(_ANOTHER_GAME, c.NewGame(confirmed=True))
                self.stand_up()
                self._set_aside = sitting
                return sentences(self._sit(None), self.prompt)
            case c.ChooseSong(player, song):
                song = self._librarian.find(song)
                events, said = [SongChosen(player, song)], f"{player}'s song is {title(song)}."
            case c.ChooseSheet(player, song):
                self._librarian.read(player, song := self._librarian.find(song))
                given = self._librarian.finished()
                return self._in_game(sitting, given) if given else f"Reading {title(song)}."
            case c.GiveSheet(player, Sheet() as sheet):
                events, said = self._decide(sitting, command)
                song_too = self._librarian.as_song(player, sheet, sitting.seating.songs)
                events = [*events, *starmap(SongChosen, song_too.items())]
            case c.ClockCommand():
                events, said = clock.decide(sitting.clock, command)
            case _:
                events, said = self._decide(sitting, command)
        if events:
            sitting.record(events)
            self._flourish = sitting.game.flourish(events, sitting.state)
        if isinstance(command, c.ResumeClock):
            sitting.held = False
        return said

    @staticmethod
    def _decide(sitting: Sitting, command: Command) -> tuple[Sequence[Event[Any]], str]:
        game, state = sitting.game, sitting.state
        if isinstance(command, c.Query):
            return (), game.answer(state, command)
        events = game.decide(state, command)
        return events, game.report(state, events, sitting.foresee(events).state)

    def _undo(self, sitting: Sitting) -> str:
        event = sitting.undo()
        if event is None:
            raise Refused("There's nothing to undo.")
        what = event.undone if isinstance(event, TableEvent) else sitting.game.recall(event)
        return sentences(f"Undone: {what}.", self.prompt if self.calling else "")
