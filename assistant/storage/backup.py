"""A second copy of each game as JSON lines, from which a damaged journal is rebuilt. An export is the same."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FORMAT = 1


@dataclass
class Transcript:
    game: str
    began: str
    entries: dict[int, Any] = field(default_factory=dict)
    """Each command's events as the journal stores them, by the entry's id."""
    shelved: bool = False

    def text(self) -> str:
        lines = [{"entry": entry, "events": events} for entry, events in self.entries.items()]
        return "".join(map(_line, [{"format": FORMAT, "game": self.game, "began": self.began}, *lines]))


def parse(text: str, forgiving: bool = False) -> Transcript:
    """Raises ValueError with the cause; if `forgiving`, it keeps what comes before a damaged line."""
    transcript = None
    for number, line in enumerate(filter(str.strip, text.splitlines()), start=1):
        try:
            record = json.loads(line)
            if transcript is None:
                if record["format"] > FORMAT:
                    raise OverflowError
                transcript = Transcript(str(record["game"]), str(record["began"]))
            elif "entry" in record:
                transcript.entries[int(record["entry"])] = list(record["events"])
            elif "undo" in record:
                del transcript.entries[record["undo"]]
            else:
                transcript.shelved = bool(record["shelved"])
        except OverflowError:
            raise ValueError("it is from a newer Maestro") from None
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            if not (forgiving and transcript):
                raise ValueError(f"line {number} is not part of a saved game") from error
            break
    if not transcript or not transcript.entries:
        raise ValueError("it holds no game")
    return transcript


class Backup:
    """It never fails a command: the journal has that already."""

    def __init__(self, folder: Path):
        self._folder = folder
        self._in_step: set[int] = set()

    def in_step(self, game_id: int) -> bool:
        """Whether the file is known to be whole. After a restart or a failed write, it is written afresh."""
        return game_id in self._in_step

    def rewrite(self, game_id: int, transcript: Transcript) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o770, exist_ok=True)
            partial = self._folder / "partial"
            partial.write_text(transcript.text() + _line({"shelved": transcript.shelved}))
            partial.replace(self._path(game_id))
            self._in_step.add(game_id)

    def add(self, game_id: int, **record: object) -> None:
        try:
            with self._path(game_id).open("a") as file:
                file.write(_line(record))
        except OSError:
            self._in_step.discard(game_id)

    def games(self) -> Iterator[tuple[int, Transcript]]:
        """The one played last comes last."""
        self._in_step.clear()
        for path in sorted(self._folder.glob("game-*.jsonl"), key=lambda path: path.stat().st_mtime_ns):
            with suppress(OSError, ValueError):
                yield int(path.stem.removeprefix("game-")), parse(path.read_text(errors="replace"), forgiving=True)

    def _path(self, game_id: int) -> Path:
        return self._folder / f"game-{game_id}.jsonl"


def _line(record: object) -> str:
    return json.dumps(record) + "\n"
