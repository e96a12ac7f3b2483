"""Own words and dictation, through the real engines."""

import threading
import time

import numpy as np
import soundfile

from assistant.games.shelf import GAMES
from assistant.hearing.listener import BLOCK, Listener
from assistant.jobs import Worker
from assistant.table.grammar import game_language
from audio.dereverb import dry
from audio.pcm import HEAR_RATE, rms, silence
from audio.vosk_recogniser import VoskRecogniser
from bench import chain, room, voices
from bench.scoring import WordErrors
from tests.rig import VOSK_MODEL, complaint, json_lines, maestro

SEATS = ("--game", "macguffin", "--players", "Vera,Otto")


def said(*parts):
    """Lines to speak, and seconds of pause."""
    spoken = [voices.speak("rms", p) if isinstance(p, str) else silence(int(p * HEAR_RATE)) for p in (1, *parts, 3)]
    sound = room.reverberate(np.concatenate(spoken), 1) * 0.3
    return sound + room.hiss(len(sound), 1)


def play(tmp_path, *parts, env=None):
    soundfile.write(tmp_path / "said.wav", said(*parts), HEAR_RATE)
    return maestro("play", *SEATS, "--data", tmp_path, "--input", tmp_path / "said.wav", "--json", env=env)


def test_a_table_dictates_and_speaks_in_its_own_words(tmp_path):
    note = ("Maestro, take a note: the captain has the key,", 1.2, "and he will not give it back.")
    lines = ("Maestro, Vera directs.", 4, "Maestro, start scene.", 10, *note, 8)
    lines += (
        "Okay Maestro, could you tell me who is in the lead?",
        6,
        "Maestro, stop the music,",
        0.3,
        "and pause the clock.",
    )
    replies = [line for line in json_lines(play(tmp_path, 3, *lines)) if line["heard"]]
    assert [line["status"] for line in replies] == ["done"] * 6
    errors, state = WordErrors(), replies[-1]["state"]
    errors.mark("the captain has the key and he will not give it back", *state["notes"])
    assert errors.errors <= 1
    assert "Desire" in replies[3]["said"]
    assert (state["music"], state["clock"]["running"]) == (None, False)


def test_without_the_model_the_phrases_work_and_it_says_once_what_is_missing(tmp_path):
    notes = ("Maestro, the answer is a jade monkey.", 9) * 2
    run = play(tmp_path, 3, *notes, "Maestro, Vera directs.", env={"MAESTRO_MODELS": str(tmp_path / "models")})
    lines = json_lines(run)
    assert sum("Moonshine" in line["said"] for line in lines) == run.stderr.count("moonshine-base-ONNX/resolve") == 1
    assert lines[-1]["state"]["director"] == "Vera"


def test_words_that_mean_nothing_get_a_reply_unless_they_come_amid_the_story(sit):
    game = sit("Vera Otto")
    game.say("Vera directs; start scene")
    game.app.listener, already = chain.listener(game.table.language), len(game.replies)
    game.app.hear(said("And she walks out into the rain.", 1, "Maestro, he said, your table is ready.", 8))
    assert game.replies[already:] == []
    game.app.hear(said("Maestro, order me a pizza."))
    assert [reply.status for reply in game.replies[already:]] == ["unknown"]


def test_names_that_the_grammar_does_not_list_are_heard(sit):
    game = sit(None)
    game.say("MacGuffin")
    game.app.listener = chain.listener(game.table.language)
    game.app.hear(said("Darius, Marisol and Kenneth."))
    assert list(game.state["players"]) == ["Darius", "Marisol", "Kenneth"]


def test_the_button_takes_dictation_with_no_wake_word():
    listener = chain.listener(language := game_language(GAMES["macguffin"], ["Vera", "Otto"], "Maestro", {})[0])
    listener.hold(True, keep=False)
    (heard,) = listener.feed(said("The answer is", 2.5, "a silver key.")) + listener.hold(False, keep=True)
    assert heard.woken
    assert language.read(heard.text).text.lower().strip(" .") == "a silver key"
    assert len(heard.sound) > 4 * HEAR_RATE


def test_a_new_grammar_is_built_on_the_worker_while_the_last_one_listens():
    builders, may_build = [], threading.Event()

    class Watched(VoskRecogniser):
        def use(self, grammar):
            builders.append(threading.current_thread())
            assert len(builders) == 1 or may_build.wait(300)
            super().use(grammar)

    first, second = (game_language(GAMES["muse"], [name, "Ben"], "Maestro", {})[0] for name in ("Ana", "Cleo"))
    listener = Listener(Watched(VOSK_MODEL), first, worker=(worker := Worker(in_background=True, niceness=0)))
    listener.use(second)
    assert [each.command for each in listener.feed(said("Maestro, Ana narrates."))] == [first.read("Ana narrates")]
    may_build.set()
    worker.submit(time.sleep, 0).result(300)
    listener.feed(silence(BLOCK))
    assert [each.command for each in listener.feed(said("Maestro, Cleo narrates."))] == [second.read("Cleo narrates")]
    assert builders[1] is not threading.current_thread()


def test_a_wake_word_that_the_model_lacks_is_refused_at_the_start_even_with_no_microphone(tmp_path):
    (tmp_path / "settings.toml").write_text('wake_word = "Zorblax"\n[phones]\nserve = false')
    assert "does not know 'zorblax'" in complaint(maestro("play", *SEATS, "--data", tmp_path))


def test_a_rooms_ring_is_taken_out_and_dry_speech_is_left_alone():
    speech = voices.speak("rms", "Maestro, take a note: the captain has the key,")
    wet, ring = room.reverberate(speech, 1), slice(len(speech), len(speech) + HEAR_RATE // 5)
    assert rms(dry(wet)[ring]) < 0.8 * rms(wet[ring])
    assert rms(dry(speech) - speech) < 0.25 * rms(speech)
