"""Self-contained pages for printing and keeping. Whatever is put into a template is escaped."""

from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment, Template


def render(template: str | Path, **values: object) -> str:
    """A name is one of the templates here. A path is a game's own, which may extend them."""
    return (_own(template) if isinstance(template, Path) else _templates().get_template(template)).render(values)


def _embedded(path: Path, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(path.read_bytes()).decode()}"


@cache
def _own(path: Path) -> "Template":
    return _templates().from_string(path.read_text(encoding="utf-8"))


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined)
    templates.globals.update(own_template=_own, embedded=_embedded)
    return templates
