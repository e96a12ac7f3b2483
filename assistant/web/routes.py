"""What a phone may ask. Anything that touches the game is posted to the table's thread and awaited."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from assistant.errors import UserError
from assistant.games import commands as c
from assistant.games.plan import Refused
from assistant.games.shelf import GAMES, QUICK
from assistant.jobs import apart, fulfil
from assistant.language.phrase import Command
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet
from assistant.table import archive
from assistant.views import printing
from assistant.web.bridge import Bridge
from assistant.web.origin_check import OriginCheck
from assistant.web.pairing import TooManyGuesses

T = TypeVar("T")

LARGEST_UPLOAD = 60_000_000
_LARGEST_REQUEST = 10_000
_STATIC = Path(__file__).parent / "static"
_COOKIE = "maestro"
_A_YEAR = 365 * 24 * 3600


class Order(BaseModel):
    """A line as it would be typed, or one of the things that words cannot say."""

    tap: str = Field(max_length=100)
    say: str | None = None
    start: c.StartGame | None = None
    open: c.OpenGame | None = None
    song: c.ChooseSong | None = None
    sheet: c.ChooseSheet | None = None

    @property
    def meant(self) -> str | Command:
        return self.start or self.open or self.song or self.sheet or self.say or ""


class Routes:
    def __init__(self, bridge: Bridge, post: Callable[..., None]):
        self._bridge, self._post = bridge, post
        self._changed = asyncio.Event()
        self._one_at_a_time = asyncio.Lock()
        self.closing = False

    def app(self) -> Starlette:
        routes = [
            Route("/api/join", self.join, methods=["POST"]),
            Route("/api/seat", self.seat, methods=["POST"]),
            Route("/api/order", self.order, methods=["POST"]),
            Route("/api/songs", self.upload, methods=["POST"]),
            Route("/api/events", self.events),
            Route("/api/options", self.options),
            Route("/api/staffs", self.staffs),
            Route("/print/characters", self.characters),
            Route("/print/reference", self.reference),
            Route("/games/{id:int}", self.case_file),
            *(Mount(f"/pages/{name}", StaticFiles(directory=_page(game.folder))) for name, game in GAMES.items()),
            Mount("/", StaticFiles(directory=_STATIC, html=True)),
        ]
        refusals = dict.fromkeys((Refused, UserError, HTTPException), _refusal)
        return Starlette(routes=routes, middleware=[Middleware(OriginCheck)], exception_handlers=refusals)

    def wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def join(self, request: Request) -> Response:
        code, response = str((await _body(request)).get("code")), JSONResponse({})
        if not self._bridge.pairing.phone(request.cookies.get(_COOKIE, "")):
            cookie = self._bridge.pairing.admit(code, request.client.host if request.client else "")
            response.set_cookie(_COOKIE, cookie, _A_YEAR, httponly=True, samesite="strict")
        return response

    async def seat(self, request: Request) -> Response:
        phone, name = self._phone(request), str((await _body(request)).get("name"))
        return JSONResponse({"status": "done", "said": await self._at_the_table(self._bridge.sit, phone, name)})

    async def order(self, request: Request) -> Response:
        phone = self._phone(request)
        try:
            order = Order.model_validate(await _body(request))
        except ValidationError as error:
            raise HTTPException(400, "That is not an order.") from error
        reply = await self._at_the_table(self._bridge.act, phone, order.tap, order.meant)
        return _json({"status": reply.status, "said": reply.said})

    async def upload(self, request: Request) -> Response:
        self._phone(request)
        library = self._bridge.app.table.library
        try:
            with tempfile.TemporaryFile() as file:
                async for chunk in _limited(request, LARGEST_UPLOAD):
                    file.write(chunk)
                file.seek(0)
                name = await asyncio.to_thread(library.add, request.query_params.get("name", ""), cast(BinaryIO, file))
        except OSError as error:
            raise UserError(f"I can't store that: {error.strerror}.") from error
        return _json({"file": name})

    async def events(self, request: Request) -> Response:
        phone = self._phone(request)

        async def stream() -> AsyncIterator[str]:
            while not self.closing:
                changed = self._changed
                yield f"retry: 1000\ndata: {json.dumps(self._bridge.picture(phone))}\n\n"
                await changed.wait()

        return StreamingResponse(stream(), media_type="text/event-stream")

    async def options(self, request: Request) -> Response:
        self._phone(request)
        return _json(await self._at_the_table(self._bridge.options))

    async def staffs(self, request: Request) -> Response:
        seat = self._bridge.picture(self._phone(request))["seat"]
        sheet = (await self._sheets()).get(seat)
        return _json(await self._slowly(_engraved, sheet) if sheet else [])

    async def characters(self, request: Request) -> Response:
        self._phone(request)
        sheets = dict(await self._sheets()) or troupe.characters()
        return HTMLResponse(await self._slowly(apart, "assistant.sheets.printout:character_sheets", sheets))

    async def reference(self, request: Request) -> Response:
        self._phone(request)
        table = self._bridge.app.table
        game = await self._at_the_table(lambda: table.session.game if table.session else QUICK)
        return HTMLResponse(printing.reference(game, table.settings.wake_word))

    async def case_file(self, request: Request) -> Response:
        self._phone(request)
        table, game_id = self._bridge.app.table, request.path_params["id"]
        page = await self._at_the_table(archive.case_file, table.journal, table.library, game_id)
        return HTMLResponse(page)

    def _phone(self, request: Request) -> str:
        if not (phone := self._bridge.pairing.phone(request.cookies.get(_COOKIE, ""))):
            raise HTTPException(401, "Join with the table's code first.")
        return phone

    async def _sheets(self) -> dict[str, Sheet]:
        table = self._bridge.app.table
        return await self._at_the_table(
            lambda: dict(table.session.game.sheets(table.session.state) if table.session else {})
        )

    async def _at_the_table(self, job: Callable[..., T], *arguments: object) -> T:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # once posted it is done, even if the phone has gone
        self._post(fulfil, future, partial(job, *arguments))
        return await asyncio.wrap_future(future)

    async def _slowly(self, job: Callable[..., T], *arguments: object) -> T:
        async with self._one_at_a_time:
            return await asyncio.to_thread(job, *arguments)


def _page(folder: Path) -> Path:
    return folder / "page" if (folder / "page" / "page.js").exists() else _STATIC / "plain"


@cache
def _engraved(sheet: Sheet) -> Any:
    return apart("assistant.sheets.reader:pictures", sheet)


async def _limited(request: Request, most: int) -> AsyncIterator[bytes]:
    refusal = HTTPException(413, f"That is too large. The limit is {most / 10**6:g} MB.")
    if int(request.headers.get("content-length", 0)) > most:
        raise refusal
    async for chunk in request.stream():
        if (most := most - len(chunk)) < 0:
            raise refusal
        yield chunk


async def _body(request: Request) -> dict[str, Any]:
    try:
        return dict(json.loads(b"".join([chunk async for chunk in _limited(request, _LARGEST_REQUEST)])))
    except (ValueError, TypeError, RecursionError) as error:
        raise HTTPException(400, "That is not a JSON object.") from error


def _json(value: object, status: int = 200) -> Response:
    """In ASCII, since a file's name need not be valid Unicode."""
    return Response(json.dumps(value), status, media_type="application/json")


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"status": "refused", "said": error.detail}, error.status_code)
    return _json({"status": "refused", "said": str(error)}, 429 if isinstance(error, TooManyGuesses) else 400)
