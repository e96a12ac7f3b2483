"""Which game is on the table, with its language and its music. A command is planned, then committed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from assistant.errors import UserError
from assistant.games import commands as c
from assistant.games.displays import Board
from assistant.games.game import Game
from assistant.games.plan import Plan, Question, Refused
from assistant.games.players import Join, Rename
from assistant.jobs import Worker
from assistant.language import roster
from assistant.language.phrase import Command
from assistant.language.speech import Reply, Wording
from assistant.music.importer import Importer
from assistant.music.library import Library
from assistant.music.selection import Selection
from assistant.settings import Settings
from assistant.storage.journal import Journal
from assistant.storage.voices import Voices
from assistant.table import clock, history, lobby, moves, new_game, songs, timing
from assistant.table.dispatch import C, Dispatch
from assistant.table.events import Seating, SongChosen
from assistant.table.game_choice import GameChoice
from assistant.table.grammar import game_language
from assistant.table.lobby import Lobby
from assistant.table.new_game import Lineup
from assistant.table.preferences import Preferences
from assistant.table.roster import join, rename
from assistant.table.session import Session
from assistant.table.speech import say

if TYPE_CHECKING:
    from audio.pcm import Samples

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
        self.journal, self.library, self.worker = journal, library, worker or Worker()
        self.preferences = Preferences(settings, journal.path.parent, self.worker)
        self._importer = Importer(library, self.worker)
        self.selection = Selection(library, settings.sound, self._importer.find_song)
        self.session: Session | None = None
        self.lobby = Lobby()
        self.call_names: dict[str, str] = {}
        self.wording = Wording()
        self.changes = 0
        """Counts every commit, so that what is worked out from the table can be kept until the next."""
        self.on_phones: frozenset[str] = frozenset()
        """The players who have taken a seat on a phone."""
        self._sound = sound
        self._choice = GameChoice(self)
        self._over_for = 0.0
        self._spoken_for: object = None
        self._hints: tuple[object, Sequence[str]] = None, ()

        self.dispatch = Dispatch(otherwise=partial(self._in_a_game, self._move))
        self.dispatch.on(c.QuickGame, self._choice.quick_game)
        self.dispatch.on(c.StartGame, self._choice.start_game)
        self.dispatch.on(c.OpenGame, self._choice.open_game)
        self.dispatch.on(c.SoundCommand, self.selection.plan)
        self.in_a_game(c.Query, moves.query)
        self.in_a_game(c.Idea, moves.idea)
        self.in_a_game(c.Teach, moves.teach)
        self.in_a_game(c.Undo, history.undo)
        self.in_a_game(c.Redo, history.redo)
        self.in_a_game(c.Mistake, history.offer_undo)
        self.in_a_game(c.ClockCommand, timing.plan)
        self.in_a_game(c.SetPace, self._set_pace)
        self.in_a_game(c.ChooseSong, partial(songs.choose_song, self._importer))
        self.in_a_game(c.ChooseSheet, partial(songs.choose_sheet, self._importer, self.carry_out))
        self.in_a_game(c.GiveSheet, partial(songs.give_sheet, library))
        self.in_a_game(Join, join)
        self.in_a_game(Rename, rename)
        self.in_a_game(c.Adjourn, partial(timing.adjourn, self.selection.hush))
        self.in_a_game(c.NewGame, self._choice.another)

    def in_a_game(self, kind: type[C], planner: Callable[[Session, C], Plan]) -> None:
        """Takes on a kind of command that, until there is a game, is the lobby's to answer."""
        self.dispatch.on(kind, partial(self._in_a_game, planner))

    # Commands

    def plan(self, command: Command) -> Plan:
        """What the command would do. Raises Refused, Question or UserError. Changes nothing."""
        return self.dispatch.plan(command)

    def commit(self, plan: Plan) -> Reply:
        if plan.events:
            assert self.session
            self.session.record(plan.events)
        afterword = plan.effect() if plan.effect else None
        self.changes += 1
        self.preferences.keep_volume(self.selection.volume)
        self._cue_music()
        return Reply(plan.reply, afterword or "", self._follow_the_game())

    def carry_out(self, command: Command) -> Reply:
        return self.commit(self.plan(command))

    def obey(self, command: Command) -> str:
        """Carries the command out, and gives the words of its reply."""
        return self.wording.say(self.carry_out(command))

    def outcome(self, command: Command) -> Plan | Question | Refused:
        """As `plan`, for whoever is only weighing the command."""
        try:
            return self.plan(command)
        except (Question, Refused) as balk:
            return balk
        except UserError as error:
            return Refused(str(error))

    def balks_at(self, command: Command) -> bool:
        """Whether it would refuse or ask, and so change nothing."""
        return not isinstance(self.outcome(command), Plan)

    def foresee(self, command: Command) -> str:
        """What would be said to the command, so that the speech can be made ready."""
        match self.outcome(command):
            case Plan(reply=words) | Question(text=words) | Refused(reason=words):
                return self.wording.peek(words)

    def offers(self, lines: Iterable[str]) -> list[str]:
        """Those of the lines that are understood, and would not be refused."""
        meant = ((line, self.read(line)) for line in lines)
        return [line for line, command in meant if command and not isinstance(self.outcome(command), Refused)]

    def knows(self, word: str) -> bool:
        """Whether the recogniser has the word."""
        return self._sound(word) is not None

    def read(self, line: str) -> Command | None:
        command = self.language.read(line)
        if command is None and not self.session and self.lobby.game:
            return lobby.language(self.settings.wake_word, lobby.typed_names(line)).read(line)
        return command

    def keep_voice(self, text: str, sound: "Samples | None") -> None:
        """The speech of words that have just been dictated. Unless the settings ask for it, no sound is stored."""
        if self.settings.sound.keep_voices and self.session and sound is not None:
            self.worker.submit(Voices(self.journal.path.parent, self.session.id).keep, text, sound)

    # Sitting down and standing up

    def start(self, lineup: Lineup, guided: bool = False) -> str:
        self.stand_up()
        session, opening = new_game.begin(self.journal, self.settings, self.library, lineup)
        names = self.sit(session)
        if not guided:
            return Reply(names, opening)
        seated = say("game.with", title=session.game.title, players=tuple(lineup.players))
        return Reply(seated, names, self.carry_out(c.Teach(True)))

    def resume(self, game: Game[Any] | None = None, songs: Mapping[str, str] | None = None) -> str:
        """Sits down to the last unfinished game, if it is the `game` asked for; or else opens the lobby."""
        if not (session := new_game.last_unfinished(self.journal, game)):
            if songs:
                raise UserError("--song needs a game to resume, or --game and --players.")
            self.sit(None)
            self.lobby = Lobby(game.name if game else None)
            return self.prompt
        given = roster.by_player(songs or {}, session.seating.players).items()
        if changed := [SongChosen(player, song) for player, song in given if session.seating.songs.get(player) != song]:
            session.record(changed)
        return self.return_to(session)

    def return_to(self, session: Session) -> str:
        back = say("game.back", title=session.game.title, heading=session.game.board(session.state).heading)
        names, paused = self.sit(session), say("game.clock_held") if session.clock else ""
        another_night = self.journal.hours_idle(session.id) > _ANOTHER_NIGHT_HOURS
        return Reply(back, names, paused, say("game.reminder") if another_night else "", prompt=self.prompt)

    def sit(self, session: Session | None) -> str:
        """At that game, or with none in the lobby. Returns any call-names, to be said."""
        self.session, self.lobby, self._over_for = session, Lobby(), 0.0
        self.changes += 1
        self._importer.forget()
        self.selection.begin_again()
        self._cue_music()
        if not session:
            self.wording = type(self.wording)()
            self.language, self.call_names = lobby.language(self.settings.wake_word), {}
            return ""
        self.wording = type(self.wording)(session.game.genre(session.state), session.seating.seed)
        return self._learn_language(session)

    def stand_up(self) -> None:
        if self.session:
            self.session.save_clock()
            self.session.shelve(self.over)

    def hear_with(self, sound: Callable[[str], str | None]) -> str:
        """For another recogniser, which may lack other names. Returns any call-names, to be said."""
        self._sound = sound
        return self._learn_language(self.session) if self.session else ""

    # Time

    def tend(self, seconds: float) -> Iterator[str]:
        """Takes in new songs, and sheets that have been read meanwhile. Yields what there is to say of them."""
        if self._importer.notices_new_songs(seconds) and self.session:
            self._learn_language(self.session)
            self.selection.try_again()
            self._cue_music()
        news, self.journal.news = self.journal.news, ""
        if news:
            yield news
        try:
            if given := self._importer.finished():
                yield self.obey(given)
        except (Refused, UserError) as complaint:
            yield str(complaint)

    def pass_time(self, seconds: float) -> clock.Alarm | None:
        if not self.session:
            return None
        before = self.clock
        self.session.pass_time(seconds)
        self._time_music()
        was_shelved = self._over_for > _SHELVE_AFTER
        self._over_for = self._over_for + seconds if self.over else 0.0
        if was_shelved != (self._over_for > _SHELVE_AFTER):
            self.session.shelve(not was_shelved)
        return clock.alarm_between(before, self.clock)

    # How things stand

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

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
        """Things that can be said now, the likeliest first. There is always one."""
        if self._hints[0] != (standing := (self.changes, self.lobby)):
            wanted = self.session.game.hints(self.session.state) if self.session else self.lobby.hints
            self._hints = standing, self.offers(wanted) or self.offers(["undo", "new game", "cancel"])
        return self._hints[1]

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

    def public(self) -> dict[str, Any]:
        if not self.session:
            return {**self.lobby.public(), "music": self.selection.public()}
        game, state = self.session.game, self.session.state
        return {
            "game": game.name,
            "id": self.session.id,
            "players": {name: {} for name in self.session.seating.players},
            "waiting": {"for": "nothing" if self.over else "move", "from": []},
            **game.public(state),
            "clock": self.clock and self.clock.public(),
            "music": self.selection.public(),
        }

    # Planners that need more than the session

    def _in_a_game(self, planner: Callable[[Session, C], Plan], command: C) -> Plan:
        return planner(self.session, command) if self.session else self._choice.in_lobby(command)

    def _move(self, session: Session, command: Command) -> Plan:
        return moves.move(session, command, self.on_phones)

    def _set_pace(self, session: Session, command: c.SetPace) -> Plan:
        return replace(timing.plan(session, command), effect=partial(self.preferences.keep, "clock", command.pace))

    # What follows from the game

    def _follow_the_game(self) -> str:
        """The words follow a change of roster, name or genre, and its undoing. Returns any new call-names."""
        if not (session := self.session):
            return ""
        self.wording.genre = session.game.genre(session.state)
        if self._spoken_for == (session.seating.players, self.wording.genre):
            return ""
        known = self.call_names
        self._learn_language(session)
        new = [(name, alias) for name, alias in self.call_names.items() if known.get(name) != alias]
        return Reply(*(say("game.call_name", player=name, alias=alias) for name, alias in new))

    def _learn_language(self, session: Session) -> str:
        self._spoken_for = session.seating.players, session.game.genre(session.state)
        songs, players = self.library.wordings(), session.seating.players
        self.language, self.call_names = game_language(
            session.game, players, self.settings.wake_word, songs, self._sound, session.state
        )
        return Reply(*(say("game.call_name", player=name, alias=alias) for name, alias in self.call_names.items()))

    def _cue_music(self) -> None:
        seating = self.session.seating if self.session else Seating()
        track = self.session.game.soundtrack(self.session.state) if self.session else None
        genre = self.session.game.genre(self.session.state) if self.session else ""
        self._importer.include(seating.songs.values())
        self._time_music()
        self.selection.follow(track, seating.songs, seating.players, genre)

    def _time_music(self) -> None:
        self.selection.time_gone = 1 - now.left / now.length if (now := self.clock) else 0.0
