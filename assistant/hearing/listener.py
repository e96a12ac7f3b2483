"""From the microphone's samples to what was said. Its job is to know when an utterance is over."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from assistant.games.commands import Answer, Name
from assistant.hearing.acoustics import Acoustics
from assistant.hearing.confidence import Utterance
from assistant.hearing.spotting import Reading, read
from assistant.language.automaton import automaton
from assistant.language.heard import Heard
from assistant.language.language import CLOSERS, FILLERS, REQUESTS, Language
from assistant.language.phrase import Command
from audio.echo import FRAME, EchoCanceller
from audio.gate import Gate
from audio.pcm import HEAR_RATE, Samples, silence
from audio.recogniser import Grammar, Manners, Recogniser, Word
from audio.take import Take

BLOCK = FRAME

# Seconds of quiet that end an utterance, by what has been heard of it.
_FINISHED = 0.26
_MAY_CONTINUE = 0.33
_STORY = 0.7
_MAY_ADD = 0.8
_MAY_PAUSE = 1.25
_UNFINISHED = 1.5
_WAKE_WORD_ALONE = 3.0

_A_LONG_WORD = 0.4
_A_BREAK = 0.3
_LATE_ENDS = 0.15
"""The recogniser counts some of a word's reverberation as the word."""
_LONG_STORY = 10.0
_LONGEST = 30.0
_LONGEST_ASIDE = 7
_OVERLAP = 0.9
_WAKE_HOLDS = 0.15
_OWN_VOICE_LINGERS = 0.35
_TRYING_AGAIN = 10.0


class Listener:
    def __init__(self, recogniser: Recogniser, language: Language, beside_loudspeaker: bool = False):
        self.now = 0.0
        self.button_held = False
        self.expects: Callable[[Command], bool] = lambda command: False
        """Whether a command would answer what has just been asked."""
        self._recogniser = recogniser
        self._canceller = EchoCanceller()
        self._gate, self._room = Gate(), Gate()
        self._beside_loudspeaker = beside_loudspeaker
        self._pending = silence(0)
        self._spoke_at = self._failed_at = -_LONGEST
        self.use(language)

    def use(self, language: Language) -> None:
        self.language = language
        arcs, finals = automaton(language.graph, self._recogniser.knows)
        self._recogniser.use(
            Grammar(arcs, finals, language.wake, language.keywords, Manners(FILLERS, REQUESTS, CLOSERS))
        )
        self._reset()

    @property
    def woken(self) -> bool:
        return self._reading.woken

    @property
    def likely(self) -> Command | None:
        """What the utterance in progress will probably turn out to mean."""
        return self._reading.command

    @property
    def in_utterance(self) -> bool:
        return self._take is not None

    @property
    def interrupting(self) -> bool:
        """Whether the wake word has held long enough to be worth stopping the assistant's speech for."""
        return self.woken and self.now - self._woken_at >= _WAKE_HOLDS

    def hold(self, held: bool, keep: bool) -> list[Heard]:
        """The button went down or came up. Either ends the utterance, which counts only if `keep`."""
        heard = self.finish()
        self.button_held = held
        return heard if keep else []

    def played(self, block: Samples, speaking: bool = False) -> None:
        self._canceller.played(block)
        if speaking:
            self._spoke_at = self.now

    def feed(self, samples: Samples) -> list[Heard]:
        self._pending = np.concatenate([self._pending, samples])
        heard = []
        while len(self._pending) >= BLOCK:
            block, self._pending = self._pending[:BLOCK], self._pending[BLOCK:]
            self._room.watch(block)
            self.now += BLOCK / HEAR_RATE
            heard += self._listen(self._canceller.clean(block))
        return heard

    def finish(self) -> list[Heard]:
        return self._judge(self._take, self._utterance(self._take)) if self._take else []

    def _reset(self) -> None:
        self._take: Take | None = None
        self._words: tuple[Word, ...] = ()
        self._reading = Reading()
        self._changed = self._woken_at = self._stirred = self.now
        self._no_sooner_than = 0.0

    def _listen(self, block: Samples) -> list[Heard]:
        if self._gate.watch(block):
            self._stirred = self.now
        if self._take:
            self._decode(self._take, block)
        elif self._stirred == self.now or self.button_held:
            self._take, self._changed = Take(self._gate.background), self.now
            self._decode(self._take, np.concatenate(self._gate.lead_in()))
        else:
            return []
        own_voice = self._hears_own_voice()
        self._take.own_voice |= own_voice
        if self._take.seconds > _LONGEST:
            return self.finish()
        if self.button_held:
            return []
        if self._take.own_voice and not own_voice and not self.woken:
            # An answer must start afresh, clear of whatever was made of the question's echo.
            return self._cut(self._take, self._utterance(self._take), _OWN_VOICE_LINGERS - 0.1)
        if not self.woken:
            self._take.background = self._gate.background
        if self.now < self._no_sooner_than or not self._over(self._take, self._patience(self._reading)):
            return []
        return self._conclude(self._take)

    def _decode(self, take: Take, samples: Samples) -> None:
        take.add(samples)
        words = tuple(self._recogniser.feed(samples))
        if words != self._words:
            reading = read(words, self.language)[-1]
            # Once woken, only the command's own words count as speech: the rest may be someone else's.
            if not reading.woken or not self.woken or not reading.words or reading.words != self._reading.words:
                self._changed = self.now
            if not self.woken:
                self._woken_at = self.now
                if reading.woken and len(reading.before) > 1:
                    take.note_other_talk()
            self._words, self._reading = words, reading

    def _over(self, take: Take, patience: float) -> bool:
        # Quiet shows at once; under music or other talk, only the words ceasing to change do.
        unchanged = self.now - self._changed
        stalled = unchanged >= patience + _A_LONG_WORD
        if self.woken or self._reading.words:
            rambling = self.woken and len(self._reading.after) > _LONGEST_ASIDE
            return stalled or rambling or (take.quiet_for >= patience and unchanged > 0)
        if take.seconds > _LONG_STORY:
            return take.quiet_for > 0.15 or take.seconds > 1.5 * _LONG_STORY
        return take.quiet_for > patience or (stalled and bool(self._words))

    def _conclude(self, take: Take) -> list[Heard]:
        utterance = self._utterance(take)
        woken = (reading for reading in utterance.openings if reading.woken)
        rivals = [reading for reading in (utterance.last, *woken, utterance.lone_name) if reading and reading.span]
        wait = max((self._patience(r) + r.span[-1].end - _LATE_ENDS - take.seconds for r in rivals), default=0.0)
        if wait <= 0:
            return self._cut(take, utterance, _OVERLAP)
        # The running guess was wrong, and more may follow. The recogniser has let go, so it hears it all again.
        start = max(0.0, rivals[0].span[0].start - 0.6)
        self._take, changed = take.sequel(start), self._changed
        self._take.own_voice = take.own_voice
        self._decode(self._take, take.samples(start))
        self._changed, self._no_sooner_than = changed, self.now + wait
        return []

    def _cut(self, take: Take, utterance: Utterance, overlap: float) -> list[Heard]:
        """Story is cut wherever it happens to be, which may be inside the wake word, so its end is heard again."""
        heard = self._judge(take, utterance)
        if not heard and take.quiet_for < _A_BREAK:
            self._take = take.sequel(take.seconds - overlap)
            self._decode(self._take, take.samples(take.seconds - overlap))
        return heard

    def _utterance(self, take: Take) -> Utterance:
        take.room = self._room.background
        return Utterance(self._recogniser.finish(), self.language, take, self.expects)

    def _judge(self, take: Take, utterance: Utterance) -> list[Heard]:
        judged = [utterance.judge(reading) for reading in utterance.readings]
        last = utterance.last
        for at, reading in enumerate(utterance.readings):
            if reading.woken and (reading.words or reading.after) and Acoustics(reading, take).talked_over:
                judged[at] = self._second_hearing(take, reading, judged[at])
            elif reading.woken and judged[at] and utterance.close_call(reading):
                judged[at] = utterance.judge(reading, self._closer_hearing(take, reading))
        heard = [replace(each, woken=each.woken or self.button_held) for each in judged if each]
        if self.button_held and not heard and (last.span or last.after):
            heard = [Heard("...", None)]
        elif not heard and take.quiet_for >= _A_BREAK and (name := utterance.lone_name):
            heard = [Heard(" ".join(name.words), name.command, woken=False, sure=False)]
        heard = [each for each in heard if self._for_us(each, take)]
        self._reset()
        return heard

    def _second_hearing(self, take: Take, reading: Reading, heard: Heard | None) -> Heard | None:
        """Again with the other voice turned down between the speaker's words. Sure only if both hearings agree."""
        again = Take()
        start, end = reading.span[0].start - 0.2, (reading.span + reading.after)[-1].end + 0.3
        again.add(take.foreground(start, end, Acoustics(reading, take).loudness))
        self._recogniser.feed(again.samples())
        utterance = self._utterance(again)
        second = utterance.judge(utterance.last)
        if not second or not second.woken or not second.command:
            return heard and replace(heard, sure=False)
        # Over other talk a pause is hard to tell from an end, so what could have gone on is always read back.
        whole = bool(reading.parse and not reading.parse.may_continue)
        agreed = bool(heard and heard.sure and second.sure and heard.command == second.command)
        return replace(second, sure=whole and agreed)

    def _closer_hearing(self, take: Take, reading: Reading) -> Utterance:
        """Again, with the recogniser attuned to this voice in this noise, as at an utterance's start it cannot be."""
        start = max(0.0, reading.span[0].start - 0.3)
        again = take.sequel(start)
        again.add(take.samples(start, (reading.span + reading.after)[-1].end + 0.4))
        self._recogniser.attune(again.samples())
        self._recogniser.feed(again.samples())
        return self._utterance(again)

    def _for_us(self, heard: Heard, take: Take) -> bool:
        if not heard.woken:
            return not take.own_voice
        if self.button_held:
            return True
        if heard.command:
            return heard.sure or not isinstance(heard.command, Answer) or self.expects(heard.command)
        # "Maestro, she whispered" is story. It takes a command's opening, or a second try, to earn a "Say again?"
        again, self._failed_at = self.now - self._failed_at < _TRYING_AGAIN, self.now
        words = heard.text.split()
        return (again and len(words) <= 2) or self.language.hear(words[:2]) is not None

    def _hears_own_voice(self) -> bool:
        echoing = self._canceller.echoing
        audible = self._beside_loudspeaker if echoing is None else echoing
        return audible and self.now - self._spoke_at < _OWN_VOICE_LINGERS

    def _patience(self, reading: Reading) -> float:
        if not reading.parse or (reading.command is None and reading.after):
            return _STORY
        if reading.command is None:
            if reading.woken:
                return _UNFINISHED if reading.words else _WAKE_WORD_ALONE
            return _UNFINISHED if len(reading.words) > 1 else _STORY
        # A name that answers nothing is the start of a declaration, which must not fall to the player being called.
        if reading.parse.may_pause or (isinstance(reading.command, Name) and not self.expects(reading.command)):
            return _MAY_PAUSE
        if reading.parse.may_add:
            return _MAY_ADD
        if not reading.woken and not self.expects(reading.command):
            return _STORY  # "start seeing things" is "start scene" until it goes on
        return _MAY_CONTINUE if reading.parse.may_continue else _FINISHED
