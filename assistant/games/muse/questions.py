"""A Question in the table's words: asked, and turned into the sentence that answers it."""

from functools import cache
from pathlib import Path

from assistant.games.muse import story_sheet
from assistant.games.muse.speech import say
from assistant.games.muse.state import CRISIS, Result, Side, State
from assistant.language.words import spelled, split

_DETERMINERS = frozenset({"the", "a", "an", "his", "her", "their", "its", "our", "this", "that", "these", "those"})
_PREPOSITIONS = "of from in with on at to for by near under over behind beside beyond inside outside aboard across"
_JOINERS = _DETERMINERS | {"and", "or", *_PREPOSITIONS.split()}
_PRONOUNS = frozenset({"he", "she", "they", "it", "we", "there"})
_ADVERBS = frozenset({"ever", "finally", "really", "still", "actually", "truly", "even"})
# "Anyone will not come" is no answer, and nor is a sentence with a second question or a "who" in it.
_UNSAFE = frozenset({"anyone", "anybody", "anything", "any", "someone", "somebody", "either", "no", "nobody", "who"})
_LONGEST_SUBJECT = 7


def well_formed(text: str) -> bool:
    """Whether it has the book's form: will X do Y?"""
    words = split(text)
    return len(words) >= 3 and words[0] == "will"


def asked(text: str) -> str:
    return say("question.asked", text=text.rstrip(".?! "))


def question_text(state: State, question: int) -> str:
    if text := state.questions[question].text:
        return asked(text)
    return say("question.crisis") if question == CRISIS else say("question.numbered", number=question)


def was_asked(state: State, result: Result) -> str:
    if result.text:
        return asked(result.text)
    if result.showdown.question == CRISIS:
        return say("question.crisis")
    return say("question.past", number=next(at for at, each in enumerate(state.results, 1) if each is result))


def claim(state: State, text: str, side: Side) -> str:
    """ "Mara will not reach the lighthouse", or nothing where the subject cannot be told from the rest."""
    if not well_formed(text) or "?" in (plain := text.rstrip(".?! ")) or {"not", "never", "will"} & {*split(text)[1:]}:
        return ""
    words = plain.split()[1:]
    if not (length := _subject_length(words, story_sheet.names(state))):
        return ""
    rest = words[length + 1 :] if side is Side.YES and words[length] == "ever" else words[length:]
    return say(f"question.claim_{side}", subject=" ".join(words[:length]), deed=" ".join(rest))


def _subject_length(words: list[str], cast: list[str]) -> int:
    plain, verbs = [spelled(word) for word in words], _verbs()
    known = {word for name in cast if name[:1].isupper() for word in split(name)}
    for at in range(1, min(len(words), _LONGEST_SUBJECT + 1)):
        before, word = plain[at - 1], plain[at]
        if before in _UNSAFE or words[at - 1].endswith(","):
            return 0
        if before in _JOINERS or before.endswith("'s") or word in _JOINERS or not words[at].islower() or word in known:
            continue
        after_a_name = before in _PRONOUNS or before in known or words[at - 1][:1].isupper()
        if word in _ADVERBS or (after_a_name and (word in verbs or plain[0] not in _DETERMINERS)):
            return at
        if plain[at + 1 : at + 2] in (["the"], ["a"], ["an"], ["his"], ["her"], ["their"]) and not word.endswith("ing"):
            return at  # only a verb comes straight before another thing's article
        if word in verbs:
            # In "the signal light go out", either word might be the verb.
            return 0 if at + 1 < len(words) and plain[at + 1] in verbs and word not in ("be", "get", "find") else at
    return 0


@cache
def _verbs() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("verbs.txt").read_text(encoding="utf-8").split())
