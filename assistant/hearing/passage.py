"""Speech that the transcriber is to hear. It grows until the speaker has finished, and is transcribed meanwhile."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from threading import Event

from assistant.hearing import tuning
from assistant.hearing.ear import Ear
from assistant.hearing.referral import Referral
from assistant.hearing.scribe import Scribe
from assistant.language.heard import Named
from assistant.language.words import split
from audio.pcm import Samples
from audio.take import Take
from audio.transcriber import Leaning, Transcript

_NO_LAST_WORDS = frozenset({"a", "an", "the", "and", "but", "or", "of", "my", "um", "uh", "er", "because"})
_TAIL = 0.3
"""Seconds kept after the last loud sound, for soft endings."""


class Passage:
    """Times are seconds from its start."""

    def __init__(self, referral: Referral, ear: Ear, terms: Sequence[str], scribe: Scribe):
        self.referral = referral
        self.open = True
        self._ear, self._terms, self._scribe = ear, terms, scribe
        self._take = Take()
        self._take.add(referral.sound)
        self._pieces: list[Future[Sequence[Transcript]]] = []
        """The last is only a draft, if there is an `_outdated` to tell it so."""
        self._outdated: Event | None = None
        self._named: Future[tuple[Named, ...]] | None = None
        self._begins = self._ends = 0.0
        """Of the draft."""
        if referral.complete:
            self._draft(self._take.seconds)
            self.open = False

    @property
    def done(self) -> bool:
        return not self.open and all(piece.done() for piece in self._pieces)

    @property
    def sound(self) -> Samples:
        return self._take.samples(0, self._ends)

    @property
    def transcripts(self) -> Sequence[Transcript]:
        """The best first. They differ only in the first piece, which says what the words are for. Raises ModelError."""
        openings, *rest = (piece.result() for piece in self._pieces)
        return [replace(each, text=" ".join([each.text, *(piece[0].text for piece in rest)])) for each in openings]

    @property
    def named(self) -> tuple[Named, ...]:
        """Raises ModelError."""
        return self._named.result() if self._named and len(self._pieces) == 1 else ()

    @property
    def rambling(self) -> bool:
        """Whether it has gone on for longer than anything but a dictation does."""
        longest = tuning.LONGEST_REQUEST if self.referral.woken and self.referral.addressed else tuning.LONGEST_ANSWER
        return not self.referral.dictated and self._spoken_until() > longest

    @property
    def interrupted(self) -> bool:
        """Whether a louder voice has just come in."""
        lately = self._take.seconds - tuning.WAKE_SHOWS_WITHIN
        return self._take.level(lately, self._take.seconds) > self._take.level(0, lately) + tuning.ANOTHER_VOICE_DB

    def follow(self, block: Samples) -> None:
        self._take.add(block)
        seconds, spoken = self._take.seconds, self._spoken_until()
        quiet = seconds - spoken
        if self._outdated and spoken > self._ends:
            self._move_on()
        # A recording waits for the transcriber, so to begin early would gain nothing.
        early = self._scribe.in_background or spoken - self._begins > tuning.PIECE
        if not self._outdated and spoken > self._begins and quiet >= (tuning.A_BREATH if early else tuning.OWN_WORDS):
            self._draft(spoken + _TAIL)
        elif not self._outdated and seconds - self._begins > tuning.LONGEST_PIECE:
            self._draft(self._take.quietest(seconds - 3, seconds))
        if quiet >= self._patience(spoken) or seconds > tuning.LONGEST:
            self.close()

    def pause_before(self, within: float) -> float | None:
        """When a pause began that has ended in the last few seconds."""
        pauses = self._take.pauses(self.referral.threshold, tuning.FULL_STOP)
        return next((start for start, end in pauses if self._take.seconds - within < end < self._take.seconds), None)

    def close(self, at: float | None = None) -> None:
        end = (self._spoken_until() if at is None else at) + _TAIL
        if self._outdated and abs(end - self._ends) > _TAIL:
            self._move_on()
        if not self._outdated and end > self._begins + _TAIL:
            self._draft(end)
        self.open = False

    def abandon(self) -> None:
        self.open = False
        if self._outdated:
            self._outdated.set()

    def _spoken_until(self) -> float:
        return self._take.loud_until(self.referral.threshold)

    def _draft(self, end: float) -> None:
        self._ends, self._outdated = end, Event()
        referral, leaning, loosely = self.referral, Leaning(terms=self._terms), None
        grammar = self._ear.after_and if referral.afterthought else self._ear.grammar
        sound = self._take.samples(self._begins, end)
        if not self._pieces:
            self._named = self._scribe.first(self._ear.names_in, sound) if referral.language.seats_players else None
            opening = " ".join(grammar.wake).title() + "," if referral.wake_word else ""
            leaning = Leaning(opening, self._terms, grammar, referral.sentences)
            if not (referral.dictated or referral.open_ended):
                leaning = replace(leaning, usual=grammar.usual)
                loosely = None if referral.complete and referral.sentences else self._ear.loosely
        self._pieces.append(self._scribe.transcribe(sound, leaning, self._outdated, loosely))

    def _move_on(self) -> None:
        """The speaker has gone on. A long draft stands as a piece, and a short one is made again with what follows."""
        assert self._outdated
        if self._ends - self._begins > tuning.PIECE:
            self._begins = self._ends
        else:
            self._outdated.set()
            self._pieces.pop()
        self._outdated = None

    def _text(self) -> str | None:
        """The words of the draft, once there are any."""
        if not (self._outdated and self._pieces[-1].done()) or self._pieces[-1].exception():
            return None
        return self._pieces[-1].result()[0].text

    def _patience(self, spoken: float) -> float:
        text = self._text()
        parse = self.referral.parse(text) if text and len(self._pieces) == 1 else None
        if parse and parse.dictates:
            self.referral = replace(self.referral, dictated=True)
        # Until the draft is in, it is not known how long to wait. So long as nobody speaks, waiting costs nothing.
        drafting = bool(self._outdated and not self._pieces[-1].done())
        if self.referral.dictated:
            patience = tuning.DICTATION
        elif drafting or spoken > tuning.A_SHORT_REQUEST or (parse and parse.may_pause):
            patience = tuning.LONG_SPEECH
        else:
            patience = tuning.OWN_WORDS
        only_an_opening = parse and parse.dictates and not parse.value
        unfinished = only_an_opening or (text and _NO_LAST_WORDS.intersection(split(text)[-1:]))
        return patience + tuning.MID_SENTENCE if unfinished else patience
