"""Finds what words mean at this moment: after this question, in this position, and from this speaker."""

import re
from collections.abc import Callable
from dataclasses import replace

from assistant.games import commands as c
from assistant.games.plan import Dictation, Plan, Question, Refused
from assistant.language.classifier import negates
from assistant.language.compound import Instead, Unnamed, together
from assistant.language.heard import Heard
from assistant.language.meaning import LIKELY, Meaning, meaning
from assistant.language.phrase import Command, Dictated
from assistant.language.wordings import NEGATED, OTHER
from assistant.language.words import quoted, split
from assistant.table import lobby_talk
from assistant.table.mending import Memory
from assistant.table.orders import is_about_a_guess, written
from assistant.table.table import Table

Outcome = Callable[[Command], Plan | Question | Refused]

_ANSWERS, _ALLOWED, _REFUSED = 4.0, 1.0, 0.15
_WORTH_OFFERING = 0.06
_PLAIN_ANSWER, _SHORT = 0.6, 3
_PLAINLY = 0.97
_OWNING = "'s"
_LONGEST_ANSWER = 8
"""Words, of an answer that is known only by the name in it."""
_ARTICLES = ("a", "an", "the")
_ASKING = frozenset(("please", "another", "idea", "ideas", "suggestion", "music", "volume"))
_YES_OR_NO = re.compile(
    r"\W*(?:(?P<yes>yes|yeah|yep|yup|sure)|no|nope|nah)\b(?(yes)\W+|[,.!;:—]\W*)(?P<rest>\w.*)", re.I | re.S
)


class Interpreter:
    """Reads one utterance. `outcome` says what would come of a command from its speaker, and betrays no secret."""

    def __init__(self, table: Table, outcome: Outcome, memory: Memory, question: Question | None):
        self._table, self._outcome, self._memory, self._question = table, outcome, memory, question

    def meaning(self, heard: Heard) -> Meaning:
        found = self._read(heard)
        if isinstance(found.command, Instead):
            meant = self._read(Heard(found.command.text, None))
            mended = self._memory.mend(found.command.text, meant)
            return replace(mended, sure=mended.sure and found.sure)
        if not (found.listed or (found.sure and found.command and not found.command.is_answer)):
            found = self._memory.mend_by_contrast(self._without_wake_word(heard.text)) or found
        if (
            found.command
            and found.command.is_answer
            and found.odds >= _PLAIN_ANSWER
            and len(split(heard.text)) <= _SHORT
        ):
            found = replace(found, sure=True)
        if own := self._own_words(heard, found):
            return own
        if self._question and not (found.listed or (found.sure and found.command and found.command.is_answer)):
            found = self._answer_with_more(heard) or found
        if self._question and not (found.command and found.sure):
            found = self._name_in(heard) or self._choice_in(heard) or found
        if self._question and found.command and self._memory.was_asked_about(found.command) and not found.listed:
            return Meaning(c.Yes(), "yes", found.odds, found.sure) if self._question.then(c.Yes()) else found
        if found.command and found.odds < LIKELY and self._fit(found.command) == _REFUSED:
            return Meaning(None, OTHER)
        return found

    def offer(self, found: Meaning) -> str:
        """The nearest thing that the rules allow now, to a line that was not understood."""
        near = (each for each in found.nearest if each.odds > _WORTH_OFFERING and not each.free_words)
        allowed = (each for each in near if not isinstance(each.command, c.Answer | c.Listen | c.Repeat))
        return next(
            (written(each.gist) for each in allowed if each.command and self._fit(each.command) >= _ALLOWED), ""
        )

    def _read(self, heard: Heard) -> Meaning:
        if self._table.session:
            return meaning(self._table.language, heard, self._fit)
        return lobby_talk.read(self._table.lobby, self._table.settings.wake_word, heard, self._fit, self._table.knows)

    def _fit(self, command: Command) -> float:
        if isinstance(command, Unnamed | Instead):
            return _ALLOWED
        if self._question and (self._question.then(command) or isinstance(command, c.No | c.Cancel)):
            return _ANSWERS
        if isinstance(self._outcome(command), Refused):
            return _REFUSED
        return _ANSWERS if self._table.calling and self._table.answers(command) else _ALLOWED

    def _own_words(self, heard: Heard, found: Meaning) -> Meaning | None:
        """While words are being taken down, only what is plainly a command is one."""
        session, text = self._table.session, self._without_wake_word(heard.text)
        if isinstance(self._question, Dictation):
            command: Command | None = Dictated(text)
        else:
            free = not self._question or is_about_a_guess(self._question)
            command = session.game.own_words(session.state, text) if session and free else None
        if not command or not split(text):
            return None
        if found.command and found.sure and (found.listed or _is_plainly_meant(text, found)):
            out_of_place = self._fit(found.command) == _REFUSED
            if not out_of_place or (
                isinstance(found.command, c.TableCommand) and not found.free_words and found.listed
            ):
                return None
        return Meaning(command, text, sure=heard.woken or isinstance(self._question, Dictation))

    def _without_wake_word(self, text: str) -> str:
        called = re.match(rf"\W*{re.escape(self._table.settings.wake_word)}\b\W*", text, re.I)
        return quoted(text, called.end() if called else 0, len(text))

    def _answer_with_more(self, heard: Heard) -> Meaning | None:
        """As in "yes, and start the clock" and "no, line five"."""
        if not (opening := _YES_OR_NO.fullmatch(self._without_wake_word(heard.text))):
            return None
        text = re.sub(r"^(and then|and|then)\b\W*", "", opening["rest"], flags=re.I)
        rest = self._read(Heard(text, None))
        more = rest.command if rest.sure and rest.command and not rest.command.is_answer else None
        if not opening["yes"]:
            mended = self._memory.mend(text, rest)
            if mended.command and not mended.command.is_answer and mended.odds >= LIKELY:
                return mended
            return Meaning(c.No(), "no") if heard.woken else None
        if more and self._memory.was_asked_about(more):
            return Meaning(c.Yes(), "yes")
        if more:
            return Meaning(together((c.Yes(), "yes"), (more, rest.gist)), f"yes, then {rest.gist}")
        hedged = rest.gist == NEGATED or any(negates(word) or word in ("but", "no", "wait") for word in split(text))
        return Meaning(c.Yes(), "yes", sure=not hedged) if heard.woken else None

    def _name_in(self, heard: Heard) -> Meaning | None:
        """Asked who, a few words with one name in them mean that player."""
        words = split(heard.text)
        text = f" {' '.join(word.removesuffix(_OWNING) for word in words)} "
        named = {str(player) for name, player in self._table.language.names.items() if f" {name} " in text}
        if len(named) != 1 or len(words) > _LONGEST_ANSWER or any(map(negates, words)) or not heard.woken:
            return None
        answer = c.Name(player := named.pop())
        return Meaning(answer, player) if self._question and self._question.then(answer) else None

    def _choice_in(self, heard: Heard) -> Meaning | None:
        """Asked which, a few words may name one of the choices: "the lighthouse one"."""
        answer = Dictated(self._without_wake_word(heard.text))
        words = split(answer.text)
        if not self._question or len(words) > _LONGEST_ANSWER or any(map(negates, words)):
            return None
        return Meaning(answer, answer.text) if self._question.then(answer) else None


def _is_plainly_meant(text: str, guess: Meaning) -> bool:
    """Whether a sure guess outweighs taking the words down. "A ghost story" has a genre in it, but asks for nothing."""
    words = split(text)
    if _ASKING.intersection(words):
        return True
    has_a_setting = guess.values and isinstance(guess.command, c.Idea | c.PlayAmbience | c.PlayMood)
    only_names_it = words[0] in _ARTICLES or set(words) <= set(split(guess.gist))
    return guess.odds > _PLAINLY and not (has_a_setting and only_names_it)
