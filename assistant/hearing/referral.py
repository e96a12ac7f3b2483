"""Chooses what goes on to the transcriber: only what was addressed to Maestro, and the grammar did not settle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.hearing import tuning
from assistant.hearing.acoustics import Acoustics
from assistant.hearing.confidence import Guessed, Utterance
from assistant.hearing.moment import Moment
from assistant.hearing.rehearing import Opinion
from assistant.hearing.spotting import Reading
from assistant.language.graph import Parse
from assistant.language.heard import Heard
from assistant.language.language import Language
from assistant.language.phrase import Command
from audio.pcm import Samples
from audio.recogniser import Word

_LEAD_IN = 0.15
_TAIL = 0.25


@dataclass(frozen=True)
class Referral:
    """The sound so far, and what the grammar made of it."""

    sound: Samples
    language: Language
    threshold: float
    """The level above which the speaker is still talking."""
    guesses: Mapping[Command | None, Guessed]
    heard: Heard | None
    """What the table gets if the transcriber fails."""
    wake_word: bool
    """Whether the sound opens with it."""
    woken: bool
    addressed: bool
    """Surely, and not only perhaps."""
    complete: bool
    """Whether the speaker is known to have finished."""
    noisy: bool
    dictated: bool
    open_ended: bool
    """Whether it has a place for any word, where the grammar's guess is only a hint."""
    afterthought: bool
    """Whether it came straight after a command, and is addressed only if it is joined on to that."""
    amid_talk: bool = False
    in_a_din: bool = False
    """Whether a request has other talk or music so close under it that one engine's word is not enough."""

    @property
    def sentences(self) -> list[str]:
        """The grammar's best guesses, for the transcriber to weigh."""
        ranked = sorted(guess for guess in self.guesses.values() if guess.words)
        return [guess.words for guess in ranked[: tuning.GUESSES_WEIGHED]]

    def parse(self, transcript: str) -> Parse | None:
        """By the listed phrases alone."""
        return self.language.parse(transcript)


@dataclass(frozen=True)
class Case:
    """A reading on which the grammar has given its opinion, and the circumstances."""

    utterance: Utterance
    reading: Reading
    opinion: Opinion
    moment: Moment
    held: bool
    """Whether the button was, so that all of the sound was addressed."""
    follows_on: bool
    """Whether the voice that has just given a command went on with this."""
    thorough: bool
    """Whether the machine is quick enough to check even what the grammar is sure of."""

    def referral(self) -> Referral | None:
        reading, take, heard = self.reading, self.utterance.take, self.opinion.heard
        if not self._words or self._settled or not self._for_us:
            return None
        whole = self._whole
        start = 0.0 if self.held and not reading.woken else self._words[0].start - _LEAD_IN
        afterthought = self.follows_on and not (reading.woken or self.held or self._answers or self._may_answer)
        return Referral(
            take.samples(start, reading.span[-1].end + _TAIL if whole else None),
            self.utterance.language,
            take.threshold(start, max(take.level(word.start, word.end) for word in self._words[:3])),
            self.opinion.guesses,
            heard,
            wake_word=reading.woken,
            woken=reading.woken or self.held or afterthought,
            addressed=self.held or not (afterthought or self._in_other_talk),
            complete=self.held or whole,
            noisy=bool(reading.span) and self._spoken.above_room < tuning.NOISY_DB,
            dictated=self._dictated,
            open_ended=self._open_ended,
            afterthought=afterthought,
            in_a_din=reading.woken and not self._dictated and self._spoken.above_background < tuning.NOISY_DB,
        )

    @property
    def _words(self) -> Sequence[Word]:
        return self.reading.span + self.reading.after

    @property
    def _command(self) -> Command | None:
        return self.opinion.heard.command if self.opinion.heard else None

    @cached_property
    def _spoken(self) -> Acoustics:
        return Acoustics(self.reading, self.utterance.take)

    @property
    def _settled(self) -> bool:
        heard = self.opinion.heard
        if not (heard and heard.sure and heard.command) or self._open_ended:
            return False
        if not heard.woken:
            # A listed phrase that answers nothing may be a mishearing of words that do.
            return self._answers or (heard.standalone and not self.moment.dictating)
        if self._may_be_bent:
            return False
        long = len(self.reading.words) >= tuning.A_LONG_COMMAND
        return not (long and self.thorough and self._spoken.above_room < tuning.NOISY_DB)

    @property
    def _may_be_bent(self) -> bool:
        """Whether it may be the speaker's own words, which the grammar has bent into a phrase like them."""
        unlisted = self.opinion.guesses.get(None)
        mannered = not ((bare := self.utterance.language.graph.parse(self.reading.words)) and bare.value)
        close = unlisted is not None and unlisted.behind < tuning.BENT_WITHIN
        return self.reading.woken and (close or mannered or self._spoken.trails_off)

    @property
    def _for_us(self) -> bool:
        reading = self.reading
        if self.held:
            return True
        if reading.woken:
            said = bool(reading.words or reading.after)
            return said and (self.opinion.heard is not None or self.utterance.may_be_addressed(reading))
        return self.follows_on or (not self.utterance.take.own_voice and (self._answers or self._may_answer))

    @property
    def _in_other_talk(self) -> bool:
        if not self.reading.span:
            return False
        spoken = self._spoken
        return spoken.runs_in(tuning.COMMA) if self.reading.woken else spoken.cut_into

    @property
    def _answers(self) -> bool:
        return bool(self._command and not self.reading.woken and self.utterance.expects(self._command))

    @property
    def _may_answer(self) -> bool:
        """An answer stands apart from other talk, and is short unless words were invited."""
        take, start, end = self.utterance.take, self._words[0].start, self._words[-1].end
        cut_into = take.just_before > take.level(start, end) - tuning.OWN_TALK_DB
        apart = end - start < tuning.LONGEST_ANSWER and not cut_into
        return self.moment.wants_words and (self.moment.dictating or apart)

    @property
    def _open_ended(self) -> bool:
        parse = self.reading.parse
        return bool(self._command and ((parse and parse.free_words) or self.moment.open_ended(self._command)))

    @property
    def _dictated(self) -> bool:
        parse = self.reading.parse
        opened = bool(parse and parse.dictates and (self.reading.after or not self._command))
        return opened or (self.moment.dictating and not self._answers)

    @property
    def _whole(self) -> bool:
        """Whether the grammar has heard it to its end."""
        if not self._command or self._command != self.reading.command or self._dictated or self._open_ended:
            return False
        # In a quiet room any sound that follows is the speaker's, and to wait for its end costs nothing.
        return not self._spoken.runs_on and self._spoken.above_background < tuning.NOISY_DB
