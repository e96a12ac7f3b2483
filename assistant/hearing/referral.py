"""Chooses what goes on to the transcriber: only what was addressed to Maestro, and the grammar did not settle."""

from collections.abc import Mapping
from dataclasses import dataclass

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
from assistant.language.words import split
from audio.pcm import Samples
from audio.take import Take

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
    dictated: bool = False
    open_ended: bool = False

    @property
    def sentences(self) -> list[str]:
        """The grammar's best guesses, for the transcriber to weigh."""
        ranked = sorted(guess for guess in self.guesses.values() if guess.words)
        return [guess.words for guess in ranked[: tuning.GUESSES_WEIGHED]]

    def parse(self, transcript: str) -> Parse | None:
        """By the listed phrases alone."""
        return self.language.hear(split(transcript), typed=transcript)


def refer(utterance: Utterance, reading: Reading, opinion: Opinion, moment: Moment, held: bool) -> Referral | None:
    """If the button was `held`, all of the sound was addressed."""
    heard, take, words = opinion.heard, utterance.take, reading.span + reading.after
    command = heard.command if heard else None
    open_ended = bool(command and reading.parse and (reading.parse.free_words or moment.open_ended(command)))
    answer = bool(command and not reading.woken and utterance.expects(command))
    if not words or (heard and heard.sure and command and not open_ended and _is_for_us(heard, answer, moment)):
        return None
    if reading.woken and not held:
        if not (reading.words or reading.after) or not (heard or utterance.may_be_addressed(reading)):
            return None
    elif not (held or answer or _may_answer(reading, take, moment)):
        return None

    dictated = bool(reading.parse and reading.parse.dictates and (reading.after or not command))
    dictated |= moment.dictating and not answer
    whole = bool(command and command == reading.command) and not dictated and not open_ended
    start = 0.0 if held and not reading.woken else words[0].start - _LEAD_IN
    return Referral(
        take.samples(start, reading.span[-1].end + _TAIL if whole else None),
        utterance.language,
        take.threshold(start, max(take.level(word.start, word.end) for word in words[:3])),
        opinion.guesses,
        heard,
        wake_word=reading.woken,
        woken=reading.woken or held,
        addressed=held or not reading.woken or not Acoustics(reading, take).runs_in(tuning.COMMA),
        complete=held or whole,
        dictated=dictated,
        open_ended=open_ended,
    )


def _is_for_us(heard: Heard, answer: bool, moment: Moment) -> bool:
    """A listed phrase that answers nothing may be a mishearing of words that do."""
    return heard.woken or answer or (heard.standalone and not moment.dictating)


def _may_answer(reading: Reading, take: Take, moment: Moment) -> bool:
    """An answer stands apart from other talk, and is short unless words were invited."""
    words = reading.span + reading.after
    if not moment.wants_words or take.own_voice:
        return False
    cut_into = take.just_before > take.level(words[0].start, words[-1].end) - tuning.STILL_TALKING_DB
    return moment.dictating or (words[-1].end - words[0].start < tuning.LONGEST_ANSWER and not cut_into)
