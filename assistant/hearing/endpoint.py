"""Knows when an utterance is over, from the recogniser's running guess at it and from the quiet that follows."""

from collections.abc import Callable, Sequence

from assistant.games.commands import Answer, Name, No
from assistant.hearing import tuning
from assistant.hearing.spotting import Reading, read
from assistant.language.language import Language
from assistant.language.phrase import Command
from audio.recogniser import Word
from audio.take import Take


class Endpoint:
    """Of one utterance. If it `hands_over`, a transcriber will follow whatever leaves the grammar."""

    def __init__(self, language: Language, expects: Callable[[Command], bool], now: float, hands_over: bool):
        self.reading = Reading()
        self.woken_at = now
        self._language, self._expects, self._hands_over = language, expects, hands_over
        self._words: Sequence[Word] = ()
        self._changed = self._no_sooner_than = now

    def follow(self, words: Sequence[Word], take: Take, now: float) -> None:
        if words == self._words:
            return
        was, reading = self.reading, read(words, self._language)[-1]
        # Once woken, only the command's own words count as speech: the rest may be someone else's.
        if not reading.woken or not was.woken or not reading.words or reading.words != was.words:
            self._changed = now
        if not was.woken:
            self.woken_at = now
            if reading.woken:
                take.note_other_talk(within=len(reading.before) > 1)
        self._words, self.reading = words, reading

    def resume(self, words: Sequence[Word], take: Take, now: float, wait: float) -> None:
        """The same speech has been heard anew, and is given `wait` more seconds to go on."""
        changed = self._changed
        self.follow(words, take, now)
        self._changed, self._no_sooner_than = changed, now + wait

    def reached(self, take: Take, now: float) -> bool:
        if now < self._no_sooner_than:
            return False
        # Quiet shows at once; under music or other talk, only the words ceasing to change do.
        reading, unchanged, patience = self.reading, now - self._changed, self._patience(self.reading)
        if patience < tuning.A_DENIAL and take.loudest - take.background < tuning.NOISY_DB:
            patience += tuning.UNDER_NOISE
        stalled = unchanged >= patience + tuning.A_LONG_WORD
        if reading.woken or reading.words:
            rambling = reading.woken and len(reading.after) > tuning.LONGEST_ASIDE
            return stalled or rambling or (take.quiet_for >= patience and unchanged > 0)
        if take.seconds > tuning.LONG_STORY:
            return take.quiet_for > 0.15 or take.seconds > 1.5 * tuning.LONG_STORY
        return take.quiet_for > patience or (stalled and bool(self._words))

    def broken_into(self, take: Take) -> bool:
        """Whether a louder voice has just begun over other talk, in whose words its own would be lost."""
        onset, (least, most) = take.seconds - tuning.AN_ONSET, tuning.TALK_BEFORE_IT
        if self.reading.woken or len(self.reading.after) < tuning.MISHEARD_WORDS or onset < least:
            return False
        earlier = take.level(onset - most, onset - tuning.NO_PAUSE)
        return take.level(onset, take.seconds) > earlier + tuning.ANOTHER_VOICE_DB

    def still_to_wait(self, readings: Sequence[Reading], take: Take) -> float:
        """Seconds, if the utterance is any of these final readings, which the running guess may have missed."""
        ends = (reading.span[-1].end - tuning.LATE_ENDS + self._patience(reading) for reading in readings)
        return max(ends, default=0.0) - take.seconds

    def _patience(self, reading: Reading) -> float:
        parse, command = reading.parse, reading.command
        if not parse or (command is None and reading.after):
            return tuning.OFF_THE_GRAMMAR if reading.woken and self._hands_over else tuning.STORY
        if command is None:
            if reading.woken:
                return tuning.UNFINISHED if reading.words else tuning.WAKE_WORD_ALONE
            return tuning.UNFINISHED if len(reading.words) > 1 else tuning.STORY
        # A name that answers nothing is the start of a declaration, which must not fall to the player being called.
        if parse.may_pause or (isinstance(command, Name) and not self._expects(command)):
            return tuning.MAY_PAUSE
        if parse.may_add or parse.dictates:
            return tuning.MAY_ADD
        if not reading.woken and not self._expects(command):
            return tuning.STORY  # "start seeing things" is "start scene" until it goes on
        if isinstance(command, No) or (isinstance(command, Answer) and not self._expects(command)):
            return tuning.A_DENIAL  # "no, I said ..."
        if parse.may_continue:
            return tuning.MAY_CONTINUE if len(reading.words) > 1 else tuning.A_FIRST_WORD
        return tuning.FINISHED
