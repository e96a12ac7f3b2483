"""What the table owes to systemd: word that it is ready, a heartbeat from the game loop, and a clean power-off."""

import logging
import os
import socket
import subprocess
import time
from contextlib import suppress

from assistant.runtime.app import App
from assistant.runtime.speech import say
from plumbing import appliance

log = logging.getLogger(__name__)


def may_power_off() -> bool:
    """So that nobody's laptop is switched off."""
    return appliance.is_service()


class Service:
    """A view, so that the heartbeat stops if the game's loop does."""

    def __init__(self) -> None:
        self._beat_every = min(5.0, int(os.environ.get("WATCHDOG_USEC") or 10**7) / 3e6)
        self._beat_at: float | None = None

    def refresh(self, app: App) -> None:
        if self._beat_at is None or time.monotonic() - self._beat_at >= self._beat_every:
            _notify("READY=1" if self._beat_at is None else "WATCHDOG=1")
            self._beat_at = time.monotonic()
        if app.dialogue.powering_off and not app.speaking:
            app.dialogue.powering_off = False
            app.table.stand_up()
            try:
                subprocess.run(["systemctl", "poweroff"], check=True, capture_output=True, timeout=10)
            except (OSError, subprocess.SubprocessError) as error:
                log.warning("%s", error)
                app.notice(say("power.not_allowed"))


def _notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as channel:
            channel.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)
