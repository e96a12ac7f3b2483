"""How far a guess must lead before it is acted on."""

import numpy as np
import pytest

from assistant.games.shelf import GAMES
from assistant.hearing.confidence import Utterance
from assistant.table.grammar import game_language
from audio.pcm import HEAR_RATE
from audio.recogniser import Guess, Word
from audio.take import Take

LANGUAGE = game_language(GAMES["macguffin"], ["Vera", "Otto"], "Maestro", {})[0]


def hearing(winner, rival, lead, above_noise=15, own_voice=False):
    take = Take()
    take.own_voice = own_voice
    take.add(np.random.default_rng(0).standard_normal(2 * HEAR_RATE, np.float32))
    take.background = take.room = take.level(0, 2) - above_noise
    guesses = [
        Guess(
            tuple(Word(word, False, at / 2, at / 2 + 0.5) for at, word in enumerate(["maestro", name, "wins"])), behind
        )
        for name, behind in ((winner, 0), (rival, lead))
    ]
    return Utterance(guesses, LANGUAGE, take, lambda command: False)


@pytest.mark.parametrize(("lead", "above_noise", "close"), [(1, 15, True), (6, 15, False), (1, 35, False)])
def test_only_a_close_call_in_noise_is_heard_again(lead, above_noise, close):
    first = hearing("vera", "otto", lead, above_noise)
    assert first.close_call(first.last) is close


@pytest.mark.parametrize(
    ("lead", "second", "sure"),
    [
        (1.2, ("vera", "otto", 3), True),
        (0.6, ("vera", "otto", 1.7), False),
        (2, ("otto", "vera", 5), False),
    ],
)
def test_two_hearings_have_an_equal_say(lead, second, sure):
    first = hearing("vera", "otto", lead)
    heard = first.judge(first.last, again=hearing(*second))
    assert (heard.command, heard.sure) == (LANGUAGE.read("Vera wins"), sure)


@pytest.mark.parametrize(("lead", "own_voice", "sure"), [(2, False, True), (2, True, False), (4, True, True)])
def test_an_interruption_needs_a_wider_lead(lead, own_voice, sure):
    utterance = hearing("vera", "otto", lead, above_noise=35, own_voice=own_voice)
    assert utterance.judge(utterance.last).sure is sure


@pytest.mark.parametrize(("above_noise", "answer"), [(35, False), (12, True)])
def test_softer_words_after_an_answer_are_its_own_sentence_unless_others_are_talking(above_noise, answer):
    sound = np.random.default_rng(0).standard_normal(3 * HEAR_RATE, np.float32)
    sound[int(1.5 * HEAR_RATE) :] /= 4
    take = Take()
    take.add(sound)
    take.background = take.room = take.level(0, 1) - above_noise
    said = ["vera", "space", "four", "him", "in", "town"]
    words = tuple(Word(word, at > 2, at / 2, at / 2 + 0.45) for at, word in enumerate(said))
    utterance = Utterance([Guess(words, 0)], LANGUAGE, take, lambda command: True)
    assert bool(utterance.judge(utterance.last)) is answer
