"""The second stage's timing and order, with a scripted transcriber, and its weighing of the two engines."""

from concurrent.futures import Future
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.games.shelf import GAMES
from assistant.hearing.confidence import Guessed
from assistant.hearing.referral import Referral
from assistant.hearing.scribe import Scribe
from assistant.hearing.second_stage import SecondStage
from assistant.hearing.verdict import verdict
from assistant.jobs import Worker
from assistant.language.heard import Heard
from assistant.language.meaning import understand
from assistant.table.grammar import game_language
from audio.beam_search import _loops
from audio.models import ModelError
from audio.pcm import HEAR_RATE, silence
from audio.transcriber import Leaning, Transcript

LANGUAGE = game_language(GAMES["macguffin"], ["Vera", "Otto"], "Maestro", {})[0]
EAR = SimpleNamespace(grammar=SimpleNamespace(wake=("maestro",), usual=frozenset()), loosely=lambda sound: ())
UNDO = Heard("undo", LANGUAGE.read("undo"))


def speech(seconds):
    return 0.1 * np.random.default_rng(0).standard_normal(round(seconds * 50) * 320, np.float32)


def referral(guesses=None, **changes):
    listed = {words and LANGUAGE.read(words): Guessed(behind, words or "") for words, behind in (guesses or {}).items()}
    plain = Referral(speech(1), LANGUAGE, -40.0, listed, None, True, True, True, False, False, False, False, False)
    return replace(plain, **changes)


class Script:
    """A transcriber that gives these texts in turn, and notes the seconds of each sound."""

    def __init__(self, *texts):
        self.texts, self.seconds = list(texts), []

    def transcribe(self, samples, leaning, breadth, give_up=bool):
        if not samples.any():
            return [Transcript("")]
        self.seconds.append(round(len(samples) / HEAR_RATE))
        if isinstance(text := self.texts.pop(0), Exception):
            raise text
        return [Transcript(each, behind) for behind, each in enumerate(text.split(" / "))]


class Slow(Worker):
    """Does nothing until it is told to."""

    def __init__(self):
        self.in_background, self.jobs = True, []

    def submit(self, job, *arguments):
        self.jobs.append((future := Future(), job, arguments))
        return future

    def work(self):
        while self.jobs:
            future, job, arguments = self.jobs.pop(0)
            future.set_result(job(*arguments))


def follow(stage, *parts):
    """Seconds of speech and of quiet, by turns. Gives each text that comes out, with the time."""
    sound = np.concatenate([silence(round(s * 50) * 320) if at % 2 else speech(s) for at, s in enumerate(parts)])
    texts = []
    for at in range(0, len(sound), 960):
        stage.follow(sound[at : at + 960])
        texts += [(heard.text, at / HEAR_RATE) for heard in stage.due()]
    return texts


def stage_with(transcriber, worker=None, **changes):
    stage = SecondStage(Scribe(transcriber, worker))
    stage.take(referral(**changes), EAR, ())
    return stage


def test_own_words_end_after_half_a_second_of_quiet():
    assert follow(stage_with(Script("who is ahead")), 1, 3) == [("who is ahead", pytest.approx(1.55, abs=0.1))]


def test_a_long_dictation_outlasts_its_pauses_and_is_transcribed_in_pieces():
    script = Script("a", "the answer is a key.", "b", "It opens a locker.", "Nobody knows which.")
    stage = stage_with(script, dictated=True)
    ((text, at),) = follow(stage, 3, 1.5, 4, 1.2, 2, 1, 6, 1.4, 3, 3)
    assert text == "the answer is a key. It opens a locker. Nobody knows which."
    assert at == pytest.approx(23.1 + 1.8, abs=0.1)
    assert max(script.seconds) <= 10


def test_a_long_dictation_is_not_lost_to_a_misheard_opening():
    script = Script("a", "taken note of a key. / take a note: a key.", "b", "It opens a locker.", "Nobody knows which.")
    ((text, _),) = follow(stage_with(script, dictated=True), 3, 1.5, 4, 1.2, 2, 1, 6, 1.4, 3, 3)
    assert text == "take a note: a key. It opens a locker. Nobody knows which."


@pytest.mark.parametrize("opening", ["the answer is", "put two more minutes on the"])
def test_words_that_cannot_be_the_end_are_given_longer(opening):
    assert [text for text, _ in follow(stage_with(Script(opening, "all of it")), 1, 1.7, 1, 4)] == ["all of it"]


def test_talk_that_only_runs_on_from_a_wake_word_is_dropped_unheard():
    script = Script()
    assert follow(stage := stage_with(script, addressed=False), 9, 2) == []
    assert (script.seconds, stage.busy) == ([], False)


def test_a_command_waits_its_turn_behind_a_slow_transcript():
    stage = stage_with(Script("take a note: rain"), worker := Slow(), complete=True)
    stage.settled(UNDO)
    assert (stage.due(), stage.owes_a_reply) == ([], True)
    worker.work()
    assert [heard.text for heard in stage.due()] == ["take a note: rain", "undo"]


def test_what_only_may_be_an_answer_holds_up_no_command():
    stage = stage_with(Script(), Slow(), complete=True, woken=False)
    stage.settled(UNDO)
    assert stage.due() == [UNDO]


def test_a_draft_begins_at_a_breath_and_is_skipped_if_the_speaker_goes_on():
    stage = stage_with(script := Script("the whole of it"), worker := Slow())
    follow(stage, 1, 0.36, 1, 0.36)
    worker.work()
    assert script.seconds == [4]
    assert follow(stage, 0, 1) == [("the whole of it", pytest.approx(0.15, abs=0.1))]


def test_when_the_model_fails_the_grammars_guess_stands_and_the_cause_is_given_once(caplog):
    stage = stage_with(Script(ModelError("It is damaged.")), complete=True, heard=UNDO)
    assert (stage.due(), stage.scribe) == ([UNDO], None)
    assert caplog.text.count("It is damaged.") == 1


@pytest.mark.parametrize(("seconds_a_second", "breadth"), [(0.1, 4), (0.7, 2), (2, 1)])
def test_effort_follows_the_measured_speed(seconds_a_second, breadth):
    ticks = iter(np.arange(20) * 3 * seconds_a_second)
    scribe = Scribe(Script(), worker := Slow(), ticks.__next__)
    scribe.transcribe(silence(3 * HEAR_RATE), Leaning(), Event())
    worker.work()
    assert (scribe.breadth, scribe.quick) == (breadth, breadth == 4)


@pytest.mark.parametrize(
    ("guesses", "transcripts", "meant", "sure"),
    [
        ({"vera wins": 0, "otto wins": 0.5}, {"Vera wins.": 0, "Otto wins.": 12}, "Vera wins", True),
        ({"vera wins": 0, "otto wins": 0.5}, {"Otto wins.": 0, "Vera wins.": 15}, "Otto wins", True),
        ({"vera wins": 0, "otto wins": 0.5}, {"Otto wins.": 0, "Vera wins.": 3}, "Otto wins", False),
        ({"vera wins": 0}, {"beer or wench": 0, "Vera wins": 8}, "Vera wins", True),
        ({None: 0}, {"she has the last laugh": 0, "undo": 9}, None, True),
    ],
)
def test_both_engines_have_a_say(guesses, transcripts, meant, sure):
    heard = verdict(referral(guesses), [*map(Transcript, transcripts, transcripts.values())], speech(2))
    assert (heard.command, heard.sure, heard.transcribed) == (meant and LANGUAGE.read(meant), sure, not meant)


@pytest.mark.parametrize(
    ("guesses", "text", "sure"),
    [
        ({"vera wins": 0}, "Vera wins.", True),
        ({None: 0, "vera wins": 3.5}, "Vera wins.", False),
        ({None: 0}, "Let's wrap this scene up.", False),
        ({None: 0}, "Tell me who is in the lead.", True),
    ],
)
def test_in_a_din_the_transcriber_alone_changes_nothing(guesses, text, sure):
    heard = understand(LANGUAGE, verdict(referral(guesses, in_a_din=True), [Transcript(text)], speech(2)))
    assert (heard.command is not None, heard.sure) == (True, sure)


def test_a_joined_on_command_is_not_lost_to_a_letter():
    transcripts = [Transcript("And paused the clock."), Transcript("And pause the clock.", 2.5)]
    heard = verdict(referral(afterthought=True), transcripts, speech(2))
    assert (heard.text, heard.sure) == ("pause the clock.", True)


@pytest.mark.parametrize("doubt", [{"addressed": False}, {"woken": False}])
def test_words_that_both_engines_agree_on_are_not_acted_on_if_they_may_be_story(doubt):
    assert not verdict(referral({"vera wins": 0}, **doubt), [Transcript("Vera wins.")], speech(2)).sure


@pytest.mark.parametrize(
    ("text", "passed_on"),
    [
        ("And pause the clock.", ("pause the clock.", True)),
        ("And then she pulls a gun.", ("she pulls a gun.", False)),
        ("She pulls a gun.", None),
    ],
)
def test_what_follows_a_command_counts_only_if_it_is_joined_on(text, passed_on):
    heard = verdict(referral(afterthought=True), [Transcript(text)], speech(2))
    assert (heard and (heard.text, heard.sure)) == passed_on


@pytest.mark.parametrize(
    ("words", "loops"),
    [("a flat flat flat flat a flat", True), ("on otto on otto on otto", True), ("no no no i said the key", False)],
)
def test_a_transcript_that_stutters_is_given_up(words, loops):
    assert _loops(words) is loops


@pytest.mark.parametrize(("guessed", "behind", "meant"), [(UNDO, 8, "undo"), (UNDO, 10, None), (None, 4, None)])
def test_a_clear_command_of_the_grammar_s_is_not_taken_down_as_a_dictation(guessed, behind, meant):
    invited = referral({"undo": 0, None: 1.5}, heard=guessed, dictated=True)
    heard = verdict(invited, [Transcript("And do."), Transcript("undo", behind)], speech(2))
    assert (heard.command, heard.text) == (meant and UNDO.command, meant or "And do.")


@pytest.mark.parametrize(("phrase", "text"), [("take a note", "take a note, rain."), ("undo", "undo the old curse.")])
def test_a_dictation_is_not_cut_down_to_the_phrase_that_it_opens_with(phrase, text):
    opened = referral({phrase: 0}, heard=Heard(phrase, LANGUAGE.read(phrase)), dictated=True)
    heard = verdict(opened, [Transcript(text), Transcript(phrase, 4)], speech(2))
    assert (heard.command, heard.text) == (None, text)
