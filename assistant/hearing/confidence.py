"""Judges whether a command was meant, and heard right."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.games.commands import Answer, Name
from assistant.hearing import tuning
from assistant.hearing.acoustics import Acoustics
from assistant.hearing.spotting import Reading, read
from assistant.language.heard import Heard
from assistant.language.language import Language
from assistant.language.phrase import Command
from audio.recogniser import UNKNOWN, Guess
from audio.take import Take

_OF_A_PERSON = frozenset({"the", "a", "an", "our", "your", "this", "that", "every", "some", "old", "real", "say"})


class Guessed(NamedTuple):
    """One meaning among the recogniser's guesses."""

    behind: float
    words: str = ""


class Utterance:
    """A finished utterance: the recogniser's guesses at it, and its sound."""

    def __init__(self, guesses: Sequence[Guess], language: Language, take: Take, expects: Callable[[Command], bool]):
        self.take, self.language, self.expects = take, language, expects

        def surprise(reading: Reading) -> float:
            if reading.command and not reading.after and expects(reading.command):
                return 0.0 if reading.woken or not reading.span or reading.span[0].story else -tuning.EXPECTED
            if reading.words and not reading.command and not reading.after:
                return tuning.BROKEN_OFF
            # "Why" is easily taken for "one", and a lone name or number means nothing unasked.
            return tuning.ODD if isinstance(reading.command, Answer) else 0.0

        heard = [(guess.behind, read(guess.words, language)) for guess in guesses]
        self.openings = [readings[-1] for behind, readings in heard if behind < tuning.DISTINCT_BY]
        """What it may have been, however odd as it stands: a lone name may be about to go on."""
        weighed = [(behind + surprise(readings[-1]), readings) for behind, readings in heard]
        weighed.sort(key=lambda each: each[0])
        self._guesses = [(behind - weighed[0][0], readings) for behind, readings in weighed]
        self.readings = self._guesses[0][1]

    @property
    def last(self) -> Reading:
        return self.readings[-1]

    @property
    def lone_name(self) -> Reading | None:
        """A player's name and no more, if it may have been that. Many names are story words too, and lose to them."""
        return next((r for r in self.openings if isinstance(r.command, Name) and not (r.woken or r.after)), None)

    def close_rivals(self) -> list[Reading]:
        return [readings[-1] for behind, readings in self._guesses if behind < tuning.WORTH_ASKING]

    def judge(self, reading: Reading, again: "Utterance | None" = None) -> Heard | None:
        """None for story. `again` is another hearing of the same words, which has an equal say."""
        if not reading.span:
            return None
        spoken = Acoustics(reading, self.take)
        trailing = [] if self._echoes_its_end(reading) else spoken.same_voice(reading.after)
        gaps = spoken.same_voice([word for word in reading.span if word.story])
        runs_on = bool(trailing) and trailing[0].start - reading.span[-1].end < tuning.COMMA
        whole = reading.command is not None and not runs_on
        if not reading.woken and (not whole or trailing or spoken.trails_off or reading.span[0] in gaps):
            return None
        if (spoken.runs_in(tuning.COMMA) and self._spoken_of(reading)) or (spoken.runs_in() and (not whole or gaps)):
            return None
        if not whole:
            return self._misheard(reading)
        lead = (self._lead(reading) + (again or self)._lead(reading)) / 2
        sure = lead >= _margin(spoken) and not gaps and not trailing
        if spoken.runs_in() and (not sure or isinstance(reading.command, Answer)):
            return None  # in the flow of a story, a doubt is not worth a question
        if spoken.cut_into:
            return _heard(reading, sure=False)
        heard = _heard(reading, sure and not spoken.straddles_sentences, distinct=not self._like_story())
        return replace(heard, rivals=self._other_meanings(reading))

    def close_call(self, reading: Reading) -> bool:
        """Whether a command in noise won so narrowly that it is worth hearing again."""
        noisy = Acoustics(reading, self.take).above_room < tuning.NOISY_DB
        return noisy and reading.command is not None and self._lead(reading) < tuning.CLEAR_BY

    def may_be_addressed(self, reading: Reading) -> bool:
        """Whether the wake word was said to the assistant, as far as its sound and its place can tell."""
        spoken = Acoustics(reading, self.take)
        spoken_of = spoken.runs_in(tuning.COMMA) and self._spoken_of(reading)
        return not spoken_of and not spoken.straddles_sentences and all(rival.woken for rival in self.close_rivals())

    def guesses(self, woken: bool) -> dict[Command | None, Guessed]:
        """By their meanings. None stands for anything that is no listed phrase."""
        found = []
        for behind, (*_, rival) in self._guesses:
            listed = rival.command and rival.woken == woken and UNKNOWN not in rival.words
            runs_on = bool(listed) and Acoustics(rival, self.take).runs_on
            if listed:
                found.append(
                    (rival.command, Guessed(behind + (tuning.RUNS_ON if runs_on else 0), " ".join(rival.words)))
                )
            if runs_on or not listed:
                found.append((None, Guessed(behind)))
        return dict(sorted(found, key=lambda each: -each[1].behind))

    def _other_meanings(self, reading: Reading) -> tuple[Command, ...]:
        meanings = (rivals[-1].command for behind, rivals in self._guesses if behind < tuning.CLEAR_BY)
        return tuple(meaning for meaning in meanings if meaning and meaning != reading.command)

    def _like_story(self) -> bool:
        """Whether a close guess is no command, or a closer one runs on into more words."""
        return any(
            behind < (tuning.SURE_BY if rivals[-1].command else tuning.DISTINCT_BY)
            for behind, rivals in self._guesses
            if rivals[-1].after or not rivals[-1].command
        )

    def _misheard(self, reading: Reading) -> Heard | None:
        """The wake word was followed by no command as it stands, but a close guess may have one."""
        rivals = (r for r in self.close_rivals() if r.woken and r.command and not r.after)
        rival = next(rivals, None) if len(reading.after) <= tuning.MISHEARD_WORDS else None
        if rival and reading is self.last:
            return _heard(rival, sure=False)
        return _heard(reading, sure=False) if reading.command is None and (reading.words or reading.after) else None

    def _lead(self, reading: Reading) -> float:
        """By how much the reading's meaning beats any other."""
        return min(
            (
                behind
                for behind, rivals in self._guesses
                if not any((rival.command, rival.woken) == (reading.command, reading.woken) for rival in rivals)
            ),
            default=math.inf,
        )

    def _spoken_of(self, reading: Reading) -> bool:
        """As in "the maestro stopped the music"."""
        in_every_guess = all(rival.before for rival in self.close_rivals() if rival.woken)
        return in_every_guess and reading.before[-1].text in _OF_A_PERSON

    def _echoes_its_end(self, reading: Reading) -> bool:
        """As "line two you": the room's ring after a long command, taken for one more word by only some guesses."""
        clean = any(rival.command == reading.command and not rival.after for rival in self.close_rivals())
        return clean and reading.woken and len(reading.after) == 1 and len(reading.words) > 2


def _margin(spoken: Acoustics) -> float:
    if spoken.talked_over or spoken.over_own_voice or spoken.runs_in() or spoken.above_background < tuning.DIN_DB:
        return tuning.SURE_IN_A_DIN_BY
    if spoken.above_room < tuning.DIN_DB:
        return tuning.SURE_OVER_OWN_MUSIC_BY
    return tuning.SURE_IN_NOISE_BY if spoken.above_background < tuning.NOISY_DB else tuning.SURE_BY


def _heard(reading: Reading, sure: bool, distinct: bool = False) -> Heard:
    words = reading.words if reading.command else (*reading.words, *(word.text for word in reading.after))
    text = " ".join("..." if word == UNKNOWN else word for word in words)
    return Heard(
        text, reading.command, reading.woken, bool(distinct and reading.parse and reading.parse.standalone), sure
    )
