"""Weighs the transcripts of some speech with the grammar's guesses at it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance.Levenshtein import distance

from assistant.games.commands import No, Yes
from assistant.hearing import tuning
from assistant.hearing.referral import Referral
from assistant.language.heard import Heard
from assistant.language.phrase import Command
from assistant.language.words import split
from audio.pcm import HEAR_RATE, Samples
from audio.transcriber import Transcript

_JOINED_ON = re.compile(r"(?:oh,? )?(?:and then|and also|and|then|also)\b,? *", re.IGNORECASE)
_SECOND_THOUGHT = re.compile(r"(?:no|sorry|wait|oops|actually|i mean|i meant)\b", re.IGNORECASE)


class _Candidate(NamedTuple):
    """One meaning, with how badly it fits both engines. With no command, it stands for the speaker's own words."""

    cost: float
    command: Command | None
    text: str


def verdict(referral: Referral, transcripts: Sequence[Transcript], sound: Samples) -> Heard | None:
    """A listed command if the two engines together favour one, or else free speech. None if there were no words."""
    if referral.afterthought:
        return _afterthought(referral, transcripts, sound)
    best, *others = ranked = _candidates(referral, transcripts, len(sound) / HEAR_RATE)
    rivals = tuple(each.command for each in ranked if each.command and each.cost < best.cost + tuning.CLEAR_BY)
    if best.command and not referral.open_ended:
        lead = others[0].cost - best.cost
        if not referral.dictated or (lead >= tuning.CONFIRMED_BY and _is_no_dictation(referral, best, transcripts[0])):
            return _listed(referral, best, lead, rivals[1:])
    text, *alternatives = _as_free_speech(referral, transcripts)
    if not split(text):
        return referral.heard
    guessed = referral.heard.command if referral.heard else None
    return Heard(
        text,
        None,
        referral.woken,
        sure=referral.addressed,
        rivals=(guessed, *(each for each in rivals if each != guessed)) if guessed else rivals,
        transcribed=True,
        alternatives=tuple(alternatives),
        amid_talk=referral.amid_talk,
        in_a_din=referral.in_a_din,
        sound=sound,
    )


def _is_no_dictation(referral: Referral, best: _Candidate, freest: Transcript) -> bool:
    """Whether the grammar's own command is all that was said, as "undo" is of "and do", and opens no dictation."""
    parse = referral.parse(best.text)
    guessed = referral.woken and referral.heard is not None and referral.heard.command == best.command
    return guessed and not (parse and parse.dictates) and len(split(freest.text)) <= len(split(best.text)) + 1


def _listed(referral: Referral, best: _Candidate, lead: float, rivals: tuple[Command, ...]) -> Heard | None:
    """To agree on the words does not show that they were meant. Of that, the grammar's doubts stand."""
    first = referral.heard
    if first and first.command == best.command and first.sure:
        return replace(first, text=best.text, sure=lead >= tuning.CONFIRMED_BY, rivals=rivals)
    # A lone "yes" is easily lost to a story word, and to doubt it would only put the same question again.
    yes_or_no = isinstance(best.command, Yes | No)
    agreed, meant = lead >= tuning.AGREED_BY, referral.addressed and (referral.woken or first is not None or yes_or_no)
    if not (agreed or meant or first):
        return None
    standalone = bool(first and first.standalone and first.command == best.command)
    guess = referral.guesses.get(best.command)
    vouched = not referral.in_a_din or (guess is not None and guess.behind < tuning.WORTH_ASKING)
    return Heard(best.text, best.command, referral.woken, standalone, agreed and meant and vouched, rivals)


def _candidates(referral: Referral, transcripts: Sequence[Transcript], seconds: float) -> list[_Candidate]:
    """The best first. The speaker's own words are always among them."""
    behind = {command: tuning.NOT_TRANSCRIBED for command in referral.guesses if command}
    texts = {command: guess.words for command, guess in referral.guesses.items()}
    own_words = tuning.NOT_TRANSCRIBED
    for transcript in reversed(transcripts):
        parse = referral.parse(transcript.text)
        if not (parse and parse.value and not parse.free_words):
            own_words = transcript.behind
        elif parse.value in referral.guesses or _may_be_all(transcript, seconds):
            behind[parse.value], texts[parse.value] = transcript.behind, transcript.text

    def cost(command: Command | None, by_transcriber: float) -> float:
        guess = referral.guesses.get(command)
        by_grammar = min(guess.behind, tuning.NOT_GUESSED) if guess else tuning.NOT_GUESSED
        return by_grammar + by_transcriber * (tuning.WEIGHT_IN_NOISE if referral.noisy else tuning.WEIGHT)

    unlisted = cost(None, own_words) + (tuning.UNLISTED_IN_NOISE if referral.noisy else tuning.UNLISTED)
    listed = (_Candidate(cost(command, each), command, texts[command]) for command, each in behind.items())
    return sorted([_Candidate(unlisted, None, ""), *listed], key=lambda each: each.cost)


def _may_be_all(transcript: Transcript, seconds: float) -> bool:
    """Held to a grammar, the transcriber offers some short phrase for anything."""
    return transcript.behind < tuning.CLEAR_BY and len(split(transcript.text)) > seconds - tuning.WAKE_AND_A_WORD


def _as_free_speech(referral: Referral, transcripts: Sequence[Transcript]) -> list[str]:
    """Where the grammar heard a dictation open, a transcript that opens one too goes first. Then each engine's best."""

    def behind(transcript: Transcript) -> float:
        parse = referral.parse(transcript.text) if referral.dictated and referral.wake_word else None
        if parse and parse.dictates:
            return transcript.behind - tuning.OPENS_A_DICTATION
        return transcript.behind - (tuning.RECOGNISED if transcript.recognised else 0)

    ranked = sorted(transcripts, key=behind)
    recognised = [each for each in ranked if each.recognised and each.behind < tuning.RECOGNISED_WITHIN]
    close = [each for each in ranked if behind(each) < behind(ranked[0]) + tuning.CLEAR_BY]
    return [*dict.fromkeys(each.text for each in (ranked[0], *recognised[:1], transcripts[0], *close))]


def _afterthought(referral: Referral, transcripts: Sequence[Transcript], sound: Samples) -> Heard | None:
    """As in "stop the music, and pause the clock", where the first half was acted on at the comma."""
    # "Paused the" sounds just like "pause the", so a listed phrase that is a letter away goes first.
    best = transcripts[0].text
    close = (each.text for each in transcripts if each.behind < tuning.CLEAR_BY and distance(each.text, best) <= 1)
    found = [_joined_on(referral, text, sound) for text in close]
    return next((heard for heard in found if heard and heard.sure), found[0])


def _joined_on(referral: Referral, text: str, sound: Samples) -> Heard | None:
    joint = _JOINED_ON.match(text)
    if not (joint or _SECOND_THOUGHT.match(text)):
        return None
    heard = Heard(text[joint.end() if joint else 0 :], None, sure=False, transcribed=True, sound=sound)
    parse = referral.parse(heard.text)
    return replace(heard, sure=bool(parse and parse.value and not parse.value.is_answer and not parse.free_words))
