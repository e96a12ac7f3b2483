"""What the table says in any game, and before one."""

from pathlib import Path

from assistant.language.speech import Phrasebook

say = Phrasebook(Path(__file__).parent)
