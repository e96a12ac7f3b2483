"""A game's visual identity, for the phones, the table's screen and paper alike."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

_FONTS = Path("/usr/share/fonts")


@dataclass(frozen=True)
class Face:
    """A typeface from one of Debian's packages."""

    file: str
    """Under the system's folder of fonts."""
    fallback: str
    """CSS families, for a machine that lacks the file."""

    @property
    def path(self) -> Path:
        return _FONTS / self.file


_BOLD = Face("opentype/league-spartan/LeagueSpartan-Bold.otf", 'Futura, "Century Gothic", sans-serif')
_PLAIN = Face("opentype/league-spartan/LeagueSpartan-Regular.otf", "system-ui, sans-serif")


@dataclass(frozen=True)
class Look:
    """Light text on a dark table, and ink on paper. The defaults are Maestro's own."""

    night: str = "#12131a"
    panel: str = "#20222d"
    text: str = "#efeadd"
    dim: str = "#aeaba6"
    accent: str = "#e2b859"
    paper: str = "#f6f0e0"
    ink: str = "#1c1a17"
    pen: str = "#a8221a"
    heading: Face = _BOLD
    words: Face = _PLAIN
    """For what is said at the table."""
    capitals: bool = False
    """Whether headings are in capitals."""
    light: Literal["lamp", "blinds"] = "lamp"


def read_look(file: Path) -> Look:
    return TypeAdapter(Look).validate_python(tomllib.loads(file.read_text("utf-8"))) if file.exists() else Look()
