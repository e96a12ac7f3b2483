"""Weighs the transcripts of some speech with the grammar's guesses at it."""

import math
from collections.abc import Sequence

from assistant.hearing import tuning
from assistant.hearing.referral import Referral
from assistant.language.heard import Heard
from assistant.language.phrase import Command
from audio.pcm import Samples
from audio.transcriber import Transcript


def verdict(referral: Referral, transcripts: Sequence[Transcript], sound: Samples) -> Heard | None:
    """A listed command if the two engines together favour one, or else free speech. None if there were no words."""
    written: dict[Command | None, Transcript] = {}
    for transcript in transcripts:
        written.setdefault(_listed(referral, transcript.text), transcript)
    costs = {meaning: _cost(referral, meaning, written.get(meaning)) for meaning in (*referral.guesses, *written)}
    costs.setdefault(None, tuning.NOT_GUESSED + tuning.UNLISTED)
    best, *others = sorted(costs, key=costs.__getitem__)
    rivals = tuple(filter(None, (each for each in (best, *others) if costs[each] < costs[best] + tuning.CLEAR_BY)))
    if best and not referral.open_ended and not referral.dictated:
        lead = min((costs[other] - costs[best] for other in others), default=math.inf)
        sure = lead >= tuning.AGREED_BY and referral.addressed and best in referral.guesses
        if best in written:
            return Heard(written[best].text, best, referral.woken, sure=sure, rivals=rivals[1:])
        if referral.heard and referral.heard.command == best:
            return referral.heard
    texts = [each.text for each in sorted(transcripts, key=lambda each: _as_words(referral, each))]
    if not any(map(str.isalnum, texts[0])):
        return None
    return Heard(
        texts[0],
        None,
        referral.woken,
        sure=referral.addressed,
        rivals=rivals,
        transcribed=True,
        alternatives=tuple(texts[1:]),
        sound=sound,
    )


def _listed(referral: Referral, text: str) -> Command | None:
    parse = referral.parse(text)
    return parse.value if parse and not parse.free_words else None


def _cost(referral: Referral, meaning: Command | None, transcript: Transcript | None) -> float:
    by_grammar = min(referral.guesses[meaning].behind if meaning in referral.guesses else math.inf, tuning.NOT_GUESSED)
    by_transcriber = transcript.behind if transcript else tuning.NOT_TRANSCRIBED
    return by_grammar + tuning.TRANSCRIBER_WEIGHT * by_transcriber + (0 if meaning else tuning.UNLISTED)


def _as_words(referral: Referral, transcript: Transcript) -> float:
    """Where the grammar heard a dictation open, a transcript that opens one too goes first."""
    parse = referral.parse(transcript.text) if referral.dictated else None
    return transcript.behind - (tuning.NOT_TRANSCRIBED if parse and parse.dictates else 0)
