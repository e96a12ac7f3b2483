"""From the microphone's samples to what was said: the grammar hears all, and the second stage what it cannot settle."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

import numpy as np

from assistant.games.commands import Answer
from assistant.hearing import rehearing, tuning
from assistant.hearing.confidence import Utterance
from assistant.hearing.ear import Ear
from assistant.hearing.endpoint import Endpoint
from assistant.hearing.lately import Lately
from assistant.hearing.moment import Moment
from assistant.hearing.referral import Case
from assistant.hearing.scribe import Scribe
from assistant.hearing.second_stage import SecondStage
from assistant.hearing.spotting import Reading
from assistant.jobs import Worker
from assistant.language.heard import Heard
from assistant.language.language import Language
from assistant.language.phrase import Command
from audio.echo import FRAME, EchoCanceller
from audio.gate import Gate
from audio.memory import give_back
from audio.models import ModelError
from audio.pcm import HEAR_RATE, Samples, silence
from audio.recogniser import Recogniser
from audio.take import Take

log = logging.getLogger(__name__)

BLOCK = FRAME


class Listener:
    """With no `scribe` it hears only the listed phrases. A new language is learnt on the `worker`."""

    def __init__(
        self,
        recogniser: Recogniser,
        language: Language,
        beside_loudspeaker: bool = False,
        scribe: Scribe | None = None,
        worker: Worker | None = None,
    ):
        self.now = 0.0
        self.language = language
        self.button_held = False
        self.expects: Callable[[Command], bool] = lambda command: False
        """Whether a command would answer what has just been asked."""
        self.moment = Moment()
        self._recogniser, self._worker = recogniser, worker or Worker()
        self._ear = Ear(recogniser, language)
        self._wanted: Language | None = None
        self._next_ear: Future[Ear] | None = None
        self._second = SecondStage(scribe)
        self._canceller = EchoCanceller()
        self._gate, self._room = Gate(), Gate()
        self._beside_loudspeaker = beside_loudspeaker
        self._pending = silence(0)
        self._spoke_at = self._failed_at = -tuning.LONGEST
        self._lately = Lately()
        self._reset()
        self._settle_in()

    def use(self, language: Language) -> None:
        """The last one is listened for until this one is ready, and nobody is in the middle of a command."""
        self.language = self._wanted = language
        self._change_ear()

    @property
    def transcribes(self) -> bool:
        return self._second.scribe is not None

    @property
    def woken(self) -> bool:
        passage = self._second.passage
        return self._endpoint.reading.woken or bool(passage and passage.referral.woken)

    @property
    def likely(self) -> Command | None:
        """What the utterance in progress will probably turn out to mean."""
        return self._endpoint.reading.command

    @property
    def in_utterance(self) -> bool:
        return self._take is not None or self._second.busy

    @property
    def thinking(self) -> bool:
        """Whether something that was surely meant for the assistant is still to be written down."""
        return self._second.owes_a_reply

    @property
    def taking_down(self) -> bool:
        """Whether someone is speaking at length to the assistant, and would be better heard with less music."""
        passage = self._second.passage
        return self.button_held or bool(passage and passage.referral.dictated)

    @property
    def engaged(self) -> bool:
        """Whether what is being said, or being transcribed, may yet answer a question."""
        begun = self.moment.dictating and bool(self._endpoint.reading.after)
        return bool(self.likely) or self._second.busy or begun

    @property
    def interrupting(self) -> bool:
        """Whether the wake word has held long enough to be worth stopping the assistant's speech for."""
        return self._endpoint.reading.woken and self.now - self._endpoint.woken_at >= tuning.WAKE_HOLDS

    def hold(self, held: bool, keep: bool) -> list[Heard]:
        """The button went down or came up. Either ends the utterance, which counts only if `keep`."""
        if not keep:
            self._drop()
        heard = self.finish()
        self.button_held = held
        return heard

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
            self._change_ear()
            self._follow_passage(block := self._canceller.clean(block))
            self._listen(block)
            heard += self._second.due()
        return heard

    def finish(self) -> list[Heard]:
        """What is being transcribed in the background comes with a later `feed`."""
        if self._take:
            self._judge(self._utterance(self._take))
        if self._second.passage:
            self._second.passage.close()
        return self._second.due()

    def _change_ear(self) -> None:
        if self._wanted and not self._next_ear:
            self._next_ear, self._wanted = self._worker.submit(Ear, self._recogniser, self._wanted), None
        if not (self._next_ear and self._next_ear.done()) or self.likely or self.woken or self.button_held:
            return
        made, self._next_ear = self._next_ear, None
        try:
            ear = made.result()
        except (ModelError, OSError) as error:
            log.warning("New names and songs cannot be listened for: %s", error)
            return
        self._ear, take = ear, self._take
        self._reset()
        if take:
            self._hear_again(take, take.seconds - tuning.WAKE_SHOWS_WITHIN)
        self._settle_in()

    def _settle_in(self) -> None:
        """Gets ready what the first own words would wait for, and gives back the last ear's memory."""
        if self._worker.in_background and self.transcribes:
            self._worker.submit(self._ear.get_ready)
        self._worker.submit(give_back)

    def _reset(self) -> None:
        self._take: Take | None = None
        self._endpoint = Endpoint(self._ear.language, lambda each: self.expects(each), self.now, self.transcribes)

    def _drop(self) -> None:
        if self._take:
            self._ear.recogniser.finish()
            self._reset()

    def _follow_passage(self, block: Samples) -> None:
        if self._second.passage and self.interrupting:
            self._second.make_way()
        elif self._second.passage:
            self._second.follow(block)
            if not self._second.passage and not self._endpoint.reading.woken:
                self._drop()  # it is the end of the same speech
            return
        if self._second.passage:
            self._drop()
            self._second.follow(block)

    def _listen(self, block: Samples) -> None:
        stirred = self._gate.watch(block)
        if not self._take:
            if not (stirred or self.button_held):
                return
            self._reset()
            self._take, block = Take(self._gate.background), np.concatenate(self._gate.lead_in())
        take, own_voice = self._take, self._hears_own_voice()
        take.add(block)
        self._endpoint.follow(self._ear.recogniser.feed(block), take, self.now)
        take.own_voice |= own_voice
        if take.seconds > tuning.LONGEST:
            self._judge(self._utterance(take))
        elif self.button_held:
            pass
        elif take.own_voice and not own_voice and not self.woken:
            # An answer must start afresh, clear of whatever was made of the question's echo.
            self._cut(self._utterance(take), tuning.OWN_VOICE_LINGERS - 0.1)
        else:
            if not self.woken:
                take.background = self._gate.background
            if self._endpoint.reached(take, self.now):
                self._conclude(self._utterance(take))
            elif self._endpoint.broken_into(take) and not self._second.passage:
                self._start_afresh(take)

    def _conclude(self, utterance: Utterance) -> None:
        take, woken = utterance.take, (reading for reading in utterance.openings if reading.woken)
        rivals = [reading for reading in (utterance.last, *woken, utterance.lone_name) if reading and reading.span]
        if (wait := self._endpoint.still_to_wait(rivals, take)) <= 0:
            self._cut(utterance, tuning.OVERLAP)
            return
        # The running guess was wrong, and more may follow. The recogniser has let go, so it hears it all again.
        start = max(0.0, rivals[0].span[0].start - 0.6)
        self._take = take.sequel(start)
        self._take.own_voice = take.own_voice
        self._take.add(sound := take.samples(start))
        self._endpoint.resume(self._ear.recogniser.feed(sound), self._take, self.now, wait)

    def _cut(self, utterance: Utterance, overlap: float) -> None:
        """Story is cut wherever it happens to be, which may be inside the wake word, so its end is heard again."""
        take = utterance.take
        if not self._judge(utterance) and take.quiet_for < tuning.A_BREAK:
            self._hear_again(take, take.seconds - overlap)

    def _start_afresh(self, take: Take) -> None:
        self._judge(self._utterance(take))
        start = take.seconds - 2 * tuning.AN_ONSET
        self._hear_again(take, start).just_before = take.level(start - tuning.TALK_BEFORE_IT[1], start)

    def _hear_again(self, take: Take, start: float) -> Take:
        self._take = take.sequel(start)
        self._take.add(sound := take.samples(start))
        self._endpoint.follow(self._ear.recogniser.feed(sound), self._take, self.now)
        return self._take

    def _utterance(self, take: Take) -> Utterance:
        take.room = self._room.background
        return Utterance(self._ear.recogniser.finish(), self._ear.language, take, self.expects)

    def _judge(self, utterance: Utterance) -> bool:
        """Passes on whatever was meant for the assistant, and says whether anything was."""
        meant = False
        for reading in utterance.readings:
            meant |= not self._second.passage and self._pass_on(utterance, reading)
        self._reset()
        return meant

    def _pass_on(self, utterance: Utterance, reading: Reading) -> bool:
        take, scribe, began = utterance.take, self._second.scribe, self.now - utterance.take.seconds
        opinion = rehearing.opinion(utterance, reading, self._ear.recogniser, self._utterance)
        heard = self._completed(opinion.heard, utterance, reading)
        referral = None
        if scribe and (reading is utterance.last or (reading.parse and reading.parse.dictates)):
            circumstances = self.moment, self.button_held, self._lately.follows_on(reading, take, began), scribe.quick
            referral = Case(utterance, reading, replace(opinion, heard=heard), *circumstances).referral()
        if heard and not self._for_us(heard, take):
            heard = None
        if referral:
            amid_talk = reading.woken and not self.button_held and self._lately.amid_talk(reading, began)
            self._second.take(replace(referral, heard=heard, amid_talk=amid_talk), self._ear, self.moment.terms())
        elif heard:
            self._second.settled(heard)
        if heard and heard.command and reading.woken and not referral:
            self._lately.note_command(reading, take, began)
        elif not (referral or (heard and heard.woken)):
            self._lately.note_talk(reading, take, began)
        return bool(referral or heard)

    def _completed(self, heard: Heard | None, utterance: Utterance, reading: Reading) -> Heard | None:
        if heard:
            return replace(heard, woken=heard.woken or self.button_held)
        if len(utterance.readings) > 1:
            return None
        if self.button_held and (reading.span or reading.after):
            return Heard("...", None)
        if utterance.take.quiet_for >= tuning.A_BREAK and (name := utterance.lone_name):
            return Heard(" ".join(name.words), name.command, woken=False, sure=False)
        return None

    def _for_us(self, heard: Heard, take: Take) -> bool:
        if not heard.woken:
            return not take.own_voice
        if self.button_held:
            return True
        if heard.command:
            return heard.sure or not isinstance(heard.command, Answer) or self.expects(heard.command)
        # "Maestro, she whispered" is story. It takes a command's opening, or a second try, to earn a "Say again?"
        again, self._failed_at = self.now - self._failed_at < tuning.TRYING_AGAIN, self.now
        words = heard.text.split()
        return (again and len(words) <= 2) or self._ear.language.hear(words[:2]) is not None

    def _hears_own_voice(self) -> bool:
        echoing = self._canceller.echoing
        audible = self._beside_loudspeaker if echoing is None else echoing
        return audible and self.now - self._spoke_at < tuning.OWN_VOICE_LINGERS
