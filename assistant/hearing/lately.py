"""What was said just before an utterance, which tells how to take it."""

from assistant.hearing import tuning
from assistant.hearing.spotting import Reading
from audio.recogniser import UNKNOWN
from audio.take import Take

_NEVER = -tuning.LONGEST


class Lately:
    """Each method is given a reading, its take, and the time at which the take began."""

    def __init__(self) -> None:
        self._commanded_until = self._talked_until = self._addressed_at = _NEVER
        self._loudness = 0.0
        """Of the last command."""

    def note_command(self, reading: Reading, take: Take, began: float) -> None:
        self._commanded_until = began + reading.span[-1].end
        self._loudness = take.level(reading.span[0].start, reading.span[0].end)

    def note_talk(self, reading: Reading, take: Take, began: float) -> None:
        words = [word for word in reading.span + reading.after if word.text != UNKNOWN]
        if len(words) > 1 and not take.own_voice:
            self._talked_until = began + words[-1].end

    def follows_on(self, reading: Reading, take: Take, began: float) -> bool:
        """Whether the voice that has just given a command went straight on with it."""
        words = reading.span + reading.after
        if not words or began + words[0].start > self._commanded_until + tuning.AFTERTHOUGHT:
            return False
        return take.level(words[0].start, words[-1].end) > self._loudness - tuning.ANOTHER_VOICE_DB

    def amid_talk(self, reading: Reading, began: float) -> bool:
        """Of a reading with the wake word, which is noted: one that comes soon after it is a second try."""
        at = began + reading.span[0].start
        again, self._addressed_at = at - self._addressed_at < tuning.TRYING_AGAIN, at
        return not again and (len(reading.before) > 1 or at - self._talked_until < tuning.TALK_LINGERS)
