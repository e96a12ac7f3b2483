"""Has the recogniser listen again to a command that it was not sure of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from statistics import mean

from assistant.hearing import tuning
from assistant.hearing.acoustics import Acoustics
from assistant.hearing.confidence import Guessed, Utterance
from assistant.hearing.spotting import Reading
from assistant.language.heard import Heard
from assistant.language.phrase import Command
from audio.recogniser import Recogniser
from audio.take import Take

Finish = Callable[[Take], Utterance]
"""Ends the utterance that the recogniser has been fed."""


@dataclass(frozen=True)
class Opinion:
    """The grammar's last word on a reading."""

    heard: Heard | None
    """None for story."""
    guesses: Mapping[Command | None, Guessed]


def opinion(utterance: Utterance, reading: Reading, recogniser: Recogniser, finish: Finish) -> Opinion:
    heard, take, guesses = utterance.judge(reading), utterance.take, utterance.guesses(reading.woken)
    if reading.woken and (reading.words or reading.after) and Acoustics(reading, take).talked_over:
        again = _in_the_foreground(reading, take, recogniser, finish)
        heard = _agreed(reading, heard, again.judge(again.last))
    elif reading.woken and heard and utterance.close_call(reading):
        again = _attuned(reading, take, recogniser, finish)
        heard = utterance.judge(reading, again)
    else:
        return Opinion(heard, guesses)
    return Opinion(heard, _averaged(guesses, again.guesses(woken=True)))


def _averaged(*hearings: Mapping[Command | None, Guessed]) -> dict[Command | None, Guessed]:
    missing = Guessed(tuning.NOT_GUESSED)
    return {
        meaning: Guessed(mean(min(each.get(meaning, missing).behind, missing.behind) for each in hearings), words)
        for hearing in reversed(hearings)
        for meaning, (_, words) in hearing.items()
    }


def _in_the_foreground(reading: Reading, take: Take, recogniser: Recogniser, finish: Finish) -> Utterance:
    """With the other voice turned down between the speaker's words."""
    again = Take()
    start, end = reading.span[0].start - 0.2, (reading.span + reading.after)[-1].end + 0.3
    again.add(take.foreground(start, end, Acoustics(reading, take).loudness))
    recogniser.feed(again.samples())
    return finish(again)


def _agreed(reading: Reading, first: Heard | None, second: Heard | None) -> Heard | None:
    if not second or not second.woken or not second.command:
        return first and replace(first, sure=False)
    # Over other talk a pause is hard to tell from an end, so what could have gone on is always in doubt.
    whole = bool(reading.parse and not reading.parse.may_continue)
    agreed = bool(first and first.sure and second.sure and first.command == second.command)
    return replace(second, sure=whole and agreed)


def _attuned(reading: Reading, take: Take, recogniser: Recogniser, finish: Finish) -> Utterance:
    """With the recogniser attuned to this voice in this noise, as at an utterance's start it cannot be."""
    start = max(0.0, reading.span[0].start - 0.3)
    again = take.sequel(start)
    again.add(take.samples(start, (reading.span + reading.after)[-1].end + 0.4))
    recogniser.attune(again.samples())
    recogniser.feed(again.samples())
    return finish(again)
