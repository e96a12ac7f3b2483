"""What is said to phones, and of them."""

from pathlib import Path

from assistant.language.speech import Phrasebook

say = Phrasebook(Path(__file__).parent)
