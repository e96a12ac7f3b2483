"""What the listener needs from a transcriber, which hears any words but runs only on request."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from audio.pcm import Samples
from audio.recogniser import Grammar


@dataclass(frozen=True)
class Leaning:
    """What is known of the words beforehand."""

    opening: str = ""
    """The sound is known to begin with this. It is left off the transcripts."""
    terms: Sequence[str] = ()
    """Names and words that are likelier here than in English at large."""
    grammar: Grammar | None = None
    """Its likeliest sentences are looked for too, however far behind the free transcripts they fall."""
    sentences: Sequence[str] = ()
    """And so is each of these, in plain words, to learn how well it fits the sound."""
    usual: frozenset[str] = frozenset()
    """If there are any, every word that is neither one of these nor a term is less likely."""


@dataclass(frozen=True)
class Transcript:
    """One way to write the sound down, cased and punctuated."""

    text: str
    behind: float = 0.0
    """How much less likely than the best, as a log ratio."""
    recognised: bool = False
    """Whether a recogniser heard these words too."""


class Transcriber(Protocol):
    """Speech to free text. A call takes long, and is made off the game's thread."""

    def transcribe(
        self, samples: Samples, leaning: Leaning, breadth: int, give_up: Callable[[], bool] = bool
    ) -> Sequence[Transcript]:
        """The best first. `breadth` is how many guesses are followed at once. Raises ModelError.

        It stops early, with what it has, once `give_up` is true.
        """
