"""What comes after the grammar. Everything heard passes through, so that it reaches the table in the order said."""

import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from assistant.hearing import tuning
from assistant.hearing.ear import Ear
from assistant.hearing.passage import Passage
from assistant.hearing.referral import Referral
from assistant.hearing.scribe import Scribe
from assistant.hearing.verdict import verdict
from assistant.language.heard import Heard
from audio.models import ModelError
from audio.pcm import Samples

log = logging.getLogger(__name__)


class SecondStage:
    """With no scribe, or once its model has failed, it only passes on what the grammar heard."""

    def __init__(self, scribe: Scribe | None):
        self.scribe = scribe
        self._waiting: deque[Heard | Passage] = deque()

    @property
    def passage(self) -> Passage | None:
        """The one that is still being spoken."""
        last = self._waiting[-1] if self._waiting else None
        return last if isinstance(last, Passage) and last.open else None

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def owes_a_reply(self) -> bool:
        return any(isinstance(each, Heard) or each.referral.addressed for each in self._waiting)

    def settled(self, heard: Heard) -> None:
        if heard.woken:
            self._drop_table_talk()
        self._waiting.append(heard)

    def take(self, referral: Referral, ear: Ear, terms: Sequence[str]) -> None:
        assert self.scribe
        self._drop_table_talk()
        self._waiting.append(Passage(referral, ear, terms, self.scribe))

    def follow(self, block: Samples) -> None:
        if passage := self.passage:
            passage.follow(block)
            if passage.rambling:
                self._abandon(passage)

    def make_way(self) -> None:
        """The wake word has been heard during a passage, which it ends unless it is one of the words dictated."""
        passage = self.passage
        assert passage
        if (pause := passage.pause_before(tuning.WAKE_SHOWS_WITHIN)) is not None:
            passage.close(pause)
        elif not (passage.referral.woken and passage.referral.dictated) or passage.interrupted:
            self._abandon(passage)

    def due(self) -> list[Heard]:
        ready = []
        while self._waiting and (isinstance(first := self._waiting[0], Heard) or first.done):
            self._waiting.popleft()
            ready.append(first if isinstance(first, Heard) else self._verdict(first))
        return [heard for heard in ready if heard]

    def _verdict(self, passage: Passage) -> Heard | None:
        try:
            heard = verdict(passage.referral, passage.transcripts, passage.sound)
            return heard and replace(heard, named=passage.named)
        except ModelError as error:
            if self.scribe:
                log.warning("%s Meanwhile only the listed phrases are heard.", error)
            self.scribe = None
            return passage.referral.heard

    def _drop_table_talk(self) -> None:
        """On a slow machine, what only may have been an answer must not hold up what was said since."""
        for each in [*self._waiting]:
            if isinstance(each, Passage) and not (each.referral.woken or each.referral.dictated or each.referral.heard):
                self._abandon(each)

    def _abandon(self, passage: Passage) -> None:
        passage.abandon()
        self._waiting.remove(passage)
