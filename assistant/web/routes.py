"""What a phone may ask in play. Anything that touches the game is posted to the table's thread and awaited."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from assistant.errors import UserError
from assistant.games.plan import Refused
from assistant.web import assets, staffs
from assistant.web.bridge import Bridge
from assistant.web.errands import COOKIE, Errands
from assistant.web.messages import answer, body, read, refusal
from assistant.web.orders import Order
from assistant.web.origin_check import OriginCheck
from assistant.web.set_up_routes import SetUpRoutes

_A_YEAR = 365 * 24 * 3600


class Routes:
    """The whole site. It runs on the server's thread."""

    def __init__(self, bridge: Bridge, post: Callable[..., None]):
        self._bridge, self._errands = bridge, Errands(bridge, post)
        self._changed = asyncio.Event()
        self.closing = False

    def app(self) -> Starlette:
        routes = [
            Route("/api/join", self.join, methods=["POST"]),
            Route("/api/seat", self.seat, methods=["POST"]),
            Route("/api/leave", self.leave, methods=["POST"]),
            Route("/api/order", self.order, methods=["POST"]),
            Route("/api/plan", self.plan, methods=["POST"]),
            Route("/api/hello", self.hello),
            Route("/api/events", self.events),
            Route("/api/staffs", self.staffs),
            Route("/api/strips", self.strips),
            *SetUpRoutes(self._errands).routes(),
            *assets.routes(),
        ]
        refusals = dict.fromkeys((Refused, UserError, HTTPException), refusal)
        return Starlette(routes=routes, middleware=[Middleware(OriginCheck)], exception_handlers=refusals)

    def wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def join(self, request: Request) -> Response:
        code, response = str((await body(request)).get("code")), answer({})
        if not self._bridge.pairing.phone(request.cookies.get(COOKIE, "")):
            cookie = self._bridge.pairing.admit(code, request.client.host if request.client else "")
            response.set_cookie(COOKIE, cookie, _A_YEAR, httponly=True, samesite="strict")
        return response

    async def hello(self, request: Request) -> Response:
        self._errands.phone(request)
        return answer({})

    async def seat(self, request: Request) -> Response:
        phone, name = self._errands.phone(request), str((await body(request)).get("name"))
        return answer({"status": "done", "said": await self._errands.at_the_table(self._bridge.sit, phone, name)})

    async def leave(self, request: Request) -> Response:
        await self._errands.at_the_table(self._bridge.leave, self._errands.phone(request))
        return answer({"status": "done", "said": ""})

    async def order(self, request: Request) -> Response:
        phone = self._errands.phone(request)
        reply = await self._errands.at_the_table(self._bridge.take, phone, await read(request, Order))
        return answer({"status": reply.status, "said": reply.said})

    async def plan(self, request: Request) -> Response:
        phone = self._errands.phone(request)
        reply = await self._errands.at_the_table(self._bridge.weigh, phone, await read(request, Order))
        return answer({"status": reply.status, "said": reply.said})

    async def events(self, request: Request) -> Response:
        phone = self._errands.phone(request)

        async def stream() -> AsyncIterator[str]:
            while not self.closing:
                changed = self._changed
                picture = await self._errands.at_the_table(self._bridge.picture, phone)
                yield f"retry: 1000\ndata: {json.dumps(picture)}\n\n"
                await changed.wait()

        return StreamingResponse(stream(), media_type="text/event-stream")

    async def staffs(self, request: Request) -> Response:
        sheet = await self._errands.at_the_table(self._bridge.sheet, self._errands.phone(request))
        return answer(await self._errands.slowly("staffs", staffs.pictures, sheet) if sheet else [])

    async def strips(self, request: Request) -> Response:
        sheet = await self._errands.at_the_table(self._bridge.sheet, self._errands.phone(request))
        return answer(await self._errands.slowly("staffs", staffs.strips, sheet) if sheet else {"strips": []})
