"""What every route needs: which phone is asking, and the right thread for the work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from assistant.jobs import Worker, fulfil
from assistant.web.bridge import Bridge

T = TypeVar("T")

COOKIE = "maestro"
_NICENESS = 5


class Errands:
    """Once begun, an errand is finished even if its phone has gone. None is waited for when the table stops."""

    def __init__(self, bridge: Bridge, post: Callable[..., None]):
        self.bridge, self._post = bridge, post
        self._workers: dict[str, Worker] = {}

    def phone(self, request: Request) -> str:
        if not (phone := self.bridge.pairing.phone(request.cookies.get(COOKIE, ""))):
            raise HTTPException(401, "Join with the table's code first.")
        return phone

    async def at_the_table(self, job: Callable[..., T], *arguments: object) -> T:
        future: Future[T] = Future()
        self._post(fulfil, future, partial(job, *arguments))
        return await _result(future)

    async def slowly(self, queue: str, job: Callable[..., T], *arguments: object) -> T:
        """Jobs wait only for others of their queue, so a print job keeps nobody from their staff."""
        if queue not in self._workers:
            self._workers[queue] = Worker(in_background=True, niceness=_NICENESS)
        return await _result(self._workers[queue].submit(job, *arguments))


async def _result(future: Future[T]) -> T:
    return await asyncio.shield(asyncio.wrap_future(future))
