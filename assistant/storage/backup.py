"""A second copy of each game as JSON lines, from which a damaged journal is rebuilt. An export is the same."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from assistant.storage.rows import FORMAT as FORMAT
from assistant.storage.rows import checksum
from plumbing.files import written_whole


@dataclass
class Transcript:
    """A game as it stands, without what was undone."""

    game: str
    began: str
    entries: dict[int, Any] = field(default_factory=dict)
    """Each command's events as the journal stores them, by the entry's id."""
    shelved: bool = False
    whole: bool = True
    """False if it stops at a damaged line."""

    def text(self) -> str:
        lines = [{"entry": entry, "events": events} for entry, events in self.entries.items()]
        return "".join(map(_line, [{"format": FORMAT, "game": self.game, "began": self.began}, *lines]))


def parse(text: str, forgiving: bool = False) -> Transcript:
    """Raises ValueError with the cause; if `forgiving`, it keeps what comes before a damaged line."""
    transcript, checked = None, False
    for number, line in enumerate(filter(str.strip, text.splitlines()), start=1):
        try:
            record = dict(json.loads(line))
            if transcript is None:
                if record["format"] > FORMAT:
                    raise OverflowError
                checked = record["format"] != 1
            if checked and record.pop("checksum") != checksum(record):
                raise ValueError
            if transcript is None:
                transcript = Transcript(str(record["game"]), str(record["began"]).encode().decode())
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
                raise ValueError(f"line {number} is damaged, or is not part of a saved game") from error
            transcript.whole = False
            break
    if not transcript or not transcript.entries:
        raise ValueError("it holds no game")
    return transcript


class Backup:
    """It never fails a command: the journal has that already."""

    def __init__(self, folder: Path):
        self.folder = folder
        self._in_step: set[int] = set()

    def in_step(self, game_id: int) -> bool:
        """Whether the file is known to be whole. After a restart or a failed write, it is written afresh."""
        return game_id in self._in_step

    def rewrite(self, game_id: int, transcript: Transcript) -> None:
        with suppress(OSError):
            self.folder.mkdir(mode=0o770, exist_ok=True)
            with written_whole(self._path(game_id)) as draft:
                draft.write_text(transcript.text() + _line({"shelved": transcript.shelved}))
            self._in_step.add(game_id)

    def add(self, game_id: int, **record: object) -> None:
        try:
            with self._path(game_id).open("a") as file:
                file.write(_line(record))
        except OSError:
            self._in_step.discard(game_id)

    def set_aside(self, game_id: int) -> None:
        """What lies past a damaged line may still be worth something to someone with an editor."""
        with suppress(OSError):
            self._path(game_id).with_suffix(".damaged").write_bytes(self._path(game_id).read_bytes())

    def numbers(self) -> set[int]:
        names = (path.stem.removeprefix("game-") for path in self.folder.glob("game-*.jsonl"))
        return {int(name) for name in names if name.isdecimal() and len(name) < 18}

    def read(self, game_id: int) -> Transcript | None:
        with suppress(OSError, ValueError):
            return parse(self._path(game_id).read_text(errors="replace"), forgiving=True)
        return None

    def games(self) -> Iterator[tuple[int, Transcript]]:
        """The one played last comes last."""
        self._in_step.clear()
        readable = {game_id: kept for game_id in self.numbers() if (kept := self.read(game_id))}
        yield from sorted(readable.items(), key=lambda each: self._path(each[0]).stat().st_mtime_ns)

    def _path(self, game_id: int) -> Path:
        return self.folder / f"game-{game_id}.jsonl"


def _line(record: dict[str, Any]) -> str:
    return json.dumps({**record, "checksum": checksum(record)}) + "\n"
