"""The files that make the pages: the shell, and each game's page, colours and fonts."""

from pathlib import Path
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from assistant.games.look import Look
from assistant.games.shelf import GAMES

_COLOURS = ("night", "panel", "text", "dim", "accent", "paper", "ink", "pen")
_FACE = '@font-face {{ font-family: "{name}"; src: url("/fonts/{path}"); font-display: swap; }}'


def routes() -> list[BaseRoute]:
    """The last of them takes every path."""
    paged = {name: game.folder / "page" for name, game in GAMES.items() if game.has_page}
    return [
        Route("/looks.css", _looks),
        Route("/fonts/{name}", _font),
        *(Mount(f"/pages/{name}", StaticFiles(directory=folder)) for name, folder in paged.items()),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]


def _all_looks() -> dict[str, Look]:
    """By CSS selector."""
    return {":root": Look(), **{f'[data-game="{name}"]': game.look for name, game in GAMES.items()}}


def _fonts() -> dict[str, Path]:
    faces = (face for look in _all_looks().values() for face in (look.heading, look.words))
    return {face.path.stem: face.path for face in faces if face.path.exists()}


async def _looks(request: Request) -> Response:
    rules = [_FACE.format(name=name, path=quote(name)) for name in _fonts()]
    for selector, look in _all_looks().items():
        values = {name: getattr(look, name) for name in _COLOURS} | {
            "heading": f'"{look.heading.path.stem}", {look.heading.fallback}',
            "words": f'"{look.words.path.stem}", {look.words.fallback}',
            "capitals": "uppercase" if look.capitals else "none",
            "tracking": ".08em" if look.capitals else "0",
            "light": f"var(--{look.light})",
        }
        rules.append(f"{selector} {{ {' '.join(f'--{name}: {value};' for name, value in values.items())} }}")
    return Response("\n".join(rules), media_type="text/css")


async def _font(request: Request) -> Response:
    if not (path := _fonts().get(request.path_params["name"])):
        raise HTTPException(404)
    return FileResponse(path)
