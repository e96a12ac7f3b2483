"""The settings file, `settings.toml` in the data folder. Every key is optional."""

import difflib
import ipaddress
import logging
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, is_dataclass, make_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from assistant.encoding import as_text
from assistant.errors import UserError
from assistant.games.commands import Pace
from assistant.games.shelf import GAMES
from assistant.games.wake_word import command_opening_with
from assistant.language.words import split
from hardware.panel import Pins
from hardware.screen import Mode
from plumbing.files import written_whole

log = logging.getLogger(__name__)

_LARGEST_FILE = 100_000
_Level = Annotated[int, Field(ge=1, le=10)]


@dataclass(frozen=True)
class Sound:
    """The section [sound]."""

    microphone: str = ""
    loudspeaker: str = ""
    """Part of a device's name; empty for the system's default."""
    voice: Literal["piper", "espeak"] = "piper"
    voice_volume: _Level = 8
    music_volume: _Level = 5
    reveal_seconds: Annotated[float, Field(ge=0, le=10)] = 3
    keep_voices: bool = False


@dataclass(frozen=True)
class Phones:
    """The section [phones]."""

    serve: bool = True
    address: str = "0.0.0.0"
    port: Annotated[int, Field(ge=0, le=65535)] = 8420


@dataclass(frozen=True)
class _Core:
    """The settings that belong to no game."""

    __pydantic_config__ = ConfigDict(extra="forbid")  # also inside lists, where _check_keys does not look

    wake_word: str = "Maestro"
    clock: Pace = "full"
    answer_seconds: Annotated[float, Field(ge=2, le=120)] = 15
    screen: Mode = "auto"
    sound: Sound = Sound()
    phones: Phones = Phones()
    pins: Pins = Pins()  # noqa: RUF009 (frozen)
    pronounce: dict[str, str] = field(default_factory=dict, hash=False)


if TYPE_CHECKING:
    Settings = _Core
else:
    _HOUSE_RULES = [(name, type(game.house_rules), field(default=game.house_rules)) for name, game in GAMES.items()]
    Settings = make_dataclass("Settings", _HOUSE_RULES, bases=(_Core,), frozen=True)
    Settings.__doc__ = "All of them. Each game's house rules are under its name."
    Settings.__module__ = __name__


def template() -> str:
    """Every setting with its default, commented out."""
    files = [Path(__file__).with_suffix(".toml"), *(game.folder / "settings.toml" for game in GAMES.values())]
    return "\n".join(file.read_text(encoding="utf-8") for file in files if file.exists())


def write_template(folder: Path) -> None:
    """So that there is a file to edit."""
    with suppress(OSError), (folder / "settings.toml").open("x", encoding="utf-8") as file:
        file.write(template())


def load(folder: Path) -> Settings:
    path = folder / "settings.toml"
    try:
        table = tomllib.loads(_text(path))
        _check_keys(table, Settings())
        settings = TypeAdapter(Settings).validate_python(table)
        _check_values(settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise UserError(f"{path}: {key}: {first['msg'].removeprefix('Value error, ')}.") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: {error}.") from error
    return settings


def save_changes(folder: Path, before: Settings, after: Settings) -> None:
    """Writes what differs into the file as it is now, so that its comments and any edits since the start remain."""
    import tomlkit  # slow to load, and seldom needed

    path = (folder / "settings.toml").resolve()
    try:
        document = tomlkit.parse(_text(path) if path.exists() else template())
        for section, key, value in _differences(asdict(before), asdict(after)):
            (document.setdefault(section, tomlkit.table()) if section else document)[key] = value
        with written_whole(path) as draft:
            draft.write_text(document.as_string(), encoding="utf-8")
            if path.exists():
                draft.chmod(path.stat().st_mode)
    except (OSError, ValueError, TypeError) as error:
        log.warning("That setting lasts only until a restart, since I cannot write %s: %s.", path, error)


def _differences(before: dict[str, Any], after: dict[str, Any], section: str = "") -> Iterator[tuple[str, str, Any]]:
    for key, value in after.items():
        if isinstance(value, dict) and not section:
            yield from _differences(before[key], value, key)
        elif value != before.get(key):
            yield section, key, value


def _text(path: Path) -> str:
    with path.open("rb") as file:
        raw = file.read(_LARGEST_FILE + 1)
    if len(raw) > _LARGEST_FILE:
        raise ValueError(f"it is larger than {_LARGEST_FILE // 1000} kB")
    return "\n".join(as_text(raw).replace("\N{NO-BREAK SPACE}", " ").splitlines()) + "\n"


def _check_values(settings: Settings) -> None:
    if not split(settings.wake_word):
        raise ValueError("wake_word holds no word")
    if settings.wake_word != _Core.wake_word and (command := command_opening_with(settings.wake_word)):
        raise ValueError(
            f"wake_word: {settings.wake_word!r} would be taken for the start of a command, as in {command!r}"
        )
    if not _is_an_address(address := settings.phones.address):
        raise ValueError(f"phones.address: {address!r} is neither an IP address nor a host's name, and takes no port")


def _is_an_address(text: str) -> bool:
    if re.fullmatch(r"([a-z\d-]{1,63}\.){0,8}[a-z][a-z\d-]{0,62}|", text, re.ASCII | re.IGNORECASE):
        return True
    with suppress(ValueError):
        return bool(ipaddress.ip_address(text))
    return False


def _check_keys(table: dict[str, Any], defaults: Any, prefix: str = "") -> None:
    known = [each.name for each in fields(defaults)]
    for key, value in table.items():
        if key not in known:
            nearest = difflib.get_close_matches(key.lower(), known, n=1, cutoff=0)[0]
            raise ValueError(f"there is no setting {prefix}{key}; the nearest is {prefix}{nearest}")
        if is_dataclass(getattr(defaults, key)) and isinstance(value, dict):
            _check_keys(value, getattr(defaults, key), f"{prefix}{key}.")
