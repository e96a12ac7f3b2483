"""Finds the commands in a recogniser's words, and judges whether they were meant and heard right."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from assistant.commands import Answer
from assistant.dialogue import Heard
from assistant.language.graph import Parse
from assistant.language.language import Language
from assistant.language.phrase import Command
from audio.recogniser import UNKNOWN, Guess, Word
from audio.take import Take

# Log ratios between guesses, chosen on the tuning half of bench/hearing.
_SURE_BY = 1.0
_SURE_IN_NOISE_BY = 1.5
_SURE_OVER_OWN_MUSIC_BY = 2.0
_SURE_IN_A_DIN_BY = 3.0
_DISTINCT_BY = 2.0
_WORTH_ASKING = 3.0
_ODD = 4.0
_BROKEN_OFF = 2.0
_EXPECTED = 2.5

_ANOTHER_VOICE_DB = 6.0
_OWN_DB = 4.0
_STILL_TALKING_DB = 10.0
_NOISY_DB = 22.0
_DIN_DB = 11.0
_MISHEARD_WORDS = 3
"""A longer run of story words is a sentence, not a command that was misheard."""
_RUNS_ON = 0.25
_FULL_STOP = 0.45
_OF_A_PERSON = frozenset({"the", "a", "an", "our", "your", "this", "that", "every", "some", "old", "real", "say"})


@dataclass(frozen=True)
class Reading:
    """One wake word with what follows it, or an utterance's opening if no wake word comes first."""

    woken: bool = False
    words: tuple[str, ...] = ()
    parse: Parse | None = None
    before: tuple[Word, ...] = ()
    span: tuple[Word, ...] = ()
    """From the wake word, if any, to the command's last word."""
    after: tuple[Word, ...] = ()

    @property
    def command(self) -> Command | None:
        return self.parse.value if self.parse else None


def read(words: Sequence[Word], language: Language) -> list[Reading]:
    size = len(language.wake)
    spoken = [None if word.story else word.text for word in words]
    wakes = [at for at in range(len(words)) if tuple(spoken[at : at + size]) == language.wake]
    readings = []
    for first, end in pairwise([*(wakes or [0]), len(words)]):
        # Command words that come after story without a wake word follow one of its sound-alikes, and are story too.
        told = next((at for at in range(first, end) if words[at].story and words[at].text != UNKNOWN), end)
        last = max((at + 1 for at in range(first, told) if spoken[at]), default=first)
        said = tuple(filter(None, spoken[first + size * bool(wakes) : last]))
        parts = tuple(words[:first]), tuple(words[first:last]), tuple(words[last:end])
        readings.append(Reading(bool(wakes), said, language.hear(said), *parts))
    return readings


class Utterance:
    """A finished utterance: the recogniser's guesses at it, and its sound."""

    def __init__(self, guesses: Sequence[Guess], language: Language, take: Take, expects: Callable[[Command], bool]):
        self._take = take

        def surprise(reading: Reading) -> float:
            if reading.command and not reading.after and expects(reading.command):
                return 0.0 if reading.woken or not reading.span or reading.span[0].story else -_EXPECTED
            if reading.words and not reading.command and not reading.after:
                return _BROKEN_OFF
            # "Why" is easily taken for "one", and a lone name or number means nothing unasked.
            return _ODD * isinstance(reading.command, Answer)

        heard = [(guess.behind, read(guess.words, language)) for guess in guesses]
        self.openings = [readings[-1] for behind, readings in heard if behind < _DISTINCT_BY]
        """What it may have been, however odd as it stands: a lone name may be about to go on."""
        weighed = [(behind + surprise(readings[-1]), readings) for behind, readings in heard]
        weighed.sort(key=lambda each: each[0])
        self._guesses = [(behind - weighed[0][0], readings) for behind, readings in weighed]
        self.readings = self._guesses[0][1]

    @property
    def last(self) -> Reading:
        return self.readings[-1]

    def close_rivals(self) -> list[Reading]:
        return [readings[-1] for behind, readings in self._guesses if behind < _WORTH_ASKING]

    def loudness(self, reading: Reading) -> float:
        return self._take.level(reading.span[0].start, reading.span[0].end)

    def talked_over(self, reading: Reading) -> bool:
        """Whether a quieter voice runs through the command or straight on from it."""
        if not reading.span or self._follows_own_talk(reading):
            return False
        speech, end = self.loudness(reading), reading.span[-1].end
        near = [*reading.before[-4:], *reading.span, *(word for word in reading.after if word.start < end + 1)]
        others = [word for word in near if word.story and word.text != UNKNOWN]
        quieter = len(others) - len(self._same_voice(reading, others))
        return quieter > len(others) / 2 and _ANOTHER_VOICE_DB < speech - self._take.background < _NOISY_DB

    def judge(self, reading: Reading) -> Heard | None:
        """None for story."""
        if not reading.span:
            return None
        trailing = [] if self._echoes_its_end(reading) else self._same_voice(reading, reading.after)
        gaps = self._same_voice(reading, [word for word in reading.span if word.story])
        runs_on = bool(trailing) and trailing[0].start - reading.span[-1].end < _RUNS_ON
        whole = reading.command is not None and not runs_on
        if not reading.woken and (not whole or trailing or reading.span[0] in gaps):
            return None
        if self._spoken_of(reading) or (self._runs_in(reading) and (not whole or gaps)):
            return None
        if not whole:
            return self._misheard(reading)
        lead = self._lead(reading)
        sure = lead >= self._margin(reading) and not gaps and not trailing
        if self._runs_in(reading) and (not sure or isinstance(reading.command, Answer)):
            return None  # in the flow of a story, a doubt is not worth a question
        if self._cut_into(reading):
            return _heard(reading, sure=False)
        return _heard(reading, sure and not self._spoken_to(reading), distinct=not self._like_story())

    def _cut_into(self, reading: Reading) -> bool:
        """Whether it may be only the tail of something, such as an answer that was begun over the question."""
        talking = self._take.just_before > self.loudness(reading) - _STILL_TALKING_DB
        return talking and not reading.woken and reading.span[0].start < _FULL_STOP

    def _like_story(self) -> bool:
        """Whether a close guess is no command, or a closer one runs on into more words."""
        return any(
            behind < (_SURE_BY * bool(rivals[-1].after) if rivals[-1].command else _DISTINCT_BY)
            for behind, rivals in self._guesses
        )

    def _misheard(self, reading: Reading) -> Heard | None:
        """The wake word was followed by no command as it stands, but a close guess may have one."""
        rivals = (r for r in self.close_rivals() if r.woken and r.command and not r.after)
        rival = next(rivals, None) if len(reading.after) <= _MISHEARD_WORDS else None
        if rival and reading is self.last:
            return _heard(rival, sure=False)
        return _heard(reading, sure=False) if reading.command is None and (reading.words or reading.after) else None

    def _margin(self, reading: Reading) -> float:
        speech = self.loudness(reading)
        if self.talked_over(reading) or self._runs_in(reading) or speech - self._take.background < _DIN_DB:
            return _SURE_IN_A_DIN_BY
        if speech - self._take.room < _DIN_DB:
            return _SURE_OVER_OWN_MUSIC_BY
        return _SURE_IN_NOISE_BY if speech - self._take.background < _NOISY_DB else _SURE_BY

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

    def _same_voice(self, reading: Reading, words: Sequence[Word]) -> list[Word]:
        least = self.loudness(reading) - _ANOTHER_VOICE_DB
        return [word for word in words if self._take.level(word.start, word.end) >= least]

    def _runs_in(self, reading: Reading, pause: float = 0.1) -> bool:
        """Whether the speaker's own story leads into it with no pause."""
        joined = bool(reading.before) and reading.span[0].start - reading.before[-1].end < pause
        return joined and not self.talked_over(reading)

    def _follows_own_talk(self, reading: Reading) -> bool:
        start = reading.span[0].start
        return bool(reading.before) and self._take.level(start - 0.7, start - 0.1) > self.loudness(reading) - _OWN_DB

    def _spoken_to(self, reading: Reading) -> bool:
        """As in "that's your problem, maestro. Guns down": the wake word ends one sentence, and another begins."""
        pause = max((after.start - word.end for word, after in pairwise(reading.span[:2])), default=0.0)
        return reading.woken and pause > _FULL_STOP and self._runs_in(reading, _RUNS_ON)

    def _spoken_of(self, reading: Reading) -> bool:
        """As in "the maestro stopped the music"."""
        in_every_guess = all(rival.before for rival in self.close_rivals() if rival.woken)
        return in_every_guess and self._runs_in(reading, _RUNS_ON) and reading.before[-1].text in _OF_A_PERSON

    def _echoes_its_end(self, reading: Reading) -> bool:
        """As "line two you": the room's ring after a long command, taken for one more word by only some guesses."""
        clean = any(rival.command == reading.command and not rival.after for rival in self.close_rivals())
        return clean and reading.woken and len(reading.after) == 1 and len(reading.words) > 2


def _heard(reading: Reading, sure: bool, distinct: bool = False) -> Heard:
    words = reading.words if reading.command else (*reading.words, *(word.text for word in reading.after))
    text = " ".join("..." if word == UNKNOWN else word for word in words)
    return Heard(
        text, reading.command, reading.woken, bool(distinct and reading.parse and reading.parse.standalone), sure
    )
