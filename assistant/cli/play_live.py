"""`maestro play` at the real table, with its devices, phones and screen."""

import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

from assistant import settings
from assistant.cli.play import Setup, sit_down
from assistant.errors import UserError
from assistant.language.speech import Reply
from assistant.runtime import engines
from assistant.runtime.app import App, showing
from assistant.runtime.checkup import LiveCheckup
from assistant.runtime.devices import Devices
from assistant.runtime.hotspot import Hotspot
from assistant.runtime.loop import Loop, View
from assistant.runtime.screen_keeper import ScreenKeeper
from assistant.runtime.systemd import Service, may_power_off
from assistant.views.terminal import Terminal
from assistant.web.server import Server
from hardware.lights import Status
from hardware.panel import Panel, Pins
from plumbing import appliance
from plumbing.errors import MaestroError

_DESKTOP_STARTS_WITHIN = 90.0
_BLINKS_FOR = 15.0


def live(setup: Setup) -> None:
    try:
        _play(setup)
    except MaestroError:
        if appliance.is_service():
            _show_that_it_cannot_start()
        raise


def _show_that_it_cannot_start() -> None:
    """On the red light's usual pin, since it may be the settings that are at fault. Then systemd tries again."""
    with closing(Panel(Pins(button=0, buzzer=0, green=0, amber=0, listening=0), lambda _: None)) as panel:
        if panel.fitted:
            panel.signal(Status.CANNOT_START)
            time.sleep(_BLINKS_FOR)


def _play(setup: Setup) -> None:
    chosen, loop = settings.load(setup.data), Loop()
    terminal = Terminal(setup.as_json)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not setup.as_json:
        from assistant.views.dashboard import Dashboard

        terminal = Dashboard()
    with ExitStack() as stack:
        devices = stack.enter_context(Devices(loop, chosen, setup.data))
        patience = _DESKTOP_STARTS_WITHIN if appliance.is_service() else 0.0
        screen = stack.enter_context(closing(ScreenKeeper(chosen.screen, patience)))
        if not (recogniser := devices.recogniser()):
            engines.check_wake_word(chosen)
        table, greeting = stack.enter_context(
            sit_down(setup, chosen, recogniser.sound if recogniser else str, live=True)
        )
        app = App(table, showing(terminal.show))
        app.dialogue.may_power_off = may_power_off()
        remarks = devices.equip(app, recogniser)
        app.checkup = checkup = stack.enter_context(closing(LiveCheckup(app, devices, screen, setup.data)))
        views: list[View] = [Service().refresh, checkup.refresh, screen.refresh]
        try:
            views += _serve_phones(setup.data, loop, app, stack)
        except UserError as fault:
            remarks.append(str(fault))
        loop.run(app, Reply(*remarks, screen.first_complaint(), greeting), terminal, views)


def _serve_phones(data: Path, loop: Loop, app: App, stack: ExitStack) -> list[View]:
    phones = app.table.settings.phones
    if not phones.serve:
        return []
    try:
        server = stack.enter_context(closing(Server(app, data, loop.post)))
    except OSError as error:
        raise UserError(f"No phones tonight: I can't use port {phones.port}.") from error
    app.dialogue.phones = server.bridge
    server.start()
    return [Hotspot().refresh, lambda app: server.bridge.refresh(app.snapshot)]
