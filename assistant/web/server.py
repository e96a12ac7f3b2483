"""Serves the phones from a thread of its own."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from assistant.web import addresses
from assistant.web.bridge import Bridge, Host
from assistant.web.pairing import Pairing


class Server:
    """The phones' web server. Raises OSError if the port cannot be had."""

    def __init__(self, app: Host, data: Path, post: Callable[..., None]):
        settings = app.table.settings.phones
        self._socket = addresses.listen(settings.address, settings.port)
        self.bridge = Bridge(app, Pairing(data / "phones.json"), self._socket.getsockname()[1])
        self._closing = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(post)), name="phones", daemon=True)

    def start(self) -> None:
        self.bridge.refresh(self.bridge.app.snapshot)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self.bridge.on_change()
        if self._thread.is_alive():
            self._thread.join(5)
        self._socket.close()

    async def _serve(self, post: Callable[..., None]) -> None:
        # Imported here, so that the table is listening before the web's libraries have loaded.
        import uvicorn

        from assistant.web.routes import Routes

        routes, loop = Routes(self.bridge, post), asyncio.get_running_loop()
        options = {"lifespan": "off", "ws": "none", "proxy_headers": False, "log_config": None, "log_level": "critical"}
        server = uvicorn.Server(uvicorn.Config(routes.app(), timeout_graceful_shutdown=1, **options))  # type: ignore[arg-type]

        def changed() -> None:
            routes.closing = server.should_exit = self._closing.is_set()
            with suppress(RuntimeError):  # the loop has ended
                loop.call_soon_threadsafe(routes.wake)

        self.bridge.on_change = changed
        changed()
        await server.serve([self._socket])
