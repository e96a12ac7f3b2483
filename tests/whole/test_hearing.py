"""Small seeded cases of each condition in bench/hearing, to catch a regression."""

from types import SimpleNamespace

import numpy as np
import pytest

from assistant.games.shelf import GAMES
from assistant.hearing.listener import BLOCK, Listener
from assistant.hearing.scribe import Scribe
from assistant.table import lobby
from assistant.table.grammar import game_language
from audio.pcm import HEAR_RATE, silence
from audio.transcriber import Transcript
from audio.vosk_recogniser import VoskRecogniser
from bench import commands, recordings, room, story, voices
from bench.scoring import Tally
from tests.rig import VOSK_MODEL

LANGUAGE = game_language(GAMES["macguffin"], ["Mickey", "Vera", "Otto"], "Maestro", {})[0]


@pytest.mark.parametrize(
    ("condition", "least"), [("quiet", 15), ("music", 14), ("own music", 13), ("second talker", 8)]
)
def test_commands(condition, least):
    tally = Tally()
    commands.by_maestro("macguffin", recordings.commands("tuning", 1, condition, 16, voices.FLITE), tally, timed=False)
    assert tally.right + tally.asked * (condition == "second talker") >= least
    assert tally.wrong <= (condition == "second talker")


@pytest.mark.parametrize("calling", [False, True])
def test_narration_is_not_acted_on(calling):
    tally = story.reactions(recordings.story("tuning", 0, 2 - calling, voices.FLITE), calling)
    assert tally["done"] == 0
    assert tally.total() - tally[story.CPU] <= 1 + calling


def said(*parts):
    """Lines to speak, and seconds of pause."""
    spoken = [voices.speak("rms", p) if isinstance(p, str) else silence(int(p * HEAR_RATE)) for p in (1, *parts, 4)]
    sound = room.reverberate(np.concatenate(spoken), 1) * 0.3
    return sound + room.hiss(len(sound), 1)


def hear(*parts, held=False):
    listener = Listener(VoskRecogniser(VOSK_MODEL), LANGUAGE)
    listener.hold(held, keep=False)
    heard = listener.feed(said(*parts)) + listener.hold(False, keep=True)
    return [(each.command, each.woken) for each in heard]


def test_a_declaration_with_a_pause_in_it_stays_one():
    whole = LANGUAGE.read("Vera, line five, asset, two flats on Otto")
    assert hear("Vera, line five,", 0.9, "asset,", 0.9, "two flats on Otto.") == [(whole, False)]


def test_an_answer_that_the_grammar_is_sure_of_needs_no_transcript_in_noise():
    line = "Vera, line five, asset, two flats on Otto"
    given = []
    transcriber = SimpleNamespace(transcribe=lambda sound, *how: given.append(sound) or [Transcript("")])
    listener = Listener(VoskRecogniser(VOSK_MODEL), LANGUAGE, scribe=Scribe(transcriber))
    listener.expects = lambda command: True
    sound = said(3, line)
    noise = np.random.default_rng(0).standard_normal(len(sound), np.float32) * sound.std() / 4
    assert [(each.command, each.sure) for each in listener.feed(sound + noise)] == [(LANGUAGE.read(line), True)]
    assert not any(sound.any() for sound in given)


@pytest.mark.parametrize("name", ["Otto", "Frank"])
def test_a_declaration_that_comes_seconds_after_its_name_is_asked_about_as_theirs(sit, name):
    game = sit("Mickey Otto Frank")
    game.say("Mickey directs; start scene; end scene; pens down")
    game.app.listener = Listener(VoskRecogniser(VOSK_MODEL), game.table.language)
    game.app.hear(said(f"{name},", 2.5, "line five."))
    assert (game.replies[-1].status, game.replies[-1].said) == ("asked", f"{name}, line five?")


def test_a_name_waits_for_its_declaration_and_a_city_for_its_staff():
    assert hear("Maestro, Otto,", 0.8, "line five.") == [(LANGUAGE.read("Otto, line five"), True)]
    assert hear("Maestro, next stop Lisbon,", 0.6, "staff three.") == [(LANGUAGE.read("Lisbon, staff three"), True)]


@pytest.mark.parametrize("line", ["Burn staccato.", "Start showdown."])
def test_the_bare_phrases_are_noticed_from_every_voice(line):
    sounds = [np.pad(room.from_a_seat(voices.speak(voice, line), 1), HEAR_RATE) for voice in voices.FLITE]
    sound = np.concatenate(sounds)
    heard = Listener(VoskRecogniser(VOSK_MODEL), LANGUAGE).feed(sound + room.hiss(len(sound), 1))
    assert [(each.command, each.standalone) for each in heard] == [(LANGUAGE.read(line), True)] * len(sounds)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("voice", voices.FLITE)
def test_the_first_words_of_an_evening_are_heard(game, voice):
    sound = np.pad(room.from_a_seat(voices.speak(voice, f"Let's play {game.title}."), 1), 2 * HEAR_RATE)
    listener = Listener(VoskRecogniser(VOSK_MODEL), lobby.language("Maestro"))
    assert [each.command for each in listener.feed(sound + room.hiss(len(sound), 1))] == [lobby.ChooseGame(game.name)]


def test_a_command_may_follow_narration_or_a_pause_after_the_wake_word():
    ending = [(LANGUAGE.read("end scene"), True)]
    assert hear("And she walks out into the rain.", 0.15, "Maestro, end scene.") == ending
    assert hear("Maestro,", 1.5, "end scene.") == ending


def test_an_answer_begun_over_the_question_is_never_taken_by_its_tail():
    answer = room.from_a_seat(voices.speak("rms", "Otto, line five, asset."), 1)
    for spoken_over in (0.2, 0.6, 1.3):
        listener = Listener(VoskRecogniser(VOSK_MODEL), LANGUAGE, beside_loudspeaker=True)
        sound, heard = np.pad(answer, (HEAR_RATE, 3 * HEAR_RATE)), []
        for at, block in enumerate(np.array_split(sound + room.hiss(len(sound), 1), len(sound) // BLOCK)):
            listener.played(silence(BLOCK), speaking=at * BLOCK / HEAR_RATE < 0.9 + spoken_over)
            heard += listener.feed(block)
        assert [each for each in heard if each.sure and each.command != LANGUAGE.read("Otto, line five, asset")] == []


def test_manners_are_heard_and_passed_over():
    pausing = [(LANGUAGE.read("pause the clock"), True)]
    assert hear("Maestro, could you pause the clock?") == hear("Maestro, pause the clock please.") == pausing


def test_the_wake_word_alone_and_its_sound_alikes_are_nothing():
    assert hear("Maestro.", 4, "Mister, stop the music.", 2, "The maestro stopped the music.") == []


def test_the_button_stands_in_for_the_wake_word():
    assert hear("What's the", 1, "score?", held=True) == [(LANGUAGE.read("what's the score"), True)]
