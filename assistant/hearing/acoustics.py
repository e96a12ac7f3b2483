"""How a command was spoken: how loud, by whose voice, and how close to the talk around it."""

from collections.abc import Sequence

from assistant.hearing import tuning
from assistant.hearing.spotting import Reading
from audio.recogniser import UNKNOWN, Word
from audio.take import Take


class Acoustics:
    """Of a reading that has words."""

    def __init__(self, reading: Reading, take: Take):
        self._reading, self._take = reading, take
        self._first, self._last = reading.span[0], reading.span[-1]
        self.loudness = take.level(self._first.start, self._first.end)
        self.above_background = self.loudness - take.background
        self.above_room = self.loudness - take.room
        self.over_own_voice = take.own_voice

    def same_voice(self, words: Sequence[Word]) -> list[Word]:
        return [
            word for word in words if self._take.level(word.start, word.end) >= self.loudness - tuning.ANOTHER_VOICE_DB
        ]

    @property
    def talked_over(self) -> bool:
        """Whether a quieter voice runs through the command or straight on from it."""
        reading, start = self._reading, self._first.start
        if reading.before and self._take.level(start - 0.7, start - 0.1) > self.loudness - tuning.OWN_TALK_DB:
            return False
        near = [*reading.before[-4:], *reading.span, *(w for w in reading.after if w.start < self._last.end + 1)]
        others = [word for word in near if word.story and word.text != UNKNOWN]
        quieter = len(others) - len(self.same_voice(others))
        return quieter > len(others) / 2 and tuning.ANOTHER_VOICE_DB < self.above_background < tuning.NOISY_DB

    def runs_in(self, pause: float = tuning.NO_PAUSE) -> bool:
        """Whether the speaker's own story leads into it."""
        before = self._reading.before
        return bool(before) and self._first.start - before[-1].end < pause and not self.talked_over

    @property
    def runs_on(self) -> bool:
        """Whether the same voice goes straight on from it."""
        trailing = self.same_voice(self._reading.after)
        return bool(trailing) and trailing[0].start - self._last.end < tuning.COMMA

    @property
    def trails_off(self) -> bool:
        """Whether words run straight on from it in a quiet room. However soft, they are the end of its sentence."""
        after = self._reading.after
        return (
            len(after) > 1
            and after[0].start - self._last.end < tuning.COMMA
            and self.above_background >= tuning.NOISY_DB
        )

    @property
    def cut_into(self) -> bool:
        """Whether it may be only the tail of something, such as an answer that was begun over the question."""
        talking = self._take.just_before > self.loudness - tuning.STILL_TALKING_DB
        return talking and not self._reading.woken and self._first.start < tuning.FULL_STOP

    @property
    def straddles_sentences(self) -> bool:
        """As in "that's your problem, maestro. Guns down": the wake word ends one, and another begins."""
        paused = any(word.start - self._first.end > tuning.FULL_STOP for word in self._reading.span[1:2])
        return self._reading.woken and paused and self.runs_in(tuning.COMMA)
