"""The settings file, `settings.toml` in the data folder. Every key is optional."""

import difflib
import tomllib
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from assistant.encoding import as_text
from assistant.errors import UserError
from assistant.games.commands import Pace
from assistant.games.macguffin.state import HouseRules
from assistant.games.muse.state import HouseRules as MuseRules
from assistant.language.words import split
from hardware.panel import Pins
from hardware.screen import Mode

_LARGEST_FILE = 100_000
_Level = Annotated[int, Field(ge=1, le=10)]


@dataclass(frozen=True)
class Sound:
    microphone: str = ""
    loudspeaker: str = ""
    """Part of a device's name; empty for the system's default."""
    voice: Literal["piper", "espeak"] = "piper"
    voice_volume: _Level = 8
    music_volume: _Level = 5
    reveal_seconds: Annotated[float, Field(ge=0, le=10)] = 3


@dataclass(frozen=True)
class Phones:
    serve: bool = True
    address: str = "0.0.0.0"
    port: Annotated[int, Field(ge=0, le=65535)] = 8420


@dataclass(frozen=True)
class Settings:
    wake_word: str = "Maestro"
    clock: Pace = "full"
    answer_seconds: Annotated[float, Field(ge=2, le=120)] = 15
    screen: Mode = "auto"
    sound: Sound = Sound()
    phones: Phones = Phones()
    pins: Pins = Pins()  # noqa: RUF009 (frozen)
    macguffin: HouseRules = HouseRules()  # noqa: RUF009 (frozen)
    muse: MuseRules = MuseRules()  # noqa: RUF009 (frozen)


def write_template(folder: Path) -> None:
    """So that there is a file to edit, with every setting in it."""
    with suppress(OSError), (folder / "settings.toml").open("x") as file:
        file.write(Path(__file__).with_suffix(".toml").read_text())


def load(folder: Path) -> Settings:
    path = folder / "settings.toml"
    try:
        with path.open("rb") as file:
            raw = file.read(_LARGEST_FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    try:
        if len(raw) > _LARGEST_FILE:
            raise ValueError(f"it is larger than {_LARGEST_FILE // 1000} kB")
        table = tomllib.loads("\n".join(as_text(raw).replace("\N{NO-BREAK SPACE}", " ").splitlines()))
        _check_keys(table, Settings())
        settings = TypeAdapter(Settings).validate_python(table)
        if not split(settings.wake_word):
            raise ValueError("wake_word holds no word")
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise UserError(f"{path}: {key}: {first['msg'].removeprefix('Value error, ')}.") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: {error}.") from error
    return settings


def _check_keys(table: dict[str, Any], defaults: Any, prefix: str = "") -> None:
    known = [field.name for field in fields(defaults)]
    for key, value in table.items():
        if key not in known:
            nearest = difflib.get_close_matches(key.lower(), known, n=1, cutoff=0)[0]
            raise ValueError(f"there is no setting {prefix}{key}; the nearest is {prefix}{nearest}")
        if is_dataclass(getattr(defaults, key)) and isinstance(value, dict):
            _check_keys(value, getattr(defaults, key), f"{prefix}{key}.")
