"""Lines are values, and their words are chosen last."""

import pytest

from assistant.language.speech import Phrasebook, PlainWording, Reply, Wording

BOOK = """
thing = "MacGuffin"
found = "{who} has the {thing}."
drew = "{cards:card} and {marks:staccato/staccati} for {names:or}."
noted = "Noted: {text}. Go on."
next = ["Next.", "Onward.", "Moving on."]
toll = "Pay."
first.toll = "Pay with your top note."
genre.fantasy.thing = "relic"
"""


@pytest.fixture
def say(tmp_path):
    (tmp_path / "lines.toml").write_text(BOOK)
    return Phrasebook(tmp_path)


def test_facts_are_put_into_words(say):
    assert say("drew", cards=1, marks=21, names=["Ana", "Ben"]) == "One card and twenty-one staccati for Ana or Ben."


def test_dictated_words_stay_text(say):
    assert say("noted", text="{thing} {0!r} who?") == "Noted: {thing} {0!r} who? Go on."


def test_a_genre_changes_its_own_words_and_never_a_players(say):
    reply = Reply(say("noted", text=say("found", who="MacGuffin")))
    assert PlainWording("fantasy").say(reply) == "Noted: MacGuffin has the relic. Go on."


def test_every_variant_is_used_before_one_repeats_and_a_seed_gives_the_same_order(say):
    def evening(seed):
        wording = Wording(seed=seed)
        return tuple(wording.say(say("next")) for _ in range(3))

    assert sorted(evening(1)) == ["Moving on.", "Next.", "Onward."]
    assert evening(1) == evening(1)
    assert len({evening(seed) for seed in range(20)}) > 1


def test_a_thing_is_explained_the_first_time_and_a_peek_does_not_count(say):
    wording = Wording()
    words = [wording.peek(say("toll")), wording.say(say("toll")), wording.say(say("toll"))]
    assert words == ["Pay with your top note.", "Pay with your top note.", "Pay."]


def test_an_aside_goes_before_the_prompt():
    assert Reply(Reply("Vera, ten.", prompt="Otto?"), "", "A lesson.") == "Vera, ten. A lesson. Otto?"
