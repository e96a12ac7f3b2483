"""The speech behind dictated words, for a table that has asked to keep it. Each is filed under the words themselves,
so a page plays only what the story still says, whatever was undone or mended."""

import logging
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.language.words import spelled
from plumbing.files import written_whole

if TYPE_CHECKING:
    from audio.pcm import Samples

log = logging.getLogger(__name__)

_PEAK = 0.8


class Voices:
    """One game's recordings, as mp3, which every browser plays."""

    def __init__(self, data_folder: Path, game_id: int):
        self._folder = data_folder / "voices" / f"game-{game_id}"

    def keep(self, text: str, sound: "Samples") -> None:
        import soundfile  # slow to load, and off by default

        from audio.pcm import HEAR_RATE

        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with written_whole(self._path(text)) as draft:
                soundfile.write(draft, sound * (_PEAK / max(abs(sound).max(initial=0), 0.01)), HEAR_RATE, format="MP3")
        except (OSError, soundfile.LibsndfileError) as error:
            log.warning("The words are kept, but not the voice: %s.", error)

    def find(self, text: str) -> Path | None:
        return path if (path := self._path(text)).exists() else None

    def _path(self, text: str) -> Path:
        return self._folder / f"{sha256((spelled(text) or text).encode()).hexdigest()[:20]}.mp3"
