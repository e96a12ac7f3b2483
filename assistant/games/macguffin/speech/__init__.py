"""MacGuffin's lines."""

from pathlib import Path

from assistant.language.speech import Phrasebook

say = Phrasebook(Path(__file__).parent)
