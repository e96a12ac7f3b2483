"""What Maestro says of the machine that it runs on."""

from pathlib import Path

from assistant.language.speech import Phrasebook

say = Phrasebook(Path(__file__).parent)
