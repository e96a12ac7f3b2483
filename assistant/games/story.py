"""What a table tells of its story, in any game. A game keeps it in its state's field `told`."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from assistant.games.events import Event
from assistant.games.plan import Refused
from assistant.games.speech import say
from assistant.language.phrase import Dictated, Phrase

LONGEST_TEXT = 1000
"""Characters in one answer, note or trait: over a minute of speech."""


@dataclass(frozen=True)
class Note:
    """Something to remember, with the game's own label for the scene or turn."""

    text: str
    at: str


@dataclass(frozen=True)
class Story:
    """All in the table's own words."""

    characters: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Each player's traits, by name."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """By the game's label for the question."""
    notes: tuple[Note, ...] = ()

    def renaming(self, old: str, new: str) -> Self:
        return replace(self, characters={new if name == old else name: each for name, each in self.characters.items()})


def kept(text: str) -> str:
    """Dictated words as they are stored: on one line, and otherwise as they came. Refuses none, or too many."""
    if len(text) > LONGEST_TEXT:
        raise Refused(say("story.too_long", most=f"{LONGEST_TEXT:,}"))
    if not (words := " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())):
        raise Refused(say("story.empty"))
    return words


@dataclass(frozen=True)
class TakeNote(Dictated):
    """Keeps a note with the scene or turn."""


@dataclass(frozen=True)
class GiveAnswer(Dictated):
    """Tells how a question came out: the one named, or else the latest."""

    question: str | None = None


@dataclass(frozen=True)
class RewordNote(Dictated):
    """Mends the note that reads `old`. With no text, removes it."""

    old: str


PHRASES = (
    Phrase(
        TakeNote,
        "(take|make) a note [that] {dictated:text}",
        "(note|remember) (that|this) {dictated:text}",
        "(write|note) [this|that] down {dictated:text}",
        "(write|note) down that {dictated:text}",
        example="take a note: the Swede has the key",
        does="Keeps those words with the scene or turn.",
    ),
    Phrase(
        GiveAnswer,
        "the answer (is|was) {dictated:text}",
        example="the answer is a jade monkey",
        does="Keeps how the latest question came out.",
    ),
)


class StoryEvent(Event[Any]):
    """Changes the story and nothing else."""

    def apply(self, state: Any) -> Any:
        return replace(state, told=self.tell(state.told))

    @abstractmethod
    def tell(self, story: Story) -> Story: ...


@dataclass(frozen=True)
class NoteTaken(StoryEvent):
    """A note was dictated."""

    text: str
    at: str

    def tell(self, story: Story) -> Story:
        return replace(story, notes=(*story.notes, Note(self.text, self.at)))


@dataclass(frozen=True)
class AnswerGiven(StoryEvent):
    """A question got its answer, or a new one."""

    text: str
    question: str

    def tell(self, story: Story) -> Story:
        return replace(story, answers={**story.answers, self.question: self.text})


@dataclass(frozen=True)
class TraitGiven(StoryEvent):
    """Something was written on a player's character."""

    text: str
    player: str
    trait: str

    def tell(self, story: Story) -> Story:
        character = {**story.characters.get(self.player, {}), self.trait: self.text}
        return replace(story, characters={**story.characters, self.player: character})


@dataclass(frozen=True)
class NoteReworded(StoryEvent):
    """A note got other words, or with none was removed."""

    text: str
    old: str

    def tell(self, story: Story) -> Story:
        at = [note.text for note in story.notes].index(self.old)
        mended = [replace(story.notes[at], text=self.text)] if self.text else []
        return replace(story, notes=(*story.notes[:at], *mended, *story.notes[at + 1 :]))


def reword(story: Story, command: RewordNote) -> NoteReworded:
    if all(note.text != command.old for note in story.notes):
        raise Refused(say("story.no_such_note"))
    return NoteReworded(command.text.strip() and kept(command.text), command.old)


EVENTS = (NoteTaken, NoteReworded, AnswerGiven, TraitGiven)
