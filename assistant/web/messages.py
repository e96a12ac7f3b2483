"""Reading a request within limits, and answering it in JSON."""

import json
from collections.abc import AsyncIterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from assistant.web.pairing import TooManyGuesses
from assistant.web.speech import say

M = TypeVar("M", bound=BaseModel)

_LARGEST_REQUEST = 30_000


async def limited(request: Request, most: int) -> AsyncIterator[bytes]:
    too_large = HTTPException(413, f"That is too large. The limit is {most / 10**6:g} MB.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    async for chunk in request.stream():
        if (most := most - len(chunk)) < 0:
            raise too_large
        yield chunk


async def body(request: Request) -> dict[str, Any]:
    try:
        return dict(json.loads(b"".join([chunk async for chunk in limited(request, _LARGEST_REQUEST)])))
    except (ValueError, TypeError, RecursionError) as error:
        raise HTTPException(400, "That is not a JSON object.") from error


async def read(request: Request, model: type[M]) -> M:
    try:
        return model.model_validate(await body(request))
    except ValidationError as error:
        raise HTTPException(400, say("order.malformed")) from error


def answer(value: object, status: int = 200) -> Response:
    """In ASCII, since a file's name need not be valid Unicode."""
    return Response(json.dumps(value), status, media_type="application/json")


async def refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return answer({"status": "refused", "said": error.detail}, error.status_code)
    return answer({"status": "refused", "said": str(error)}, 429 if isinstance(error, TooManyGuesses) else 400)
