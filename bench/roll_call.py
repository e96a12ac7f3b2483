"""Declarations at the roll call, with no wake word, marked by what they do to the game."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

from assistant.games.shelf import GAMES
from assistant.hearing.listener import BLOCK, Listener
from assistant.language.words import spelled
from assistant.runtime.moment import moment
from assistant.table.grammar import game_language
from audio.pcm import HEAR_RATE
from bench import chain, lines, recordings, room, stock
from bench.scoring import Decision, Tally
from tests.rig.typist import Typist

_OUT_OF_TURN_EVERY = 5


def declaration(chance: Random, players: Sequence[str]) -> str:
    """One in three leaves the name out."""
    said = lines.declaration(chance, players)
    return said.partition(", ")[2] if chance.random() < 1 / 3 else said


def run(
    half: str, count: int, conditions: Sequence[str] = ("quiet", "own music"), band: room.Band = room.blues_band
) -> None:
    print(f"\nThe roll call: {count} declarations at each of {len(lines.ROSTERS[half])} tables, {half} half")
    print(f"| Condition | Listener | {Tally.HEADINGS} |")
    for condition in conditions:
        ours, theirs = Tally(), Tally()
        for table in range(len(lines.ROSTERS[half])):
            recording = recordings.commands(half, table, condition, count, say=declaration, opening="", band=band)
            by_maestro(recording, ours)
            language = game_language(GAMES["macguffin"], recording.players, "Maestro", {})[0]
            sentences = {spelled(declaration(Random(seed), recording.players)) for seed in range(stock.SENTENCES)}
            stock.mark(recording, sentences, language, theirs)
        print(f"| {condition} | Maestro | {ours.row()} |\n| | stock | {theirs.row()} |", flush=True)


def by_maestro(recording: recordings.Recording, tally: Tally) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = Typist(Path(folder), "macguffin", recording.players, sound=chain.recogniser().sound)
        game.say(f"{recording.players[0]} directs; start scene; end scene; pens down")
        listener, session = chain.listener(game.table.language), game.table.session
        listener.expects = game.app.dialogue.expects
        listener.played(recording.played_between(0, HEAR_RATE // 10))
        opened, meant, decisions, cpu = session.state, [], [], 0.0
        starts = [int(each.start * HEAR_RATE) for each in recording.spoken[1:]]
        for turn, (start, end) in enumerate(pairwise([0, *starts, len(recording.heard)])):
            said = recording.spoken[turn].text
            for player in _already_declared(recording.players, said, in_turn=turn % _OUT_OF_TURN_EVERY > 0):
                game.say(f"{player}, space one")
            game.say(said)
            meant.append(session.state)
            game.say("undo")
            began = time.process_time()
            decisions += _decisions(game, listener, recording, start, end)
            cpu += time.process_time() - began
            while session.state != opened:
                game.say("undo")
        game.stand_up()
    tally.mark(recording, meant, decisions, cpu)


def _already_declared(players: Sequence[str], said: str, in_turn: bool) -> Sequence[str]:
    """Those who must have spoken for the speaker to be called, or for someone else to be."""
    seat = next((seat for seat, name in enumerate(players) if said.startswith(name)), None)
    if seat is None:
        return ()
    return players[:seat] if in_turn else players[: seat == 0]


def _decisions(
    game: Typist, listener: Listener, recording: recordings.Recording, start: int, end: int
) -> Iterator[Decision]:
    """Each state that the sound leads to, agreeing to any read-back."""
    for at in range(start, end, BLOCK):
        until = min(at + BLOCK, end)
        listener.moment = moment(game.app.dialogue)
        listener.played(recording.played_between(at + HEAR_RATE // 10, until + HEAR_RATE // 10))
        for heard in listener.feed(recording.heard[at:until]):
            before, reply = game.table.session.state, game.app.dialogue.hear(heard)
            if reply and reply.status == "asked":
                game.type("yes")
            if reply and game.table.session.state != before:
                yield Decision(listener.now, game.table.session.state, sure=reply.status == "done")
