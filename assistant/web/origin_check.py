"""Keeps other sites' pages out: by the name that they asked for, and by where a command came from."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; font-src 'self' data:; media-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class OriginCheck:
    """Middleware that answers only this table's own pages, and forbids them anything from elsewhere."""

    def __init__(self, app: ASGIApp):
        self._app = app
        machine = socket.gethostname().lower().partition(".")[0]
        self._names = {"localhost", machine, f"{machine}.local", f"{machine}.lan"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "")
        ours = scope["method"] in ("GET", "HEAD") or headers.get("origin") == f"http://{host}"
        app = self._app if ours and self._is_this_machine(host) else PlainTextResponse("Not this table's page.", 403)
        await app(scope, receive, send_guarded)

    def _is_this_machine(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed at this address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
