"""Settings that the table changes by voice or phone, and finds the same after a restart."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from assistant import settings
from assistant.jobs import Worker


class Preferences:
    """The settings as they stand now. The file follows them, off the game's thread."""

    def __init__(self, loaded: settings.Settings, folder: Path, worker: Worker):
        self.settings, self._folder, self._worker = loaded, folder, worker

    def keep(self, key: str, value: object) -> None:
        """`key` is a setting outside any section, or a whole section."""
        before, self.settings = self.settings, replace(self.settings, **{key: value})  # type: ignore[arg-type]
        if self.settings != before:
            self._worker.submit(settings.save_changes, self._folder, before, self.settings)

    def keep_volume(self, volume: Mapping[str, int]) -> None:
        self.keep("sound", replace(self.settings.sound, music_volume=volume["music"], voice_volume=volume["voice"]))
